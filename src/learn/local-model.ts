import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import pLimit from 'p-limit';
import { DioramaError } from '../base/errors.js';
import { hashOf } from '../base/hash.js';
import type { Response, Transport } from '../model/transport.js';
import { readCheckpoint } from './checkpoint.js';
import { PythonJob } from './python-job.js';
import { trainerPython } from './python.js';
import type { Row, Turn } from './rows.js';

const HUB_PREFIX = 'hf:';

/** What transformers loads for a `--model` that is a folder or `hf:NAME`; undefined for any other name. */
export function localSourceOf(model: string): string | undefined {
  if (model.startsWith(HUB_PREFIX)) return model.slice(HUB_PREFIX.length);
  const checkpoint = readCheckpoint(model);
  if (checkpoint && !checkpoint.result) {
    throw new DioramaError(`The training of ${model} has not finished.`, {
      remedy: 'Repeat its `diorama train` command, which goes on where it stopped.',
    });
  }
  if (existsSync(path.join(model, 'config.json'))) return path.resolve(model);
  if (!/^(\.{1,2}\/|\/)/.test(model)) return undefined;
  throw new DioramaError(`There is no model in ${model}.`, {
    remedy: 'Name a folder that `diorama train` wrote, or any that holds config.json and weights.',
  });
}

/** A model on the hub is taken for a text model unless the user says otherwise. */
export function takesImages(source: string): boolean {
  return path.isAbsolute(source) && readFileSync(path.join(source, 'config.json'), 'utf8').includes('"vision_config"');
}

/** The inverse of `localSourceOf`. */
export function modelNameOf(source: string): string {
  return path.isAbsolute(source) ? source : HUB_PREFIX + source;
}

/** Changes whenever the folder's weights do, so that no reply of an earlier model is served from the cache. */
export function fingerprintOf(source: string): string {
  const files = path.isAbsolute(source) ? readdirSync(source).filter((name) => /\.(safetensors|bin)$/.test(name)) : [];
  return hashOf(JSON.stringify([source, files.sort().map((name) => statSync(path.join(source, name)).mtimeMs)]));
}

type WirePart = { type: 'text'; text: string } | { type: 'image_url'; image_url: { url: string } };

interface ChatRequest {
  readonly messages: readonly { role: Turn['role']; content: string | WirePart[] }[];
  readonly temperature: number;
  readonly seed: number;
  readonly max_tokens: number;
  readonly response_format?: { json_schema: { schema: object } };
  readonly structured_outputs?: { choice: readonly string[] };
}

export interface RowLoss {
  /** Mean cross-entropy, in nats, over the reply's tokens and its end of turn. */
  readonly loss: number;
  readonly tokens: number;
}

/** A model in a process of its own, started when it is first asked. It takes chat completions as an endpoint does. */
export class LocalModel implements Transport {
  readonly baseUrl: string;
  readonly #inTurn = pLimit(1);
  #job: Promise<PythonJob> | undefined;
  #isClosed = false;

  constructor(private readonly source: string) {
    this.baseUrl = `local:${fingerprintOf(source)}`;
  }

  async send(_route: string, body: object): Promise<Response> {
    const request = body as ChatRequest;
    const parts = request.messages.flatMap(({ content }) => (typeof content === 'string' ? [] : content));
    const reply = await this.#ask<{ text: string; isWhole: boolean; read: number; written: number }>({
      prompt: request.messages.map(({ role, content }) => ({
        role,
        content:
          typeof content === 'string'
            ? content
            : content.map((part) => (part.type === 'text' ? part : { type: 'image' })),
      })),
      images: parts.flatMap((part) => (part.type === 'image_url' ? part.image_url.url : [])),
      ...{ temperature: request.temperature, seed: request.seed, maxTokens: request.max_tokens },
      ...{ schema: request.response_format?.json_schema.schema, choices: request.structured_outputs?.choice },
    });
    const text = JSON.stringify({
      choices: [{ finish_reason: reply.isWhole ? 'stop' : 'length', message: { content: reply.text } }],
      usage: { prompt_tokens: reply.read, completion_tokens: reply.written },
    });
    return { status: 200, headers: {}, text };
  }

  /** Teacher forcing: how unlikely the model finds the row's reply. */
  loss({ prompt, reply, images }: Pick<Row, 'prompt' | 'reply' | 'images'>): Promise<RowLoss> {
    return this.#ask({ prompt, reply, images });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#job?.then(
      (job) => job.stop(),
      () => undefined,
    );
  }

  #ask<Result>(request: object): Promise<Result> {
    return this.#inTurn(async () => {
      if (this.#isClosed) throw new Error(`${this.source} is closed`);
      const args = ['-m', 'diorama.training', 'serve', JSON.stringify({ model: this.source })];
      const job = await (this.#job ??= trainerPython().then((python) => new PythonJob(python, args)));
      job.send(request);
      return job.result<Result>();
    });
  }
}
