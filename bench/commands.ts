import path from 'node:path';
import { inScratch, timeCommand } from './diorama.js';
import type { Figure } from './figure.js';
import { resultsOf } from './worlds.js';

const SIZES = { small: 10, large: 200 };

/** The commands that no other section times, in an order in which each finds what it needs. */
function commandsIn(world: string, scratch: string, episodes: number): Record<string, string[]> {
  const out = (name: string): string[] => ['--out', path.join(scratch, name)];
  const [run, tasks] = [path.join(scratch, 'run'), path.join(scratch, 'tasks')];
  const synth = ['synth', world, '--episodes', `${episodes}`];
  const agent = ['--baseline', 'word-overlap'];
  return {
    'synth --text-only': [...synth, '--text-only', ...out('text')],
    synth: [...synth, ...out('run')],
    'synth, repeated when finished': [...synth, ...out('run')],
    export: ['export', run, ...out('dataset')],
    'export --dialect qwen3-vl': ['export', run, '--format', 'trl', '--dialect', 'qwen3-vl', ...out('pixels')],
    'export --format tasks': ['export', run, '--format', 'tasks', ...out('tasks')],
    'eval data': ['eval', 'data', run],
    'eval agent, offline': ['eval', 'agent', run, ...agent],
    'eval agent, in the world': ['eval', 'agent', world, '--tasks', tasks, ...agent],
  };
}

/** Each whole process on a long run, beside a short one in the same world: the difference is the work itself. */
export async function benchCommands(app: string): Promise<Figure[]> {
  const timesOf = (episodes: number): Promise<Map<string, number>> =>
    inScratch(async (scratch) => {
      const times = new Map<string, number>();
      for (const [name, args] of Object.entries(commandsIn(path.join(resultsOf(app), 'world'), scratch, episodes))) {
        times.set(name, (await timeCommand(...args)).seconds);
      }
      return times;
    });
  const [small, large] = [await timesOf(SIZES.small), await timesOf(SIZES.large)];
  return [...large].map(([name, value]) => ({
    name: `${app}: ${name}, ${SIZES.large} trajectories beside ${SIZES.small}`,
    ...{ value, unit: 's', baseline: small.get(name) },
  }));
}
