import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { libraryWorld } from '../../tests/support/library-world.js';
import { serveForTest } from '../../tests/support/live-tab.js';
import { scratchFolder } from '../../tests/support/scratch-folder.js';
import {
  says,
  startScriptedEndpoint,
  type Script,
  type ScriptedRequest,
} from '../../tests/support/scripted-endpoint.js';
import { scriptedTeacher, stageOf, type Move } from '../../tests/support/scripted-teacher.js';
import { RunReader } from '../run/run-reader.js';
import { saveWorld } from '../world/store.js';
import { evalData } from './eval-data.js';
import type { SynthOptions } from './synth-options.js';
import { estimateSynth } from './synth-estimate.js';
import { synth } from './synth.js';

const TITLES = ['A Year of Tides', 'Moss and Stone', 'Paper Kites'];
const BROWSING = scriptedTeacher({
  plays: Object.fromEntries(TITLES.map((title) => [title, [['click', 'Books'], ['click', title], ['stop']]])),
});

function savedWorld(): string {
  const dir = scratchFolder();
  saveWorld(libraryWorld(), dir);
  return dir;
}

async function served(script: Script): Promise<{ options: SynthOptions; requests: readonly ScriptedRequest[] }> {
  const { baseUrl, requests, stop } = await startScriptedEndpoint(script);
  onTestFinished(stop);
  const models = { teacherModel: 'tutor', teacherBaseUrl: baseUrl, teacherPrice: '1,1', cache: ':memory:' };
  const out = path.join(scratchFolder(), 'run');
  return { options: { ...models, out, vision: false, textOnly: true, concurrency: 1 }, requests };
}

function opened(dir: string): RunReader {
  const run = new RunReader(dir);
  onTestFinished(() => run.close());
  return run;
}

test('a run logs its models and every call, and can be measured', async () => {
  const { options, requests } = await served(BROWSING);
  const { usage, dir } = await synth(savedWorld(), { ...options, episodes: 3 });
  expect(usage).toMatchObject({ propose: { calls: 1 }, act: { calls: 9, inputTokens: 9000 }, wrap: { calls: 3 } });
  expect(opened(dir).settings).toMatchObject({ teacher: 'model', models: { teacher: 'tutor', wrapper: 'tutor' } });
  expect(
    opened(dir)
      .calls()
      .map(({ cost }) => cost),
  ).toEqual(requests.map(() => 0.0011));
  const calls = opened(dir).callsOf(1);
  expect(calls.map(({ stage, step }) => `${stage} ${step}`)).toEqual(['act 0', 'act 1', 'act 2', 'wrap null']);
  expect(requests.map(({ prompt }) => prompt)).toContain(calls[1]!.messages.map(({ text }) => text).join('\n'));
  expect(JSON.parse(calls[2]!.reply!)).toMatchObject({ action: 'stop' });

  const passes = [
    'stateReasonability',
    'actionValidity',
    'logicalConsistency',
    'taskCompletion',
    'trajectoryConsistency',
  ];
  const { baseUrl, stop } = await startScriptedEndpoint(({ path: route, body, prompt }) => {
    const data = (body.input as string[] | undefined)?.map((_, index) => ({ index, embedding: [index, 1] }));
    if (route.endsWith('/embeddings')) return { body: { data } };
    const verdict = { faults: 'Odd.', topicAbstraction: true, irrelevantSteps: 0 };
    const taskRealism = !/Instruction: .*Kites/.test(prompt);
    return says({ ...verdict, taskRealism, ...Object.fromEntries(passes.map((name) => [name, true])) });
  });
  onTestFinished(stop);
  expect((await evalData(dir)).runs).toMatchObject([
    {
      ...{ actions: { click: 6, stop: 3 }, length: { mean: 2 }, coverage: { visited: 3 }, quality: null },
      diversity: { dimensions: 2, sample: 3, embedding: 'hashed TF-IDF' },
    },
  ]);
  const [judged] = (await evalData(dir, { model: 'judge', embeddingModel: 'line', baseUrl, cache: ':memory:' })).runs;
  expect(judged?.diversity).toEqual({ dimensions: 1, sample: 3, embedding: 'line' });
  expect(judged?.quality).toMatchObject({ label: 'model-judged', scores: { taskRealism: 2 / 3, actionValidity: 1 } });
  await expect(evalData(dir, { sample: 4 })).rejects.toThrow(/only 3 trajectories/);
});

test('the cost limit is never passed, and what was finished is kept', async () => {
  const { options, requests } = await served(BROWSING);
  const summary = await synth(savedWorld(), { ...options, episodes: 3, maxCost: 0.023 });
  expect(summary).toMatchObject({ stoppedBy: 'cost', stoppedEarly: true });
  expect(summary.kept).toBeGreaterThan(0);
  expect(requests.length * 0.0011).toBeLessThanOrEqual(0.023);
});

