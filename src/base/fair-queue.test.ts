import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FairQueue } from './fair-queue.js';

test("a newcomer waits for one job of a backlog's, not for all", async () => {
  const [queue, started] = [new FairQueue(1), [] as string[]];
  await Promise.all([...'aaaaabb'].map((owner) => queue.run(owner, async () => void started.push(owner))));
  expect(started.join('')).toBe('aababaa');
});

test('runs every job, never more than its limit at once, whichever of them fail', async () => {
  const jobs = fc.array(fc.record({ owner: fc.nat(3), fails: fc.boolean() }), { maxLength: 20 });
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 4 }), jobs, async (limit, given) => {
      const queue = new FairQueue(limit);
      let [running, most] = [0, 0];
      const work = async (fails: boolean): Promise<void> => {
        most = Math.max(most, ++running);
        await setImmediate();
        running--;
        if (fails) throw new Error('failed');
      };
      const results = await Promise.allSettled(given.map(({ owner, fails }) => queue.run(owner, () => work(fails))));
      expect(results.map(({ status }) => status === 'rejected')).toEqual(given.map(({ fails }) => fails));
      expect(most).toBe(Math.min(limit, given.length));
    }),
  );
});
