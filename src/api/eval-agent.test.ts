import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { readLines } from '../../tests/support/datasets.js';
import { libraryWorld } from '../../tests/support/library-world.js';
import { scratchFolder } from '../../tests/support/scratch-folder.js';
import { fails, says, startScriptedEndpoint, type Script } from '../../tests/support/scripted-endpoint.js';
import type { LiveEpisode } from '../eval/agent/live.js';
import type { Policy } from '../eval/agent/policy.js';
import { readTaskSet } from '../reward/task-set.js';
import { saveWorld } from '../world/store.js';
import { evalAgent } from './eval-agent.js';
import { exportRuns } from './export.js';
import { synth } from './synth.js';

interface Row {
  readonly prompt: { role: string; content: string }[];
  readonly completion: [{ content: string }];
}

let [root, world, run, dataset] = ['', '', '', ''];

beforeAll(async () => {
  root = mkdtempSync(path.join(tmpdir(), 'diorama-agent-'));
  [world, run, dataset] = [path.join(root, 'world'), path.join(root, 'run'), path.join(root, 'dataset')];
  saveWorld(libraryWorld(), world);
  await synth(world, { out: run, episodes: 6, textOnly: true });
  await exportRuns(run, { out: dataset, format: ['trl', 'tasks'], validationShare: 0.5 });
});
afterAll(() => rmSync(root, { recursive: true }));

async function modelAt(script: Script): Promise<{ model: string; baseUrl: string }> {
  const { baseUrl, stop } = await startScriptedEndpoint(script);
  onTestFinished(stop);
  return { model: 'student', baseUrl };
}

/** It knows each prompt of the export by heart, to the letter, and nothing else. */
const byHeart: Script = ({ body }) => {
  const rows = ['trl-text.jsonl', 'trl-text-validation.jsonl'].flatMap((file) => readLines<Row>(dataset, file));
  const row = rows.find(({ prompt }) => JSON.stringify(prompt) === JSON.stringify(body.messages));
  return says(row?.completion[0].content ?? 'No idea.');
};

it("shows a model the export's own prompts: offline from a run and a dataset, and in the world", async () => {
  const model = await modelAt(byHeart);
  const perfect = { value: 1 };
  expect(await evalAgent(run, model)).toMatchObject({ matcher: 'strict', episodes: 6, actionMatch: perfect });
  const held = readLines(dataset, 'trl-text-validation.jsonl').length;
  expect(await evalAgent(dataset, model)).toMatchObject({ steps: held, progress: perfect, byType: { stop: {} } });

  const out = scratchFolder();
  const summary = await evalAgent(world, { ...model, tasks: dataset, split: 'all', out });
  expect(summary).toMatchObject({ mode: 'world', success: perfect, falseCompletion: { value: 0 }, unjudged: {} });
  expect(summary).toMatchObject(JSON.parse(readFileSync(path.join(out, 'report.json'), 'utf8')));
  const [first] = readLines<LiveEpisode>(out, 'episodes.jsonl');
  expect(first!.steps.at(-1)).toMatchObject({
    reply: expect.stringContaining('stop'),
    observation: expect.stringContaining('RootWebArea'),
  });
});

it('scores a miss by its type, and progress up to it', async () => {
  const policy: Policy = ({ history }) => (history.length === 0 ? 'mumble' : 'stop [wrong]');
  expect(await evalAgent(run, { policy })).toMatchObject({
    ...{ unreadable: 6, progress: { value: 0 } },
    byType: { stop: { typeMatch: { value: 1 }, actionMatch: { value: 0 } }, click: { typeMatch: { value: 0 } } },
  });
});

it("counts the world's ignorance apart from the agent's failures", async () => {
  const { tasks } = readTaskSet(dataset);
  const policy: Policy = ({ instruction }) =>
    instruction === tasks[0]!.instruction ? 'goto [http://library.test/unseen]' : 'stop []';
  expect(await evalAgent(world, { policy, tasks: dataset, split: 'all' })).toMatchObject({
    ...{ tasks: tasks.length, unjudged: { 'the world does not know an action': 1 } },
    ...{ success: { value: 0, n: tasks.length - 1 }, falseCompletion: { value: 1 } },
  });
});

it('holds a model to valid actions, and refuses a server that does not', async () => {
  const obedient = await modelAt(({ body }) => says((body.structured_outputs as { choice: string[] }).choice[0]));
  expect(await evalAgent(run, { ...obedient, constrain: true })).toMatchObject({ constrained: true, unreadable: 0 });
  const deaf = await modelAt(() => says('Hello.'));
  await expect(evalAgent(run, { ...deaf, constrain: true })).rejects.toThrow(/did not keep to/);
});

it('fails, and scores nothing, if the endpoint does', async () => {
  await expect(evalAgent(run, await modelAt(() => fails(401, 'Bad key')))).rejects.toThrow(/key/i);
});

it.each([
  [{}, /exactly one agent/],
  [{ baseline: 'random', constrain: true }, /--constrain does nothing/],
  [{ baseline: 'random', url: 'http://127.0.0.1:1/' }, /needs tasks/],
  [{ baseline: 'random' }, /no finished task/],
] as const)('refuses %j for a world', async (options, message) => {
  await expect(evalAgent(world, options)).rejects.toThrow(message);
});
