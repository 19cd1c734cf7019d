import { Option, type Command } from 'commander';
import { DIALECT_NAMES } from '../../action/dialects/dialect-names.js';
import { DEFAULTS } from '../../api/defaults.js';
import type { OnProgress } from '../../base/progress.js';
import type { ServerStats } from '../../serve/hall.js';
import type { ServeOptions, ServerSummary } from '../../serve/serve.js';
import { arenaOptions } from '../arena-options.js';
import { defineCommand } from '../define-command.js';
import { modelOptions } from '../model-options.js';
import { numeric } from '../options.js';
import { untilStopped } from '../stopping.js';
import { counted, printable } from '../summaries.js';

const MOST_WARNINGS = 20;
const WORST_TASKS = 5;

function describeServer({ url, app, dialect, tasks, capacity }: ServerSummary): string {
  const goals = tasks > 0 ? counted(tasks, 'task') : 'no tasks, so no goals or rewards';
  return `Serving ${printable(app.name)} at ${url}\n  ${goals}; the ${dialect} dialect; up to ${counted(capacity, 'episode')}. Ctrl-C stops.`;
}

function describeStats({ total, tasks }: ServerStats): string {
  const { steps, mistakes, unknown, partial, failure, ended, solved, unscored } = total;
  const worst = Object.entries(tasks)
    .filter(([, counts]) => counts.unscored > 0)
    .sort(([, a], [, b]) => b.unscored - a.unscored)
    .slice(0, WORST_TASKS);
  return [
    `${counted(steps, 'step')}: ${counted(mistakes, 'mistake')}, ${unknown} unknown, ${partial} partial, ${failure} failed.`,
    `${counted(ended, 'episode')} ended: ${solved} solved, ${unscored} cut short by the world's ignorance.`,
    ...worst.map(([id, counts]) => `  ${printable(id)}: ${counts.unscored} of ${counts.ended}`),
  ].join('\n');
}

async function serveUntilStopped(
  world: string,
  options: ServeOptions & { onProgress?: OnProgress },
): Promise<ServerSummary> {
  const { serve } = await import('../../serve/serve.js');
  const warned = new Set<string>();
  const onFailure = (message: string): void => {
    if (warned.has(message) || warned.size >= MOST_WARNINGS) return;
    warned.add(message);
    console.error(`warning: ${printable(message)}`);
  };
  delete options.onProgress;
  const server = await serve(world, { ...options, onFailure });
  void untilStopped().then(async () => {
    await server.close();
    console.error(describeStats(server.stats()));
  });
  return server;
}

export function serveCommand(): Command {
  return defineCommand({
    name: 'serve',
    description: "serve a world as an RL environment, over OpenEnv's protocol",
    arguments: [['<world>', 'the folder of a world']],
    options: {
      Episodes: arenaOptions('truncate'),
      'Prompts, as in the export': [
        new Option('--dialect <name>', `${DIALECT_NAMES.join(', ')} (default: by platform)`),
        new Option('--system-prompt <file>', "use this text verbatim in place of the dialect's own"),
        numeric('--max-pixels <n>', "the largest image, for a dialect that names places (default: trl's)"),
      ],
      Server: [
        numeric('--port <n>', `0 takes any free one (default: ${DEFAULTS.port})`),
        new Option('--host <address>', 'any but loopback needs a token in DIORAMA_TOKEN (default: 127.0.0.1)'),
        numeric('--capacity <n>', `live episodes, forks included (default: ${DEFAULTS.capacity})`),
        numeric('--idle-timeout <seconds>', `drop an unused episode or snapshot (default: ${DEFAULTS.idleTimeout})`),
      ],
      Models: modelOptions('simulator', 'judge', 'image'),
    },
    load: () => Promise.resolve(serveUntilStopped),
    describe: describeServer,
  });
}
