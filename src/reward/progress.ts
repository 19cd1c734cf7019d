import type { Action } from '../action/action.js';
import { getOrAdd, memoize } from '../base/collections.js';
import { sameWords, says } from '../base/words.js';
import type { Screen } from '../screen/screen.js';
import { gestureOf, revealedSide } from '../world/index/gesture.js';
import type { Effect } from '../world/writes/effect.js';
import { isRightAnswer, mentions } from './answer.js';
import { balanceOf, BLANK_LEDGER, withEffects, withPress, type Ledger } from './ledger.js';
import { addressShown, isAt } from './place.js';
import { readingOf, valuesOn, type Reading } from './reading.js';
import { isSet, strayEdits, switchFlipped } from './settings.js';
import type { Milestone, Task } from './task.js';
import { pressOf } from './write.js';

type Judged = Pick<Task, 'instruction' | 'milestones' | 'check'>;

/** One step that was taken. */
export interface TaskStep {
  /** Aimed at an element, and not at a point. */
  readonly action: Action;
  /** What it led to. */
  readonly screen: Screen;
  /** All of the episode's so far. Undefined on the real site. */
  readonly effects?: readonly Effect[];
  /** On the real site, whether it sent a request that changes data. */
  readonly wrote?: boolean;
}

/** How far an episode has got with a task. An immutable value, so it forks with the episode. */
export interface Progress {
  readonly task: Judged;
  readonly first: Screen;
  readonly screen: Screen;
  /** How many milestones lie behind it, counting those that its path went around. */
  readonly passed: number;
  readonly visited: readonly Milestone[];
  readonly isAtEnd: boolean;
  /** The content of screens that are the end, scrolled or under a menu. */
  readonly endViews: readonly string[];
  readonly isSet: boolean;
  /** It has left the first screen, and has been shown the answer if there is one. */
  readonly hasLooked: boolean;
  /** What it has typed, in a task that gives a query. */
  readonly typed?: 'query' | 'other words';
  readonly flipped: readonly string[];
  readonly ledger: Ledger;
  readonly stop?: Extract<Action, { type: 'stop' }>;
}

export interface Score {
  /** 0 until the agent stops. Null if what was seen cannot tell. */
  readonly success: 0 | 1 | null;
  /** From 0 to 1, which only success reaches. */
  readonly progress: number;
  /** It stopped as if it had done the task, and had not. */
  readonly falseCompletion: boolean;
  /** Changes that nobody asked for, of which one is enough to fail. Null if they cannot be counted. */
  readonly sideEffects: number | null;
}

export function beginTask(task: Judged, screen: Screen): Progress {
  return {
    ...{ task, first: screen, screen, passed: 0, visited: [], endViews: [], flipped: [], ledger: BLANK_LEDGER },
    isAtEnd: task.check.end !== undefined && isAt(task.check.end, screen),
    ...{ isSet: false, hasLooked: false },
  };
}

const answersShown = memoize<Reading, Map<string, boolean>>(() => new Map());

function showsAnswer(screen: Screen, answer: string): boolean {
  const reading = readingOf(screen);
  const isIn = (texts: Iterable<string>): boolean => [...texts].some((text) => mentions(text, answer));
  return getOrAdd(answersShown(reading), answer, () => isIn(reading.texts)) || isIn(valuesOn(screen).values());
}

function isLook({ task, first }: Progress, screen: Screen): boolean {
  const { answer } = task.check;
  const isElsewhere =
    addressShown(screen) !== addressShown(first) || readingOf(screen).content !== readingOf(first).content;
  const isUnfolded = readingOf(screen).all.length !== readingOf(first).all.length;
  return (isElsewhere || isUnfolded) && (answer === undefined || showsAnswer(screen, answer));
}

