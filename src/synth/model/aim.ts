import { targetIdOf } from '../../action/action.js';
import { required } from '../../base/errors.js';
import { says } from '../../base/words.js';
import { positionsOfWrites, type Aim, type Stage, type Unchecked } from '../../reward/aim.js';
import { controlOf } from '../../screen/controls.js';
import { fieldsIn } from '../../screen/fields.js';
import { selectOf } from '../../screen/input.js';
import { screenId } from '../../screen/screen.js';
import { gestureOf } from '../../world/index/gesture.js';
import { nameOf } from '../built-in/labels.js';
import { readSearch } from '../built-in/steps.js';
import type { Trajectory, TrajectoryStep } from '../trajectory.js';

/** What the teacher knows of a walk beside its steps. */
export interface Circumstances {
  /** The controls that the teacher followed. */
  readonly goals?: readonly string[];
  readonly isGeneral?: boolean;
  /** It began on a screen that a task brought, and that is not the world's. */
  readonly isForeign?: boolean;
  readonly seed: number;
}

/** The text that a step types or the label that it taps. */
function labelOf({ screen, action }: TrajectoryStep): string {
  if (action.type === 'type') return action.text;
  const control = controlOf(screen.root, targetIdOf(action) ?? NaN);
  return control && action.type === 'click' ? nameOf(screen.root, control).text : '';
}

/** A search is judged by its results. Any other field may or may not be all that the instruction means. */
function editsField({ screen, action }: TrajectoryStep): boolean {
  if (action.type === 'type') return !readSearch(screen, [{ ...action, clear: false }]);
  const control = action.type === 'click' ? controlOf(screen.root, targetIdOf(action) ?? NaN) : undefined;
  return !!control && (fieldsIn(control).length > 0 || selectOf(screen.root, control) !== undefined);
}

/** The screens that a step with a label of the instruction leads to. A query may be sent by the step after it. */
function stagesOf({ instruction, steps }: Trajectory): Stage[] {
  return steps.flatMap((step, i): Stage[] => {
    const [label, { action }, next] = [labelOf(step), step, steps[i + 1]];
    if (!says(instruction, label) || editsField(step)) return [];
    if (action.type !== 'type') return [{ at: i + 1, label, role: 'way' }];
    if (action.submit) return [{ at: i + 1, label, role: 'search' }];
    return next && gestureOf(next.screen, next.action).verb === 'submit' ? [{ at: i + 2, label, role: 'search' }] : [];
  });
}

/** A model's wording is free, so its walk has an aim only where the instruction plainly pins down the end. */
export function aimOfWalk(trajectory: Trajectory, known: Circumstances): Aim | Unchecked {
  const { instruction, steps, kind } = trajectory;
  if (known.isForeign) return { unchecked: 'it begins on a screen that the world does not have' };
  if (known.isGeneral) return { unchecked: 'its instruction leaves the choice of an item open' };
  if ((known.goals?.length ?? 0) > 1) return { unchecked: 'it has several parts, which no rule can tell apart' };
  const writes = positionsOfWrites(steps.map(({ effects = [] }) => effects.length));
  if (writes.length > 0 && steps.some(({ action }) => action.type === 'type' && !instruction.includes(action.text))) {
    return { unchecked: 'its instruction leaves a typed value open' };
  }
  const stages = stagesOf(trajectory);
  const entities = stages.slice(-1).map(({ label }) => label);
  const aim = { start: screenId(required(steps[0], 'step').screen), seed: known.seed, stages, writes, entities };
  const stop = required(steps.at(-1), 'stop').action;
  const last = steps.findLastIndex(({ action }) => !['stop', 'scroll', 'wait'].includes(action.type));
  const isSaid = stop.type === 'stop' && (stop.answer !== '' || !stop.feasible);
  if (isSaid && writes.length > 0) return { unchecked: 'it changes data on the way to an answer' };
  if (isSaid || writes.at(-1) === last) return { ...aim, ending: 'stop' };
  if (kind === 'setting' || steps.slice((writes.at(-1) ?? -1) + 1).some(editsField)) {
    return { unchecked: 'it sets a field, and no effect records that' };
  }
  const isEndNamed = stages.at(-1)?.at === last + 1;
  return isEndNamed ? { ...aim, ending: 'place' } : { unchecked: 'its instruction does not name where it ends' };
}
