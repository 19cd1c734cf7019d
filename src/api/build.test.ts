import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderWith, jsonLines, madeRecordings, type Files } from '../../tests/support/recordings.js';
import { scratchFolder } from '../../tests/support/scratch-folder.js';
import { isPaintable } from '../screen/android/paint.js';
import { openWorld } from '../world/store.js';
import type { World } from '../world/world.js';
import { build } from './build.js';

function standInsOf({ screens }: World): string[] {
  return [...new Set(JSON.stringify([...screens]).match(/[\w.]+@example\.\w+/g))];
}

/** The same recording, of another person's account. */
function ofSomeoneElse(files: Files): Files {
  return Object.fromEntries(
    Object.entries(files).map(([name, file]) => [
      name,
      typeof file === 'string' ? file.replaceAll('ada@', 'eva@') : file,
    ]),
  );
}

it.each(['JSON Lines', 'Crawljax'])('extends a world of %s in place, and keeps two people apart', async (format) => {
  const files = (await madeRecordings()).formats[format]!;
  const out = join(scratchFolder(), 'world');
  await build(folderWith(files), { out });
  const before = openWorld(out);
  await build([out, folderWith(ofSomeoneElse(files))], { out });
  const world = openWorld(out);
  expect(world.transitions[0]).toEqual(before.transitions[0]);
  expect(new Set(world.transitions.map(({ episode }) => episode)).size).toBe(2);
  expect(world.transitions.every(({ from, to }) => world.screens.has(from) && world.screens.has(to))).toBe(true);
  expect(standInsOf(world)).toHaveLength(2);
  expect(world.tasks?.map(({ stop }) => stop?.answer)).toEqual(format === 'Crawljax' ? [] : standInsOf(world));
  expect([...world.screens.values()].every(isPaintable)).toBe(true);
});

it('gives one person one stand-in in recordings that are imported together, and refuses another app', async () => {
  const { formats } = await madeRecordings();
  const out = join(scratchFolder(), 'world');
  expect(await build([folderWith(formats.Rico!), folderWith(formats.AppAgent!)], { out })).toMatchObject({
    transitions: 2,
    tasks: 1,
  });
  expect(standInsOf(openWorld(out))).toHaveLength(1);
  await expect(build([out, folderWith(formats.Crawljax!)], { out })).rejects.toThrow('different apps');
});

it('holds whole episodes out by the seed, with their tasks and the screens that only they show', async () => {
  const files = (await madeRecordings()).formats['JSON Lines']!;
  const episodes = ['a', 'b', 'c', 'd'];
  const lines = episodes.flatMap((episode) => [
    {
      episode,
      instruction: `task ${episode}`,
      screenshot: '1.png',
      hierarchy: '1.xml',
      action: { type: 'click', target: { x: 9, y: 300 } },
    },
    {
      episode,
      screenshot: '2.png',
      hierarchy: '2.xml',
      activity: `org.example.pantry/.${episode}`,
      action: { type: 'back' },
    },
    { episode, screenshot: '1.png', hierarchy: '1.xml' },
  ]);
  const source = folderWith({ ...files, 'steps.jsonl': jsonLines(lines) });
  const split = async (seed: number): Promise<World[]> => {
    const out = join(scratchFolder(), 'world');
    const { holdout } = await build(source, { out, holdout: 0.25, seed });
    expect(holdout).toMatchObject({ episodes: 1, transitions: 2 });
    return [out, holdout!.dir].map((dir) => openWorld(dir));
  };
  const [world, held] = (await split(1)) as [World, World];
  const { episode } = held.tasks![0]!;
  expect(world.tasks!.map((task) => task.episode)).toEqual(episodes.filter((other) => other !== episode));
  expect([world.screens.size, held.screens.size]).toEqual([4, 2]);
  expect(JSON.stringify([...world.screens])).not.toContain(`pantry/.${episode}`);
  expect((await split(1))[1]!.id).toBe(held.id);
  await expect(build(folderWith(files), { out: join(scratchFolder(), 'w'), holdout: 0.5 })).rejects.toThrow(
    'has only 1',
  );
});

it.each([
  [[], { describe: 'A tea shop', platform: 'web' }, 'needs a model'],
  [['http://127.0.0.1:9/'], { describe: 'A tea shop', platform: 'web' }, 'never both'],
  [['http://127.0.0.1:9/'], { values: 'values.json' }, '--values needs --allow-writes'],
  [['http://127.0.0.1:9/'], { model: 'any' }, '--model does not apply to a site'],
  [[], {}, 'No source'],
] as const)('refuses %j with %j', async (sources, options, message) => {
  await expect(build(sources, { ...options, out: join(scratchFolder(), 'world') })).rejects.toThrow(message);
});
