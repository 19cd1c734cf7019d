import type { CallPlace } from './call-place.js';
import type { Prices, Tokens } from './meter.js';

export interface Reply {
  /** A text, or a picture in base64. */
  readonly content: string;
  /** `ran-on` is a reply that was cut off after it had turned into whitespace. */
  readonly ending: 'complete' | 'cut-off' | 'ran-on' | 'declined';
  readonly tokens: Tokens;
}

/** A message as a log keeps it, with a mark in place of each picture. */
export interface TextMessage {
  readonly role: string;
  readonly text: string;
}

/** Plain JSON, and free of keys, since it may travel between machines. */
export interface CallRequest extends CallPlace {
  /** The same for the same request, wherever the model is served. */
  readonly key: string;
  /** The same only at the same address, since a local server answers to any model name. */
  readonly cacheKey: string;
  readonly endpoint: string;
  readonly stage: string;
  readonly model: string;
  readonly prices: Prices | undefined;
  readonly messages: readonly TextMessage[];
  readonly atMost: Tokens;
  readonly likelyTokens: number;
}

export type Admission = { readonly reply: Reply } | { readonly ticket: number };

/** `discarded` was paid for but is asked for again; `failed` was turned away, and free; `lost` may have been billed. */
export type CallEnd =
  | { readonly status: 'answered' | 'discarded'; readonly reply: Reply }
  | { readonly status: 'failed' | 'lost'; readonly fault: string; readonly coolDownMs?: number };

/** Every try at a call is announced here first, so that one place keeps the replies, the budget and the rates. */
export interface Desk {
  /** Gives the reply if it is known, and otherwise waits until the request may be sent. */
  begin(request: CallRequest): Promise<Admission>;
  end(ticket: number, end: CallEnd): void;
}

/** A lasting record of calls. A try is written before it is sent, so that a killed process forgets no cost. */
export interface CallJournal {
  replyTo(key: string): Reply | undefined;
  /** Returns the entry's id. */
  began(request: CallRequest): number;
  ended(id: number, request: CallRequest, end: CallEnd): void;
  reused(request: CallRequest, reply: Reply): void;
}
