import type { Aim, Stage } from '../../reward/aim.js';
import { actAfter, aimOf } from '../built-in/aim.js';
import type { Goal } from '../built-in/goal.js';
import type { Act } from '../built-in/perform.js';
import type { WriteTask } from './plan.js';

/** What a write task asks of the acts that carried it out, from the start of the way to its first form. */
export function aimOfWrites(way: Goal, { steps, deed, sequels }: WriteTask, acts: readonly Act[], seed: number): Aim {
  const aim = aimOf(way, acts, seed);
  const stages = steps.flatMap(({ role, label }, i): Stage[] => {
    const at = actAfter(acts, way.steps.length + i);
    if (role === 'probe') return [{ at, label: 'the error of the empty form', role: 'asked' }];
    if (steps[i + 1]?.role === 'correct') return [{ at, label: 'the error of the refused value', role: 'asked' }];
    return role === 'go' || role === 'open' ? [{ at, label, role: 'way' }] : [];
  });
  const rows = deed.isInRow || aim.entities.length === 0 ? [deed.subject] : [];
  const opened = sequels.flatMap((sequel) => {
    if (sequel.type === 'do') return sequel.deed.isInRow ? [sequel.deed.subject] : [];
    return sequel.type === 'open' ? [sequel.label] : [];
  });
  return {
    ...aim,
    stages: [...aim.stages, ...stages],
    ending: (sequels.at(-1)?.type ?? 'do') === 'do' ? 'stop' : 'place',
    entities: [...aim.entities, ...rows, ...opened],
  };
}
