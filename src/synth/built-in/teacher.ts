import { createRandom } from '../../base/random.js';
import type { Simulator } from '../../sim/simulator.js';
import type { Language } from '../language.js';
import type { Draft, Teacher } from '../teacher.js';
import { writeTasks } from '../writes/teacher.js';
import { aimOf } from './aim.js';
import { fromElsewhere } from './elsewhere.js';
import { kindOf, type Goal } from './goal.js';
import { findGoals } from './goals.js';
import { perform } from './perform.js';
import { schedule } from './schedule.js';
import { narrate } from './wording/narrate.js';

/** One attempt in so many is a write task, for as long as there are others. */
const WRITE_EVERY = 4;

/** Needs no model: it plans over what was recorded, and words each task from the screens' own labels. */
export function builtInTeacher(
  simulator: Simulator,
  seed: number,
  language: Language,
  kinds?: readonly string[],
): Teacher {
  const { world } = simulator;
  const found = findGoals(simulator, seed);
  const moved = world.app.platform === 'web' ? fromElsewhere(simulator, found, createRandom(seed, 'elsewhere')) : [];
  const wanted = [...found, ...moved].filter((goal) => kinds?.includes(kindOf(goal)) ?? true);
  const upcoming = schedule(wanted, world, createRandom(seed, 'schedule'));
  const nextWrite = writeTasks(simulator, found, { seed, language, kinds });

  const pursue = async (goal: Goal, index: number): Promise<Draft> => {
    const { acts, failure, episode } = await perform(simulator, goal, seed);
    const { instruction, steps } = narrate(goal, acts, language, createRandom(seed, 'wording', index));
    const { effects } = episode;
    const aim = failure ? undefined : aimOf(goal, acts, seed);
    const trajectory = { instruction, kind: kindOf(goal), wording: 'template', language, effects, aim, steps } as const;
    return { trajectory, failure };
  };
  let hasOnlyWrites = false;
  const plan = (index: number): (() => Promise<Draft>) | undefined => {
    const write = index % WRITE_EVERY === WRITE_EVERY - 1 ? nextWrite() : undefined;
    const goal = write ? undefined : upcoming.next().value;
    const task = write ?? (goal ? () => pursue(goal, index) : nextWrite());
    hasOnlyWrites ||= !write && !goal && task !== undefined;
    return task;
  };
  const planned = new Map<number, ReturnType<typeof plan>>();
  let count = 0;
  return {
    // New values never run out, so only a long row of rejections can tell that no more will be kept.
    get isFallible() {
      return hasOnlyWrites;
    },
    async attempt(index) {
      for (; count <= index; count++) planned.set(count, plan(count));
      const task = planned.get(index);
      planned.delete(index);
      return task?.();
    },
  };
}
