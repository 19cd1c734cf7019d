import { Option } from 'commander';
import { DEFAULTS, ON_UNKNOWN } from '../api/defaults.js';
import { numeric } from './options.js';

/** Those that `serve` and `mcp` share. */
export function arenaOptions(onUnknownDefault: string): Option[] {
  const onUnknown = `${ON_UNKNOWN.join(', ')}: at a step that the world cannot make (default: ${onUnknownDefault})`;
  return [
    new Option('--tasks <dir>', 'a `tasks` export of this world, which brings goals and rewards'),
    new Option('--on-unknown <what>', onUnknown),
    numeric(
      '--max-steps <n>',
      `truncate an episode after so many (default: with a goal, at least ${DEFAULTS.maxSteps})`,
    ),
    numeric('--concurrency <n>', 'screens to render at once (default: the cores, up to 8)'),
  ];
}