/** An Android screen holds only what is in view, so scrolling or a menu can hide all that names a place. */
function atEnd(progress: Progress, { action, screen }: TaskStep): Pick<Progress, 'isAtEnd' | 'endViews'> {
  const { task, isAtEnd, endViews } = progress;
  if (!task.check.end) return { isAtEnd, endViews };
  const { content, hasMenu, lines } = readingOf(screen);
  const stays = addressShown(screen) === addressShown(progress.screen);
  const isBack = screen.platform === 'android' && stays && endViews.includes(content);
  if (isBack || isAt(task.check.end, screen)) return { isAtEnd: true, endViews };
  const scrolls = (action.type === 'scroll' || action.type === 'swipe') && /up|down/.test(revealedSide(action));
  const isCovered = hasMenu && lines.length === 0;
  if (!isAtEnd || !stays || !(scrolls || isCovered)) return { isAtEnd: false, endViews };
  return { isAtEnd, endViews: isCovered ? endViews : [...endViews, content] };
}

function typedBy({ task: { instruction, check }, typed }: Progress, action: Action): Progress['typed'] {
  if (check.query === undefined || action.type !== 'type' || typed === 'query') return typed;
  if (sameWords(action.text, check.query)) return 'query';
  return action.text.trim() === '' || says(instruction, action.text) ? typed : 'other words';
}

export function advanceTask(progress: Progress, step: TaskStep): Progress {
  const { action, screen, effects, wrote } = step;
  if (progress.stop) return progress;
  if (action.type === 'stop') return { ...progress, stop: action };
  const { check, milestones } = progress.task;
  const gesture = gestureOf(progress.screen, action);
  const reached = check.visits.filter((visit) => !progress.visited.includes(visit) && isAt(visit.place, screen));
  const flip = switchFlipped(gesture, screen);
  const { flipped, ledger } = progress;
  // A request that only brings the error which the task asks to see has changed nothing.
  const press = effects || reached.length > 0 ? undefined : pressOf(gesture);
  return {
    ...progress,
    ...atEnd(progress, step),
    screen,
    passed: Math.max(progress.passed, milestones.findLastIndex(({ place }) => isAt(place, screen)) + 1),
    visited: [...progress.visited, ...reached],
    isSet: (check.setting && isSet(check.setting, screen)) ?? progress.isSet,
    typed: typedBy(progress, action),
    hasLooked: progress.hasLooked || isLook(progress, screen),
    flipped: !flip ? flipped : flipped.includes(flip) ? flipped.filter((name) => name !== flip) : [...flipped, flip],
    ledger: effects
      ? withEffects(ledger, effects, progress.screen)
      : press
        ? withPress(ledger, check.writes, { press, screen, wrote })
        : ledger,
  };
}

function endsRightly({ task: { instruction, check }, stop, screen, hasLooked }: Progress): boolean {
  const { answer, feasible } = check;
  if (stop?.feasible !== feasible) return false;
  if (answer === undefined) return feasible || hasLooked;
  return hasLooked && isRightAnswer(stop.answer, { instruction, answer, rivals: readingOf(screen).texts });
}

export function scoreOf(progress: Progress): Score {
  const { task, screen, stop, visited, passed, flipped, ledger } = progress;
  const { visits, end, setting, writes, switches } = task.check;
  const balance = balanceOf(ledger, writes);
  const strays =
    flipped.filter((name) => !switches.includes(name)).length + (setting ? strayEdits(setting, screen) : 0);
  const sideEffects = strays > 0 ? strays + (balance.sideEffects ?? 0) : balance.sideEffects;

  const isRestMet =
    endsRightly(progress) &&
    progress.typed !== 'other words' &&
    visited.length === visits.length &&
    (!end || progress.isAtEnd) &&
    (!setting || progress.isSet);
  const isUndone = !isRestMet || (balance.made < writes.length && !balance.isUnsure);
  const success = isUndone || (sideEffects ?? 0) > 0 ? 0 : sideEffects === null ? null : 1;
  const done = passed + visited.length + balance.made + Number(progress.isSet);
  const parts = task.milestones.length + visits.length + writes.length + Number(setting !== undefined) + 1;
  return {
    success,
    progress: success === 1 ? 1 : done / parts,
    falseCompletion: isUndone && stop?.feasible === true,
    sideEffects,
  };
}
