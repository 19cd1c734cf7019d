import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { readLines } from '../../tests/support/datasets.js';
import { libraryWorld } from '../../tests/support/library-world.js';
import { allKept, CLICK, loggedRun, STOP, trajectoryOf } from '../../tests/support/runs.js';
import { scratchFolder } from '../../tests/support/scratch-folder.js';
import { addRemark } from '../run/review.js';
import { trajectoryId } from '../run/run-writer.js';
import { saveWorld } from '../world/store.js';
import { exportRuns } from './export.js';
import { synth } from './synth.js';

test('every format leaves out what was rejected and uses the rewordings, and the card counts them', async () => {
  const [world, run, before, out] = [scratchFolder(), scratchFolder(), scratchFolder(), scratchFolder()];
  saveWorld(libraryWorld(), world);
  await synth(world, { out: run, episodes: 3, textOnly: true, concurrency: 1 });
  await exportRuns(run, { out: before, format: ['tasks'] });
  const [bad, awkward] = readLines<{ id: string; instruction: string }>(before, 'tasks.jsonl');
  addRemark(run, bad!.id, 'tester', { kind: 'decision', decision: 'rejected' });
  addRemark(run, awkward!.id, 'tester', { kind: 'decision', decision: 'accepted' });
  addRemark(run, awkward!.id, 'tester', { kind: 'instruction', text: 'Kindly do the errand.' });
  addRemark(run, awkward!.id, 'tester', { kind: 'thought', step: 0, text: 'A better thought.' });

  const format = ['episodes', 'tasks', 'trl', 'swift', 'openai', 'llamafactory'];
  const summary = await exportRuns(run, { out, format, validationShare: 0 });
  expect(summary).toMatchObject({ episodes: 2, reviewed: { accepted: 1, reworded: 1 } });
  const files = Object.keys(summary.files).filter((file) => !file.includes('-ids.'));
  expect(files).toHaveLength(format.length);
  for (const file of files) {
    const text = readFileSync(path.join(out, file), 'utf8');
    for (const wanted of ['Kindly do the errand.', 'A better thought.']) expect(text, file).toContain(wanted);
    for (const gone of [bad!, awkward!])
      expect(text, file).not.toContain(JSON.stringify(gone.instruction).slice(1, -1));
  }
  expect(readFileSync(path.join(out, 'README.md'), 'utf8')).toMatch(
    /1: accepted\n- 1: reworded[^]*1: a reviewer rejected it/,
  );
});

test('a trajectory that was rejected in one run does not come in through another', async () => {
  const [shared, other] = [trajectoryOf('Open it', [CLICK, STOP]), trajectoryOf('Stay', [STOP])];
  const runs = [await loggedRun(allKept(shared, other)), await loggedRun(allKept(shared))];
  addRemark(runs[1]!, trajectoryId(shared), 'tester', { kind: 'decision', decision: 'rejected' });
  const out = scratchFolder();
  await exportRuns(runs, { out, format: ['episodes'] });
  expect(readLines(out, 'episodes.jsonl')).toMatchObject([{ instruction: 'Stay' }]);
});
