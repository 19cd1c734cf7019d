import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { exportRuns, synth, worker, type SynthOptions } from '../../src/api/index.js';
import { flagOf } from '../../src/api/options.js';
import { deferred } from '../../src/base/deferred.js';
import { digestsUnder } from '../../src/base/output-folder-marker.js';
import { createRandom } from '../../src/base/random.js';
import { RunReader } from '../../src/run/run-reader.js';
import { saveWorld } from '../../src/world/store.js';
import { diorama, type Running } from '../support/cli.js';
import { endlessTeacher } from '../support/endless-teacher.js';
import { libraryWorld } from '../support/library-world.js';
import { startRedis } from '../support/redis.js';
import { scratchFolder } from '../support/scratch-folder.js';
import { fails, says, startScriptedEndpoint, type Script, type ScriptedRequest } from '../support/scripted-endpoint.js';

const SEED = Number(process.env.CHAOS_SEED ?? 1);
const IN_FLIGHT = 4;
const KEY = 'test-key-0123456789';
const SETTINGS = { teacherModel: 'tutor', teacherPrice: '1,1', sees: 'text', episodes: 20, cache: ':memory:' } as const;

let world: string;
let undisturbed: Record<string, string>;

interface Scene {
  readonly options: SynthOptions;
  readonly requests: readonly ScriptedRequest[];
  /** Does something when a seeded number of further requests has arrived, and answers none meanwhile. */
  soon(act: () => unknown): Promise<void>;
  command(): Running;
}

async function sceneFor(name: string, script = endlessTeacher): Promise<Scene> {
  const random = createRandom(SEED, name);
  const cues = new Map<number, () => Promise<unknown>>();
  let acting: Promise<unknown> | undefined;
  const { baseUrl, requests, stop } = await startScriptedEndpoint(async (request, index) => {
    await (acting = cues.get(index)?.() ?? acting);
    return script(request, index);
  });
  onTestFinished(stop);
  const out = path.join(scratchFolder(), 'run');
  const options = { ...SETTINGS, teacherBaseUrl: baseUrl, modelConcurrency: IN_FLIGHT, out };
  return {
    ...{ options, requests },
    soon(act) {
      const done = deferred<undefined>();
      const cue = (): Promise<void> =>
        Promise.resolve()
          .then(act)
          .then(() => done.resolve(undefined), done.reject);
      cues.set(requests.length + 9 + random.below(6), cue);
      return done.promise;
    },
    command: () =>
      started('synth', world, ...Object.entries(options).flatMap(([it, value]) => [flagOf(it), `${value}`])),
  };
}

function started(...args: string[]): Running {
  const running = diorama(args, { cwd: tmpdir(), env: { OPENAI_API_KEY: KEY } });
  onTestFinished(() => void running.child.kill('SIGKILL'));
  return running;
}

async function exported(run: string, out = scratchFolder()): Promise<Record<string, string>> {
  await exportRuns(run, { out });
  return digestsUnder(out);
}

const repeats = (requests: readonly ScriptedRequest[]): number =>
  requests.length - new Set(requests.map(({ body }) => JSON.stringify(body))).size;

function browserOf({ child }: Running): number {
  return Number(execFileSync('pgrep', ['--parent', `${child.pid}`, '--full', '--newest', 'headless']));
}

beforeAll(async () => {
  const home = mkdtempSync(path.join(tmpdir(), 'diorama-test-'));
  saveWorld(libraryWorld(), (world = path.join(home, 'world')));
  const { baseUrl, stop } = await startScriptedEndpoint(endlessTeacher);
  const run = await synth(world, { ...SETTINGS, teacherBaseUrl: baseUrl, out: path.join(home, 'run') }).finally(stop);
  expect(run).toMatchObject({ kept: SETTINGS.episodes, kinds: { 'look-up': expect.any(Number) } });
  undisturbed = await exported(run.dir, path.join(home, 'dataset'));
});

afterAll(() => rmSync(path.dirname(world), { recursive: true }));

