import { z } from 'zod';
import { hashOf } from '../base/hash.js';
import { createRandom } from '../base/random.js';
import { callOnce, type Connection } from './connection.js';
import type { Reply, TextMessage } from './desk.js';
import { parseJson } from './endpoint.js';
import { EndpointError } from './faults.js';
import type { Message, Part, Prompt } from './model.js';
import { strictSchema } from './strict-schema.js';
import { countTokens } from './tokens.js';

const optionalText = z.string().nullish();
const toolCall = z.object({ function: z.object({ name: z.string(), arguments: z.string() }) });
const choice = z.object({
  // These two say that the server broke off, which is no doing of the model.
  finish_reason: optionalText.refine((reason) => reason !== 'abort' && reason !== 'error'),
  message: z.object({
    content: optionalText,
    refusal: optionalText,
    reasoning: optionalText,
    reasoning_content: optionalText,
    tool_calls: z.array(toolCall).nullish(),
  }),
});
const usage = z.object({
  prompt_tokens: z.number().positive(),
  completion_tokens: z.number().nonnegative(),
  prompt_tokens_details: z.object({ cached_tokens: z.number().nullish() }).nullish(),
});
const completion = z.object({ choices: z.tuple([choice], choice), usage: usage.optional().catch(undefined) });

const OPTIONAL_PARAMETERS = ['reasoning_effort', 'max_tokens', 'temperature', 'seed', 'response_format'];
/** Room for a model whose thinking cannot be turned off and counts against the limit. */
const REASONING_TOKENS = 8192;
/** Tokenizers differ, but none needs fewer than this share of o200k_base's tokens for a long prompt. */
const LEAST_TOKEN_SHARE = 0.6;
/** No server has a smaller context by default, so a shorter prompt was not trimmed. */
const SMALLEST_CONTEXT = 2048;
/** Most models count a screenshot as a thousand or two tokens, and some as tens of thousands. */
const IMAGE_TOKENS = { likely: 1500, most: 50_000 };
const LIKELY_BYTES_PER_TOKEN = 4;
/** What a chat template adds around a message. */
const MOST_TOKENS_AROUND = 16;
/** Far more than the longest reply that is ever asked for. */
const MOST_MEGABYTES = 4;
const RUN_OF_WHITESPACE = 64;

/** One chat completion, through the cache. `isGarbled` tells a whole reply that is worth asking for again. */
export function complete(
  connection: Connection,
  question: Prompt & { schema?: z.ZodType },
  isGarbled: (content: string) => boolean,
): Promise<Reply> {
  const { stage, messages, schema, choices, temperature, seed, maxTokens, isSensitive } = question;
  const parameters = {
    messages: messages.map(toWire),
    response_format: schema && {
      type: 'json_schema',
      json_schema: { name: 'reply', strict: true, schema: strictSchema(schema) },
    },
    structured_outputs: choices && { choice: choices },
    temperature,
    seed: createRandom(seed, 'model').below(2 ** 31),
    max_tokens: maxTokens,
    reasoning_effort: 'none',
  };
  const limit = (thinks = connection.endpoint.thinkers.has(connection.model)): number =>
    maxTokens + (thinks ? REASONING_TOKENS : 0);
  const body = (unsupported: ReadonlySet<string>): Record<string, unknown> =>
    unsupported.has('max_tokens')
      ? { ...parameters, max_completion_tokens: limit(unsupported.has('reasoning_effort')) }
      : { ...parameters, max_tokens: limit() };
  const parts = [...messages.flatMap(({ content }) => content), JSON.stringify(parameters.response_format ?? '')];
  const inputTokens = (bytesPerToken: number, perImage: number): number =>
    parts
      .map((part) => (typeof part === 'string' ? Buffer.byteLength(part) / bytesPerToken : perImage))
      .reduce((sum, tokens) => sum + tokens + MOST_TOKENS_AROUND, 0);
  return callOnce(connection, {
    ...{ stage, route: 'chat/completions', body, optional: OPTIONAL_PARAMETERS, isSensitive },
    ...{ identity: [parameters, seed], messages: messages.map(asText), reply: completion, megabytes: MOST_MEGABYTES },
    // No token is shorter than a byte.
    atMost: { input: inputTokens(1, IMAGE_TOKENS.most), cachedInput: 0, output: maxTokens + REASONING_TOKENS },
    likelyTokens: inputTokens(LIKELY_BYTES_PER_TOKEN, IMAGE_TOKENS.likely) + maxTokens / 2,
    read: (data) => toReply(data, question, connection),
    isSuspect: ({ ending, content, tokens }) =>
      ending === 'cut-off' ? tokens.output < limit() * LEAST_TOKEN_SHARE : ending === 'complete' && isGarbled(content),
  });
}

