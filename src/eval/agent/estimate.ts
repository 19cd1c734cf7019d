import { sum } from '../../base/collections.js';

/** A share from 0 to 1 with its 95% confidence interval, and how many things it is a share of. */
export interface Estimate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
  readonly n: number;
}

const Z_95 = 1.959964;

/**
 * The mean of scores from 0 to 1, with Wilson's interval. The steps of one episode rise and fall together, so scores come
 * in groups, and the interval is that of as many independent scores as would vary as much. Null if there is no score.
 */
export function estimateOf(groups: readonly (readonly number[])[]): Estimate | null {
  const filled = groups.filter(({ length }) => length > 0);
  const n = sum(filled.map(({ length }) => length));
  if (n === 0) return null;
  const value = sum(filled.map(sum)) / n;
  const variance = sum(filled.map((group) => (sum(group) - value * group.length) ** 2)) / n ** 2;
  const size = variance > 1e-12 ? Math.min(n, (value * (1 - value)) / variance) : filled.length;
  const pull = Z_95 ** 2 / size;
  const centre = (value + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * value * (1 - value) + pull ** 2 / 4) / (1 + pull);
  const [low, high] = [Math.max(0, centre - reach), Math.min(1, centre + reach)];
  return { value, low: Math.min(low, value), high: Math.max(high, value), n };
}

/** Of independent scores. Null stands for one that is not known, and is left out. */
export function shareOf(scores: readonly (number | boolean | null)[]): Estimate | null {
  return estimateOf(scores.map((score) => (score === null ? [] : [Number(score)])));
}
