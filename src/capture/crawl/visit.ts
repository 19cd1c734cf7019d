import { targetIdOf, type Action } from '../../action/action.js';
import { overlap } from '../../base/collections.js';
import type { LiveResult, LiveTab } from '../../live/site.js';
import { replayEdit } from '../../screen/replay-edit.js';
import type { Screen } from '../../screen/screen.js';
import { shownTextSet } from '../../screen/texts.js';
import { lineage } from '../../screen/tree.js';
import { sameKind, sameState } from '../../world/equivalence.js';
import { addressOf } from '../../world/index/address.js';
import { twinOf } from '../../world/index/target-key.js';
import type { Route, Step, Trial } from './trial.js';

export interface SeenStep extends Step {
  /** Its screen is what `from` became. */
  readonly result: LiveResult;
}

export interface Visit {
  /** The way that led to the trial's place. Undefined if its link was simply loaded. */
  readonly route?: Route;
  /** Empty if the place could not be reached again. */
  readonly steps: readonly SeenStep[];
  /** The link was loaded because clicking it failed, as it does under a banner. */
  readonly couldNotClick?: boolean;
}

/** Leaves room for a counter, a list of recently viewed pages or a rotating tip. */
const NEARLY_ALL_TEXT = 0.8;

export function isNearlySame(a: Screen, b: Screen): boolean {
  return sameState(a, b) || (overlap(shownTextSet(a.root), shownTextSet(b.root)) >= NEARLY_ALL_TEXT && sameKind(a, b));
}

export function isError({ status = 0 }: LiveResult): boolean {
  return status >= 400;
}

export function staysInPlace(from: Screen, result: LiveResult): boolean {
  return !result.navigated && !result.newTab && addressOf(from.url)?.page === addressOf(result.screen.url)?.page;
}

/** The same action aimed at another capture of its screen. Undefined if that is not the same screen after all. */
export function aimAt(live: Screen, { from, action }: Step): Action | undefined {
  const target = lineage(from.root, targetIdOf(action) ?? NaN)[0];
  const twin = target && isNearlySame(from, live) ? twinOf(from.root, target, live.root) : undefined;
  return twin && ({ ...action, target: { element: twin.id } } as Action);
}

/** The live screen at the end of a route, if the step can be taken from it. */
async function follow(tab: LiveTab, { url, steps }: Route, next: Step): Promise<Screen | undefined> {
  let result = await tab.load(url);
  for (const step of steps) {
    const action = result.failure ? undefined : aimAt(result.screen, step);
    if (!action) return undefined;
    result = await tab.perform(action);
  }
  return !result.failure && !isError(result) && aimAt(result.screen, next) ? result.screen : undefined;
}

/** Does a step on the live screen, and returns it as the recording should hold it, with the next live screen. */
async function take(tab: LiveTab, live: Screen, step: Step): Promise<[SeenStep, Screen] | undefined> {
  const action = aimAt(live, step);
  if (!action) return undefined;
  const result = await tab.perform(action);
  const seen = (taken: Step, screen: Screen): [SeenStep, Screen] => [
    { ...taken, result: { ...result, screen } },
    result.screen,
  ];
  if (sameState(live, result.screen)) return seen(step, step.from);
  const isAsRecorded = sameState(live, step.from) && targetIdOf(action) === targetIdOf(step.action);
  if (isAsRecorded || !staysInPlace(live, result)) return seen(step, result.screen);
  // What the page did by itself since it was recorded is not the action's doing.
  const { screen, clean } = replayEdit(live, result.screen, step.from);
  return clean ? seen(step, screen) : undefined;
}

function stepOf({ place, control, verb }: Trial, text: string): Step {
  const target = { element: control.id };
  const action: Action =
    verb === 'search' ? { type: 'type', target, text, submit: true, clear: true } : { type: verb, target };
  return { from: place.screen, action };
}

/** Returns to the trial's place and uses its control. `text` is for a search. */
export async function performTrial(tab: LiveTab, trial: Trial, text = ''): Promise<Visit> {
  const step = stepOf(trial, text);
  for (const route of trial.place.routes) {
    const live = await follow(tab, route, step);
    if (!live) continue;
    const [first, after] = (await take(tab, live, step)) ?? [];
    if (!first || !after) return { route, steps: [] };
    const { result } = first;
    const awaitsSubmit = staysInPlace(step.from, result) && !result.failure && result.blocked.length === 0;
    const button = awaitsSubmit && trial.submitter && twinOf(step.from.root, trial.submitter, result.screen.root);
    if (!button) return { route, steps: [first] };
    const submit = { from: result.screen, action: { type: 'click', target: { element: button.id } } } as const;
    const [second] = (await take(tab, after, submit)) ?? [];
    return { route, steps: second ? [first, second] : [first] };
  }
  return { steps: [] };
}

/** The cheap way to follow a link that no script handles. */
export async function loadLink(tab: LiveTab, trial: Trial): Promise<Visit> {
  const result = await tab.load(trial.control.attrs.href ?? '');
  return { steps: [{ ...stepOf(trial, ''), result: { ...result, newTab: trial.control.attrs.target === '_blank' } }] };
}

/**
 * A page that a script put in place keeps traces of the one before, such as an unfolded branch of a tree. Every other
 * link to its address would show them too, so this takes the page as it is when loaded, if that is nearly the same.
 */
export async function withoutLeftovers(tab: LiveTab, visit: Visit): Promise<Visit> {
  const [step] = visit.steps;
  if (!step?.result.navigated || step.result.newDocument) return visit;
  const loaded = await tab.load(step.result.screen.url);
  if (loaded.failure || isError(loaded) || !isNearlySame(loaded.screen, step.result.screen)) return visit;
  return { ...visit, steps: [{ ...step, result: { ...step.result, screen: loaded.screen } }] };
}
