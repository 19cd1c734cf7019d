import path from 'node:path';
import type { GrowSummary } from '../src/api/grow.js';
import { timeCommand } from './diorama.js';
import type { Figure } from './figure.js';
import { resultsOf } from './worlds.js';

const SEEDS = [0, 1];
const SETTINGS = '--preset small --dialect compact --episodes 16 --test-share 0.2 --compare'.split(' ');

/** Three rounds beside plain scaling, for each seed on a core of its own. Run again, it resumes. */
export async function benchGrow(app: string): Promise<Figure[]> {
  process.env.OMP_NUM_THREADS ??= '1';
  const bySeed = SEEDS.map(async (seed) => {
    const [world, out] = [path.join(resultsOf(app), 'world'), resultsOf(`grow-${seed}`)];
    const { summary } = await timeCommand<GrowSummary>('grow', world, '--out', out, '--seed', `${seed}`, ...SETTINGS);
    return summary.rounds.flatMap(({ round, trajectories, variants, loss, actionMatch }, index): Figure[] => {
      const plain = summary.plain[index]!;
      const name = `seed ${seed}, round ${round}, ${trajectories} trajectories (${variants} new variants), on ${summary.test.steps} steps`;
      return [
        { name: `${name}: loss`, value: loss, unit: '', baseline: plain.loss },
        { name: `${name}: action match`, value: 100 * actionMatch!, unit: '%', baseline: 100 * plain.actionMatch! },
      ];
    });
  });
  return (await Promise.all(bySeed)).flat();
}
