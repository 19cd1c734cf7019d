import { hashOf } from '../base/hash.js';
import type { Budget } from './budget.js';
import type { Endpoint } from './endpoint.js';
import { EndpointError } from './faults.js';
import { costOf, type Meter, type Prices, type Tokens } from './meter.js';
import type { RequestCache } from './request-cache.js';

/** An endpoint, or anything else that answers the same calls. */
export type Transport = Pick<Endpoint, 'baseUrl' | 'post' | 'close'>;

/** What one named model works through. */
export interface Connection {
  readonly model: string;
  readonly prices: Prices | undefined;
  readonly endpoint: Transport;
  readonly cache: RequestCache;
  readonly meter: Meter;
  readonly budget?: Budget;
}

export interface Reply {
  /** A text, or a picture in base64. */
  readonly content: string;
  readonly ending: 'complete' | 'cut-off' | 'declined';
  readonly tokens: Tokens;
}

/**
 * Makes a call unless the cache has its reply, and meters it either way. `identity` is all that the reply depends on,
 * and `atMost` is what it could use.
 */
export async function callOnce(
  { model, prices, endpoint, cache, meter, budget }: Connection,
  stage: string,
  identity: unknown,
  call: () => Promise<Reply>,
  { atMost, isSensitive }: { atMost?: Tokens; isSensitive?: boolean } = {},
): Promise<Reply> {
  // The address is part of the key because a local server answers to any model name.
  const key = hashOf(JSON.stringify([endpoint.baseUrl, model, identity]));
  const priced = ({ tokens }: Pick<Reply, 'tokens'>): number => costOf(tokens, prices) ?? 0;
  const paid = (): Promise<Reply> =>
    budget && atMost ? budget.spend(priced({ tokens: atMost }), call, priced) : call();
  const { value, cacheHit } = await cache.through(
    key,
    () => paid().catch(asDeclined),
    ({ ending }) => ending === 'complete' && !isSensitive,
  );
  meter.record({
    stage,
    model,
    key,
    cacheHit,
    tokens: value.tokens,
    cost: cacheHit ? 0 : costOf(value.tokens, prices),
  });
  return value;
}

/** A content filter objects to one request, which is no fault of the endpoint. */
function asDeclined(error: unknown): Reply {
  if (!(error instanceof EndpointError) || error.kind !== 'declined') throw error;
  return { content: error.message, ending: 'declined', tokens: { input: 0, cachedInput: 0, output: 0 } };
}
