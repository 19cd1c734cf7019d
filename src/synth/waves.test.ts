import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { STOP, trajectoryOf } from '../../tests/support/runs.js';
import { getOrAdd } from '../base/collections.js';
import { hashOf } from '../base/hash.js';
import { createRandom } from '../base/random.js';
import { Throttle } from '../model/throttle.js';
import type { Order, Outcome } from './orders.js';
import { attemptsOf, type AttemptOptions } from './synthesize.js';
import type { Teacher } from './teacher.js';
import type { Attempt } from './trajectory.js';

const trajectory = trajectoryOf('', [STOP]);

/** Every plan depends on all that the teacher was told and when, and every outcome on its plan. */
function outcomeOf({ job, plan }: Order): Outcome {
  const random = createRandom(job, String(plan));
  if (random.next() < 0.2) return { trajectory, reason: 'loop', receipt: { job, isFallible: true } };
  const mark = String(random.below(5000));
  const hasFollowUp = job % 2 === 0 && random.next() < 0.3 ? true : undefined;
  const sound = { steps: 1, marks: { actions: mark, instruction: mark }, trace: mark, hasFollowUp } as const;
  return { trajectory, receipt: { job, sound } };
}

async function run(options: AttemptOptions, timing = 0): Promise<{ attempts: Attempt[]; begun: number; most: number }> {
  let [told, begun, running, most] = ['', 0, 0, 0];
  const teacher: Teacher = {
    plan: (indices, kept) => ((told = hashOf(told + kept.join())), indices.map(() => told)),
    attempt: () => expect.unreachable(),
  };
  const perform = async (order: Order): Promise<Outcome> => {
    [begun, most] = [begun + 1, Math.max(most, ++running)];
    for (let turns = createRandom(timing, order.job).below(timing ? 12 : 1); turns >= 0; turns--) await setImmediate();
    running--;
    return outcomeOf(order);
  };
  const attempts: Attempt[] = [];
  for await (const attempt of attemptsOf(teacher, { ...options, perform })) attempts.push(attempt);
  return { attempts, begun, most };
}

const receipts = (attempts: Attempt[]): string => JSON.stringify(attempts.map((it) => [it.index, it.kept, it.receipt]));

test('neither timing, concurrency nor being stopped and extended changes a run', async () => {
  const { attempts: whole } = await run({ episodes: 250, concurrency: 1 });
  const stops = fc.tuple(fc.integer({ min: 1, max: 250 }), fc.integer({ min: 1, max: 300 }), fc.integer({ min: 1 }));
  await fc.assert(
    fc.asyncProperty(stops, async ([episodes, concurrency, timing]) => {
      const { attempts: first } = await run({ episodes, concurrency }, timing);
      const logged = first.map(({ kept, receipt }) => ({ kept, receipt: receipt! }));
      const { attempts: rest } = await run({ episodes: 250, concurrency, logged }, timing);
      expect(receipts([...first, ...rest])).toBe(receipts(whole));
    }),
    { numRuns: 5 },
  );
});

test('waves overlap, and little is begun that is not needed', async () => {
  const { attempts, begun, most } = await run({ episodes: 500, concurrency: 128 }, 1);
  expect(most).toBe(128);
  expect(begun).toBeLessThan(attempts.length * 1.05);
});

test('attempts of three to five calls keep 64 places at an endpoint filled, on a simulated clock', async () => {
  let seconds = 0;
  const answers: (() => void)[] = [];
  const throttle = new Throttle({ concurrency: 64 });
  const proposals = new Map<number, Promise<void>>();
  const lengthOf = (job: number): number => (job % 2 === 1 ? 1 : 3 + (job % 3));
  const call = async (rank: number): Promise<void> => {
    const leave = await throttle.enter(rank, 0);
    await new Promise<void>((resolve) => answers.push(resolve));
    leave({ tokens: 0 });
  };
  const perform = async (order: Order): Promise<Outcome> => {
    await getOrAdd(proposals, order.job >> 4, () => call(-1));
    for (let left = lengthOf(order.job); left > 0; left--) await call(order.job);
    return outcomeOf(order);
  };
  const teacher: Teacher = { plan: (indices) => [...indices], attempt: () => expect.unreachable() };
  let [calls, isOver] = [0, false];
  const take = async (): Promise<void> => {
    for await (const { receipt } of attemptsOf(teacher, { episodes: 800, concurrency: 128, perform })) {
      calls += lengthOf(receipt!.job);
    }
  };
  const taken = take().finally(() => (isOver = true));
  for (await setImmediate(); !isOver; await setImmediate()) {
    seconds++;
    for (const answer of answers.splice(0)) answer();
  }
  await taken;
  expect((calls + proposals.size) / seconds / 64).toBeGreaterThan(0.9);
});
