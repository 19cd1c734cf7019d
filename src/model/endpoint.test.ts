import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import {
  fails,
  PRICE_QUESTION,
  says,
  scriptedModels,
  startScriptedEndpoint,
  type Script,
  type ScriptedModels,
  type ScriptedResponse,
} from '../../tests/support/scripted-endpoint.js';
import { DioramaError } from '../base/errors.js';

const KEY = 'test-key-0123456789';
const AT_ONCE = { 'retry-after-ms': '0' };

test.each([
  [fails(401, `Incorrect API key: ${KEY.slice(0, 10)}***`), /did not accept the API key/, /OPENAI_API_KEY/],
  [fails(404, 'No such model'), /"scripted".*does not know the model/, /name of the model/],
  [fails(429, 'insufficient_quota'), /no quota left/, /credit/],
  [fails(400, "This model's maximum context length is 8192 tokens"), /too small a context/, /--ctx-size/],
  [fails(400, 'Input length (9 tokens) exceeds the maximum allowed length (8 tokens)'), /context/, /SGLang/],
  [fails(429, 'Request too large for m in organization o on tokens per min (TPM)'), /tokens a minute/, /Raise/],
  [fails(400, `Bad header: Bearer ${KEY}`), /Bad header: Bearer \[key\]/, /OpenAI-compatible/],
  [fails(500, 'Broken', { 'x-should-retry': 'false' }), /Broken/, /log of the server/],
  [{ status: 307, headers: { location: '/elsewhere' }, body: '' }, /HTTP 307/, /base URL/],
  [{ body: ' '.repeat(5 << 20) }, /more than 4 MB/, /base URL/],
])('a fault that will not pass is explained at once, without the key %#', async (response, message, remedy) => {
  const { simulator, requests } = await scriptedModels(() => response, {}, KEY);
  const error: unknown = await simulator.ask(PRICE_QUESTION).catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(DioramaError);
  expect(error).toMatchObject({ message: expect.stringMatching(message), remedy: expect.stringMatching(remedy) });
  expect(inspect(error)).not.toContain(KEY.slice(0, 10));
  expect(requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${KEY}`]);
});

test('a server that is not running is reported', async () => {
  const stopped = await startScriptedEndpoint(() => null);
  await stopped.stop();
  const { simulator } = await scriptedModels(() => null, { baseUrl: stopped.baseUrl });
  await expect(simulator.ask(PRICE_QUESTION)).rejects.toThrow(/Cannot reach the endpoint.*ECONNREFUSED/);
});

test('overload and a dropped connection are retried, and count as one call', async () => {
  const troubles = [
    null,
    fails(429, 'Slow down', AT_ONCE),
    fails(503, 'Loading', { 'retry-after': new Date(0).toUTCString() }),
  ];
  const { simulator, meter } = await scriptedModels((_, i) =>
    i < troubles.length ? troubles[i]! : says({ price: 3 }),
  );
  expect((await simulator.ask(PRICE_QUESTION)).ok).toBe(true);
  expect(meter.total().calls).toBe(1);
});

test.each<ScriptedResponse>([
  { body: '{"choices": [{"message": {"content": "The context length of insufficient_quota', headers: AT_ONCE },
  { body: '<html>Bad gateway</html>', headers: AT_ONCE },
  { ...says({ price: 1 }, { finish: 'abort' }), headers: AT_ONCE },
  { ...says({ price: 1 }), breaksOff: true },
])('a body that is no whole reply is asked for again %#', async (broken) => {
  const { simulator } = await scriptedModels((_, i) => (i === 0 ? broken : says({ price: 3 })));
  expect(await simulator.ask(PRICE_QUESTION)).toEqual({ ok: true, value: { price: 3 } });
});

test('a web page in place of the API is soon reported, and not taken for a model that cannot see', async () => {
  const { simulator, requests } = await scriptedModels(() => ({ body: '<html>Welcome</html>', headers: AT_ONCE }));
  await expect(simulator.seesImages()).rejects.toMatchObject({ remedy: expect.stringContaining('ends in /v1') });
  expect(requests).toHaveLength(4);
});

test('a silent call is sent again', async () => {
  const script: Script = (_, i) => (i === 0 ? new Promise(() => undefined) : says({ price: 3 }));
  const { simulator } = await scriptedModels(script, { timeoutMs: 200 });
  expect(await simulator.ask(PRICE_QUESTION)).toEqual({ ok: true, value: { price: 3 } });
});

test('a server that has worked is given longer to come back', async () => {
  const { simulator } = await scriptedModels((_, i) =>
    i % 30 === 0 ? says({ price: 3 }) : fails(502, 'Down', AT_ONCE),
  );
  for (const seed of [1, 2]) expect((await simulator.ask({ ...PRICE_QUESTION, seed })).ok).toBe(true);
});

test('one request that keeps crashing a working server is declined, so that it cannot block a run for good', async () => {
  let seed = 0;
  const { simulator }: ScriptedModels = await scriptedModels(async ({ body }) => {
    if (body.max_tokens !== 7) return says({ price: 3 });
    await simulator.ask({ ...PRICE_QUESTION, seed: ++seed });
    return fails(500, 'Cannot parse the grammar', AT_ONCE);
  });
  expect(await simulator.ask({ ...PRICE_QUESTION, maxTokens: 7 })).toMatchObject({ ok: false, reason: 'declined' });
  expect(seed).toBe(16);
});

test('waits as long as the server asks', async () => {
  const times: number[] = [];
  const { simulator } = await scriptedModels(() =>
    times.push(performance.now()) === 1 ? fails(429, 'Slow down', { 'retry-after': '1' }) : says({ price: 3 }),
  );
  await simulator.ask(PRICE_QUESTION);
  expect(times[1]! - times[0]!).toBeGreaterThan(950);
});

test('retries come to an end', async () => {
  const { simulator, requests } = await scriptedModels(() => fails(500, 'Out of memory', AT_ONCE));
  await expect(simulator.ask(PRICE_QUESTION)).rejects.toThrow(/keeps failing.*Out of memory/);
  expect(requests).toHaveLength(7);
});

test('learns once which parameters a model refuses, and leaves room for its thinking', async () => {
  const { simulator, requests } = await scriptedModels(({ body }) => {
    const refused = ['max_tokens', 'temperature', 'reasoning_effort'].find((name) => name in body);
    return refused ? fails(400, `Unsupported parameter: '${refused}'`) : says({ price: 3 });
  });
  expect((await simulator.ask(PRICE_QUESTION)).ok).toBe(true);
  await simulator.ask({ ...PRICE_QUESTION, seed: 2 });
  expect(requests).toHaveLength(5);
  expect(requests[4]!.body.max_completion_tokens).toBeGreaterThan(PRICE_QUESTION.maxTokens);
});

test.each([
  ['max_tokens', 'max_tokens is too large: 100. This model supports at most 64 completion tokens.'],
  ['response_format', "Invalid schema for response_format 'reply': too many enum values."],
])('keeps %s when the fault is in one value of it', async (parameter, complaint) => {
  const { simulator, requests } = await scriptedModels((_, i) =>
    i === 0 ? fails(400, complaint) : says({ price: 3 }),
  );
  await expect(simulator.ask(PRICE_QUESTION)).rejects.toThrow(complaint);
  await simulator.ask(PRICE_QUESTION);
  expect(requests[1]!.body).toHaveProperty(parameter);
});

test('never has more requests under way than allowed', async () => {
  let underWay = 0;
  let most = 0;
  const script = async (): Promise<ReturnType<typeof says>> => {
    most = Math.max(most, ++underWay);
    await sleep(20);
    underWay--;
    return says({ price: 3 });
  };
  const { simulator, requests } = await scriptedModels(script, { concurrency: 2 });
  await Promise.all([1, 2, 3, 4, 5, 6].map((seed) => simulator.ask({ ...PRICE_QUESTION, seed })));
  expect(requests).toHaveLength(6);
  expect(most).toBeLessThanOrEqual(2);
});
