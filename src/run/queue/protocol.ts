import type { Admission, CallEnd, CallRequest } from '../../model/desk.js';
import type { Order } from '../../synth/orders.js';
import type { PackedOutcome } from './packed-outcome.js';

/*
 * A run's process owns all that must last: the log, the replies and the budget. Redis only carries. A session is one
 * connection of that process; when it breaks, another begins and every open order is given out again.
 */

export const QUEUE_NAME = 'diorama';

export const KEYS = {
  /** A hash of the current `session` and its `charter`. It lapses soon after the run's process ends. */
  run: (run: string) => `diorama:run:${run}`,
  /** A hash of the world's files by name. */
  world: (hash: string) => `diorama:world:${hash}`,
  /** A list of the messages for one link. */
  inbox: (link: string) => `diorama:inbox:${link}`,
};

export const HEARTBEAT_MS = 2000;
/** A worker that misses so many heartbeats is taken for dead. */
export const SILENT_BEATS = 5;
/** How long a key outlasts the last sign of its owner. */
export const LAPSE_SECONDS = 60;

export interface JobData {
  readonly run: string;
  readonly session: string;
  readonly order: Order;
}

/** What a worker needs to join a session. */
export interface Charter<Spec = unknown> {
  readonly world: string;
  readonly spec: Spec;
}

/** `refused` means that the run's own desk turned a call away, and knows why. */
export type Failure = 'refused' | { readonly message: string; readonly remedy?: string };

export type ToRun =
  | { readonly type: 'alive' }
  | { readonly type: 'begin'; readonly id: number; readonly request: CallRequest }
  | { readonly type: 'end'; readonly ticket: number; readonly end: CallEnd }
  | { readonly type: 'made'; readonly job: number; readonly outcome: PackedOutcome | null }
  | { readonly type: 'failed'; readonly job: number; readonly failure: Failure };

/** The answer to a `begin`. It has no admission if that was refused. */
export interface ToWorker {
  readonly id: number;
  readonly admission?: Admission;
}
