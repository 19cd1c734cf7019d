import { z } from 'zod';
import { callOnce, type Connection } from './connection.js';
import type { Reply } from './desk.js';
import { NO_TOKENS } from './meter.js';
import type { EmbeddingModel } from './model.js';
import { countTokens } from './tokens.js';

/** The smallest limit among common servers. */
const BATCH = 32;
const MOST_MEGABYTES = 32;

export class EndpointEmbeddings implements EmbeddingModel {
  readonly name: string;
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.name = connection.model;
    this.#connection = connection;
  }

  async embed(texts: readonly string[]): Promise<number[][]> {
    const batches = Array.from({ length: Math.ceil(texts.length / BATCH) }, (_, i) =>
      texts.slice(i * BATCH, (i + 1) * BATCH),
    );
    const replies = await Promise.all(batches.map((input) => this.#request(input)));
    return replies.flatMap(({ content }) => JSON.parse(content) as number[][]);
  }

  #request(input: readonly string[]): Promise<Reply> {
    const text = input.join('\n');
    const bytes = Buffer.byteLength(text);
    return callOnce(this.#connection, {
      ...{ stage: 'embed', route: 'embeddings', identity: { input }, body: () => ({ input }), optional: [] },
      ...{ messages: [{ role: 'user', text }], megabytes: MOST_MEGABYTES },
      ...{ atMost: { ...NO_TOKENS, input: bytes + 2 * input.length }, likelyTokens: bytes / 4 },
      reply: z.object({
        data: z.array(z.object({ index: z.number(), embedding: z.array(z.number()).min(1) })).length(input.length),
        usage: z.object({ prompt_tokens: z.number() }).optional().catch(undefined),
      }),
      async read({ data, usage }) {
        const vectors = data.toSorted((a, b) => a.index - b.index).map(({ embedding }) => embedding);
        const tokens = { ...NO_TOKENS, input: usage?.prompt_tokens ?? (await countTokens(text)) };
        return { content: JSON.stringify(vectors), ending: 'complete', tokens };
      },
    });
  }
}
