import { wordsIn } from '../../base/bm25.js';
import { countBy } from '../../base/collections.js';

/** By dimension: a word, or a position in an embedding. */
export type Vector = ReadonlyMap<string | number, number>;

/** TF-IDF, for when no embedding model is named. */
export function wordVectors(texts: readonly string[]): Vector[] {
  const counts = texts.map((text) => countBy(wordsIn(text), (word) => word));
  const holders = countBy(
    counts.flatMap((count) => [...count.keys()]),
    (word) => word,
  );
  const rarity = (word: string): number => 1 + Math.log(texts.length / (holders.get(word) ?? 1));
  return counts.map((count) => new Map([...count].map(([word, times]) => [word, times * rarity(word)])));
}

function lengthOf(vector: Vector): number {
  return Math.sqrt([...vector.values()].reduce((sum, value) => sum + value * value, 0)) || 1;
}

/** The row sums of the matrix of cosines, which is never made: each is a dot product with the sum of the unit vectors. */
export function similaritySums(vectors: readonly Vector[]): number[] {
  const total = new Map<string | number, number>();
  for (const vector of vectors) {
    const length = lengthOf(vector);
    for (const [dimension, value] of vector) total.set(dimension, (total.get(dimension) ?? 0) + value / length);
  }
  return vectors.map(
    (vector) =>
      [...vector].reduce((sum, [dimension, value]) => sum + value * (total.get(dimension) ?? 0), 0) / lengthOf(vector),
  );
}

/** That share of the items which are most like all the others. */
export function mostTypical<T>(items: readonly T[], vectors: readonly Vector[], share: number): T[] {
  const sums = similaritySums(vectors);
  return items
    .map((item, index) => ({ item, sum: sums[index] ?? 0 }))
    .sort((a, b) => b.sum - a.sum)
    .slice(0, Math.floor(share * items.length))
    .map(({ item }) => item);
}
