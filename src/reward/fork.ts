import type { Action } from '../action/action.js';
import type { Observation } from '../screen/observation.js';
import type { Screen } from '../screen/screen.js';
import { screenOf } from '../sim/episode.js';
import type { Step } from '../sim/step.js';
import type { Effect } from '../world/writes/effect.js';

/** An action, and what it led to. */
export interface Outcome {
  readonly action: Action;
  readonly screen: Screen;
  readonly observation: Observation;
  readonly effects: readonly Effect[];
}

/**
 * One of several tries from one state. A `mistake` is the agent's, such as a reply that does not parse, and scores 0.
 * `unknown` is the world's, and has no score.
 */
export type Fork = Outcome | 'mistake' | 'unknown';

export function forkOf(action: Action, { episode, refusal, partial }: Step, observation: Observation): Fork {
  if (refusal) return refusal === 'unknown' ? 'unknown' : 'mistake';
  return partial ? 'unknown' : { action, screen: screenOf(episode), observation, effects: episode.effects };
}

export function isOutcome(fork: Fork): fork is Outcome {
  return typeof fork !== 'string';
}
