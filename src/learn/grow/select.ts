import { groupBy, mean } from '../../base/collections.js';
import type { ScoredRow } from '../loss.js';

/** Each trajectory's loss: the mean over its steps, so that a long reply counts no more than a short one. */
export function trajectoryLosses(rows: readonly ScoredRow[]): Map<string, number> {
  const byEpisode = groupBy(rows, ({ episode = '' }) => episode);
  return new Map([...byEpisode].map(([id, steps]) => [id, mean(steps.map(({ loss }) => loss))]));
}

/** From the 25th to the 75th percentile of loss: the easiest teach nothing, and the hardest are often unfair. */
export function middleHalf(losses: ReadonlyMap<string, number>): string[] {
  const hardestFirst = [...losses].sort(([, a], [, b]) => b - a).map(([id]) => id);
  return hardestFirst.filter((_, rank) => rank >= 0.25 * losses.size && rank <= 0.75 * losses.size);
}
