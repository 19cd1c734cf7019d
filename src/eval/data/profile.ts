import { countsOf, mean, median } from '../../base/collections.js';
import type { RunReader } from '../../run/run-reader.js';

/** What a run's kept trajectories are made of. Counts are in falling order. */
export interface Profile {
  readonly trajectories: number;
  readonly kinds: Readonly<Record<string, number>>;
  /** Steps by the type of their action, with stops that answer or give up apart. */
  readonly actions: Readonly<Record<string, number>>;
  readonly rungs: Readonly<Record<string, number>>;
  /** In actions before the stop. */
  readonly length: { readonly mean: number; readonly median: number; readonly most: number };
  /** The kinds of screen that some step is on, out of the world's. Null if the run does not say. */
  readonly coverage: { readonly visited: number; readonly of: number } | null;
}

export function profileOf(run: RunReader): Profile {
  const [actions, rungs, lengths, clusters] = [[] as string[], [] as string[], [] as number[], new Set<string>()];
  for (const attempt of run.keptAttempts()) {
    const { steps } = run.trajectory(attempt);
    lengths.push(steps.length - 1);
    for (const { action, rung, cluster } of steps) {
      const stop = action.type === 'stop' && (!action.feasible ? 'infeasible' : action.answer && 'answer');
      actions.push(stop || action.type);
      if (action.type !== 'stop') rungs.push(rung);
      if (cluster) clusters.add(cluster);
    }
  }
  const total = run.settings.clusters;
  return {
    trajectories: lengths.length,
    kinds: run.tally().kinds,
    actions: countsOf(actions),
    rungs: countsOf(rungs),
    length: { mean: mean(lengths), median: median(lengths), most: lengths.reduce((a, b) => Math.max(a, b), 0) },
    coverage: total === undefined ? null : { visited: clusters.size, of: total },
  };
}
