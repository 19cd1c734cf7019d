import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { evalIgnorance, exportRuns, synth } from '../../src/api/index.js';
import { readTaskSet } from '../../src/reward/task-set.js';
import type { Task } from '../../src/reward/task.js';
import { serve, type RunningServer } from '../../src/serve/serve.js';
import { saveWorld } from '../../src/world/store.js';
import { CLI, diorama, ROOT } from '../support/cli.js';
import { readLines } from '../support/datasets.js';
import { clickOn, EnvClient } from '../support/env-client.js';
import { libraryWorld } from '../support/library-world.js';
import { siteWorld, trackerSite } from '../support/small-worlds.js';

interface Row {
  episode: string;
  step: number;
  prompt: unknown;
  completion: [{ content: string | [{ text: string }] }];
  images?: string[];
}

const dir = mkdtempSync(path.join(tmpdir(), 'diorama-test-'));
const at = (...names: string[]): string => path.join(dir, ...names);
let server: RunningServer;
let env: EnvClient;
let tasks: readonly Task[];

beforeAll(async () => {
  saveWorld(siteWorld(trackerSite()), at('world'));
  saveWorld(libraryWorld(), at('library'));
  await synth(at('world'), { out: at('run'), episodes: 6, concurrency: 1 });
  await exportRuns([at('run')], { out: at('tasks'), format: ['tasks'], validationShare: 0 });
  tasks = readTaskSet(at('tasks')).tasks;
  server = await serve(at('world'), { tasks: at('tasks'), port: 0, concurrency: 1 });
  env = await EnvClient.connect(server.url);
});
afterAll(async () => {
  await server.close();
  rmSync(dir, { recursive: true });
});

test.each([
  ['webarena', ['text', 'vision']],
  ['browsergym', ['text']],
  ['qwen3-vl', ['vision']],
  ['ui-tars-1.5', ['vision']],
])("in %s, the export's replies meet the export's prompts and images, and score 1", async (dialect, sights) => {
  await exportRuns([at('run')], { out: at(dialect), format: ['trl'], dialect, validationShare: 0 });
  for (const sight of sights) {
    const rows = readLines<Row>(at(dialect), `trl-${sight}.jsonl`);
    expect(rows.length).toBeGreaterThan(2 * tasks.length);
    for (const { id: task } of tasks) {
      const replies: string[] = [];
      let told = await env.reset({ task, dialect, prompt: true, screenshot: sight === 'vision' });
      for (const { prompt, completion, images = [] } of rows.filter(({ episode }) => episode === task)) {
        expect(JSON.stringify(told.observation.prompt)).toBe(JSON.stringify(prompt));
        const same = images.map((file, i) => readFileSync(at(dialect, file), 'base64') === told.observation.images![i]);
        expect(same).toEqual(told.observation.images!.map(() => true));
        const [{ content }] = completion;
        replies.push(typeof content === 'string' ? content : content[0].text);
        told = await env.step(replies.at(-1)!);
      }
      expect(told).toMatchObject({ done: true, reward: 1, observation: { truncated: false, score: { progress: 1 } } });
      expect(await env.ask('solution', { task, dialect })).toEqual({ replies });
    }
  }
});

test('seeds go through the tasks, stopping at once scores 0, and ignorance scores nothing', async () => {
  for (const [seed, { id, instruction }] of tasks.entries()) {
    expect((await env.reset({ seed })).observation).toMatchObject({ task: id, goal: instruction });
    const observation = { truncated: false, score: { success: 0, false_completion: true } };
    expect(await env.step('stop []')).toMatchObject({ done: true, reward: 0, observation });
  }
  await env.reset({ task: 0 });
  const { replies } = await env.ask<{ replies: string[] }>('solution', { task: 0 });
  const group = [replies[0], 'stop []', 'hum', 'goto [http://site.test/nowhere]'];
  const { rewards } = await env.ask<{ rewards: number[] }>('score', { replies: group, reward: 'task' });
  expect([rewards[0]! > 0, ...rewards.slice(1)]).toEqual([true, 0, 0, null]);
  expect(await env.step('hum')).toMatchObject({ done: false, reward: 0 });
  expect(await env.step(group[3]!)).toMatchObject({ done: true, reward: null, observation: { score: null } });
  expect(server.stats().tasks[tasks[0]!.id]).toMatchObject({ unknown: 1, unscored: 1 });
});

