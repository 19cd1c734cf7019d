import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { clickOn, EnvClient, idIn, type Reply, type Told } from '../../tests/support/env-client.js';
import { libraryWorld } from '../../tests/support/library-world.js';
import { fails, says, startScriptedEndpoint, type Script } from '../../tests/support/scripted-endpoint.js';
import { saveFirstView } from '../api/first-view.js';
import { saveWorld } from '../world/store.js';
import { NO_CHANGE } from '../world/template/delta.js';
import { LIMITS } from './protocol.js';
import { serve, type RunningServer, type ServeOptions } from './serve.js';

const dir = mkdtempSync(path.join(tmpdir(), 'diorama-test-'));
let shared: RunningServer;

beforeAll(async () => {
  saveWorld(libraryWorld(), dir);
  await saveFirstView(libraryWorld(), dir);
  shared = await serve(dir, { port: 0, maxSteps: 6 });
});
afterAll(async () => {
  await shared.close();
  rmSync(dir, { recursive: true });
});

async function started(options: ServeOptions): Promise<RunningServer> {
  const server = await serve(dir, { port: 0, ...options });
  onTestFinished(() => server.close());
  return server;
}

async function connected({ url } = shared): Promise<EnvClient> {
  const client = await EnvClient.connect(url);
  onTestFinished(() => client.close());
  return client;
}

async function withModel(script: Script, options: ServeOptions = {}): Promise<RunningServer> {
  const { baseUrl, stop } = await startScriptedEndpoint(script);
  onTestFinished(stop);
  return started({ model: 'scripted', baseUrl, vision: false, cache: ':memory:', concurrency: 1, ...options });
}

test('without tasks, an episode opens the first screen, and has no goal or reward', async () => {
  const env = await connected();
  const home = await env.reset({ seed: 3, task: null, screenshot: false });
  expect(home).toMatchObject({ reward: null, done: false });
  expect(home.observation).toMatchObject({ goal: null, screenshot: null, rung: null, truncated: false });
  const list = await env.ask<Told>('step', { action: clickOn(home, 'Books'), metadata: {} });
  expect(list.observation).toMatchObject({ rung: 'recall', text: expect.stringContaining('All books') });
  expect(await env.ask('state')).toMatchObject({ episode_id: 'main', step_count: 1, seed: 3 });
  expect(await env.step('Thought: Done.\nAction: stop []')).toMatchObject({ done: true, reward: null });
  await expect(env.step('go_back')).rejects.toThrow('SESSION_ERROR: The episode is over');
  expect(await env.reset({ seed: 3 })).toEqual(home);
});

test("the agent's mistakes are told and the episode goes on, until the limit truncates it", async () => {
  const env = await connected();
  const home = await env.reset();
  const mistakes = { 'fly [3]': 'unparsable', 'click [9999]': 'absent', [clickOn(home, 'Sparkle')]: 'inert' };
  for (const [action, mistake] of Object.entries(mistakes)) {
    const observation = { text: home.observation.text, rung: 'refuse', mistake, error: expect.any(String) };
    expect(await env.step(action)).toMatchObject({ done: false, observation });
  }
  const rest = await Promise.all([1, 2, 3].map(() => env.step('scroll [down]')));
  expect(rest.map(({ done, observation }) => [done, observation.truncated].join())).toEqual([
    ...['false,false', 'false,false', 'true,true'],
  ]);
});

test('an unknown or partial step truncates, and is counted apart from mistakes', async () => {
  const [env, before] = [await connected(), shared.stats().total];
  const cutShort = (ignorance: string): object => ({
    ...{ done: true, reward: null },
    observation: { truncated: true, ignorance, mistake: null },
  });
  expect(await env.step(clickOn(await env.reset(), 'Surprise'))).toMatchObject(cutShort('unknown'));
  const list = await env.step(clickOn(await env.reset(), 'Books'));
  expect(await env.step(clickOn(list, 'The Salt Road'))).toMatchObject(cutShort('partial'));
  const { unknown, partial, unscored } = before;
  expect(shared.stats().total).toMatchObject({ unknown: unknown + 1, partial: partial + 1, unscored: unscored + 2 });
});

