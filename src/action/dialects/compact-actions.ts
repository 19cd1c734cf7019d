import type { Observation } from '../../screen/observation.js';
import type { Action, Direction, Target } from '../action.js';
import { labelled, nameOf, quoted } from './compact-labels.js';
import { explainsFailure, unfit } from './dialect.js';
import { elementAt } from './webarena.js';

const POINTING = ['click', 'double_click', 'long_press', 'hover'] as const;
const PLAIN = ['back', 'forward', 'new_tab', 'close_tab', 'home', 'wait'] as const;
const DIRECTIONS: readonly Direction[] = ['up', 'down', 'left', 'right'];
const GIVE_UP = 'give_up';

function aimAt(target: Target, observation: Observation): string {
  const element = elementAt(target, observation);
  const found = labelled(observation).find((each) => each.element === element);
  return found ? nameOf(found) : unfit('the target is not in the observation');
}

export function printCompact(action: Action, observation: Observation): string {
  const words = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');
  const aim = (target: Target | undefined): string | undefined => target && aimAt(target, observation);
  switch (action.type) {
    case 'type':
      return words('type', aim(action.target), quoted(action.text), action.clear && 'clear', action.submit && 'enter');
    case 'scroll':
    case 'swipe':
      return words(action.type, action.direction, aim(action.target));
    case 'press':
      return words('press', quoted(action.keys));
    case 'goto':
      return words('goto', quoted(action.url));
    case 'open_app':
      return words('open_app', quoted(action.name));
    case 'focus_tab':
      return `focus_tab ${action.index}`;
    case 'stop': {
      const failure = explainsFailure(action);
      if (failure) unfit(failure.reason);
      return action.feasible ? words('stop', action.answer !== '' && quoted(action.answer)) : GIVE_UP;
    }
    default:
      return words(action.type, 'target' in action && aim(action.target));
  }
}

/** The words and quoted texts of an action, taken from the left. */
class Words {
  readonly #rest: string[];

  constructor(text: string) {
    this.#rest = text.match(/"(?:[^"\\]|\\.)*"|\S+/g) ?? [];
  }

  get textsLeft(): number {
    return this.#rest.filter((word) => word.startsWith('"')).length;
  }

  oneOf<Word extends string>(words: readonly Word[]): Word | undefined {
    const found = words.find((word) => word === this.#rest[0]);
    if (found) this.#rest.shift();
    return found;
  }

  number(): number | undefined {
    return /^\d{1,6}$/.test(this.#rest[0] ?? '') ? Number(this.#rest.shift()) : undefined;
  }

  text(): string {
    const word = this.#rest.shift() ?? '';
    try {
      return JSON.parse(word.startsWith('"') ? word : '') as string;
    } catch {
      return unfit('expected a text in double quotes');
    }
  }

  target(observation: Observation): Target {
    const [label, ordinal] = [this.text(), this.number() ?? 1];
    const found = labelled(observation).find((each) => each.label === label && each.ordinal === ordinal);
    return found ? { element: found.element.id } : unfit(`nothing on the screen is labelled ${quoted(label)}`);
  }

  end(): void {
    if (this.#rest.length > 0) unfit('more follows the action');
  }
}

function readAction(words: Words, observation: Observation): Action {
  const aimed = (texts: number): { target?: Target } =>
    words.textsLeft > texts ? { target: words.target(observation) } : {};
  const pointing = words.oneOf(POINTING);
  if (pointing) return { type: pointing, target: words.target(observation) };
  const plain = words.oneOf(PLAIN);
  if (plain) return { type: plain };
  const verb = words.oneOf(['type', 'scroll', 'swipe', 'press', 'goto', 'open_app', 'focus_tab', 'stop', GIVE_UP]);
  switch (verb) {
    case 'type':
      return {
        type: verb,
        ...aimed(1),
        text: words.text(),
        clear: Boolean(words.oneOf(['clear'])),
        submit: Boolean(words.oneOf(['enter'])),
      };
    case 'scroll':
    case 'swipe':
      return { type: verb, direction: words.oneOf(DIRECTIONS) ?? unfit('expected a direction'), ...aimed(0) };
    case 'press':
      return { type: verb, keys: words.text() };
    case 'goto':
      return { type: verb, url: words.text() };
    case 'open_app':
      return { type: verb, name: words.text() };
    case 'focus_tab':
      return { type: verb, index: words.number() ?? unfit('expected the number of a tab') };
    case 'stop':
      return { type: verb, answer: words.textsLeft > 0 ? words.text() : '', feasible: true };
    case GIVE_UP:
      return { type: 'stop', answer: '', feasible: false };
    default:
      return unfit('expected an action such as click "Label", type "Label" "text", scroll down or stop');
  }
}

export function readCompact(text: string, observation: Observation): Action {
  const words = new Words(text);
  const action = readAction(words, observation);
  words.end();
  return action;
}