function asText({ role, content }: Message): TextMessage {
  const parts = [content].flat().map((part) => (typeof part === 'string' ? part : `[picture ${hashOf(part.png)}]`));
  return { role, text: parts.join('\n') };
}

function toWire({ role, content }: Message): object {
  const parts = [content].flat();
  // Not every chat template takes a list of parts.
  if (parts.every((part) => typeof part === 'string')) return { role, content: parts.join('\n') };
  const toWirePart = (part: Part): object =>
    typeof part === 'string'
      ? { type: 'text', text: part }
      : { type: 'image_url', image_url: { url: `data:image/png;base64,${Buffer.from(part.png).toString('base64')}` } };
  return { role, content: parts.map(toWirePart) };
}

/** Ollama takes a call out of the text even where no tool was offered, and dialects read it there. */
function asWritten({ function: call }: z.infer<typeof toolCall>): string {
  return `\n<tool_call>\n{"name": ${JSON.stringify(call.name)}, "arguments": ${call.arguments}}\n</tool_call>`;
}

async function toReply(
  { choices: [{ message, finish_reason: finish }], usage }: z.infer<typeof completion>,
  { messages, maxTokens }: Prompt,
  { model, endpoint }: Connection,
): Promise<Reply> {
  const prompt = messages
    .flatMap(({ content }) => [content].flat().filter((part) => typeof part === 'string'))
    .join('\n');
  if (usage && (await overflowed(usage, prompt, finish === 'length', maxTokens))) {
    const total = usage.prompt_tokens + usage.completion_tokens;
    const where = `The model "${model}" at ${endpoint.baseUrl}`;
    throw new EndpointError('context', `${where} has too small a context: it kept only ${total} tokens of the call.`);
  }
  const said = (message.content ?? '') + (message.tool_calls ?? []).map(asWritten).join('');
  const thought = message.reasoning ?? message.reasoning_content ?? '';
  const tokens = {
    input: usage?.prompt_tokens ?? (await countTokens(prompt)),
    cachedInput: usage?.prompt_tokens_details?.cached_tokens ?? 0,
    output: usage?.completion_tokens ?? (await countTokens(thought + said)),
  };
  if (message.refusal || finish === 'content_filter') {
    return { content: message.refusal ?? '', ending: 'declined', tokens };
  }
  if (finish === 'length' && /^\s*[^\s{]/.test(thought)) endpoint.thinkers.add(model);
  const ranOn = said.length - said.trimEnd().length >= RUN_OF_WHITESPACE;
  // Held to a schema, a model cannot close its thinking, and some servers then file the whole reply as reasoning.
  return {
    content: said.trim() || (parseJson(thought) ? thought : ''),
    ending: finish !== 'length' ? 'complete' : ranOn ? 'ran-on' : 'cut-off',
    tokens,
  };
}

/** Ollama drops the part of a prompt that does not fit, and servers stop a reply at the context's end, with no error. */
async function overflowed(
  { prompt_tokens: read, completion_tokens: written }: z.infer<typeof usage>,
  prompt: string,
  hitLimit: boolean,
  maxTokens: number,
): Promise<boolean> {
  const isContextSize = (tokens: number): boolean => tokens > 256 && (tokens + 1) % 256 <= 2;
  if (hitLimit && written < maxTokens && isContextSize(read + written)) return true;
  // Counting is slow, and real text has at least two bytes to a token.
  if (Buffer.byteLength(prompt) < 2 * SMALLEST_CONTEXT) return false;
  const sent = await countTokens(prompt);
  const fillsContext = read >= SMALLEST_CONTEXT && Number.isInteger(Math.log2(read));
  return sent >= SMALLEST_CONTEXT && read < sent * (fillsContext ? 1 : LEAST_TOKEN_SHARE);
}