test('forks, snapshots and previews leave their source as it was', async () => {
  const [env, other] = [await connected(), await connected()];
  const home = await env.reset({ goal: 'Look around', prompt: true });
  const action = clickOn(home, 'Books');
  const { snapshot } = await env.ask<{ snapshot: string }>('snapshot');
  const { episodes } = await env.ask<{ episodes: [string, string] }>('fork', { count: 2 });
  const preview = await env.ask('preview', { action });
  const requests = [
    ...episodes.map((episode) => ({ type: 'step', episode, data: { action } })),
    { type: 'step', episode: 'nobody', data: { action } },
    { type: 'compare', episode: episodes[0], data: { episode: episodes[1] } },
    { type: 'compare', episode: episodes[0], data: { snapshot } },
    { type: 'compare', data: { snapshot } },
  ];
  const { replies } = await env.ask<{ replies: Reply<object>[] }>('batch', { requests });
  expect(replies.map(({ data }) => data)).toMatchObject([
    ...[preview, preview, { code: 'SESSION_ERROR' }],
    ...[true, false, true].map((same) => ({ same_state: same })),
  ]);
  expect(await other.ask('restore', { snapshot })).toEqual(home);
  await env.ask('release', { snapshot });
  await expect(other.reset({ snapshot })).rejects.toThrow('SESSION_ERROR');
});

test('the oracle prints actions that do what it says', async () => {
  const env = await connected();
  await env.reset();
  const { actions } = await env.ask<{ actions: { action: string; label: string; support: string }[] }>('oracle');
  const supportOf = Object.fromEntries(actions.map(({ label, support }) => [label, support]));
  expect(supportOf).toMatchObject({ Books: 'supported', Sparkle: 'inert', Surprise: 'unknown', Search: 'supported' });
  for (const { action, support } of actions) {
    const { mistake, ignorance } = (await env.ask<Told>('preview', { action })).observation;
    expect(mistake ?? (ignorance === 'unknown' ? ignorance : 'supported')).toBe(support);
  }
  const { replies } = await env.ask<{ replies: string[] }>('choices');
  expect(replies.some((reply) => reply.includes('\nAction: stop []\n'))).toBe(true);
});

test('a cached step is answered before the screenshots that were asked for ahead of it', async () => {
  const env = await connected();
  const home = await env.reset();
  await env.ask('preview', { action: 'scroll [down]' });
  const names = [...'abcdef'];
  for (const name of names) await env.reset({ screenshot: true }, name);
  const order: unknown[] = [];
  const stepping = (id: string, action: string): Promise<unknown> =>
    env.send({ type: 'step', id, episode: id, data: { action } }).then((reply) => order.push(reply.id));
  const slow = names.map((name) => stepping(name, `type [${idIn(home, 'Search')}] [${name}] [0]`));
  await Promise.all([...slow, stepping('main', 'scroll [down]')]);
  expect(order.indexOf('main')).toBeLessThan(2);
});

test.each([
  ['{', 'INVALID_JSON'],
  ['null', 'VALIDATION_ERROR'],
  ['{"type": "constructor"}', 'UNKNOWN_TYPE'],
  ['{"type": "step", "data": {"action": "go_back"}}', 'SESSION_ERROR'],
  ['{"type": "step", "data": {"action": 3}}', 'VALIDATION_ERROR'],
  ['{"type": "reset", "data": {"sede": 3}}', 'VALIDATION_ERROR'],
  ['{"type": "reset", "data": {"task": "one"}}', 'VALIDATION_ERROR'],
  ['{"type": "reset", "data": {"dialect": "autoglm"}}', 'VALIDATION_ERROR'],
])('answers %s with %s, and goes on', async (frame, code) => {
  const env = await connected();
  expect(await env.send(frame)).toMatchObject({ type: 'error', data: { code } });
  expect(await env.reset()).toMatchObject({ done: false });
});

test('a socket that sends more than can wait is slowed, and loses nothing', async () => {
  const env = await connected();
  const slow = `type [${idIn(await env.reset({ screenshot: true }), 'Search')}] [backlog] [0]`;
  const ids = Array.from({ length: LIMITS.unanswered + 500 }, (_, id) => id);
  const [, ...replies] = await Promise.all([
    env.send({ type: 'step', id: 'slow', data: { action: slow } }),
    ...ids.map((id) => env.send({ type: 'state', id })),
  ]);
  expect(new Set(replies.map(({ data }) => data.step_count))).toEqual(new Set([1]));
});

test('closes a socket that sends too large a frame, and no other', async () => {
  const [env, other] = [await connected(), await connected()];
  env.socket.send(' '.repeat(LIMITS.frameBytes + 1));
  expect((await once(env.socket, 'close'))[0]).toBe(1009);
  expect(await other.reset()).toMatchObject({ done: false });
});

test('forks and snapshots count toward the limits, and closing a socket makes room', async () => {
  const server = await started({ capacity: 3 });
  const [env, other] = [await connected(server), await connected(server)];
  await env.reset();
  await expect(env.ask('fork', { count: 3 })).rejects.toThrow('CAPACITY_REACHED');
  await env.ask('fork', { count: 2 });
  await env.reset();
  await expect(other.reset()).rejects.toThrow(/CAPACITY_REACHED.*3 episodes.*--capacity/);
  for (let i = 0; i < 3 * LIMITS.snapshots; i++) await env.ask('snapshot');
  await expect(env.ask('snapshot')).rejects.toThrow('CAPACITY_REACHED');
  await env.close();
  await vi.waitFor(() => other.reset(), 30_000);
});

