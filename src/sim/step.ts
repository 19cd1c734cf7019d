import type { Refusal, Rung } from '../action/env.js';
import type { Screen } from '../screen/screen.js';
import { visitOf, type Episode } from './episode.js';

export interface Step {
  readonly episode: Episode;
  readonly rung: Rung;
  readonly refusal?: Refusal;
  /** The screen that the step ends on is known to be incomplete. */
  readonly partial: boolean;
  /** The action changed the app's data. */
  readonly write: boolean;
  /** It is partial only because nothing shows what the episode's effects do to this screen. A model can say. */
  readonly outdated?: boolean;
  /** Why a model's reply could not be used, which leaves the step partial. */
  readonly failure?: string;
  /** On the `delta` rung, the screen that the delta was applied to. */
  readonly base?: Screen;
}

export function taken(rung: Rung, episode: Episode, write = false): Step {
  return { episode: write ? { ...episode, wrote: true } : episode, rung, partial: visitOf(episode).partial, write };
}

export function refused(episode: Episode, refusal: Refusal): Step {
  return { ...taken('refuse', episode), refusal };
}
