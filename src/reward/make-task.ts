import { fail, type Failure } from '../action/dialects/dialect.js';
import { required } from '../base/errors.js';
import { sameWords } from '../base/words.js';
import type { Screen } from '../screen/screen.js';
import { gestureOf } from '../world/index/gesture.js';
import type { Effect } from '../world/writes/effect.js';
import type { Aim, Stage } from './aim.js';
import { mentions } from './answer.js';
import { linesGained, placeNamed, placeOf, sampleOf, type Place } from './place.js';
import { advanceTask, beginTask, scoreOf, type Progress } from './progress.js';
import { mayBeRedacted, readingOf, textOfLine, valuesOn, type Value } from './reading.js';
import { settingsOn } from './settings.js';
import type { Check, Milestone, Setting, Task } from './task.js';
import { masked, pressOf, sameCommand, withChange, type Change, type Write } from './write.js';

/** A kept trajectory, as far as a check is concerned. */
export interface Demonstration extends Pick<Task, 'id' | 'world' | 'instruction' | 'language' | 'kind'> {
  readonly aim: Aim;
  readonly effects: readonly Effect[];
  /** Each action with the screen that it acts on. The last is the stop. */
  readonly steps: readonly (Task['solution'][number] & { readonly screen: Screen })[];
}

export interface MadeTask {
  readonly ok: true;
  readonly task: Omit<Task, 'split'>;
}

function screenAt({ steps }: Demonstration, position: number): Screen {
  return required(steps.at(position), 'step').screen;
}

function isTyped({ effects }: Demonstration, text: string): boolean {
  return effects.some(({ type, fields }) => type === 'create' && Object.values(fields).includes(text));
}

/** The names that hold for a screen by whatever path it is reached: the items that it is in, and its own. */
function labelsAt({ aim }: Demonstration, position: number): string[] {
  const stages = aim.stages.filter(({ at }) => at <= position);
  const since = stages.slice(stages.slice(0, -1).findLastIndex(({ role }) => role === 'asked') + 1);
  return since.filter((stage) => stage.role === 'item' || stage === since.at(-1)).map(({ label }) => label);
}

function placeAt(shown: Demonstration, position: number): Place {
  const passed = shown.steps.slice(0, position).map(({ screen }) => screen);
  const labels = labelsAt(shown, position);
  return placeOf({ screen: screenAt(shown, position), passed, labels, isNew: isTyped(shown, labels.at(-1) ?? '') });
}

/** No label names what a command brings, so all that it changed has to show. */
function resultOf(shown: Demonstration): Place {
  const [before, screen] = [screenAt(shown, -2), screenAt(shown, -1)];
  const place = placeAt(shown, shown.steps.length - 1);
  const gained = new Set(sampleOf(linesGained(before, screen)));
  const shows = [...new Set(readingOf(screen).lines)].filter((line) => gained.has(line));
  return place.lacks.length > 0 || shows.length === 0 ? place : { ...place, shows };
}

function choiceOn(screen: Screen, label: string): Value[] {
  const { lines } = readingOf(screen);
  const at = lines.findLastIndex((line) => sameWords(textOfLine(line), label));
  const [name, below] = [lines[at], lines[at + 1]];
  return name && below ? [{ name, value: textOfLine(below) }] : [];
}

function settingOf(shown: Demonstration): Setting {
  const { aim, steps } = shown;
  const last = screenAt(shown, -1);
  const before = valuesOn(screenAt(shown, -2));
  const values = settingsOn(last);
  const changed = values.filter(({ name, value }) => (before.get(name) ?? value) !== value);
  const asked = changed.length > 0 ? changed : choiceOn(last, aim.setting ?? '');
  return {
    place: placeNamed(last, last.platform === 'web' ? [] : labelsAt(shown, steps.length)),
    asked,
    others:
      aim.ending === 'draft' ? values.filter((other) => !changed.includes(other) && !mayBeRedacted(other.value)) : [],
  };
}

