import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { libraryWorld } from '../../tests/support/library-world.js';
import { scratchFolder } from '../../tests/support/scratch-folder.js';
import { says, startScriptedEndpoint } from '../../tests/support/scripted-server.js';
import { scriptedTeacher, type Move } from '../../tests/support/scripted-teacher.js';
import type { Example } from '../learn/grow/examples.js';
import { RunReader } from '../run/run-reader.js';
import { growSettingsOf, type GrowOptions } from './grow-options.js';
import { Supply } from './grow-supply.js';

const world = libraryWorld();

function supplyIn(out: string, options: Partial<GrowOptions> = {}): Supply {
  return new Supply(world, growSettingsOf({ out, student: 'unused', ...options }));
}

async function variantsOf(
  supply: Supply,
  folder: string,
  original: Example,
  each: number,
): Promise<readonly Example[]> {
  const variation = { originals: [original], each, taken: original.pattern ? [original.pattern.task] : [] };
  return (await supply.batch(folder, { episodes: each, seed: 1, variation })).train;
}

const bookIn = ({ instruction }: Example): string | undefined => /Tides|Moss|Kites/.exec(instruction)?.[0];

it('varies a task with no model by asking the same of other recorded items', async () => {
  const out = scratchFolder();
  const supply = supplyIn(out);
  const { train, test } = await supply.batch(out, { episodes: 40, seed: 0 });
  const original = [...train, ...test].find(
    ({ instruction, steps }) => /shelf.*Tides|Tides.*shelf/i.test(instruction) && steps.length === 3,
  )!;
  const variants = await variantsOf(supply, path.join(out, 'variants'), original, 2);
  expect(variants.map(bookIn).sort()).toEqual(['Kites', 'Moss']);
  for (const { instruction, steps } of variants) {
    expect(instruction).toMatch(/shelf/i);
    expect(steps.map(({ type }) => type)).toEqual(['click', 'click', 'stop']);
  }
  const unlike = { ...original, pattern: { task: '', flow: '', shape: '' } };
  expect(await variantsOf(supply, path.join(out, 'none'), unlike, 2)).toEqual([]);
});

it('has a model carry its variants out, drops one that takes another way, and counts every run toward one limit', async () => {
  const open = (title: string): Move[] => [['click', 'Books'], ['click', title], ['stop']];
  const lesson = scriptedTeacher(
    {
      plays: {
        Kites: open('Paper Kites'),
        Tides: open('A Year of Tides'),
        Search: [['type_and_enter', 'Search', { text: 'moss' }], ['stop']],
      },
    },
    () => says({ tasks: ['Tides', 'Search'] }),
  );
  const { baseUrl, stop } = await startScriptedEndpoint(lesson);
  onTestFinished(stop);
  const out = scratchFolder();
  const model = { model: 'scripted', baseUrl, vision: false, freshShare: 0, cache: ':memory:' };
  const supply = supplyIn(out, model);
  const [original] = (await supply.batch(out, { episodes: 1, seed: 0 })).train;
  const firstTokens = supply.spent.tokens;
  const variants = await variantsOf(supply, path.join(out, 'variants'), original!, 2);
  expect([bookIn(original!), ...variants.map(bookIn)]).toEqual(['Kites', 'Tides']);
  const run = new RunReader(path.join(out, 'variants/run'));
  onTestFinished(() => run.close());
  expect(run.tally().rejected).toEqual({ 'flow changed': 1 });
  expect(run.trajectory(0).variantOf).toBe(original!.id);

  const limited = supplyIn(out, { ...model, maxTotalTokens: firstTokens + 10 });
  await limited.batch(out, { episodes: 1, seed: 0 });
  await expect(variantsOf(limited, path.join(out, 'more'), original!, 2)).rejects.toThrow('--max-total-tokens');
  expect(limited.spent.tokens).toBe(firstTokens);
});
