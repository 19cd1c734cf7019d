import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Budget, BudgetSpent } from './budget.js';

async function call(budget: Budget, atMost: number, used: number): Promise<number> {
  const pay = await budget.hold({ cost: atMost, tokens: 2 * atMost });
  await setImmediate();
  pay({ cost: used, tokens: 2 * used });
  return used;
}

test('calls wait for room, and are turned away only when none can come', async () => {
  const budget = new Budget({ cost: 10, tokens: Infinity });
  const results = await Promise.allSettled(Array.from({ length: 20 }, () => call(budget, 4, 1)));
  expect(results.filter(({ status }) => status === 'fulfilled')).toHaveLength(7);
  expect(results.at(-1)).toEqual({ status: 'rejected', reason: expect.any(BudgetSpent) });
  expect(budget.refusal?.measure).toBe('cost');
});

test('neither limit is ever passed', () =>
  fc.assert(
    fc.asyncProperty(fc.nat(60), fc.nat(120), fc.array(fc.tuple(fc.nat(9), fc.nat(9))), async (cost, tokens, calls) => {
      const budget = new Budget({ cost, tokens });
      const paid = await Promise.all(calls.map(([used, spare]) => call(budget, used + spare, used).catch(() => 0)));
      expect(paid.reduce((sum, used) => sum + used, 0)).toBeLessThanOrEqual(Math.min(cost, tokens / 2));
    }),
  ));
