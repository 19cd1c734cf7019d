import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../../tests/support/scratch-folder.js';
import { agreements } from './review-agreement.js';
import { addRemark, readReview, REVIEW_FILE, type Rating } from './review.js';

describe('a review', () => {
  test('stands as the latest word on each point, and keeps the earlier ones on file', () => {
    const dir = scratchFolder();
    addRemark(dir, 't', 'one', { kind: 'decision', decision: 'accepted' });
    addRemark(dir, 't', 'one', { kind: 'instruction', text: 'First.' });
    addRemark(dir, 't', 'one', { kind: 'thought', step: 1, text: '先打开\n菜单。' });
    addRemark(dir, 't', 'two', { kind: 'decision', decision: 'rejected' });
    addRemark(dir, 't', 'two', { kind: 'instruction', text: null });
    expect(readReview(dir).get('t')).toMatchObject({
      decision: { is: 'rejected', by: 'two' },
      instruction: undefined,
      thought: new Map([[1, '先打开\n菜单。']]),
    });
    expect(readFileSync(path.join(dir, REVIEW_FILE), 'utf8')).toContain('First.');
  });

  test('is read and added to as an editor saves it', () => {
    const dir = scratchFolder();
    const line = JSON.stringify({
      version: 1,
      trajectory: 'a',
      reviewer: 'one',
      kind: 'decision',
      decision: 'rejected',
    });
    writeFileSync(path.join(dir, REVIEW_FILE), `\ufeff${line}\r\n\r\n${line}`);
    addRemark(dir, 'b', 'one', { kind: 'decision', decision: 'accepted' });
    expect([...readReview(dir).keys()]).toEqual(['a', 'b']);
  });

  test('with a damaged line is refused, since that may be a rejection', () => {
    const dir = scratchFolder();
    addRemark(dir, 'a', 'one', { kind: 'decision', decision: 'accepted' });
    appendFileSync(path.join(dir, REVIEW_FILE), '{"version":1,"traj');
    expect(() => readReview(dir)).toThrow(/Line 2 of .*review.jsonl/);
  });
});

describe('agreement', () => {
  const rated = (pairs: readonly (readonly [Rating['scores'], Rating['scores']])[]): Map<string, Rating>[] =>
    pairs.map(([a, b]) => new Map(Object.entries({ a: { scores: a }, b: { scores: b } })));
  const times = (count: number, a: boolean, b: boolean): [Rating['scores'], Rating['scores']][] =>
    Array.from({ length: count }, () => [{ done: a }, { done: b }]);

  test("is Cohen's kappa", () => {
    const table = [
      ...times(20, true, true),
      ...times(5, true, false),
      ...times(10, false, true),
      ...times(15, false, false),
    ];
    const alone = new Map([['c', { scores: { done: true } }]]);
    expect(agreements([...rated(table), alone])).toMatchObject([
      { raters: ['a', 'b'], trajectories: 50, raw: 0.7, kappa: 0.4 },
    ]);
  });

  test('has no kappa where both always answer alike, however the dimensions differ', () => {
    const scores = { done: true, real: false };
    expect(agreements(rated([[scores, scores]]))).toMatchObject([{ raw: 1, kappa: null }]);
  });

  test('is the same from either side', () => {
    const scores = fc.record({ done: fc.boolean(), detours: fc.nat(2) });
    fc.assert(
      fc.property(fc.array(fc.tuple(scores, scores), { minLength: 1 }), (pairs) => {
        expect(agreements(rated(pairs))).toEqual(agreements(rated(pairs.map(([a, b]) => [b, a]))));
      }),
    );
  });
});
