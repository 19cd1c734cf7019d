import fc from 'fast-check';
import { expect, it } from 'vitest';
import { chooseValidation, chooseValidationOfMix } from './split.js';

const members = fc.array(
  fc.record({
    keys: fc.array(fc.nat(400).map(String), { minLength: 1, maxLength: 3 }),
    origin: fc.constantFrom('synthetic', 'real'),
  }),
  { maxLength: 80, size: 'max' },
);

it('never parts relatives or exceeds the share, and ignores their order', () => {
  fc.assert(
    fc.property(members, (all) => {
      const held = chooseValidation(all, 0.2);
      const heldKeys = new Set([...held].flatMap(({ keys }) => keys));
      expect(all.filter((member) => member.keys.some((key) => heldKeys.has(key))).length).toBe(held.size);
      expect(held.size).toBeLessThanOrEqual(0.2 * all.length + 1e-9);
      expect([...chooseValidation(all.toReversed(), 0.2)].every((member) => held.has(member))).toBe(true);
    }),
  );
});

it('reaches the share where trajectories are unrelated', () => {
  const all = Array.from({ length: 100 }, (_, i) => ({ keys: [String(i)], origin: 'synthetic' }));
  expect(chooseValidation(all, 0.1).size).toBe(10);
});

it('holds out some task however few there are, unless it is the only group or nothing is to be held out', () => {
  const tasks = ['a', 'a', 'b'].map((key) => ({ keys: [key], origin: 'synthetic', isTask: true }));
  expect([...chooseValidation(tasks, 0.1)]).toEqual([tasks[2]]);
  expect([chooseValidation(tasks.slice(0, 2), 0.1).size, chooseValidation(tasks, 0).size]).toEqual([0, 0]);
});

it('splits a run alike with and without a mix, and trains on no relative of what it holds out', () => {
  fc.assert(
    fc.property(members, members, (own, mixed) => {
      const [alone, together] = [chooseValidation(own, 0.2), chooseValidationOfMix(own, mixed, 0.2)];
      expect(own.filter((member) => together.has(member))).toEqual(own.filter((member) => alone.has(member)));
      const heldKeys = new Set([...alone].flatMap(({ keys }) => keys));
      const trained = mixed.filter((member) => !together.has(member));
      expect(trained.flatMap(({ keys }) => keys).filter((key) => heldKeys.has(key))).toEqual([]);
    }),
  );
});