function writesOf(shown: Demonstration): Write[] {
  const { aim, effects, steps } = shown;
  const positions: number[] = [];
  let changes: readonly Change[] = [];
  effects.forEach((effect, i) => {
    const position = required(aim.writes[i], 'step of an effect');
    changes = withChange(changes, effect, screenAt(shown, position));
    if (changes.length > positions.length) positions.push(position);
  });
  return changes.map((change, i) => {
    const position = required(positions[i], 'step of a change');
    const [before, after] = [screenAt(shown, position), screenAt(shown, position + 1)];
    // A confirmation may lie between the form and the effect.
    const presses = steps.slice(0, position + 1).map(({ screen, action }) => pressOf(gestureOf(screen, action)));
    const sending = presses.findLast((press) => press && sameCommand(press.command, change.command));
    const isEntered = (name: string): boolean => change.fields.some((field) => field.name === name);
    const lost = linesGained(after, before).filter((line) => sameWords(textOfLine(line), change.subject));
    return {
      ...change,
      pages: isTyped(shown, change.subject) ? [] : change.pages,
      form: (sending ?? change).fields.filter(({ name, value }) => isEntered(name) || !mayBeRedacted(value)),
      brings: sampleOf(linesGained(before, after).map(masked)),
      removes: change.type === 'delete' ? lost : [],
    };
  });
}

function milestonesOf(shown: Demonstration, wanted: (stage: Stage) => boolean): Milestone[] {
  return shown.aim.stages.filter(wanted).map(({ at, label }) => ({ name: label, place: placeAt(shown, at) }));
}

function checkOf(shown: Demonstration): Check {
  const { aim, steps } = shown;
  const stop = steps.at(-1)?.action;
  const { answer = '', feasible = true } = stop?.type === 'stop' ? stop : {};
  const setting = aim.ending === 'setting' || aim.ending === 'draft' ? settingOf(shown) : undefined;
  const ends: Record<Aim['ending'], () => Place | undefined> = {
    place: () => placeAt(shown, steps.length - 1),
    result: () => resultOf(shown),
    draft: () => setting?.place,
    setting: () => undefined,
    stop: () => undefined,
  };
  return {
    visits: milestonesOf(shown, ({ role }) => role === 'asked'),
    ...{ end: ends[aim.ending](), setting, writes: writesOf(shown), switches: [] },
    query: aim.stages.findLast(({ role }) => role === 'search')?.label,
    ...{ answer: feasible && answer !== '' ? answer : undefined, feasible },
  };
}

/** The progress before each step of the demonstration. */
function replayed(task: MadeTask['task'], shown: Demonstration): Progress[] {
  let progress = beginTask(task, screenAt(shown, 0));
  const later = shown.steps.slice(0, -1).map(({ action }, i) => {
    const effects = shown.effects.slice(0, shown.aim.writes.filter((position) => position <= i).length);
    return (progress = advanceTask(progress, { action, screen: screenAt(shown, i + 1), effects }));
  });
  return [beginTask(task, screenAt(shown, 0)), ...later];
}

/** The task that a trajectory carries out, unless its check fails the trajectory or passes doing nothing. */
export function makeTask(shown: Demonstration): MadeTask | Failure {
  const { id, world, instruction, language, kind, aim, steps } = shown;
  const check = checkOf(shown);
  if (check.answer !== undefined && mentions(instruction, check.answer)) {
    return fail('its instruction holds its answer');
  }
  if (check.setting?.asked.length === 0) return fail('no screen shows the setting that it makes');
  const draft = {
    ...{ id, world, instruction, language, kind, start: aim.start, url: screenAt(shown, 0).url, seed: aim.seed },
    solution: steps.map(({ action, thought, summary }) => ({ action, thought, summary })),
    milestones: milestonesOf(shown, ({ role }) => role !== 'asked'),
    check,
  };
  const states = replayed(draft, shown);
  const task = { ...draft, check: { ...check, switches: required(states.at(-1), 'progress').flipped } };
  const { action } = required(steps.at(-1), 'stop');
  const passes = states.map((state) => {
    const stopped = advanceTask({ ...state, task }, { action, screen: state.screen });
    return scoreOf(stopped).success === 1;
  });
  if (!passes.at(-1)) return fail('its own steps fail its check');
  if (passes[0]) return fail('stopping at once passes its check');
  // An answer may well be seen before the place that the teacher read it at.
  const lastMove = steps.findLastIndex((step) => !['stop', 'scroll', 'wait'].includes(step.action.type));
  const isAsking = check.answer !== undefined || !check.feasible;
  const isLax = !isAsking && passes.slice(0, lastMove + 1).includes(true);
  return isLax ? fail('stopping early passes its check') : { ok: true, task };
}
