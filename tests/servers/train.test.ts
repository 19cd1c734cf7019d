import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { exportRuns } from '../../src/api/export.js';
import { modelsFor } from '../../src/api/model-options.js';
import { teacherForcingLoss, train, type TrainSummary } from '../../src/api/train.js';
import { mean } from '../../src/base/collections.js';
import type { RowLoss } from '../../src/learn/local-model.js';
import { logAwkwardRun } from '../support/awkward-run.js';
import { checkLoss } from '../support/check-loss.js';
import { diorama } from '../support/cli.js';

const dir = mkdtempSync(path.join(tmpdir(), 'diorama-train-'));
const at = (...names: string[]): string => path.join(dir, ...names);
const RECIPE = { model: at('text'), epochs: 10, batchSize: 2, learningRate: 0.02, device: 'cpu' } as const;

beforeAll(async () => {
  // Two tests run at a time.
  vi.stubEnv('OMP_NUM_THREADS', '1');
  const [run] = await Promise.all([logAwkwardRun(at('run')), checkLoss(dir, 'save', dir)]);
  await exportRuns(run, { out: at('words'), format: ['trl', 'transitions'], dialect: 'compact', validationShare: 0.4 });
  await exportRuns(run, {
    out: at('pixels'),
    format: ['trl'],
    dialect: 'qwen2.5-vl',
    maxPixels: 200_000,
    validationShare: 0,
  });
});
afterAll(() => rmSync(dir, { recursive: true, force: true }));

let resumed: TrainSummary;
let parallel: TrainSummary;
let seeing: TrainSummary;

describe.concurrent('training', () => {
  it('goes on where it was stopped when the command is repeated', async () => {
    const args = ['train', 'words', '--model', 'text', '--out', 'student', '--json', '--device', 'cpu'];
    args.push('--epochs', '10', '--batch-size', '2', '--learning-rate', '2e-2');
    let steps = 0;
    const onProgress = (): void => {
      if (++steps === 6) throw new Error('interrupted');
    };
    await expect(train(at('words'), { ...RECIPE, out: at('student'), onProgress })).rejects.toThrow('interrupted');
    expect(() => modelsFor({ model: at('student') })).toThrow('has not finished');
    await expect(train(at('words'), { ...RECIPE, out: at('student'), seed: 1 })).rejects.toThrow(/--seed was 0/);

    const { stdout, stderr } = await diorama(args, { cwd: dir });
    expect(stdout, stderr).not.toBe('');
    resumed = JSON.parse(stdout);
    expect(resumed).toMatchObject({ dialect: 'compact', base: at('text') });
    expect(resumed.result.resumedAt).toBeGreaterThan(0);
    expect(existsSync(at('student', 'resume'))).toBe(false);
    const again = await train(at('words'), { ...RECIPE, out: at('student'), onProgress: () => expect.unreachable() });
    expect(again.result).toEqual(resumed.result);
  });

  it('runs in two processes, and learns from screenshots', async () => {
    parallel = await train(at('words'), { ...RECIPE, out: at('parallel'), processes: 2, validate: false });
    expect(parallel.result).toMatchObject({ processes: 2, batchSize: 2, resumedAt: 0 });
    const whole = { epochs: 2, batchSize: 100, loraRank: 0, learningRate: 0.01 };
    seeing = await train(at('pixels'), { ...RECIPE, ...whole, model: at('vision'), out: at('seeing') });
    expect(readdirSync(at('seeing'))).toContain('model.safetensors');
  });
});

it('takes the same steps whether it is resumed or spread over processes', () => {
  const { losses } = resumed.result;
  expect(losses).toHaveLength((10 * resumed.rows) / 2);
  expect(mean(losses.slice(-4))).toBeLessThan(mean(losses.slice(0, 4)) - 0.5);
  expect(parallel.result.losses).toEqual(losses.map((loss) => expect.closeTo(loss, 2)));
});

describe.concurrent('a checkpoint', () => {
  it('gives the losses that an independent computation does', async () => {
    const [heldOut, pictures] = [at('words', 'trl-text-validation.jsonl'), at('pixels', 'trl-vision.jsonl')];
    const printed = await checkLoss(dir, 'score', ...['student', heldOut, 'vision', pictures, 'seeing', pictures]);
    const [text, before, after] = printed
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line) as RowLoss[]);
    const perToken = (rows: RowLoss[]): number =>
      mean(rows.map(({ loss, tokens }) => loss * tokens)) / mean(rows.map(({ tokens }) => tokens));
    expect(resumed.validation).toEqual({
      rows: text!.length,
      loss: expect.closeTo(mean(text!.map(({ loss }) => loss)), 4),
    });
    // The first step had every row.
    expect(seeing.result.losses[0]).toBeCloseTo(perToken(before!), 3);
    expect(perToken(after!)).toBeLessThan(perToken(before!) - 0.01);
    const scored = await teacherForcingLoss(pictures, { model: at('seeing') });
    expect(scored).toMatchObject(after!.map(({ loss, tokens }) => ({ loss: expect.closeTo(loss, 4), tokens })));
  });

  it('plays any role, keeps to a schema and chooses among replies', async () => {
    const models = modelsFor({ model: at('student'), cache: ':memory:' });
    const [row] = readFileSync(at('words', 'trl-text.jsonl'), 'utf8').split('\n');
    const prompt = { stage: 'test', messages: JSON.parse(row!).prompt, temperature: 0, seed: 0, maxTokens: 40 };
    try {
      const schema = z.object({ colour: z.enum(['red', 'green']), isOn: z.boolean() });
      expect(await models.simulator!.ask({ ...prompt, schema, temperature: 1, maxTokens: 80 })).toMatchObject({
        ok: true,
      });
      const choices = ['QQ', 'click "Next"', 'click "ZZ"', 'click "Next" 2'];
      expect(await models.teacher!.say({ ...prompt, choices })).toMatchObject({
        value: expect.stringMatching(/^click "Next"/),
      });
      expect(await models.judge!.say({ ...prompt, maxTokens: 1 })).toMatchObject({ reason: 'cut-off' });
    } finally {
      await models.close();
    }

    cpSync(at('text'), at('short'), { recursive: true });
    const config = JSON.parse(readFileSync(at('short', 'config.json'), 'utf8'));
    writeFileSync(at('short', 'config.json'), JSON.stringify({ ...config, max_position_embeddings: 300 }));
    const refused = train(at('words'), { ...RECIPE, model: at('short'), learn: 'world-model', out: at('cut') });
    await expect(refused).rejects.toThrow(
      /rows are longer than the model's 300 tokens.*line \d+ of .*transitions\.jsonl/,
    );
  });
});
