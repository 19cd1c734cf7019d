import { targetIdOf, type Action, type ActionType } from '../action/action.js';
import { IMPOSSIBLE } from '../action/dialects/dialect.js';
import { dialectFor } from '../action/dialects/dialects.js';
import { memoize } from '../base/collections.js';
import { hashOf } from '../base/hash.js';
import { isField } from '../screen/fields.js';
import type { Observation, ObservedElement } from '../screen/observation.js';
import { indexTree, isElement } from '../screen/tree.js';
import type { Rejection, WalkFault } from './teacher.js';
import { GIVEN, type Marks, type Trajectory, type TrajectoryStep } from './trajectory.js';
import { sameWords, says, sharesWord, wordsOf } from '../base/words.js';
import { claimsUnmadeChange } from './writes/claims.js';

/** WebArena ends an episode here. */
const MAX_STEPS = 30;
/** A target that lies further away than this is found by luck more than by reasoning. */
export const MAX_SCROLLS_IN_A_ROW = 2;

const QUOTATION = /"[^"]+"|“[^”]+”|「[^」]+」|(?<!\w)'[^']+'(?!\w)/g;

type Deed = Pick<TrajectoryStep, 'observation' | 'action'>;

/** How a thought names an action in English and in Chinese. In other languages only its target and text are checked. */
const VERBS: Partial<Record<ActionType, RegExp>> = {
  click: /\b(click|tap)|点击|点一下|点开|轻点/i,
  hover: /\bhover|悬停/i,
  long_press: /\blong.press|长按/i,
  type: /\b(typ|enter)|输入/i,
  press: /\bpress|按/i,
  scroll: /\bscroll|滚动|滑动/i,
  swipe: /\bswip|滑/i,
  back: /\b(back|return)|返回|回到|后退/i,
  wait: /\bwait|等/i,
  open_app: /\b(open|launch)|打开|启动/i,
  stop: /\b(stop|finish|done|complete|answer)|完成|结束|答/i,
};

/** Names, and values such as what a field holds. */
function textsOf({ name, properties }: ObservedElement): string[] {
  return [name, ...Object.values(properties).filter((value) => typeof value === 'string')];
}

/** Equal for two observations that an agent could not tell apart, wherever the focus is. */
const lookOf = memoize(({ url, elements }: Observation): string => {
  const lines = elements.map(({ role, name, properties, box }) => [role, name, { ...properties, focused: 0 }, box]);
  return hashOf(JSON.stringify([url, lines]));
});

function targetIn({ action, observation }: Deed): ObservedElement | undefined {
  return observation.elements.find(({ id }) => id === targetIdOf(action));
}

function aimsAtUnseen(step: Deed): boolean {
  return targetIdOf(step.action) !== undefined && !targetIn(step)?.point;
}

/** A target with no name at all, such as a bare icon, cannot be misnamed. */
export function namesTarget(step: Deed & Pick<TrajectoryStep, 'screen' | 'thought'>): boolean {
  const target = targetIn(step);
  if (!target || step.action.type === 'scroll') return true;
  // A field is known by the label beside it, which need not be its name.
  const node = indexTree(step.screen.root).nodes.get(target.id);
  if (node && isElement(node) && isField(node)) return true;
  const following = step.observation.elements.slice(step.observation.elements.indexOf(target) + 1);
  const end = following.findIndex(({ depth }) => depth <= target.depth);
  const own = [target, ...following.slice(0, end < 0 ? undefined : end)];
  const names = own.map(({ name }) => name).filter((name) => wordsOf(name).length > 0);
  return names.length === 0 || names.some((name) => sharesWord(step.thought, name));
}

function explains(step: TrajectoryStep, language: string): boolean {
  const { action, thought } = step;
  const content = action.type === 'type' ? action.text : action.type === 'stop' ? action.answer : '';
  const verb = /^(en|zh)\b/.test(language) ? VERBS[action.type] : undefined;
  return (verb?.test(thought) ?? true) && thought.includes(content) && namesTarget(step);
}

function isBlank({ elements }: Observation): boolean {
  return !elements.some(({ role, name }) => name !== '' && role !== 'RootWebArea');
}

function isAnswerUnseen({ action, observation }: Deed): boolean {
  if (action.type !== 'stop' || action.answer === '') return false;
  if (sameWords(action.answer, IMPOSSIBLE)) return true;
  return !observation.elements.flatMap(textsOf).some((text) => says(text, action.answer));
}

/** The action in the platform's default dialect, if that can express it. On the web, an export empties a field by keys. */
function printed({ action, observation }: Deed): string | undefined {
  const isEmptiedByKeys = action.type === 'type' && observation.platform === 'web';
  const result = dialectFor(observation.platform).print(
    isEmptiedByKeys ? { ...action, clear: false } : action,
    observation,
  );
  return result.ok ? result.text : undefined;
}

const isScroll = (action: Action | undefined): boolean => action?.type === 'scroll';