test('tasks are refused by another world, and their ignorance is counted in their own', async () => {
  await expect(serve(at('library'), { tasks: at('tasks'), port: 0 })).rejects.toThrow('made in another world');
  const { tasks: rows } = await evalIgnorance(at('world'), { tasks: at('tasks') });
  expect(rows!.map(({ id }) => id)).toEqual(tasks.map(({ id }) => id));
  // Each page has a search box, and only one search was recorded.
  for (const { steps, unknown, partial } of rows!)
    expect([unknown + partial > 0, steps > unknown + partial]).toEqual([true, true]);
});

test('the command says where it listens, and Ctrl-C tells the clients and ends it cleanly', async () => {
  const running = diorama(['serve', at('library'), '--port', '0', '--json'], { cwd: dir });
  onTestFinished(() => void running.child.kill());
  const [line] = await once(running.child.stdout!, 'data');
  const client = await EnvClient.connect(JSON.parse(String(line)).url);
  await client.step(clickOn(await client.reset(), 'Books'));
  running.child.kill('SIGINT');
  expect((await once(client.socket, 'close'))[0]).toBe(1001);
  expect(await running).toMatchObject({ code: 0, stdout: String(line), stderr: expect.stringContaining('1 step: ') });
});

test('the official MCP client drives a world over stdio', async () => {
  const client = new Client({ name: 'test', version: '1' });
  const strays: Error[] = [];
  client.onerror = (error) => strays.push(error);
  const args = [CLI, 'mcp', at('library')];
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args,
      cwd: ROOT,
      env: process.env as Record<string, string>,
    }),
    // The server is compiled as it starts, which a busy machine does slowly.
    { timeout: 300_000 },
  );
  onTestFinished(() => client.close());
  const call = async (name: string, input = {}): Promise<string> => {
    const { content } = (await client.callTool({ name: `browser_${name}`, arguments: input })) as CallToolResult;
    return content[0]!.type === 'text' ? content[0]!.text : content[0]!.type;
  };
  const home = await call('snapshot');
  const ref = (name: string): string => new RegExp(`"${name}".*\\[ref=(e\\d+)\\]`).exec(home)![1]!;
  expect(home).toMatch(
    /### Snapshot\n```yaml\n[^]*- link "Books" \[ref=e\d+\]:\n +- \/url: "http:\/\/library.test\/books"/,
  );
  expect(await call('list_actions')).toMatch(/browser_click button "Surprise".*: unknown to the simulation/);
  expect(await call('preview', { target: ref('Books') })).toContain('All books');
  expect(
    await call('preview', { tool: 'browser_type', arguments: { ref: ref('Search'), text: 'moss', submit: true } }),
  ).toContain('Results for moss');
  expect(await call('snapshot')).toBe(home);

  expect(await call('click', { target: ref('Surprise') })).toMatch(/^### Result\n.*no mistake of yours/);
  expect(await call('click', { target: ref('Renew') })).toMatch(/^### Error\nThe target does nothing/);
  expect(await call('click', { target: 'a.books' })).toMatch(/^### Error\n.*not a ref/);
  const fields = [
    { ref: ref('Remind me'), type: 'checkbox', value: 'true' },
    { target: ref('Branch'), type: 'combobox', value: 'Hill' },
  ];
  expect(await call('fill_form', { fields })).toMatch(/"Remind me" \[checked\][^]*"Hill" \[selected\]/);
  // It lies below the fold.
  expect(await call('click', { ref: ref('Catalogue') })).toContain('All books');
  expect(await call('take_screenshot')).toBe('image');
  expect(await call('finish')).toContain('It is over');
  expect(await call('navigate_back')).toMatch(/^### Error\nThe episode is over/);
  expect(await call('reset')).toBe(home);
  expect(strays).toEqual([]);
});