test('idle episodes and snapshots expire', async () => {
  const server = await started({ idleTimeout: 1 });
  const env = await connected(server);
  await env.ask('batch', { requests: [{ type: 'reset' }, { type: 'snapshot' }] });
  await vi.waitFor(() => expect(server.stats()).toMatchObject({ episodes: 0, snapshots: 0, sockets: 1 }), 30_000);
  await expect(env.step('go_back')).rejects.toThrow('expired after 1 idle seconds');
});

test('serves its HTTP routes, and neither those nor the socket to a page of another site', async () => {
  const get = (route: string, headers = {}): Promise<Response> => fetch(shared.url + route, { headers });
  expect(await (await get('/health')).json()).toEqual({ status: 'healthy' });
  expect(await (await get('/schema')).json()).toMatchObject({ action: { required: ['action'] } });
  expect(await (await get('/metadata')).json()).toMatchObject({ version: libraryWorld().id });
  expect((await get('/step')).status).toBe(404);
  expect((await get('/stats', { origin: 'http://shop.test' })).status).toBe(403);
  await expect(EnvClient.connect(shared.url, { origin: 'http://shop.test' })).rejects.toThrow('403');
  await expect(EnvClient.connect(shared.url, { headers: { host: 'shop.test' } })).rejects.toThrow('403');
});

test('needs a token beyond loopback, and asks for one that it has', async () => {
  await expect(serve(dir, { host: '0.0.0.0', token: '' })).rejects.toThrow('needs a token');
  const { url } = await started({ token: 'secret' });
  await expect(EnvClient.connect(url)).rejects.toThrow('401');
  await (await EnvClient.connect(url, { headers: { authorization: 'Bearer secret' } })).close();
});

test('with a model that never says the same twice, forks of one state still agree', async () => {
  const server = await withModel(({ prompt }, index) => {
    const shelves = [...prompt.matchAll(/^(\S+) = ".*(?:wall|bay|gallery)"/gm)];
    return says({ ...NO_CHANGE, set: shelves.map(([, k]) => ({ k, v: `Attic ${index}` })) });
  });
  const [env, other] = [await connected(server), await connected(server)];
  const list = await env.step(clickOn(await env.reset({ seed: 1 }), 'Books'));
  const action = clickOn(list, 'The Salt Road');
  const { episodes } = await env.ask<{ episodes: string[] }>('fork', { count: 8 });
  await other.ask('restore', await env.ask('snapshot'));
  const atOnce = episodes.map((episode) => env.send<Told>({ type: 'step', id: episode, episode, data: { action } }));
  const told = [
    await other.step(action),
    ...(await Promise.all(atOnce)).map(({ data }) => data),
    await env.step(action),
  ];
  expect(told[0]).toMatchObject({
    done: false,
    observation: { rung: 'delta', text: expect.stringContaining('Attic') },
  });
  expect(new Set(told.map((each) => JSON.stringify(each))).size).toBe(1);
});

test("noop passes over what is unknown, but a model's failure still leaves no score", async () => {
  const failures: string[] = [];
  const marks = says({ consistency: 10, progress: 5 });
  const server = await withModel(
    ({ prompt }) => (/Screen after:[^]*All books/.test(prompt) ? marks : fails(401, 'no key')),
    { onUnknown: 'noop', onFailure: (message) => failures.push(message) },
  );
  const env = await connected(server);
  const home = await env.reset({ goal: 'Find a book', seed: 1 });
  const [surprise, books, menu] = ['Surprise', 'Books', 'Menu'].map((name) => clickOn(home, name)) as [
    string,
    string,
    string,
  ];
  const observation = { ignorance: 'unknown', truncated: false, text: home.observation.text };
  expect(await env.step(surprise)).toMatchObject({ done: false, observation });

  const replies = [books, `Thought: Books.\nAction: ${books}`, menu, surprise, 'hum'];
  const scored = (reward: string, method?: string): Promise<object> => env.ask('score', { replies, reward, method });
  expect(await scored('self-score')).toEqual({
    rewards: [0.75, 0.75, null, null, 0],
    error: expect.stringContaining('judge'),
  });
  expect(await scored('consensus')).toEqual({ rewards: [1, 1, 0, null, 0], error: null });
  expect(await scored('consensus', 'paper')).toMatchObject({ rewards: [1, 1, expect.any(Number), null, 0] });
  await expect(scored('task')).rejects.toThrow('no task to check');

  const failed = await env.step(clickOn(await env.step(books), 'The Salt Road'));
  expect(failed).toMatchObject({ done: true, reward: null, observation: { ignorance: 'failure', truncated: true } });
  expect(failures.at(-1)).toBe(failed.observation.error);
});
