import { chmodSync, mkdirSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { scratchFolder } from '../../tests/support/scratch-folder.js';
import { launchOf } from '../learn/launch.js';
import { fingerprintOf } from '../learn/local-model.js';
import { readRows } from '../learn/rows.js';
import { modelsFor } from './model-options.js';
import { recipeOf, type TrainOptions } from './train-options.js';
import { train } from './train.js';

const row = (reply: string, more = {}): string =>
  JSON.stringify({
    prompt: [{ role: 'user', content: 'a' }],
    completion: [{ role: 'assistant', content: reply }],
    ...more,
  });

function fileWith(text: string, name = 'trl-text.jsonl'): string {
  const file = path.join(scratchFolder(), name);
  writeFileSync(file, text);
  return file;
}

afterEach(() => void vi.unstubAllEnvs());

it('reads rows as people save them, whatever their text holds', async () => {
  const replies = ['one\u2028two', '茶'.repeat(100_000)];
  const read: string[] = [];
  for await (const { reply } of readRows([fileWith(`\ufeff${row(replies[0]!)}\r\n\r\n${row(replies[1]!)}`)]))
    read.push(reply);
  expect(read).toEqual(replies);
});

it.each<[string, string, Partial<TrainOptions>, RegExp]>([
  ['a broken line', `${row('a')}\n{"prompt`, {}, /line 2 of .*not JSON/],
  ['another format', '{"messages":[]}', {}, /line 1 of .*its prompt is missing/],
  ['an empty reply', row(' '), {}, /completion is empty/],
  ['an image with no place', row('a', { images: ['a.png'] }), {}, /places for 0 images/],
  ['no rows', '\n', {}, /no rows/],
  ['a lesson that it lacks', row('a'), { learn: 'vision' }, /has no trl-vision\.jsonl/],
  ['no model', row('a'), { preset: undefined }, /No model/],
  ['a folder with no model', row('a'), { model: './nowhere' }, /no model in/],
  ['half a cluster', row('a'), { machines: 2, processes: 1 }, /incomplete/],
])('refuses %s before it installs or writes anything', async (_, text, options, message) => {
  const dataset = path.dirname(fileWith(text));
  await expect(train(dataset, { out: path.join(dataset, 'out'), preset: 'small', ...options })).rejects.toThrow(
    message,
  );
  expect(readdirSync(dataset)).toEqual(['trl-text.jsonl']);
});

it('says why Python ended, and lets other settings follow an attempt that saved nothing', async () => {
  const python = fileWith('#!/bin/sh\necho "ImportError: no trl" >&2\nexit 3\n', 'python');
  chmodSync(python, 0o755);
  vi.stubEnv('DIORAMA_PYTHON', python);
  const [rows, out] = [fileWith(row('a')), scratchFolder()];
  for (const seed of [1, 2]) {
    await expect(train(rows, { out, preset: 'small', seed })).rejects.toThrow('exit code 3. ImportError: no trl');
  }
});

it("has the paper's settings, and a rate that suits the method", () => {
  const paper = { batchSize: 48, learningRate: 1e-5, epochs: 2, loraRank: 0 };
  expect(recipeOf({ preset: 'ui-simulator-android' })).toMatchObject({ ...paper, model: 'Qwen/Qwen2.5-7B-Instruct' });
  expect(recipeOf({ preset: 'ui-simulator-web', loraRank: 8 }).learningRate).toBe(2e-4);
  expect(recipeOf({ preset: 'small', loraRank: 0, model: 'hf:a/b' })).toMatchObject({
    learningRate: 1e-5,
    topLayers: null,
    model: 'a/b',
  });
});

it('hands every GPU, or several machines, to accelerate', () => {
  expect(launchOf({ device: 'cpu' }).args).toEqual(['-m', 'diorama.training']);
  expect(launchOf({ device: 'gpu' }).args).toContain('accelerate.commands.launch');
  const { args } = launchOf({ processes: 4, machines: 2, machineRank: 1, mainAddress: 'head.test:29500' });
  expect(args.join(' ')).toContain('--num_processes=8 --num_machines=2 --machine_rank=1 --main_process_ip=head.test');
});

it('takes a folder for a local model unless it has an address, and notices new weights', async () => {
  const folder = path.join(scratchFolder(), 'model');
  expect(() => modelsFor({ judgeModel: folder, cache: ':memory:' })).toThrow('There is no model in');
  await modelsFor({ model: folder, baseUrl: 'http://127.0.0.1:9/v1', cache: ':memory:' }).close();
  mkdirSync(folder);
  writeFileSync(path.join(folder, 'model.safetensors'), '');
  const before = fingerprintOf(folder);
  utimesSync(path.join(folder, 'model.safetensors'), 1, 1);
  expect(fingerprintOf(folder)).not.toBe(before);
});
