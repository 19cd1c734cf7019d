import sharp from 'sharp';
import { z } from 'zod';
import type { Asset } from '../screen/assets.js';
import type { Size } from '../screen/geometry.js';
import { callOnce, type Connection } from './connection.js';
import type { Reply } from './desk.js';
import type { Answer, ImageModel } from './model.js';
import { countTokens } from './tokens.js';

const picture = z.object({ b64_json: z.base64() });
const generation = z.object({
  data: z.tuple([picture], picture),
  usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }).optional().catch(undefined),
});

const MAX_DESCRIPTION = 1000;
const MAX_SIDE = 4096;
const MOST_MEGABYTES = 32;
const TOKENS_OF_A_PICTURE = { likely: 1500, most: 10_000 };

export class EndpointImages implements ImageModel {
  readonly name: string;
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.name = connection.model;
    this.#connection = connection;
  }

  async draw(description: string, size: Size): Promise<Answer<Asset>> {
    // stable-diffusion.cpp reads settings from tags in the prompt, which a generated description must not reach.
    const prompt = description
      .slice(0, MAX_DESCRIPTION)
      .replace(/<sd_cpp_extra_args>[^]*?(<\/sd_cpp_extra_args>|$)/gi, ' ')
      .replace(/[<>]/g, ' ')
      .trim();
    // A thumbnail and a large picture of one thing share a request, and so show the same thing.
    const parameters = { prompt, n: 1, size: standardSize(size), response_format: 'b64_json' };
    const reply = await callOnce(this.#connection, {
      ...{ stage: 'image', route: 'images/generations', identity: parameters, body: () => parameters },
      ...{ optional: ['response_format', 'size'], reply: generation, megabytes: MOST_MEGABYTES },
      messages: [{ role: 'user', text: prompt }],
      atMost: { input: Buffer.byteLength(prompt), cachedInput: 0, output: TOKENS_OF_A_PICTURE.most },
      likelyTokens: TOKENS_OF_A_PICTURE.likely,
      read: (data) => toReply(data, prompt),
    });
    if (reply.ending === 'declined') return { ok: false, reason: 'declined', detail: reply.content };
    if (reply.ending === 'cut-off') return { ok: false, reason: 'invalid', detail: 'The reply is not a picture.' };
    const side = (length: number): number => Math.min(Math.max(Math.round(length), 1), MAX_SIDE);
    const fitted = sharp(Buffer.from(reply.content, 'base64')).resize(side(size.width), side(size.height));
    return { ok: true, value: { mediaType: 'image/webp', bytes: await fitted.webp().toBuffer() } };
  }
}

async function toReply({ data, usage }: z.infer<typeof generation>, prompt: string): Promise<Reply> {
  const input = usage?.input_tokens ?? (await countTokens(prompt));
  const tokens = { input, cachedInput: 0, output: usage?.output_tokens ?? 0 };
  // Decoding it here keeps a broken picture out of the cache, and the cache small.
  return sharp(Buffer.from(data[0].b64_json || 'AA==', 'base64'))
    .webp({ quality: 90 })
    .toBuffer()
    .then(
      (bytes): Reply => ({ content: bytes.toString('base64'), ending: 'complete', tokens }),
      (): Reply => ({ content: '', ending: 'cut-off', tokens }),
    );
}

/** The nearest in shape of the three sizes that every server makes. */
function standardSize({ width, height }: Size): string {
  if (width > height * 1.25) return '1536x1024';
  return height > width * 1.25 ? '1024x1536' : '1024x1024';
}
