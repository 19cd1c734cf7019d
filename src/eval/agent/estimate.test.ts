import fc from 'fast-check';
import { expect, it } from 'vitest';
import { estimateOf, shareOf } from './estimate.js';

const outcomes = (successes: number, n: number): boolean[] => Array.from({ length: n }, (_, i) => i < successes);

it.each([
  [0, 10, 0, 0.2775],
  [5, 10, 0.2366, 0.7634],
  [81, 263, 0.2553, 0.3662],
  [50, 50, 0.9287, 1],
])("gives %i of %i Wilson's interval", (successes, n, low, high) => {
  expect(shareOf(outcomes(successes, n))).toEqual({
    ...{ value: successes / n, n },
    ...{ low: expect.closeTo(low, 4), high: expect.closeTo(high, 4) },
  });
});

it('leaves out what is not known, and has nothing to say of nothing', () => {
  expect(shareOf([true, null, false, null])).toMatchObject({ value: 0.5, n: 2 });
  expect(shareOf([null])).toBeNull();
});

it('is no surer for scores that merely repeat within their group', () => {
  const single = shareOf(outcomes(3, 10))!;
  const repeated = estimateOf(outcomes(3, 10).map((score) => Array(6).fill(Number(score))))!;
  expect(repeated).toEqual({ ...single, low: expect.closeTo(single.low), high: expect.closeTo(single.high), n: 60 });
});

it('keeps the value within the interval, and that within 0 and 1', () => {
  const scores = fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { minLength: 1 });
  fc.assert(
    fc.property(fc.array(scores, { minLength: 1 }), (groups) => {
      const { value, low, high } = estimateOf(groups)!;
      return low >= 0 && low <= value && value <= high && high <= 1;
    }),
  );
});
