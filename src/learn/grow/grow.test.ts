import fc from 'fast-check';
import { expect, it } from 'vitest';
import { mostTypical, similaritySums, wordVectors } from './replay.js';
import { middleHalf, trajectoryLosses } from './select.js';
import { sizesOf, sizesWithin } from './sizes.js';

it('selects the ranks from a quarter to three quarters, by the mean loss of the steps', () => {
  const rows = [3, 7, 0, 5, 1, 6, 2, 4].flatMap((loss) => [
    { episode: `e${loss}`, loss: loss - 0.25, tokens: 1 },
    { episode: `e${loss}`, loss: loss + 0.25, tokens: 99 },
  ]);
  expect(trajectoryLosses(rows).get('e3')).toBe(3);
  expect(middleHalf(trajectoryLosses(rows))).toEqual(['e5', 'e4', 'e3', 'e2', 'e1']);
});

it('gives the row sums of the matrix of cosines', () => {
  const vector = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 4, maxLength: 4 });
  const cosine = (a: number[], b: number[]): number =>
    a.reduce((sum, value, i) => sum + value * b[i]!, 0) / (Math.hypot(...a) * Math.hypot(...b)) || 0;
  fc.assert(
    fc.property(fc.array(vector), (vectors) => {
      const sums = vectors.map((a) => vectors.reduce((sum, b) => sum + cosine(a, b), 0));
      const found = similaritySums(vectors.map((values) => new Map(values.entries())));
      found.forEach((sum, i) => expect(sum).toBeCloseTo(sums[i]!, 9));
    }),
  );
});

it('replays the instructions that are most like the rest', () => {
  const texts = ['打开设置', 'Open the tea page', 'Sort by price', 'Open the coffee page'];
  expect(mostTypical(texts, wordVectors(texts), 0.5)).toEqual(['Open the tea page', 'Open the coffee page']);
});

it("follows the paper's sizes, and shrinks them to what there is", () => {
  const ambition = { rounds: 3, variants: 4, compare: false };
  expect(sizesOf(80, ambition)).toEqual({ first: 80, fresh: 30, validation: 15, total: 170 });
  expect(sizesWithin(170, 500, ambition)?.first).toBe(80);
  expect(sizesWithin(5, 500, ambition)).toBeUndefined();
});
