import { createRandom } from '../../base/random.js';
import type { Simulator } from '../../sim/simulator.js';
import type { Language } from '../language.js';
import type { Draft, Teacher } from '../teacher.js';
import type { Variation } from '../variation.js';
import { writeTasks } from '../writes/teacher.js';
import { aimOf } from './aim.js';
import { fromElsewhere } from './elsewhere.js';
import { kindOf, type Goal } from './goal.js';
import { findGoals } from './goals.js';
import { perform } from './perform.js';
import { schedule } from './schedule.js';
import { patternOfGoal, variantsAmong, type Plan } from './variants.js';
import { narrate } from './wording/narrate.js';

/** One attempt in so many is a write task, for as long as there are others. */
const WRITE_EVERY = 4;
/** A process that makes only some of a run's attempts holds on to the plans of so many others. */
const PLANS_KEPT = 2048;

/** The plan of every attempt in turn. Each can be carried out once. */
function* plans(
  simulator: Simulator,
  seed: number,
  language: Language,
  kinds?: readonly string[],
): Generator<Plan, undefined> {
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
  for (let index = 0, isEndless = false; ; index++) {
    const write = index % WRITE_EVERY === WRITE_EVERY - 1 ? nextWrite() : undefined;
    const goal = write ? undefined : upcoming.next().value;
    const task = write ?? (goal ? { pattern: patternOfGoal(goal), carryOut: () => pursue(goal, index) } : nextWrite());
    if (!task) return;
    // New values for forms never run out.
    isEndless ||= !write && !goal;
    yield { ...task, isEndless };
  }
}

/** Needs no model: it plans over what was recorded, and words each task from the screens' own labels. */
export function builtInTeacher(
  simulator: Simulator,
  {
    seed,
    language,
    kinds,
    variation,
  }: { seed: number; language: Language; kinds?: readonly string[]; variation?: Variation },
): Teacher {
  const fromTheStart = (): Generator<Plan, undefined> => {
    const all = plans(simulator, seed, language, kinds);
    return variation ? variantsAmong(all, variation) : all;
  };
  const planned = new Map<number, Plan | undefined>();
  let upcoming = fromTheStart();
  let count = 0;
  return {
    async attempt(index) {
      // A worker can be given an attempt again, or long after its neighbours.
      if (index < count && !planned.has(index)) [upcoming, count] = [fromTheStart(), 0];
      for (; count <= index; count++) {
        planned.set(count, upcoming.next().value);
        planned.delete(count - PLANS_KEPT);
      }
      const plan = planned.get(index);
      planned.delete(index);
      if (!plan) return undefined;
      const { trajectory, ...draft } = await plan.carryOut();
      return { ...draft, trajectory: { ...trajectory, pattern: plan.pattern }, isEndless: plan.isEndless };
    },
  };
}
