import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { fails, PRICE_QUESTION, says, scriptedModels } from '../../tests/support/scripted-endpoint.js';

const PRICED = { ok: true, value: { price: 3 } };

test('sends a strict schema, tells its shape last, and leaves no sampling setting to the server', async () => {
  const { simulator, requests } = await scriptedModels(() => says({ price: 3 }));
  expect(await simulator.ask(PRICE_QUESTION)).toEqual(PRICED);
  expect(requests[0]).toMatchObject({
    path: '/v1/chat/completions',
    prompt: expect.stringMatching(/^You price things\.\nA kettle\.\n.*\n\{.*"price".*\}$/),
    body: {
      ...{ model: 'scripted', temperature: 0.5, max_tokens: 100, seed: expect.any(Number) },
      response_format: { json_schema: { strict: true, schema: { additionalProperties: false } } },
    },
  });
  await simulator.ask({ ...PRICE_QUESTION, shapeIsTold: true });
  expect(requests[1]!.prompt).toBe('You price things.\nA kettle.');
});

test('repairs an invalid reply by saying what was wrong', async () => {
  const { simulator, requests, meter } = await scriptedModels((_, i) => says({ price: i === 0 ? 'cheap' : 3 }));
  expect(await simulator.ask(PRICE_QUESTION)).toEqual(PRICED);
  expect(requests[1]!.prompt.startsWith(requests[0]!.prompt)).toBe(true);
  expect(requests[1]!.prompt).toMatch(/"cheap"[^]*expected number[^]*price/);
  expect(meter.total().calls).toBe(2);
});

test('gives up after one repair', async () => {
  const { simulator, requests } = await scriptedModels(() => says({ price: 'cheap' }));
  expect(await simulator.ask(PRICE_QUESTION)).toMatchObject({ ok: false, reason: 'invalid' });
  expect(requests).toHaveLength(2);
});

const AT_THE_LIMIT = { finish: 'length', usage: { prompt_tokens: 50, completion_tokens: PRICE_QUESTION.maxTokens } };

test('a reply that reaches the token limit is neither used nor cached, even if it parses', async () => {
  const { simulator } = await scriptedModels((_, i) => says({ price: i === 0 ? 1 : 3 }, i === 0 ? AT_THE_LIMIT : {}));
  expect(await simulator.ask(PRICE_QUESTION)).toMatchObject({ ok: false, reason: 'cut-off' });
  expect(await simulator.ask(PRICE_QUESTION)).toEqual(PRICED);
});

test.each([says('{"pri', { finish: 'length' }), says('{"pri'), says(''), says({ error: 'oops' })])(
  'a reply that looks like an accident is paid for, and the same request is sent again %#',
  async (accident) => {
    const { simulator, requests, meter } = await scriptedModels((_, i) => (i < 4 ? accident : says({ price: 3 })));
    expect(await simulator.ask(PRICE_QUESTION)).toEqual(PRICED);
    expect(requests.map(({ body }) => body)).toEqual(Array(5).fill(requests[0]!.body));
    expect(meter.total().calls).toBe(5);
  },
);

test('a model that never writes JSON is soon asked only once', async () => {
  const { simulator, requests } = await scriptedModels(() => says('I would rather not.'));
  for (const seed of [1, 2]) await simulator.ask({ ...PRICE_QUESTION, seed });
  const before = requests.length;
  expect(await simulator.ask({ ...PRICE_QUESTION, seed: 3 })).toMatchObject({ ok: false, reason: 'invalid' });
  expect(requests.length - before).toBe(2);
});

describe('a schema-constrained reply that runs on in whitespace', () => {
  const blank = ' \n\t'.repeat(2000);

  test('is used if its object is whole', async () => {
    const { simulator, requests } = await scriptedModels(() => says(`{"price": 3}${blank}`, AT_THE_LIMIT));
    expect(await simulator.ask(PRICE_QUESTION)).toEqual(PRICED);
    expect(requests).toHaveLength(1);
  });

  test('is otherwise asked for without the constraint, with the schema in the prompt', async () => {
    const { simulator, requests } = await scriptedModels(({ body }) =>
      body.response_format ? says(`{"price":${blank}`, AT_THE_LIMIT) : says({ price: 3 }),
    );
    expect(await simulator.ask({ ...PRICE_QUESTION, shapeIsTold: true })).toEqual(PRICED);
    expect(requests.map(({ prompt }) => prompt.includes('"price"'))).toEqual([false, true]);
  });
});

test.each([
  says('', { message: { refusal: 'No.' } }),
  says({ price: 3 }, { finish: 'content_filter' }),
  fails(400, 'content_policy_violation'),
  fails(400, 'Invalid prompt: your prompt was flagged as potentially violating our usage policy.'),
])('a refusal is an outcome, not a fault %#', async (response) => {
  const { simulator } = await scriptedModels(() => response);
  expect(await simulator.ask(PRICE_QUESTION)).toMatchObject({ ok: false, reason: 'declined' });
});