test('the browser and the process are killed, Ctrl-C is pressed and the disk fills up', async () => {
  const { options, requests, soon, command } = await sceneFor('process');
  const killed = command();
  await soon(async () => {
    process.kill(browserOf(killed), 'SIGKILL');
    await expect(synth(world, options)).rejects.toThrow(`Process ${killed.child.pid} is already writing`);
  });
  await soon(() => killed.child.kill('SIGKILL'));
  await killed;

  const interrupted = command();
  void soon(() => interrupted.child.kill('SIGINT'));
  expect(await interrupted).toMatchObject({ code: 130, stderr: expect.stringMatching(/Stopped: .* holds \d+ traj/) });

  const full = command();
  const repeatedBefore = repeats(requests);
  void soon(() => execFileSync('prlimit', ['--pid', `${full.child.pid}`, '--fsize=4096']));
  expect(await full).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Cannot write to the run log[^]*disk space/),
  });
  expect(repeats(requests), 'Ctrl-C waits for the replies that are on their way').toBe(repeatedBefore);

  const partial = await exportRuns(options.out, { out: scratchFolder() });
  const { usage, lost, resumed } = await synth(world, options);
  expect(partial.files['episodes.jsonl']).toBe(resumed);
  expect(await exported(options.out)).toEqual(undisturbed);
  expect(repeats(requests)).toBeLessThanOrEqual(lost.calls);
  expect(lost.calls).toBeLessThanOrEqual(2 * IN_FLIGHT);
  const paid = Object.values(usage).reduce((sum, { calls }) => sum + calls, 0);
  expect([paid <= requests.length, requests.length <= paid + lost.calls]).toEqual([true, true]);
});

test('the endpoint sends 429, 500, silence, cut-off and malformed replies', async () => {
  const soon = { 'retry-after-ms': '20' };
  const faults: Script[] = [
    () => fails(429, 'Slow down', soon),
    () => fails(500, 'Broken', soon),
    () => new Promise(() => undefined),
    () => null,
    async (...it) => ({ ...(await endlessTeacher(...it))!, breaksOff: true }),
    () => ({ body: '{"choices": [{"mess', headers: soon }),
    () => says('{"done": fal', { finish: 'length' }),
    () => says('{"done": fal'),
  ];
  const first = createRandom(SEED, 'faults').below(faults.length);
  const { options, requests } = await sceneFor('endpoint', (request, index) =>
    (index % 5 === 0 ? faults[(first + index / 5) % faults.length]! : endlessTeacher)(request, index),
  );
  await synth(world, { ...options, modelTimeout: 1 });
  expect(requests.length, 'each fault was sent').toBeGreaterThan(5 * faults.length);
  expect(await exported(options.out)).toEqual(undisturbed);
});

test('a worker and Redis are killed, and no key reaches the queue', async () => {
  let redis = await startRedis();
  onTestFinished(() => redis.kill());
  const watcher = await new Redis(redis.url, { lazyConnect: true, retryStrategy: () => null }).monitor();
  const traffic: string[] = [];
  watcher.on('monitor', (_, words: string[]) => traffic.push(words.join(' '))).on('error', () => undefined);
  const { options, requests, soon } = await sceneFor('queue');

  const victim = started('worker', '--queue', redis.url, '--concurrency', `${IN_FLIGHT}`);
  const killed = soon(() => victim.child.kill('SIGKILL'));
  let logged = 0;
  const recovered = deferred<undefined>();
  const run = synth(world, {
    ...options,
    queue: redis.url,
    onProgress: ({ done }) => (logged = done) >= 8 && recovered.resolve(undefined),
  });
  await Promise.race([killed, run]);
  const stop = new AbortController();
  const survivor = worker({ queue: redis.url, concurrency: 2, signal: stop.signal });
  // The log passes the dead worker's attempts only once another has made them.
  await Promise.race([recovered.promise, run]);
  await redis.kill();
  expect(logged).toBeLessThan(SETTINGS.episodes);
  redis = await startRedis(redis.port);

  const { lost } = await run;
  stop.abort();
  expect((await survivor).attempts).toBeGreaterThan(0);
  expect(await exported(options.out)).toEqual(undisturbed);
  expect(repeats(requests)).toBeLessThanOrEqual(lost.calls);
  expect(requests[0]!.headers.authorization).toBe(`Bearer ${KEY}`);
  expect([traffic.join().includes('"begin"'), traffic.join().includes(KEY)]).toEqual([true, false]);
  const log = new RunReader(options.out);
  expect(log.status()).toMatchObject({ state: 'finished', reason: null });
  log.close();
});
