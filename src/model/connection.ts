import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../base/errors.js';
import { hashOf } from '../base/hash.js';
import { callPlace } from './call-place.js';
import type { CallRequest, Desk, Reply } from './desk.js';
import type { Endpoint, Post } from './endpoint.js';
import { EndpointError } from './faults.js';
import { NO_TOKENS, type Prices } from './meter.js';
import { Retries } from './retries.js';
import { sealOf } from './seal.js';

/** What one named model works through. */
export interface Connection {
  /** Tells apart two models of one name, such as `teacher`. */
  readonly role: string;
  readonly model: string;
  readonly prices: Prices | undefined;
  readonly endpoint: Endpoint;
  readonly desk: Desk;
}

export interface Call<T> extends Post<T>, Pick<CallRequest, 'messages' | 'atMost' | 'likelyTokens'> {
  /** All that the reply depends on. */
  readonly identity: unknown;
  readonly isSensitive?: boolean;
  read(data: T): Promise<Reply>;
  /** Whether the reply looks like an accident of the server, which the same request would not meet again. */
  isSuspect?(reply: Reply): boolean;
}

/** A reply that comes out the same way so often is the model's own. */
const TRIES_OF_A_SUSPECT = 5;

function requestFor({ role, model, prices, endpoint }: Connection, call: Call<unknown>): CallRequest {
  const { stage, atMost, likelyTokens } = call;
  const messages = call.isSensitive ? [] : call.messages;
  const content = hashOf(JSON.stringify([model, call.identity]));
  return {
    ...{ key: hashOf(`${role} ${content}`), cacheKey: hashOf(`${endpoint.baseUrl} ${content}`) },
    ...{ endpoint: endpoint.baseUrl, stage, model, prices, messages, atMost, likelyTokens },
    ...callPlace(),
  };
}

/** Makes a call unless its reply is known. Whatever may pass is met by sending the very same request again. */
export async function callOnce<T>(connection: Connection, call: Call<T>): Promise<Reply> {
  const { model, endpoint, desk } = connection;
  const request = requestFor(connection, call);
  const retries = new Retries(endpoint);
  const seal = call.isSensitive ? sealOf(JSON.stringify(call.identity)) : undefined;
  const hand = (ticket: number, status: 'answered' | 'discarded', reply: Reply): void =>
    desk.end(ticket, { status, reply: seal ? { ...reply, content: seal.close(reply.content) } : reply });

  /** Ends the try, and returns a reply if the failure is the request's own. */
  const recover = async (ticket: number, error: unknown): Promise<Reply | undefined> => {
    const fault = error instanceof EndpointError ? error : undefined;
    const next = fault ? retries.after(fault) : 'fatal';
    if (next === 'declined') {
      const reply = { content: messageOf(error), ending: next, tokens: NO_TOKENS };
      hand(ticket, 'answered', reply);
      return reply;
    }
    const coolDownMs = fault?.isOverload && next !== 'fatal' ? next : undefined;
    desk.end(ticket, { status: fault?.isFree ? 'failed' : 'lost', fault: messageOf(error), coolDownMs });
    if (next === 'fatal') throw error;
    if (coolDownMs === undefined) await sleep(next, undefined, { signal: endpoint.closed });
    return undefined;
  };

  for (let replies = 0; ;) {
    const admission = await desk.begin(request);
    if ('reply' in admission) {
      const { reply } = admission;
      return seal ? { ...reply, content: seal.open(reply.content) } : reply;
    }
    const { ticket } = admission;
    const tried = endpoint.post(model, call, retries.silences).then(call.read);
    const reply = await tried.then(
      (read) => {
        const isFinal = ++replies === TRIES_OF_A_SUSPECT || !call.isSuspect?.(read);
        hand(ticket, isFinal ? 'answered' : 'discarded', read);
        return isFinal ? read : undefined;
      },
      (error: unknown) => recover(ticket, error),
    );
    if (reply) return reply;
  }
}
