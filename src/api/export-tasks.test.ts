import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { readLines, type Episode } from '../../tests/support/datasets.js';
import { libraryWorld } from '../../tests/support/library-world.js';
import { allKept, CLICK, loggedRun, STOP, trajectoryOf } from '../../tests/support/runs.js';
import { scratchFolder } from '../../tests/support/scratch-folder.js';
import { siteWorld, trackerSite } from '../../tests/support/small-worlds.js';
import { readTaskSet, tasksFor } from '../reward/task-set.js';
import { startOf } from '../reward/task.js';
import { screenOf } from '../sim/episode.js';
import { saveWorld } from '../world/store.js';
import { exportRuns } from './export.js';
import { synth } from './synth.js';

it('makes tasks of a text-only run alone, and tests on things that no format trains on', async () => {
  const home = scratchFolder();
  const at = (name: string): string => path.join(home, name);
  const world = siteWorld(trackerSite());
  mkdirSync(at('world'), { recursive: true });
  saveWorld(world, at('world'));
  await synth(at('world'), { out: at('run'), episodes: 9, textOnly: true });
  await exportRuns(at('run'), { out: at('tasks'), format: ['tasks'] });
  await exportRuns(at('run'), { out: at('episodes'), format: ['episodes'] });

  const set = readTaskSet(at('tasks'));
  const tasks = tasksFor(set, world);
  const episodes = readLines<Episode & { split: string }>(at('episodes'), 'episodes.jsonl');
  expect(tasks.map(({ id, split }) => [id, split === 'train'])).toEqual(
    episodes.map(({ id, split }) => [id, split === 'train']),
  );
  expect(new Set(tasks.map(({ split }) => split))).toEqual(new Set(['train', 'test']));
  for (const task of tasks) expect(screenOf(startOf(world, task)).url).toBe(task.url);
  expect(() => tasksFor(set, libraryWorld())).toThrow('made in another world');

  const file = path.join(at('tasks'), 'tasks.jsonl');
  const text = readFileSync(file, 'utf8');
  writeFileSync(file, `\ufeff${text.replaceAll('\n', '\r\n\r\n')}`);
  expect(readTaskSet(at('tasks'))).toEqual(set);
  writeFileSync(file, text.replace('"check"', '"cheque"'));
  expect(() => readTaskSet(at('tasks'))).toThrow(/Line 1 .* check is missing/);
  expect(() => readTaskSet(at('episodes'))).toThrow('it has no tasks.jsonl');
});

it('counts what no rule can check, by reason, in the summary and the card', async () => {
  const out = scratchFolder();
  const open = { ...trajectoryOf('Open any', [CLICK, STOP]), aim: { unchecked: 'it is vague' } };
  const { leftOut } = await exportRuns(await loggedRun(allKept(open)), { out, format: ['episodes', 'tasks'] });
  expect(leftOut).toEqual({ 'in tasks only, no check can be made: it is vague': 1 });
  expect(readFileSync(path.join(out, 'README.md'), 'utf8')).toContain(
    '1: in tasks only, no check can be made: it is vague',
  );
});
