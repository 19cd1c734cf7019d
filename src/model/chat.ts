import sharp from 'sharp';
import { z } from 'zod';
import { complete } from './completion.js';
import type { Connection } from './connection.js';
import type { Reply } from './desk.js';
import { parseJson } from './endpoint.js';
import { EndpointError } from './faults.js';
import type { Answer, ChatModel, Failure, Message, Prompt, Question } from './model.js';
import { strictSchema } from './strict-schema.js';

const MAX_DETAIL = 600;
/** After so many garbled replies in a row it is the model's way, and asking again would only cost. */
const HOPELESS = 3;
const COLOURS = ['red', 'orange', 'yellow', 'green', 'blue', 'purple', 'black', 'white'] as const;

export class EndpointChat implements ChatModel {
  readonly name: string;
  readonly #connection: Connection;
  #seesImages: Promise<boolean> | undefined;
  #garbledInARow = 0;

  constructor(connection: Connection, vision: boolean | undefined) {
    this.name = connection.model;
    this.#connection = connection;
    if (vision !== undefined) this.#seesImages = Promise.resolve(vision);
  }

  seesImages(): Promise<boolean> {
    return (this.#seesImages ??= namesColours(this));
  }

  async ask<T>(question: Question<T>): Promise<Answer<T>> {
    const messages = question.shapeIsTold ? question.messages : withShape(question);
    const reply = await this.#complete(question, messages);
    const answer = read(reply, question.schema);
    if (answer.ok || answer.reason !== 'invalid') return answer;
    const repair: Message[] = [
      { role: 'assistant', content: reply.content || '(nothing)' },
      { role: 'user', content: `That reply cannot be used.\n${answer.detail}\nSend the corrected JSON object alone.` },
    ];
    return read(await this.#complete(question, [...messages, ...repair]), question.schema);
  }

  async say(prompt: Prompt): Promise<Answer<string>> {
    const reply = await complete(this.#connection, prompt, (content) => content === '');
    return unfinished(reply) ?? { ok: true, value: reply.content };
  }

  async #complete(question: Question<unknown>, messages: readonly Message[]): Promise<Reply> {
    const isSuspect = (content: string): boolean => this.#garbledInARow < HOPELESS && isGarbled(content, question);
    const reply = await complete(this.#connection, { ...question, messages }, isSuspect);
    this.#garbledInARow =
      reply.ending === 'complete' && isGarbled(reply.content, question) ? this.#garbledInARow + 1 : 0;
    if (reply.ending !== 'ran-on') return reply;
    // A grammar that allows any whitespace can trap a model in it, after its object or in the middle.
    if (parseJson(reply.content)) return { ...reply, ending: 'complete' };
    const told = question.shapeIsTold ? withShape({ ...question, messages }) : messages;
    return complete(this.#connection, { ...question, messages: told, schema: undefined }, isSuspect);
  }
}

/** Most servers enforce a schema without showing it to the model. It goes last, since it may differ in every call. */
function withShape({ messages, schema }: Question<unknown>): Message[] {
  const shape = `Reply with one JSON object that fits this schema:\n${JSON.stringify(strictSchema(schema))}`;
  const last = messages.at(-1);
  if (last?.role !== 'user') return [...messages, { role: 'user', content: shape }];
  return [...messages.slice(0, -1), { role: 'user', content: [last.content, shape].flat() }];
}

function unfinished({ content, ending }: Reply): Failure | undefined {
  if (ending === 'complete') return undefined;
  if (ending === 'declined') return { ok: false, reason: ending, detail: content.slice(0, MAX_DETAIL) };
  return { ok: false, reason: 'cut-off', detail: 'The reply stopped before it was complete.' };
}

function jsonIn(content: string): unknown {
  return parseJson(content) ?? parseJson(unwrapped(content));
}

/** No JSON object, or one with none of the fields: a server that holds the model to the schema cannot have meant it. */
function isGarbled(content: string, { schema }: Question<unknown>): boolean {
  const json = jsonIn(content);
  if (typeof json !== 'object' || json === null) return true;
  return schema instanceof z.ZodObject && !Object.keys(json).some((name) => name in schema.shape);
}

function read<T>(reply: Reply, schema: z.ZodType<T>): Answer<T> {
  const failure = unfinished(reply);
  if (failure) return failure;
  const json = jsonIn(reply.content);
  if (json === undefined) return { ok: false, reason: 'invalid', detail: 'It is not valid JSON.' };
  const { success, data, error } = schema.safeParse(json);
  if (success) return { ok: true, value: data };
  return { ok: false, reason: 'invalid', detail: z.prettifyError(error).slice(0, MAX_DETAIL) };
}

/** The object in a reply from a server that ignores the schema: after any thinking, without a code fence or remarks. */
function unwrapped(content: string): string {
  const thinkingEnd = content.indexOf('</think>');
  if (thinkingEnd < 0 && content.startsWith('<think>')) return '';
  const spoken = content.slice(Math.max(thinkingEnd, 0));
  return spoken.slice(spoken.indexOf('{'), spoken.lastIndexOf('}') + 1);
}

/** Some servers drop pictures without a word, so the model has to show that it saw one. */
async function namesColours(model: ChatModel): Promise<boolean> {
  const png = await sharp({ create: { width: 112, height: 224, channels: 3, background: 'yellow' } })
    .extend({ right: 112, background: 'black' })
    .png()
    .toBuffer();
  try {
    const answer = await model.ask({
      stage: 'vision-check',
      messages: [{ role: 'user', content: [{ png }, 'Which colour is each half of this picture?'] }],
      schema: z.object({ left: z.enum(COLOURS), right: z.enum(COLOURS) }),
      temperature: 0,
      seed: 0,
      maxTokens: 512,
    });
    return answer.ok && answer.value.left === 'yellow' && answer.value.right === 'black';
  } catch (error) {
    if (error instanceof EndpointError && (error.kind === 'images' || error.kind === 'rejected')) return false;
    throw error;
  }
}
