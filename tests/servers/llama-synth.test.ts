import { expect, it, onTestFinished } from 'vitest';
import { dialectFor } from '../../src/action/dialects/dialects.js';
import { printEpisode } from '../../src/export/printed-episode.js';
import { runSource } from '../../src/export/source.js';
import { openModels } from '../../src/model/models.js';
import { Renderer } from '../../src/render/renderer.js';
import { logAttempts } from '../../src/run/log-attempts.js';
import { RunWriter } from '../../src/run/run-writer.js';
import { Simulator } from '../../src/sim/simulator.js';
import { simulatedVenue } from '../../src/synth/model/simulated-venue.js';
import { modelTeacher } from '../../src/synth/model/teacher.js';
import { attemptsOf } from '../../src/synth/synthesize.js';
import type { Teacher } from '../../src/synth/teacher.js';
import { libraryWorld } from '../support/library-world.js';
import { startLlama } from '../support/llama.js';
import { scratchFolder } from '../support/scratch-folder.js';

const ROLLOUTS = 1;

it('ends cleanly with the smallest model: each rejection is explained, and what is kept is well formed', async () => {
  const { model, baseUrl, stop } = await startLlama();
  const models = openModels({ model, baseUrl, vision: false });
  const world = libraryWorld();
  const renderer = new Renderer(world.assets, { concurrency: 1 });
  onTestFinished(async () => void (await Promise.all([models.close(), stop(), renderer.close()])));
  const venue = simulatedVenue(new Simulator(world, renderer), 'exact');
  const actors = { teacher: models.teacher!, wrapper: models.teacher! };
  const guided: Teacher = modelTeacher(world, { venue, ...actors, sight: 'text', language: 'en', seed: 0 }, true);
  const brief: Teacher = {
    ...guided,
    attempt: async (index, plan) => (index < ROLLOUTS ? guided.attempt(index, plan) : undefined),
  };
  const dir = scratchFolder();
  const settings = { worldId: world.id, app: world.app, episodes: ROLLOUTS, seed: 0, textOnly: true };
  const writer = new RunWriter(dir, settings);
  onTestFinished(() => writer.close({ state: 'finished', reason: null }));
  models.desk.keepIn(writer.calls, { cost: 0, tokens: 0 });
  await logAttempts(attemptsOf(brief, settings), writer, { screenshot: (screen) => renderer.screenshot(screen) });

  const run = writer.reader;
  expect(run.keptAttempts().length + run.rejections().length).toBe(ROLLOUTS);
  expect(run.calls().map(({ stage }) => stage)).toContain('act');
  for (const { reason, detail } of run.rejections()) expect(`${reason}: ${detail}`).not.toMatch(/^unusable.*invalid/);
  const source = runSource(run);
  for (let position = 0; position < source.count; position++) {
    const trajectory = await source.trajectory(position);
    expect(trajectory.ok && (await printEpisode(trajectory, source, dialectFor('web')))).toMatchObject({ ok: true });
  }
});
