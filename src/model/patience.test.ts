import { errors, request } from 'undici';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { PRICE_QUESTION, says, scriptedModels, type ScriptedResponse } from '../../tests/support/scripted-endpoint.js';
import { deferred } from '../base/deferred.js';

// For the whole file, since undici keeps the first timer that it makes.
beforeAll(
  () =>
    void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'performance'] }),
);
afterAll(() => void vi.useRealTimers());

test("a first reply may take far longer than Node's five minutes", async () => {
  const [bothSent, late] = [deferred<undefined>(), deferred<ScriptedResponse>()];
  const { simulator, baseUrl, requests } = await scriptedModels((_, i) => {
    if (i === 1) bothSent.resolve(undefined);
    return late.promise;
  });
  const plain = request(baseUrl, { method: 'POST', body: '{}' }).catch((error: unknown) => error);
  const answer = simulator.ask(PRICE_QUESTION);
  await bothSent.promise;
  await vi.advanceTimersByTimeAsync(20 * 60_000);
  expect(await plain).toBeInstanceOf(errors.HeadersTimeoutError);
  late.resolve(says({ price: 3 }, { usage: { prompt_tokens: 9, completion_tokens: 9 } }));
  expect(await answer).toEqual({ ok: true, value: { price: 3 } });
  expect(requests).toHaveLength(2);
});

test('once replies have been quick, half a minute of silence is enough to send a call again', async () => {
  const sent = deferred<undefined>();
  const { simulator } = await scriptedModels((_, i) => {
    if (i !== 1) return says({ price: i }, { usage: { prompt_tokens: 9, completion_tokens: 9 } });
    sent.resolve(undefined);
    return new Promise(() => undefined);
  });
  await simulator.ask(PRICE_QUESTION);
  const answer = simulator.ask({ ...PRICE_QUESTION, seed: 2 });
  await sent.promise;
  await vi.advanceTimersByTimeAsync(31_000);
  expect(await answer).toEqual({ ok: true, value: { price: 2 } });
});
