import type { Action } from '../../action/action.js';
import type { Dialect } from '../../action/dialects/dialect.js';
import type { Message } from '../../model/model.js';
import type { Observation } from '../../screen/observation.js';

/** An earlier step. It has no action if the reply could not be read. */
export interface PastStep {
  readonly observation: Observation;
  readonly action: Action | undefined;
}

/** All that an agent has to go by at one step. */
export interface View {
  readonly instruction: string;
  readonly observation: Observation;
  readonly history: readonly PastStep[];
  readonly dialect: Dialect;
  /** Differs by evaluation seed, task and step. */
  readonly seed: string;
  /** The prompt, exactly as an export has it. */
  messages(withScreenshots: boolean): Promise<Message[]>;
  /** A whole reply that takes this action. Undefined if the dialect cannot express it. */
  replyFor(action: Action): string | undefined;
}

/** An agent: it replies in the dialect. A reply that cannot be read is its mistake, and an error ends the evaluation. */
export type Policy = (view: View) => string | Promise<string>;

/** A view, apart from what the evaluation itself keeps. */
export type Scene = Omit<View, 'history' | 'seed'>;
