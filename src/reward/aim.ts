import type { ScreenId } from '../screen/screen.js';

/** A screen of a walk that the instruction names. */
export interface Stage {
  /** The position of the step that acts on it. */
  readonly at: number;
  readonly label: string;
  /** `item` is one of the things that the app holds. A `search` is labelled by its query. `asked` has to be seen. */
  readonly role: 'way' | 'item' | 'search' | 'asked';
}

/** What an instruction asks of its walk, as the teacher knows it. Plain JSON, from which a check is made. */
export interface Aim {
  readonly start: ScreenId;
  readonly seed: number;
  readonly stages: readonly Stage[];
  /**
   * What has to hold at the stop, beside the walk's effects. `place`: the last stage is showing. `result`: what the last
   * action brought is. `setting`: the values are set. `draft`: their form is showing too. `stop`: only what is said.
   */
  readonly ending: 'place' | 'result' | 'setting' | 'draft' | 'stop';
  /** The label of the setting. */
  readonly setting?: string;
  /** For each effect, the position of the step that made it. */
  readonly writes: readonly number[];
  /** The things that it is about. Tasks that share one are on the same side of a split. */
  readonly entities: readonly string[];
}

/** Why no rule can check a walk. */
export interface Unchecked {
  readonly unchecked: string;
}

/** From the number of effects before each step. */
export function positionsOfWrites(counts: readonly number[]): number[] {
  return counts.slice(1).flatMap((count, at) => Array.from({ length: count - (counts[at] ?? 0) }, () => at));
}
