import { once } from 'node:events';
import { mkdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { allKept, CLICK, loggedRun, STOP, trajectoryOf } from '../../tests/support/runs.js';
import { scratchFolder } from '../../tests/support/scratch-folder.js';
import { readReview } from '../run/review.js';
import type { Attempt } from '../synth/trajectory.js';
import type { AttemptView, Catalog, Dashboard, ReportView } from './protocol.js';
import { studio } from './studio.js';

const typing = { type: 'type', text: 'Чайник [2*]', submit: true, clear: false } as const;
const ATTEMPTS: Attempt[] = [
  ...allKept(trajectoryOf('Open the "lamp"', [CLICK, STOP]), trajectoryOf('打开设置', [typing, STOP])),
  { index: 2, kept: false, reason: 'loop', trajectory: trajectoryOf('Open the door', [CLICK, STOP]) },
  { index: 3, kept: false, reason: 'no-route', detail: 'It is too far.' },
];

interface Client {
  readonly dir: string;
  readonly url: string;
  ask<T>(address: string, body?: object): Promise<T>;
}

async function served(): Promise<Client> {
  const dir = scratchFolder();
  renameSync(await loggedRun(ATTEMPTS, { textOnly: true }), path.join(dir, 'run'));
  const { url, close } = await studio(dir, { port: 0 });
  onTestFinished(close);
  const ask = async <T>(address: string, body?: object): Promise<T> =>
    (await fetch(`${url}/api/${address}`, body && { method: 'POST', body: JSON.stringify(body) })).json() as T;
  return { dir, url, ask };
}

function writeIn(dir: string, folder: string, file: string, content: unknown): void {
  mkdirSync(path.join(dir, folder));
  writeFileSync(path.join(dir, folder, file), typeof content === 'string' ? content : JSON.stringify(content));
}

test('attempts are found by status, reason, action, rung, review and text in any script', async () => {
  const { ask } = await served();
  const { row } = await ask<AttemptView>('run/attempt?run=run&attempt=1');
  const remark = { kind: 'instruction', text: 'Boil water' };
  await ask('run/remark?run=run', { attempt: 1, id: row.id, reviewer: 'tester', remark });
  const expected = {
    ...{ '': [0, 1, 2, 3], 'status=kept': [0, 1], 'status=rejected': [2, 3], 'reason=loop': [2] },
    ...{ 'action=click': [0, 2], 'action=click&status=kept&rung=recall': [0], 'rung=delta': [] },
    ...{
      'text=OPEN': [0, 2],
      'text="lamp"': [0],
      'text=设置': [1],
      'text=чайник [2*': [1],
      'text=?': [],
      'text=submit': [],
    },
    ...{ 'text=boil': [1], 'review=reworded': [1], 'review=undecided&status=kept': [0, 1] },
  };
  for (const [filter, numbers] of Object.entries(expected)) {
    expect(await ask(`run/attempts?run=run&${filter}`), filter).toEqual(numbers);
  }
  expect(await ask('run/dashboard?run=run')).toMatchObject({
    ...{ attempts: 4, kept: 2, steps: 4, rejected: { loop: 1, 'no-route': 1 } },
    ...{ actions: { stop: 2, click: 1, type: 1 }, rungs: { recall: 2 }, review: { reworded: 1 } },
    curve: [0, 1, 2, 2, 2].map((y, x) => ({ x, y })),
  });
});

test('a remark is refused unless it is about the kept trajectory that was shown', async () => {
  const { ask, dir } = await served();
  const remark = { kind: 'decision', decision: 'accepted' };
  const { row } = await ask<AttemptView>('run/attempt?run=run&attempt=2');
  const messageOn = async (attempt: number): Promise<string> =>
    (await ask<{ message: string }>('run/remark?run=run', { attempt, id: row.id, reviewer: 'tester', remark })).message;
  expect(await messageOn(0)).toContain('no longer the trajectory that was shown');
  expect(await messageOn(2)).toContain('never exported');
  expect(readReview(path.join(dir, 'run')).size).toBe(0);
});

test("a report's judge is compared with reviewers, and what is damaged hides nothing else", async () => {
  const { ask, dir } = await served();
  const { row } = await ask<AttemptView>('run/attempt?run=run&attempt=0');
  const verdicts = { [row.id!]: { faults: '', taskRealism: true, taskCompletion: false } };
  const run = { dir: 'run', trajectories: 2, length: { mean: 1 }, diversity: { dimensions: 1, sample: 2 } };
  const quality = { judge: 'scripted', judged: 1, scores: {}, verdicts };
  writeIn(dir, 'data', 'report.json', { kind: 'data', version: 1, runs: [{ ...run, quality }] });
  writeIn(dir, 'cut', 'report.json', '{"kind":');
  writeIn(dir, 'other', 'report.json', { tests: 3 });
  writeIn(dir, 'broken', 'world.json', '');
  writeIn(dir, 'garbled', 'run.db', 'This is not a database, although it is long enough to have a header.');
  const remark = { kind: 'rating', scores: { taskRealism: true, taskCompletion: true } };
  await ask('run/remark?run=run', { attempt: 0, id: row.id, reviewer: 'tester', remark });

  const { runs, problems } = await ask<Catalog>('catalog');
  expect(runs.map((each) => each.path)).toEqual(['run']);
  expect(problems.map(({ message }) => /(\w+\.\w+) is damaged/.exec(message)?.[1])).toEqual(['world.json', 'run.db']);
  expect((await ask<ReportView[]>('reports')).map(({ title }) => title)).toEqual(['Unreadable report', 'Data: run']);
  const { agreement } = await ask<Dashboard>('run/dashboard?run=run');
  expect(agreement).toMatchObject([{ raters: ['judge: scripted', 'tester'], raw: 0.5, trajectories: 1 }]);
});

test('nothing outside the folder is opened, and no other site or host is answered', async () => {
  const { dir, url } = await served();
  const outside = await loggedRun(ATTEMPTS, { textOnly: true });
  symlinkSync(outside, path.join(dir, 'link'));
  const statusOf = async (address: string, headers = {}): Promise<number | undefined> => {
    const [response] = (await once(get(url + address, { headers }), 'response')) as [IncomingMessage];
    return response.resume().statusCode;
  };
  for (const name of [outside, path.relative(dir, outside), 'link', 'run/../link']) {
    expect(await statusOf(`/api/run/counts?run=${encodeURIComponent(name)}`), name).toBe(404);
  }
  const followedLink = { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' };
  for (const headers of [
    { host: 'rebound.test' },
    { origin: 'http://127.0.0.1:1' },
    { 'sec-fetch-site': 'same-site' },
    followedLink,
  ]) {
    expect(await statusOf('/api/catalog', headers)).toBe(403);
  }
  expect([await statusOf('/', followedLink), await statusOf('/api/catalog')]).toEqual([200, 200]);
});

test('a folder that is not there, or an option that needs a model, is refused', async () => {
  await expect(studio(path.join(scratchFolder(), 'none'))).rejects.toThrow(/There is no folder named/);
  await expect(studio(scratchFolder(), { imagine: true })).rejects.toThrow('--imagine needs a model.');
});