test('a tool call that the server took out of the text is put back', async () => {
  const message = { tool_calls: [{ function: { name: 'mobile_use', arguments: '{"action":"wait"}' } }] };
  const { simulator } = await scriptedModels(() => says('Action: Wait.', { finish: 'tool_calls', message }));
  const { stage, messages, temperature, seed, maxTokens } = PRICE_QUESTION;
  expect(await simulator.say({ stage, messages, temperature, seed, maxTokens })).toEqual({
    ok: true,
    value: 'Action: Wait.\n<tool_call>\n{"name": "mobile_use", "arguments": {"action":"wait"}}\n</tool_call>',
  });
});

describe('thinking', () => {
  test('that cannot be turned off gets room, once it has filled a reply', async () => {
    const { simulator, requests } = await scriptedModels(({ body }) =>
      body.max_tokens === PRICE_QUESTION.maxTokens
        ? says('', { ...AT_THE_LIMIT, message: { reasoning: 'Kettles vary, so' } })
        : says({ price: 3 }),
    );
    for (const seed of [1, 2]) expect(await simulator.ask({ ...PRICE_QUESTION, seed })).toEqual(PRICED);
    expect(requests.map(({ body }) => body.max_tokens)).toEqual([100, 8292, 8292]);
  });

  test.each([
    says('<think>Is it {"price": 9}?</think>\n{"price": 3}'),
    says('Maybe {"price": 9}.</think>Here:\n```json\n{"price": 3}\n```'),
    says({ price: 3 }, { message: { reasoning: '{"price": 9}' } }),
    says('', { message: { reasoning: '{"price": 3}' } }),
    says('', { message: { reasoning_content: '{"price": 3}' } }),
  ])('is told from the answer %#', async (response) => {
    const { simulator } = await scriptedModels(() => response);
    expect(await simulator.ask(PRICE_QUESTION)).toEqual(PRICED);
  });

  test.each([says('<think>Perhaps {"price": 9}'), says('', { message: { reasoning: 'Perhaps {"price": 9}, or' } })])(
    'is no answer when it is all there is %#',
    async (response) => {
      const { simulator } = await scriptedModels(() => response);
      expect(await simulator.ask(PRICE_QUESTION)).toMatchObject({ ok: false, reason: 'invalid' });
    },
  );

  test('its tags are plain text inside a value', async () => {
    const value = { note: '<think>a</think> <|endoftext|>' };
    const { simulator } = await scriptedModels(() => says(value));
    expect(await simulator.ask({ ...PRICE_QUESTION, schema: z.object({ note: z.string() }) })).toEqual({
      ok: true,
      value,
    });
  });
});

describe('a server that runs out of context without an error', () => {
  const long = { ...PRICE_QUESTION, messages: [{ role: 'user', content: 'kettle '.repeat(5000) }] } as const;

  test.each([2050, 4096])('is found out when it read only %i tokens', async (read) => {
    const usage = { prompt_tokens: read, completion_tokens: 5 };
    const { simulator } = await scriptedModels(() => says({ price: 3 }, { usage }));
    await expect(simulator.ask(long)).rejects.toThrow(/too small a context/);
  });

  test('is found out when the reply stops at its end', async () => {
    const usage = { prompt_tokens: 4090, completion_tokens: 6 };
    const { simulator } = await scriptedModels(() => says('{"pri', { usage, finish: 'length' }));
    await expect(simulator.ask(PRICE_QUESTION)).rejects.toThrow(/kept only 4096 tokens/);
  });

  test('is not confused with a thriftier tokenizer', async () => {
    const usage = { prompt_tokens: 3900, completion_tokens: 5 };
    const { simulator } = await scriptedModels(() => says({ price: 3 }, { usage }));
    expect(await simulator.ask(long)).toEqual(PRICED);
  });
});

describe('whether a model takes images', () => {
  test.each([
    [says({ left: 'yellow', right: 'black' }), true],
    [says({ left: 'red', right: 'blue' }), false],
    [fails(500, 'image input is not supported'), false],
    [fails(400, 'content must be a string'), false],
  ])('is found out with one call %#', async (response, sees) => {
    const { simulator, requests } = await scriptedModels(() => response);
    expect([await simulator.seesImages(), await simulator.seesImages()]).toEqual([sees, sees]);
    expect(requests).toHaveLength(1);
    expect(JSON.stringify(requests[0]!.body)).toContain('"url":"data:image/png;base64,iVBOR');
  });

  test('needs no call if the user said', async () => {
    const { simulator, requests } = await scriptedModels(() => null, { vision: true });
    expect(await simulator.seesImages()).toBe(true);
    expect(requests).toEqual([]);
  });
});
