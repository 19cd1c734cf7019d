import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { endlessTeacher } from '../../tests/support/endless-teacher.js';
import { libraryWorld } from '../../tests/support/library-world.js';
import { scratchFolder } from '../../tests/support/scratch-folder.js';
import { fails, startScriptedEndpoint, type ScriptedRequest } from '../../tests/support/scripted-endpoint.js';
import { freePort } from '../../tests/support/sites/server.js';
import { siteWorld, trackerSite } from '../../tests/support/small-worlds.js';
import { RunReader } from '../run/run-reader.js';
import { synth, synthFrom } from './synth.js';
import type { SynthOptions } from './synth-options.js';

const world = libraryWorld();
const TOKENS_PER_CALL = 1100;

async function served(script = endlessTeacher): Promise<[SynthOptions, readonly ScriptedRequest[]]> {
  const { baseUrl, requests, stop } = await startScriptedEndpoint(script);
  onTestFinished(stop);
  const models = { teacherModel: 'tutor', teacherBaseUrl: baseUrl, cache: ':memory:' };
  return [{ ...models, out: scratchFolder(), textOnly: true, concurrency: 1 }, requests];
}

function contentOf(dir: string): unknown {
  const run = new RunReader(dir);
  onTestFinished(() => run.close());
  return [run.keptAttempts().map((attempt) => run.trajectory(attempt)), run.rejections()];
}

test('a limit holds across resumes, and the run that comes of raising it is the unlimited one', async () => {
  const [[whole], [options, requests]] = [await served(), await served()];
  await synthFrom(world, { ...whole, episodes: 11 });
  const limited = { ...options, episodes: 9, maxTotalTokens: 40_000 };
  const { kept } = await synthFrom(world, limited);
  expect(await synthFrom(world, limited)).toMatchObject({ stoppedBy: 'tokens', kept });
  expect(requests.length * TOKENS_PER_CALL).toBeLessThanOrEqual(40_000);
  // The earlier calls had no price, and count all the same.
  expect(await synthFrom(world, { ...options, episodes: 9, teacherPrice: '1,1', maxCost: 0.03 })).toMatchObject({
    kept,
  });

  const { usage, resumed } = await synthFrom(world, { ...options, episodes: 11 });
  expect(resumed).toBe(kept);
  expect(contentOf(options.out)).toEqual(contentOf(whole.out));
  expect(new Set(requests.map(({ body }) => JSON.stringify(body))).size).toBe(requests.length);
  expect(Object.values(usage).reduce((sum, { calls }) => sum + calls, 0)).toBe(requests.length);
});

test("the built-in teacher's run is extended, refuses what would change it, and is never deleted", async () => {
  const tracker = siteWorld(trackerSite());
  const [options, whole] = [{ out: scratchFolder(), textOnly: true, episodes: 6 }, scratchFolder()];
  await synthFrom(tracker, { ...options, out: whole });
  await synthFrom(tracker, { ...options, episodes: 2 });
  await synthFrom(tracker, options);
  expect(contentOf(options.out)).toEqual(contentOf(whole));
  expect(await synthFrom(tracker, { ...options, onProgress: () => expect.unreachable() })).toMatchObject({
    resumed: 6,
  });

  await expect(synthFrom(tracker, { ...options, textOnly: false })).rejects.toThrow(
    '--text-only was on and is now off',
  );
  await expect(synthFrom(tracker, { ...options, language: 'zh' })).rejects.toThrow('--language was not given');
  await expect(synthFrom(tracker, { ...options, episodes: 5 })).rejects.toThrow('more than --episodes asks for');
  await expect(synthFrom(world, options)).rejects.toThrow(`the world was "${tracker.app.name} ${tracker.id}"`);
  await synthFrom(tracker, { ...options, episodes: 1, fresh: true });
  expect(contentOf(path.join(options.out, 'earlier', '1'))).toEqual(contentOf(whole));
});

test('a bad key stops a run at once, and leaves none', async () => {
  const [options, requests] = await served(() => fails(401, 'No.'));
  const out = path.join(options.out, 'run');
  await expect(synthFrom(world, { ...options, out, episodes: 1000 })).rejects.toThrow('did not accept the API key');
  expect(requests.length).toBeLessThanOrEqual(2);
  expect(existsSync(out)).toBe(false);
});

test("a queue's password is never quoted", async () => {
  const queue = `redis://:hunter2@127.0.0.1:${await freePort()}`;
  await expect(synthFrom(world, { out: scratchFolder(), queue })).rejects.toThrow(
    /^Cannot use the queue at 127[^@]*REFUSED/,
  );
  await expect(synth('.', { out: '.', queue: 'default:hunter2@cache' })).rejects.toThrow('--queue cannot be "…@cache"');
});