function scrollsTooMuch(actions: readonly Action[]): boolean {
  let run = 0;
  return actions.some((action) => (run = isScroll(action) ? run + 1 : 0) > MAX_SCROLLS_IN_A_ROW);
}

/** Two controls can have one number on two screens, and acting on the second repeats nothing. */
function deedOf(step: Deed): string {
  return JSON.stringify([printed(step), targetIn(step)?.name]);
}

/** An observation may come back only by going back, and only to do something else there. */
function loops(steps: readonly Deed[], looks: readonly string[]): boolean {
  return looks.some((look, i) => {
    const [step, earlier] = [steps[i], steps.slice(0, i).filter((_, j) => looks[j] === look)];
    const isIdle = step?.action.type === 'stop' && step.action.feasible && step.action.answer === '';
    const isFutile = isIdle || earlier.some((before) => step && deedOf(before) === deedOf(step));
    return earlier.length > 0 && (steps[i - 1]?.action.type !== 'back' || isFutile);
  });
}

/** The first fault of the steps so far that no wording could mend. `next` is what the last of them led to. */
export function faultOfWalk(steps: readonly Deed[], next?: Observation): WalkFault | undefined {
  const actions = steps.map(({ action }) => action);
  const observations = [...steps.map(({ observation }) => observation), ...(next ? [next] : [])];
  const looks = observations.map(lookOf);
  const deeds = steps.map(deedOf);
  if (observations.some(isBlank)) return 'blank screen';
  if (steps.some(aimsAtUnseen)) return 'target not visible';
  if (steps.map(printed).includes(undefined)) return 'action not expressible';
  if (looks.some((look, i) => look === looks[i - 1])) return 'unchanged observation';
  if (deeds.some((deed, i) => deed === deeds[i - 1] && !isScroll(actions[i]))) return 'repeated action';
  if (scrollsTooMuch(actions)) return 'too many scrolls';
  if (loops(steps, looks)) return 'loop';
  return steps.some(isAnswerUnseen) ? 'answer not on screen' : undefined;
}

/** The position of the first step whose thought does not say what it does, or -1. */
export function unexplainedStep({ steps, language }: Trajectory): number {
  return steps.findIndex((step) => !explains(step, language));
}

/** Whoever words a finished walk has seen all of it, and may quote what the agent could not yet have read. */
function foresees({ instruction, steps }: Trajectory): boolean {
  const screens = steps.map(({ observation: { elements, tabs } }) =>
    [...tabs.titles, ...elements.flatMap(textsOf)].join(' '),
  );
  return steps.some(({ thought, summary, action }, i) => {
    const known = [instruction, ...screens.slice(0, i + 1), action.type === 'type' ? action.text : ''].join(' ');
    const quotes = `${thought} ${summary}`.match(QUOTATION) ?? [];
    return quotes.some((quote) => !says(known, quote) && says(screens.slice(i + 1).join(' '), quote));
  });
}

function hasEmptyWording({ instruction, steps }: Trajectory): boolean {
  const summaries = steps.slice(0, -1).map(({ summary }) => summary);
  return [instruction, ...steps.map(({ thought }) => thought), ...summaries].some((text) => wordsOf(text).length === 0);
}

/** The first reason not to train on a trajectory, whichever teacher made it. */
export function faultOf(trajectory: Trajectory): Rejection | undefined {
  const { instruction, steps, kind, wording } = trajectory;
  if (steps.length > MAX_STEPS || steps.at(-1)?.action.type !== 'stop') return 'step limit';
  if (steps.some(({ rung }) => rung === 'refuse')) return 'refused step';
  const fault = faultOfWalk(steps);
  if (fault) return fault;
  if (wording === 'model' && hasEmptyWording(trajectory)) return 'empty wording';
  // A policy that was given its instruction had nothing else to go by.
  if (kind !== GIVEN && steps.some(({ action }) => action.type === 'type' && !instruction.includes(action.text))) {
    return 'typed text not in instruction';
  }
  if (claimsUnmadeChange(trajectory)) return 'change not made';
  if (unexplainedStep(trajectory) >= 0) return 'thought does not match action';
  return wording === 'model' && foresees(trajectory) ? 'thought foresees' : undefined;
}

export function marksOf({ instruction, steps, wording }: Trajectory): Marks {
  // Where a model writes the screens, one number stands for another item in each episode.
  const actions = steps.map(wording === 'model' ? deedOf : printed).join('\n');
  return { actions: hashOf(actions), instruction: hashOf(instruction.toLowerCase()) };
}

/** Remembers the trajectories that were kept, so as to turn away their twins. */
export class DuplicateFilter {
  readonly #actions = new Set<string>();
  readonly #instructions = new Set<string>();

  twinOf({ actions, instruction }: Marks): Rejection | undefined {
    if (this.#actions.has(actions)) return 'duplicate actions';
    return this.#instructions.has(instruction) ? 'duplicate instruction' : undefined;
  }

  add({ actions, instruction }: Marks): void {
    this.#actions.add(actions);
    this.#instructions.add(instruction);
  }
}
