import { targetIdOf, type Action } from '../action/action.js';
import { formOf, isControl, isSubmitter } from '../screen/controls.js';
import { chosenOption, fieldsIn, fieldValue, isField, isTextField, isToggle, optionsOf } from '../screen/fields.js';
import { enteredText, selectOf } from '../screen/input.js';
import type { Screen } from '../screen/screen.js';
import { shownNodes } from '../screen/texts.js';
import { elementsOf, isElement, lineage, type ElementNode } from '../screen/tree.js';
import { sameState } from '../world/equivalence.js';
import type { Example } from '../world/index/example.js';
import { twinOf } from '../world/index/target-key.js';
import { indexOf } from '../world/index/transition-index.js';
import type { World } from '../world/world.js';
import { advance } from './advance.js';
import { screenOf, type Episode } from './episode.js';
import type { Step } from './step.js';

/** Something that can be done from a screen, and whose result is known exactly. */
export interface Move {
  /** Several when fields are filled before a submit, or a select is opened before its option is chosen. */
  readonly actions: readonly Action[];
  readonly episode: Episode;
  readonly write: boolean;
}

/** Says of a control whether a lone click on it is of any interest. Working out where one leads is the costly part. */
export type Interest = (control: ElementNode) => boolean;

/** It does not lay the screen out, so a move's target may be out of view, or covered. */
export function movesFrom(world: World, episode: Episode, isOfInterest: Interest = () => true): Move[] {
  const screen = screenOf(episode);
  const clicks = shownNodes(screen.root)
    .filter(isElement)
    .filter((element) => isControl(element) && element.tag !== 'option')
    .map((control) => [click(control)]);
  const repeats = indexOf(world)
    .startingOn(screen)
    .map((example) => actionsToRepeat(example, screen));
  const plans = new Map([...repeats, ...clicks].map((actions) => [JSON.stringify(actions), actions]));
  return [...plans.values()].flatMap((actions) => {
    const [only] =
      actions.length === 1 && actions[0]?.type === 'click' ? lineage(screen.root, targetIdOf(actions[0]) ?? NaN) : [];
    if (only && !isOfInterest(only)) return [];
    let step: Step | undefined;
    for (const action of actions) {
      const next = advance(world, step?.episode ?? episode, action);
      if (!('rung' in next) || next.rung === 'refuse' || next.partial || next.fragment) return [];
      // A learned write takes any values, so it is planned for by itself.
      if (next.rung === 'delta') return [];
      step = next;
    }
    // Typing and toggling by rule could go on for ever, and leads nowhere by itself.
    const isNews = step?.rung === 'recall' || (step && screenOf(step.episode).root !== screen.root);
    if (!step || !isNews || sameState(screen, screenOf(step.episode))) return [];
    return [{ actions, episode: step.episode, write: step.write }];
  });
}

function click(element: ElementNode): Action {
  return { type: 'click', target: { element: element.id } };
}

/** Sets the fields as the example had them, then does what it did. Empty if it cannot be done on this screen. */
function actionsToRepeat({ gesture, transition: { action } }: Example, screen: Screen): Action[] {
  const { screen: recorded, control, verb } = gesture;
  if (!control) return [action];
  const form = formOf(recorded.root, control);
  const formHere = form && (twinOf(recorded.root, form, screen.root) ?? formLike(form, screen));
  const target = control === form ? formHere : twinOf(recorded.root, control, screen.root);
  if (!target) return [];
  const select = selectOf(screen.root, target);
  const [theirs, ours] = form && formHere ? [form, formHere] : [recorded.root, screen.root];
  const fields = fieldsIn(ours);
  const filling = fieldsIn(theirs).flatMap((field, i) => {
    const here = fields[i];
    return here && here !== select ? actionsToSet(screen, here, recorded, field) : [];
  });
  const last = filling.at(-1);
  if (verb === 'type') return filling;
  if (select) return [...filling, click(select), click(target)];
  if (verb !== 'submit' || (target.tag !== 'form' && !isField(target))) {
    return [...filling, 'target' in action ? { ...action, target: { element: target.id } } : action];
  }
  const button = elementsOf(target).find(isSubmitter);
  if (last?.type === 'type' && lineage(screen.root, targetIdOf(last) ?? NaN)[0]?.tag !== 'textarea') {
    return screen.platform === 'web'
      ? [...filling.slice(0, -1), { ...last, submit: true }]
      : [...filling, { type: 'press', keys: 'Enter' }];
  }
  return button ? [...filling, click(button)] : [];
}

function formLike(form: ElementNode, screen: Screen): ElementNode | undefined {
  return shownNodes(screen.root)
    .filter(isElement)
    .find(({ tag, attrs }) => tag === 'form' && attrs.action === form.attrs.action && attrs.id === form.attrs.id);
}

function actionsToSet(screen: Screen, field: ElementNode, recorded: Screen, twin: ElementNode): Action[] {
  const value = fieldValue(recorded, twin);
  if (value === fieldValue(screen, field)) return [];
  if (isToggle(field)) return value === false && field.attrs.type === 'radio' ? [] : [click(field)];
  if (isTextField(field)) {
    const clear = enteredText(screen, field) !== '';
    return [{ type: 'type', target: { element: field.id }, text: String(value), submit: false, clear }];
  }
  const option = optionsOf(field)[Number(value)];
  return option && option !== chosenOption(screen, field) ? [click(field), click(option)] : [];
}
