import { isDeepStrictEqual } from 'node:util';
import { createRandom, type Random } from '../../base/random.js';
import { says } from '../../base/words.js';
import type { Simulator } from '../../sim/simulator.js';
import type { Goal } from '../built-in/goal.js';
import { perform } from '../built-in/perform.js';
import { flowOfTerms, type Plan } from '../built-in/variants.js';
import { narrate } from '../built-in/wording/narrate.js';
import type { Language } from '../language.js';
import type { Draft } from '../teacher.js';
import { patternOf, type Pattern } from '../variation.js';
import { aimOfWrites } from './aim.js';
import { androidSources } from './android-tasks.js';
import { kindOfTask, WRITE_KINDS } from './kinds.js';
import type { WriteTask } from './plan.js';
import { scheduled } from './schedule.js';
import { webSources } from './web-tasks.js';
import { narrateWrites } from './wording/narrate.js';

async function carriedOut(
  simulator: Simulator,
  way: Goal,
  task: WriteTask,
  language: Language,
  seed: number,
  random: Random,
): Promise<Draft> {
  const whole: Goal = { ...way, steps: [...way.steps, ...task.steps], isMet: () => true };
  const { acts, failure, episode } = await perform(simulator, whole, seed);
  const onTheWay = acts.filter(({ toward }) => toward < way.steps.length);
  const rest = acts.slice(onTheWay.length).map((act) => ({ ...act, toward: act.toward - way.steps.length }));
  const { instruction, steps } = narrateWrites(task, rest, language, random);
  const seeing = task.sequels.find((sequel) => sequel.type === 'see');
  const isSeen = !seeing || acts.at(-1)?.observation.elements.some(({ name }) => says(name, seeing.label));
  const isDone = isSeen && isDeepStrictEqual(episode.effects, task.episode.effects);
  return {
    trajectory: {
      ...{ instruction, kind: kindOfTask(task), wording: 'template', language, effects: episode.effects },
      aim: failure ? undefined : aimOfWrites(way, task, acts, seed),
      steps: [...narrate(way, onTheWay, language, random).steps, ...steps],
    },
    failure: failure ?? (isDone ? undefined : 'goal not reached'),
  };
}

function patternOfTask({ terms, deed, sequels, steps }: WriteTask): Pattern {
  const roles = steps.map(({ role }) => role);
  return patternOf({
    task: [terms.map(({ label }) => label), deed, sequels],
    flow: [flowOfTerms(terms), deed.command, roles],
    shape: [deed.type, roles],
  });
}

/**
 * Tasks that change things, from the writes that a world has learned. `goals` supply the ways to their forms.
 * Each call plans the next task, and returns the means to carry it out, or undefined if there is none left.
 */
export function writeTasks(
  simulator: Simulator,
  goals: readonly Goal[],
  { seed, language, kinds }: { seed: number; language: Language; kinds?: readonly string[] },
): () => Plan | undefined {
  const wanted = WRITE_KINDS.filter((kind) => kinds?.includes(kind) ?? true);
  const { world } = simulator;
  const sourcesIn = world.app.platform === 'web' ? webSources : androidSources;
  let tasks: ReturnType<typeof scheduled> | undefined;
  let count = 0;
  return () => {
    tasks ??= scheduled(wanted.length > 0 ? sourcesIn(world, goals, wanted, seed) : [], wanted, seed);
    const next = tasks.next().value;
    const random = createRandom(seed, 'write wording', count++);
    return (
      next && {
        pattern: patternOfTask(next[1]),
        carryOut: () => carriedOut(simulator, ...next, language, seed, random),
      }
    );
  };
}
