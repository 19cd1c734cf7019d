import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../tests/support/scratch-folder.js';
import { PRICE_QUESTION, says, scriptedModels } from '../../tests/support/scripted-endpoint.js';
import { type ModelSettings, openModels } from './models.js';

test('with no model named there is none, and no file', () => {
  const cacheFile = join(scratchFolder(), 'cache.db');
  expect(openModels({ cacheFile })).toMatchObject({ simulator: undefined, judge: undefined, image: undefined });
  expect(existsSync(cacheFile)).toBe(false);
});

test('a role uses the main model and endpoint unless it has its own', async () => {
  const { simulator, judge, requests } = await scriptedModels(() => says({ price: 3 }), { judge: { model: 'strict' } });
  await simulator.ask(PRICE_QUESTION);
  await judge!.ask(PRICE_QUESTION);
  expect(requests.map(({ body }) => body.model)).toEqual(['scripted', 'strict']);
  expect(requests[0]!.headers).not.toHaveProperty('authorization');
});

test.each<[ModelSettings, RegExp]>([
  [{ baseUrl: 'http://localhost/v1' }, /without a model/],
  [{ model: '' }, /is empty/],
  [{ model: 'm', baseUrl: 'localhost:8080' }, /not an http or https address/],
  [{ model: 'm', baseUrl: 'http://localhost/v1?key=secret' }, /^(?!.*secret).*a query/],
  [{ model: 'm', concurrency: 0 }, /0 model calls/],
  [{ model: 'm', prices: { input: NaN, output: 1 } }, /price/],
])('refuses %j', (settings, message) => {
  expect(() => openModels(settings, '')).toThrow(message);
});

test('a reply outlives the process that paid for it, and the key is not stored with it', async () => {
  const cacheFile = join(scratchFolder(), 'new', 'cache.db');
  const key = 'test-key-0123456789';
  const first = await scriptedModels((_, i) => says({ price: i, echo: key }), { cacheFile }, key);
  await first.simulator.ask(PRICE_QUESTION);
  const second = openModels({ model: 'scripted', baseUrl: first.baseUrl, cacheFile }, key);
  expect(await second.simulator!.ask(PRICE_QUESTION)).toEqual({ ok: true, value: { price: 0 } });
  expect(await second.simulator!.ask({ ...PRICE_QUESTION, seed: 2 })).toEqual({ ok: true, value: { price: 1 } });
  const stored = [cacheFile, `${cacheFile}-wal`].map((file) => readFileSync(file, 'latin1')).join('');
  await second.close();
  expect(stored).toContain('price');
  expect(stored).not.toContain(key);
});

test('a sensitive reply is not bought twice, and cannot be read without its prompt', async () => {
  const cacheFile = join(scratchFolder(), 'cache.db');
  const { simulator, requests } = await scriptedModels(() => says('ada@corp.test 茶'), { cacheFile });
  const ask = (): Promise<unknown> => simulator.say({ ...PRICE_QUESTION, isSensitive: true });
  expect([await ask(), await ask()]).toEqual(Array(2).fill({ ok: true, value: 'ada@corp.test 茶' }));
  expect(requests).toHaveLength(1);
  expect(readFileSync(`${cacheFile}-wal`, 'latin1')).toMatch(/^(?![^]*corp)[^]*"content"/);
});

test('a damaged cache is reported', () => {
  const cacheFile = join(scratchFolder(), 'cache.db');
  writeFileSync(cacheFile, 'not a database'.repeat(100));
  expect(() => openModels({ model: 'm', cacheFile }, '')).toThrow(/Cannot open the model request cache/);
});

test('meters each stage, and identical requests in flight are paid for once', async () => {
  const usage = { prompt_tokens: 1000, completion_tokens: 100, prompt_tokens_details: { cached_tokens: 400 } };
  const prices = { input: 10, cachedInput: 5, output: 20 };
  const { simulator, meter, requests } = await scriptedModels(() => says({ price: 3 }, { usage }), { prices });
  await Promise.all([simulator.ask(PRICE_QUESTION), simulator.ask(PRICE_QUESTION)]);
  await simulator.ask({ ...PRICE_QUESTION, stage: 'judge', seed: 2 });
  expect(requests).toHaveLength(2);
  const paid = { calls: 1, inputTokens: 1000, outputTokens: 100, cost: 0.01 };
  expect(meter.byStage()).toEqual({ delta: { ...paid, cacheHits: 1 }, judge: { ...paid, cacheHits: 0 } });
});

test('counts tokens itself if the server does not, and makes up no price', async () => {
  const { simulator, meter } = await scriptedModels(() => says('{"price":3}'));
  await simulator.ask({ ...PRICE_QUESTION, shapeIsTold: true });
  expect(meter.total()).toMatchObject({ inputTokens: 7, outputTokens: 5, cost: null });
});
