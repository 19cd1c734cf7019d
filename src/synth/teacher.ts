import type { Trajectory } from './trajectory.js';

/** What can be wrong with a step, however it is worded. */
export type WalkFault =
  | 'blank screen'
  | 'target not visible'
  | 'action not expressible'
  | 'unchanged observation'
  | 'repeated action'
  | 'too many scrolls'
  | 'loop'
  | 'answer not on screen';

/** Why an attempt was not kept. */
export type Rejection =
  | WalkFault
  | 'step limit'
  | 'thought does not match action'
  | 'refused step'
  | 'partial step'
  | 'goal not reached'
  | 'change not made'
  | 'typed text not in instruction'
  | 'unusable reply'
  | 'unusable screenshot'
  | 'gave up'
  | 'detour'
  | 'flow changed'
  | 'implausible screen'
  | 'empty wording'
  | 'thought foresees'
  | 'instruction names the pick'
  | 'duplicate actions'
  | 'duplicate instruction';

/** What a teacher did, before the filters have seen it. */
export interface Draft {
  readonly trajectory: Trajectory;
  /** Set if the teacher gave up, in which case the trajectory holds the steps taken so far. */
  readonly failure?: Rejection;
  readonly detail?: string;
  /** Only tasks like it are left, and they never run out, so a long row of rejections ends the run. */
  readonly isEndless?: boolean;
  /** Makes another trajectory of the same walk. It is called only if this one is kept and more are wanted. */
  readonly followUp?: () => Promise<Draft>;
}

/** One process plans all attempts, and any process may make one. Plans and traces are plain JSON. */
export interface Teacher<Plan = unknown, Trace = unknown> {
  /** Its attempts cost something, so a long row of rejections ends the run. */
  readonly isFallible?: boolean;
  /** A plan for each attempt of the next wave. `kept` holds the traces that no earlier call was given. */
  plan?(indices: readonly number[], kept: readonly Trace[]): Plan[];
  /** What planning needs to know of a kept trajectory. */
  traceOf?(trajectory: Trajectory): Trace;
  /** Depends on its arguments and on the model's replies, never on timing. Undefined once there is nothing left to try. */
  attempt(index: number, plan: Plan): Promise<Draft | undefined>;
}
