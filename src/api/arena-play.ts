import type { Action } from '../action/action.js';
import type { Rung } from '../action/env.js';
import { DioramaError, messageOf } from '../base/errors.js';
import { scoreOf, type Progress, type Score } from '../reward/progress.js';
import type { Task } from '../reward/task.js';
import type { Screen } from '../screen/screen.js';
import type { Episode } from '../sim/episode.js';
import type { Step } from '../sim/step.js';
import type { Dialogue } from './dialogue.js';

export const MISTAKES = ['unparsable', 'absent', 'inert'] as const;
export const IGNORANCES = ['unknown', 'partial', 'failure'] as const;

/** How a step went. At most one of `mistake` and `ignorance` is set, and `error` then says it in words. */
export interface Outcome {
  readonly rung: Rung;
  readonly action?: Action;
  /** The agent's. */
  readonly mistake?: (typeof MISTAKES)[number];
  /** The world's. */
  readonly ignorance?: (typeof IGNORANCES)[number];
  readonly error?: string;
}

/** An agent's episode. It is immutable, so keeping one is a snapshot, and stepping it twice is a fork. */
export interface Play {
  readonly episode: Episode;
  readonly seed: number;
  readonly dialogue: Dialogue;
  /** The screen of each of the dialogue's turns, which some prompts show again. */
  readonly screens: readonly Screen[];
  readonly task?: Task;
  readonly progress?: Progress;
  readonly steps: number;
  readonly maxSteps: number;
  readonly last?: Outcome;
  /** All but a stop truncate. */
  readonly ending?: 'stop' | 'limit' | 'ignorance';
}

const ERRORS = {
  absent: 'The target is not on the screen, or is covered.',
  inert: 'The target does nothing.',
  unknown: 'The simulation does not know what this action does.',
  partial: 'The simulation knows only part of the screen that this action leads to.',
};

export function failureOf(cause: unknown): Outcome {
  const remedy = cause instanceof DioramaError ? ` ${cause.remedy}` : '';
  return { rung: 'refuse', ignorance: 'failure', error: `The simulator failed: ${messageOf(cause)}${remedy}` };
}

export function outcomeOf({ rung, refusal, partial, failure }: Step): Outcome {
  if (failure) return { ...failureOf(failure), rung };
  if (refusal === 'absent' || refusal === 'inert') return { rung, mistake: refusal, error: ERRORS[refusal] };
  const ignorance = refusal ?? (partial ? 'partial' : undefined);
  return ignorance ? { rung, ignorance, error: ERRORS[ignorance] } : { rung };
}

/** The play after one more step, which went as `last` says. */
export function counted(play: Play, last: Outcome, truncates = last.ignorance !== undefined): Play {
  const steps = play.steps + 1;
  const ending = truncates ? 'ignorance' : play.episode.done ? 'stop' : steps >= play.maxSteps ? 'limit' : undefined;
  return { ...play, steps, last, ending };
}

export function isTruncated({ ending }: Play): boolean {
  return ending === 'limit' || ending === 'ignorance';
}

/** The checker's verdict so far. There is none without a task, or once the world's ignorance has cut the play short. */
export function verdictOf({ progress, ending }: Play): Score | null {
  return progress && ending !== 'ignorance' ? scoreOf(progress) : null;
}

/** Of the last step. Null is "not scored". */
export function rewardOf(play: Play): number | null {
  return play.last ? (verdictOf(play)?.success ?? null) : null;
}