test('an estimate spends nothing, and prices each stage by its own model', async () => {
  const { options, requests } = await served(BROWSING);
  const { stages, cost } = await estimateSynth(savedWorld(), {
    ...options,
    simulatorModel: 'unpriced',
    episodes: 1000,
  });
  expect(stages.act?.cost).toBeCloseTo((stages.act!.inputTokens + stages.act!.outputTokens) / 1e6);
  expect(stages.act?.calls).toBeGreaterThan(2000);
  expect([stages.delta?.cost, stages.draft, cost, requests]).toEqual([null, undefined, null, []]);
  expect(existsSync(options.out)).toBe(false);
});

test('with no controls nothing is proposed, and a perturbed layout keeps the solution', async () => {
  const { options } = await served(scriptedTeacher({ plays: { '': [['click', 'Books'], ['stop']] } }));
  const { usage, dir } = await synth(savedWorld(), { ...options, episodes: 1, controls: false, perturbLayout: true });
  expect(Object.keys(usage)).toEqual(['act', 'wrap']);
  expect(opened(dir).settings.switches).toEqual({ controls: false, perturbLayout: true });
});

test('a model that yields nothing is an error with the reasons, and does not stand in the way of another', async () => {
  const { options } = await served(() => says('?'));
  await expect(synth(savedWorld(), options)).rejects.toThrow(/24 unusable reply, such as .*not valid JSON/);
  const better = { ...(await served(BROWSING)).options, out: options.out, teacherModel: 'better', episodes: 1 };
  expect((await synth(savedWorld(), better)).kept).toBe(1);
});

test('a policy carries out given tasks from screenshots, in its own format', async () => {
  const policy: Script = ({ prompt }) => {
    const id = /\[(\d+)\] link 'Books'/.exec(prompt)?.[1];
    if (prompt.includes('Goal: Sing')) return says('La la la.');
    if (prompt.includes("heading 'All books'")) return says('Thought: There.\nAction: stop []');
    return says(`Thought: I click ${prompt.includes('taken back') ? 'Books' : 'Menu'}.\nAction: click [${id}]`);
  };
  const { options, requests } = await served(scriptedTeacher({ plays: {} }, policy));
  const tasks = path.join(scratchFolder(), 'tasks.txt');
  writeFileSync(tasks, 'Sing\nShow all books\n');
  const summary = await synth(savedWorld(), { ...options, tasks, vision: true, sees: 'both' });
  expect(summary).toMatchObject({ kinds: { given: 1 }, rejected: { 'unusable reply': 1 }, stoppedBy: 'exhaustion' });
  expect(opened(summary.dir).trajectory(1)).toMatchObject({ instruction: 'Show all books', steps: [{}, {}] });
  const turns = requests.filter((request) => stageOf(request) === 'other');
  expect(turns.filter(({ prompt }) => prompt.includes('the thought speaks of another target'))).toHaveLength(1);
  expect(turns.every(({ body }) => !body.response_format && JSON.stringify(body).includes('image_url'))).toBe(true);
});

test('on the real site, a write or a sign-out is held back and the rollout goes on without it', async () => {
  const site = await serveForTest({
    '/': '<a href="/shelf">Shelf</a>',
    '/shelf':
      '<form method="post" action="/lend"><button>Lend</button></form> <a href="/logout">Sign out</a> <a href="/atlas">Atlas</a>',
    '/atlas': '<h1>An atlas</h1>',
  });
  const moves = ['Shelf', 'Lend', 'Sign out', 'Atlas'].map((label): Move => ['click', label]);
  const { options } = await served(scriptedTeacher({ plays: { Goal: [...moves, ['stop']] } }));
  const { dir } = await synth(savedWorld(), { ...options, episodes: 1, realSite: site.url });
  expect(
    opened(dir)
      .trajectory(0)
      .steps.map(({ rung }) => rung),
  ).toEqual(['live', 'live', 'live']);
  expect(site.requests.join()).not.toMatch(/POST|logout/);
});

test.each<[Partial<SynthOptions>, RegExp]>([
  [{ imagine: true }, /--imagine has no effect unless a model teaches/],
  [{ model: 'm', teacher: 'built-in', controls: false }, /--no-controls has no effect/],
  [{ teacher: 'model' }, /needs a model/],
  [{ model: 'm', maxCost: 1 }, /"m" has no price/],
  [{ model: 'm', language: 'Klingon!' }, /not a language tag/],
  [{ model: 'm', allowWrites: true }, /--allow-writes has no effect without --real-site/],
])('%j is refused', async (options, message) => {
  await expect(synth(savedWorld(), { out: path.join(scratchFolder(), 'run'), ...options })).rejects.toThrow(message);
});
