import { positionsOfWrites, type Aim, type Stage } from '../../reward/aim.js';
import { screenId } from '../../screen/screen.js';
import type { Goal, PlannedStep, Term } from './goal.js';
import type { Act } from './perform.js';

/** The position of the act that first sees what a planned step brought. */
export function actAfter(acts: readonly Act[], step: number): number {
  return acts.findIndex(({ toward }) => toward > step);
}

function stagesOf({ steps, prelude }: Goal, acts: readonly Act[]): Stage[] {
  const labelOf = ({ action, label }: PlannedStep): string => (action.type === 'type' ? action.text : label);
  return steps.flatMap((step, i): Stage[] => {
    if (!['section', 'item', 'filter', 'sort', 'search'].includes(step.purpose)) return [];
    const last = steps[i + 1]?.purpose === 'submit' ? i + 1 : i;
    const own = step.purpose === 'item' || step.purpose === 'search' ? step.purpose : 'way';
    const role = last + 1 === prelude?.steps.length ? 'asked' : own;
    return [{ at: actAfter(acts, last), label: labelOf(step), role }];
  });
}

/** The innermost item, since an outer one may hold half the app. Without any, the query or the place. */
function entitiesOf({ terms, prelude, want }: Goal): string[] {
  const last = (role: Term['role']): Term | undefined => terms.findLast((term) => term.role === role);
  const row = want.type === 'read' ? want.fact.row : want.type === 'command' ? want.row : undefined;
  const own = (last('item') ?? last('search') ?? terms.at(-1))?.label ?? row;
  return [...(prelude ? entitiesOf(prelude) : []), ...(own === undefined ? [] : [own])];
}

function endingOf({ want, origin }: Goal, wrote: boolean): Aim['ending'] {
  if (want.type === 'visit') return 'place';
  if (want.type === 'read') return 'stop';
  if (want.type === 'set') return ({ draft: 'draft', instant: 'setting', saved: 'stop' } as const)[want.saving];
  // On Android an effect does not say which row it was made on.
  return wrote && origin.platform === 'web' ? 'stop' : 'result';
}

/** What a goal asks of the acts that achieved it. */
export function aimOf(goal: Goal, acts: readonly Act[], seed: number): Aim {
  const writes = positionsOfWrites(acts.map(({ effects }) => effects));
  return {
    ...{ start: screenId(goal.origin), seed, writes },
    stages: stagesOf(goal, acts),
    ending: endingOf(goal, writes.length > 0),
    setting: goal.want.type === 'set' ? goal.want.changes[0]?.label : undefined,
    entities: entitiesOf(goal),
  };
}
