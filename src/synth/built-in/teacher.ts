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
/** A process that makes only some of a run's attempts holds on to the plans of so many others. */
const PLANS_KEPT = 2048;

type Plan = () => Promise<Draft>;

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
    const task = write ?? (goal ? () => pursue(goal, index) : nextWrite());
    if (!task) return;
    // New values for forms never run out.
    isEndless ||= !write && !goal;
    yield isEndless ? async () => ({ ...(await task()), isEndless: true }) : task;
  }
}

/** Needs no model: it plans over what was recorded, and words each task from the screens' own labels. */
export function builtInTeacher(...setting: Parameters<typeof plans>): Teacher {
  const planned = new Map<number, Plan | undefined>();
  let upcoming = plans(...setting);
  let count = 0;
  return {
    async attempt(index) {
      // A worker can be given an attempt again, or long after its neighbours.
      if (index < count && !planned.has(index)) [upcoming, count] = [plans(...setting), 0];
      for (; count <= index; count++) {
        planned.set(count, upcoming.next().value);
        planned.delete(count - PLANS_KEPT);
      }
      const plan = planned.get(index);
      planned.delete(index);
      return plan?.();
    },
  };
}
