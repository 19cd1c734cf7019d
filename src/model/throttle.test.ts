import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Throttle } from './throttle.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

type Outcome = Parameters<Awaited<ReturnType<Throttle['enter']>>>[0];

/** When each of so many requests was let through, if each takes a second. */
async function startTimes(throttle: Throttle, count: number, outcome: (i: number) => Outcome): Promise<number[]> {
  const [began, times] = [performance.now(), [] as number[]];
  for (let i = 0; i < count; i++) {
    void throttle.enter(0, 100).then((leave) => {
      times.push(performance.now() - began);
      setTimeout(() => leave(outcome(i)), 1000);
    });
  }
  await vi.runAllTimersAsync();
  return times;
}

test('requests are spaced evenly by their rate', async () => {
  const throttle = new Throttle({ concurrency: 8, requestsPerMinute: 120 });
  expect(await startTimes(throttle, 4, () => ({ tokens: 100 }))).toEqual([0, 500, 1000, 1500]);
});

test.each([50, 100, 400])('the token rate holds when requests guessed at 100 take %i', async (tokens) => {
  const times = await startTimes(new Throttle({ concurrency: 8, tokensPerMinute: 3000 }), 101, () => ({ tokens }));
  const perMinute = (100 * tokens) / (times.at(-1)! / 60_000);
  expect(perMinute).toBeLessThanOrEqual(3000);
  expect(perMinute).toBeGreaterThan(2900);
});

test('overload makes all wait, halves the concurrency once, and replies win it back', async () => {
  const outcome = (i: number): Outcome => (i < 8 ? { coolDownMs: 5000 } : { tokens: 100 });
  const times = await startTimes(new Throttle({ concurrency: 8 }), 80, outcome);
  const together = [...new Set(times)].map((time) => times.filter((other) => other === time).length);
  expect(times[8]).toBe(6000);
  expect(together.slice(0, 2)).toEqual([8, 4]);
  expect(together.at(-2)).toBe(8);
});

test('the lowest rank goes first', async () => {
  const throttle = new Throttle({ concurrency: 1 });
  const order: number[] = [];
  const use = (rank: number): Promise<void> => throttle.enter(rank, 1).then((leave) => (order.push(rank), leave({})));
  await Promise.all([5, 9, 2, 7].map(use));
  expect(order).toEqual([5, 2, 7, 9]);
});
