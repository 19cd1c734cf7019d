import type { Action } from '../action/action.js';
import type { Rung } from '../action/env.js';
import type { TextMessage } from '../model/desk.js';
import type { Tokens } from '../model/meter.js';
import type { Observation } from '../screen/observation.js';
import type { ScreenId } from '../screen/screen.js';
import type { Trajectory } from '../synth/trajectory.js';
import type { App } from '../world/recording.js';

/** `tasks` is a model that carries out instructions which came first. */
export type TeacherKind = 'built-in' | 'model' | 'tasks';

/** By name. */
export interface RunModels {
  /** Chose the actions. */
  readonly teacher: string;
  /** Wrote the thoughts and summaries, and the instructions unless they were given. */
  readonly wrapper: string;
  /** Wrote the screens that `delta` and `imagine` steps lead to. */
  readonly simulator?: string;
  readonly image?: string;
}

/** Everything that decides what a run holds. Concurrency is absent because it decides nothing. */
export interface RunSettings {
  readonly worldId: string;
  readonly app: App;
  /** How many kinds of screen the world has. */
  readonly clusters?: number;
  readonly episodes: number;
  /** If set, this is what was asked for, and `episodes` is only an upper bound. */
  readonly steps?: number;
  readonly seed: number;
  readonly language?: string;
  readonly textOnly: boolean;
  readonly teacher?: TeacherKind;
  /** Absent if no model was used. */
  readonly models?: RunModels;
  /** A model imagined the whole world from a description, whichever teacher acted in it. */
  readonly described?: true;
  /** The steps were taken on the real site. */
  readonly live?: true;
  /** The ablations and other switches that were given. */
  readonly switches?: Readonly<Record<string, string | number | boolean | undefined>>;
}

export interface LoggedStep {
  readonly observation: Observation;
  /** The PNG's hash; null in a text-only run. */
  readonly screenshot: string | null;
  readonly thought: string;
  readonly action: Action;
  readonly summary: string;
  readonly rung: Rung;
  /** The kind of screen that it acts on, if the world has it. */
  readonly cluster?: string;
  /** The screen as it was drawn. Only kept trajectories have it. */
  readonly screen?: ScreenId;
}

export interface LoggedTrajectory extends Omit<Trajectory, 'steps'> {
  /** The same in every run that finds this trajectory. */
  readonly id: string;
  readonly steps: readonly LoggedStep[];
}

export interface LoggedRejection {
  readonly attempt: number;
  readonly reason: string;
  readonly detail: string | null;
  readonly family: string | null;
}

/** Counts are in falling order. */
export interface Tally {
  readonly kept: number;
  readonly steps: number;
  readonly kinds: Readonly<Record<string, number>>;
  readonly rejected: Readonly<Record<string, number>>;
}

/** Times are milliseconds since 1970. A run that says `running` and has not been updated for a minute was killed. */
export interface RunStatus {
  readonly state: 'running' | 'finished' | 'stopped';
  /** Why it holds less than was asked for: an early end, `signal`, or an error's message. */
  readonly reason: string | null;
  /** When it was last taken up. */
  readonly startedAt: number;
  readonly updatedAt: number;
}

/** One try at a model call. */
export interface LoggedCall {
  /** The position of the step that it chose or simulated; null if it concerns the whole trajectory. */
  readonly step: number | null;
  readonly stage: string;
  readonly model: string;
  readonly status: 'pending' | 'answered' | 'discarded' | 'cached' | 'failed' | 'lost';
  readonly tokens: Tokens;
  readonly cost: number | null;
  readonly startedAt: number;
  readonly ms: number | null;
  readonly messages: readonly TextMessage[];
  readonly reply: string | null;
  readonly fault: string | null;
}

/** Calls whose replies never arrived. They may have been billed, so limits count them at their most. */
export interface LostCalls {
  readonly calls: number;
  /** Null if they had no price. */
  readonly mostCost: number | null;
}
