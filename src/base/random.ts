import seedrandom from 'seedrandom';
import { required } from './errors.js';

export interface Random {
  /** In [0, 1). */
  next(): number;
  /** A whole number in [0, bound). */
  below(bound: number): number;
  pick<T>(items: readonly T[]): T;
  shuffled<T>(items: readonly T[]): T[];
}

/** Equal seed parts give equal streams, so name the purpose too: `createRandom(seed, 'wording', attempt)`. */
export function createRandom(...seed: readonly (string | number)[]): Random {
  const next = seedrandom.alea(JSON.stringify(seed));
  const below = (bound: number): number => Math.floor(next() * bound);
  return {
    next,
    below,
    pick: (items) => required(items[below(items.length)], 'item to pick'),
    shuffled: (items) =>
      items
        .map((item) => ({ item, order: next() }))
        .sort((a, b) => a.order - b.order)
        .map(({ item }) => item),
  };
}

/** At most `limit` of the items, in their own order. A larger limit takes the same ones and more. */
export function sampleOf<T>(items: readonly T[], limit: number | undefined, seed: number): T[] {
  const positions = new Set(
    createRandom(seed, 'sample')
      .shuffled([...items.keys()])
      .slice(0, limit),
  );
  return items.filter((_, position) => positions.has(position));
}
