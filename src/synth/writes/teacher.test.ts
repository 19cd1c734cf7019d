import { afterAll, expect, it } from 'vitest';
import { NOTES, notesWorld } from '../../../tests/support/notes-world.js';
import { Renderer } from '../../render/renderer.js';
import { Simulator } from '../../sim/simulator.js';
import { faultOf } from '../filters.js';
import { synthesize, type SynthesisOptions } from '../synthesize.js';
import type { Trajectory } from '../trajectory.js';
import { WRITE_KINDS } from './kinds.js';

const world = notesWorld();
const simulator = new Simulator(world, new Renderer(world.assets));
afterAll(() => simulator.renderer.close());

async function kept(options: Partial<SynthesisOptions>): Promise<Trajectory[]> {
  const all: Trajectory[] = [];
  for await (const attempt of synthesize(simulator, { episodes: 12, seed: 3, kinds: WRITE_KINDS, ...options })) {
    if (attempt.kept) all.push(attempt.trajectory);
  }
  return all;
}

it.each(['en', 'zh'])('makes write tasks of every sort in %s, stating each new value', async (language) => {
  const all = await kept({ language, episodes: 16 });
  expect(new Set(all.map(({ kind }) => kind))).toEqual(new Set(['create', 'delete', 'chain', 'recovery']));
  const titles = all.flatMap(({ instruction, effects }) =>
    effects!.flatMap(({ fields, subject, type }) => {
      expect(instruction).toContain(type === 'create' ? fields.title : subject.name);
      return fields.title ?? [];
    }),
  );
  expect(new Set(titles).size).toBe(titles.length);
});

it('keeps to the kinds that were asked for, and gives the same tasks again', async () => {
  const [first, second] = [
    await kept({ kinds: ['recovery'], episodes: 2 }),
    await kept({ kinds: ['recovery'], episodes: 2 }),
  ];
  expect(first.map(({ kind }) => kind)).toEqual(['recovery', 'recovery']);
  expect(second.map(({ instruction }) => instruction)).toEqual(first.map(({ instruction }) => instruction));
});

it('rejects a trajectory whose effects do not hold the change that it claims', async () => {
  const [made] = await kept({ kinds: ['create'], episodes: 1 });
  const [effect] = made!.effects!;
  expect(faultOf({ ...made!, effects: [] })).toBe('change not made');
  expect(faultOf({ ...made!, effects: [{ ...effect!, fields: { title: 'Another' } }] })).toBe('change not made');
  expect(faultOf({ ...made!, instruction: `${made!.instruction} Then delete "Apples".` })).toBe('change not made');
});

it('does not go by way of another page to a form that every page links to', async () => {
  const all = await kept({ kinds: ['create'] });
  expect(all.map(({ steps }) => steps[1]?.observation.url)).toEqual(Array(12).fill(`${NOTES}/new`));
});
