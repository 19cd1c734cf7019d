import type { ZodType } from 'zod';
import type { Asset } from '../screen/assets.js';
import type { Size } from '../screen/geometry.js';

export type Part = string | { readonly png: Uint8Array };

export interface Message {
  readonly role: 'system' | 'user' | 'assistant';
  readonly content: string | readonly Part[];
}

export interface Prompt {
  /** What the call is counted under, such as "delta". */
  readonly stage: string;
  /** Put fixed text first and the current screen last, so that servers can reuse a prefix. */
  readonly messages: readonly Message[];
  readonly temperature: number;
  /** Questions that differ only in seed are sampled and cached separately. */
  readonly seed: number | string;
  readonly maxTokens: number;
  /** The reply has to be one of these, on a server that can see to that. */
  readonly choices?: readonly string[];
  /** The reply may hold personal data, so it is stored only under a key that is made of the whole prompt. */
  readonly isSensitive?: boolean;
}

export interface Question<T> extends Prompt {
  /** An object at the root. Servers enforce no tuples, records or refinements: those are only checked afterwards. */
  readonly schema: ZodType<T>;
  /** The messages already say what the reply looks like, so the schema need not be added to them. */
  readonly shapeIsTold?: boolean;
}

export interface Failure {
  readonly ok: false;
  readonly reason: 'cut-off' | 'invalid' | 'declined';
  readonly detail: string;
}

/** A bad reply is an outcome. A fault of the endpoint is thrown as a `DioramaError`. */
export type Answer<T> = { readonly ok: true; readonly value: T } | Failure;

export interface ChatModel {
  readonly name: string;
  /** Ask this before putting a picture in a question. */
  seesImages(): Promise<boolean>;
  ask<T>(question: Question<T>): Promise<Answer<T>>;
  /** A reply in whatever form the model was trained to give, as a policy's is. */
  say(prompt: Prompt): Promise<Answer<string>>;
}

export interface EmbeddingModel {
  readonly name: string;
  embed(texts: readonly string[]): Promise<number[][]>;
}

export interface ImageModel {
  readonly name: string;
  /** A picture of exactly this size. */
  draw(description: string, size: Size): Promise<Answer<Asset>>;
}
