import type { Action, Target } from '../../action/action.js';
import { controlOf } from '../../screen/controls.js';
import { isPicker, isTextField } from '../../screen/fields.js';
import { enteredText } from '../../screen/input.js';
import type { Platform } from '../../screen/screen.js';
import { isAddedTo } from '../../world/writes/form.js';
import type { Openings, Scene } from './venue.js';

interface Verb {
  readonly only?: Platform;
  /** What the teacher is told, if the name does not say it all. */
  readonly meaning?: string;
  /** The move that has to be open. */
  readonly needs?: string;
  /** Undefined if it takes a target and has none. */
  act(target: Target | undefined, text: string, scene: Scene): Action | undefined;
}

const pointing = (type: 'click' | 'hover' | 'long_press', only?: Platform): Verb => ({
  only,
  act: (target) => target && { type, target },
});

function typing(submit: boolean): Verb['act'] {
  return (target, text, { screen }) => {
    const field = target && 'element' in target ? controlOf(screen.root, target.element) : undefined;
    const isFilled = !!field && isTextField(field) && enteredText(screen, field) !== '';
    const clear = isFilled && (screen.platform === 'android' || (!isPicker(field) && !isAddedTo(screen, field)));
    return target && { type: 'type', target, text, submit, clear };
  };
}

/** The teacher's actions, the same whichever dialect they are exported in. */
export const VERBS: Readonly<Record<string, Verb>> = {
  click: { ...pointing('click'), meaning: 'for a drop-down list, click it and then the option' },
  hover: pointing('hover', 'web'),
  long_press: pointing('long_press', 'android'),
  type: {
    meaning: 'clicks a field and types `text` in place of what it holds, or after a text of several lines',
    act: typing(false),
  },
  type_and_enter: { only: 'web', act: typing(true) },
  press_enter: { only: 'android', needs: 'press', act: () => ({ type: 'press', keys: 'Enter' }) },
  scroll_down: { needs: 'scroll down', act: () => ({ type: 'scroll', direction: 'down' }) },
  scroll_up: { needs: 'scroll up', act: () => ({ type: 'scroll', direction: 'up' }) },
  swipe_left: { only: 'android', needs: 'swipe', act: () => ({ type: 'swipe', direction: 'left' }) },
  swipe_right: { only: 'android', needs: 'swipe', act: () => ({ type: 'swipe', direction: 'right' }) },
  back: { needs: 'back', act: () => ({ type: 'back' }) },
  home: { only: 'android', needs: 'home', act: () => ({ type: 'home' }) },
  open_app: {
    only: 'android',
    meaning: 'named in `text`',
    needs: 'open_app',
    act: (_, name) => ({ type: 'open_app', name }),
  },
  wait: { only: 'android', meaning: 'while something loads', needs: 'wait', act: () => ({ type: 'wait' }) },
  stop: {
    meaning:
      'the goal is met; if it was a question, `text` is the value asked for and no more, exactly as this screen writes it',
    act: (_, answer) => ({ type: 'stop', answer, feasible: true }),
  },
  impossible: {
    meaning: 'the screen itself shows that the goal cannot be met, as with no results or sold out',
    act: () => ({ type: 'stop', answer: '', feasible: false }),
  },
};

/** The names of a platform's verbs; with `openings`, only those that can be used now. */
export function verbsFor(platform: Platform, openings?: Openings): string[] {
  return Object.entries(VERBS)
    .filter(([, { only = platform, needs }]) => only === platform && (!needs || (openings?.moves.has(needs) ?? true)))
    .map(([name]) => name);
}
