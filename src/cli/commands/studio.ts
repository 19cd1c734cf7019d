import { Option, type Command } from 'commander';
import { DEFAULTS } from '../../api/defaults.js';
import { commandLine } from '../../base/command-line.js';
import type { OnProgress } from '../../base/progress.js';
import type { StudioOptions, StudioSummary } from '../../studio/studio.js';
import { defineCommand } from '../define-command.js';
import { modelOptions } from '../model-options.js';
import { numeric } from '../options.js';
import { untilStopped } from '../stopping.js';
import { counted, printable, shortPath } from '../summaries.js';

export function studioHint(dir: string): string {
  return `\nLook at the data before you train on it. To open the studio:\n  ${commandLine('studio', shortPath(dir))}`;
}

async function openUntilStopped(
  dir: string | undefined,
  options: StudioOptions & { onProgress?: OnProgress },
): Promise<StudioSummary> {
  const { studio } = await import('../../studio/studio.js');
  delete options.onProgress;
  const running = await studio(dir, options);
  void untilStopped().then(() => running.close());
  return running;
}

export function studioCommand(): Command {
  return defineCommand({
    name: 'studio',
    description: 'see worlds, play in them, and review runs, in your browser',
    arguments: [['[dir]', 'a folder with worlds, runs and reports (default: this one)']],
    options: {
      Studio: [
        numeric('--port <n>', `0 takes any free one (default: ${DEFAULTS.studioPort})`),
        new Option('--imagine', 'in play, have the model imagine a screen where nothing is known'),
      ],
      'Models, to play with and to judge': modelOptions('simulator', 'judge', 'image'),
    },
    load: () => Promise.resolve(openUntilStopped),
    describe: ({ url, dir, worlds, runs }) =>
      `The studio is at ${url}\n  ${counted(worlds.length, 'world')} and ${counted(runs.length, 'run')} in ${printable(dir)}. Ctrl-C stops.`,
  });
}
