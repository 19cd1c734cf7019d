import type { ActionType } from '../action/action.js';
import { hashOf } from '../base/hash.js';
import type { ScreenId } from '../screen/screen.js';

/** What a planned task has in common with others, as hashes. */
export interface Pattern {
  /** Equal only for the same task, wherever it starts and however it is worded. */
  readonly task: string;
  /** Equal for tasks that differ in content alone: their items, queries and values. */
  readonly flow: string;
  /** Equal for tasks whose steps have the same purposes, on whichever pages. */
  readonly shape: string;
}

export function patternOf(parts: Record<keyof Pattern, unknown>): Pattern {
  const hashed = (part: unknown): string => hashOf(JSON.stringify(part)).slice(0, 16);
  return { task: hashed(parts.task), flow: hashed(parts.flow), shape: hashed(parts.shape) };
}

/** A kept trajectory, as far as it takes to make others like it. */
export interface Original {
  readonly id: string;
  readonly instruction: string;
  readonly start: ScreenId | undefined;
  readonly steps: readonly { readonly type: ActionType; readonly summary: string }[];
  readonly pattern: Pattern | undefined;
}

/** A request for trajectories that keep the flow of others and change their content. */
export interface Variation {
  readonly originals: readonly Original[];
  /** At most so many of each. */
  readonly each: number;
  /** The `task` of every pattern that has been made already. */
  readonly taken: readonly string[];
}
