import type { Action } from '../action/action.js';
import type { Rung } from '../action/env.js';
import type { Aim, Unchecked } from '../reward/aim.js';
import type { Observation } from '../screen/observation.js';
import type { Screen } from '../screen/screen.js';
import type { Effect } from '../world/writes/effect.js';
import type { Pattern } from './variation.js';

export interface TrajectoryStep {
  /** What the agent acted on. Screenshots are rendered from it, and only once a trajectory is kept. */
  readonly screen: Screen;
  readonly observation: Observation;
  readonly thought: string;
  readonly action: Action;
  readonly summary: string;
  readonly rung: Rung;
  /** Those made before this step, where the walk keeps them. */
  readonly effects?: readonly Effect[];
}

/** The kind of a task whose instruction came from the user. */
export const GIVEN = 'given';

export interface Trajectory {
  readonly instruction: string;
  /** Such as `navigate`, `search`, `filter`, `setting` or `look-up`. */
  readonly kind: string;
  /** What wrote the instruction and the thoughts. */
  readonly wording: 'template' | 'model';
  readonly language: string;
  /** Shared by trajectories that were made of one walk. */
  readonly family?: string;
  /** What it changed in the app's data. Absent if that is not known, as on the real site. */
  readonly effects?: readonly Effect[];
  /** What a check needs to know of its goal, or why no rule can check it. */
  readonly aim?: Aim | Unchecked;
  /** Of a task that was planned, by which others like it are found. */
  readonly pattern?: Pattern;
  /** The id of the trajectory whose flow it keeps. */
  readonly variantOf?: string;
  /** The last step is the stop. */
  readonly steps: readonly TrajectoryStep[];
}

/** All that later attempts depend on, so that a run can go on from its log without reading a screen. */
export interface Receipt {
  /** The order that it was made for. */
  readonly job: number;
  /** It counts toward the row of rejections that ends a run. */
  readonly isFallible?: boolean;
  /** Set if nothing is wrong with it, unless it is a duplicate. */
  readonly sound?: {
    readonly steps: number;
    readonly marks: Marks;
    readonly trace?: unknown;
    readonly hasFollowUp?: true;
  };
}

/** Hashes by which twins are known. */
export type Marks = Readonly<Record<'actions' | 'instruction', string>>;

/** The result of one try at a trajectory. A rejected one keeps whatever it had got to. */
export type Attempt = { readonly index: number; readonly receipt?: Receipt } & (
  | { readonly kept: true; readonly trajectory: Trajectory; readonly screenshots?: readonly Uint8Array[] }
  | { readonly kept: false; readonly reason: string; readonly detail?: string; readonly trajectory?: Trajectory }
);
