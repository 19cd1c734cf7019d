import type { Action } from '../action/action.js';
import { DioramaError } from '../base/errors.js';
import type { ScreenId } from '../screen/screen.js';
import { startEpisode, type Episode } from '../sim/episode.js';
import type { World } from '../world/world.js';
import type { Place } from './place.js';
import type { Value } from './reading.js';
import type { Write } from './write.js';

export interface Milestone {
  readonly name: string;
  readonly place: Place;
}

/** Values that are judged as they were last seen at their place. */
export interface Setting {
  readonly place: Place;
  readonly asked: readonly Value[];
  /** The other fields of a form that is left unsaved, which must stay as they are. */
  readonly others: readonly Value[];
}

/** All of it must hold when the agent stops. None of it says how to get there. */
export interface Check {
  /** What the instruction asks to be seen on the way. */
  readonly visits: readonly Milestone[];
  readonly end?: Place;
  readonly setting?: Setting;
  /** Any other change to the app's data is a side effect. */
  readonly writes: readonly Write[];
  /** The Android switches that may be left flipped. */
  readonly switches: readonly string[];
  /** The agent may do without the search that the instruction gives, but not search for something else instead. */
  readonly query?: string;
  readonly answer?: string;
  /** False if the agent is to say that the task cannot be done. */
  readonly feasible: boolean;
}

/** Plain JSON. */
export interface Task {
  readonly id: string;
  /** The id of the world that it was made in. */
  readonly world: string;
  readonly split: 'train' | 'test';
  readonly instruction: string;
  readonly language: string;
  readonly kind: string;
  /** The world's screen on which it begins. */
  readonly start: ScreenId;
  /** That screen's address, for beginning on the real site. */
  readonly url: string;
  readonly seed: number;
  /** One way to do it, with the stop last. */
  readonly solution: readonly { readonly action: Action; readonly thought: string; readonly summary: string }[];
  /** Places along that way. They measure progress, and none is required. */
  readonly milestones: readonly Milestone[];
  readonly check: Check;
}

export function startOf(world: World, task: Task): Episode {
  const screen = task.world === world.id ? world.screens.get(task.start) : undefined;
  if (screen) return startEpisode(screen, task.seed);
  throw new DioramaError(`The task ${task.id} was made in another world.`, {
    remedy: 'Name the world that its run was made from, or synthesize and export tasks for this one.',
  });
}
