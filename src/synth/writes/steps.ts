import type { Action } from '../../action/action.js';
import type { Random } from '../../base/random.js';
import { formOf, labelOf } from '../../screen/controls.js';
import { enteredText } from '../../screen/input.js';
import type { Screen } from '../../screen/screen.js';
import { shownTextSet } from '../../screen/texts.js';
import type { ElementNode } from '../../screen/tree.js';
import { advance } from '../../sim/advance.js';
import type { World } from '../../world/world.js';
import { fitsKind, type FieldKind } from '../../world/writes/field-kind.js';
import { isAddedTo, shownElementsOf } from '../../world/writes/form.js';
import { valueFor } from '../../world/writes/values.js';
import { nameOf, splitCount, tidy } from '../built-in/labels.js';
import { clickStep } from '../built-in/steps.js';
import type { Entry, Plan, WriteStep } from './plan.js';

export interface Planner {
  readonly world: World;
  readonly random: Random;
}

/** The steps that set one field. */
export interface Filling {
  readonly entry: Entry;
  readonly steps: readonly WriteStep[];
}

/** The plan with more steps, unless one of them is not known exactly. */
export function extended(world: World, plan: Plan | undefined, steps: readonly WriteStep[]): Plan | undefined {
  let episode = plan?.episode;
  for (const { action } of steps) {
    const next = episode && advance(world, episode, action);
    episode = next && 'rung' in next && next.rung !== 'refuse' && !next.partial ? next.episode : undefined;
  }
  return plan && episode && { steps: [...plan.steps, ...steps], episode };
}

export function clicking(screen: Screen, control: ElementNode, role: WriteStep['role']): WriteStep {
  const step = clickStep(screen, control, 'command');
  return { ...step, role, label: splitCount(step.label)?.noun ?? step.label };
}

/** A hint such as "Leave a comment" tells what to do, and is no name for the field. Nor is a button beside it. */
function captionOf(root: ElementNode, field: ElementNode): string {
  const name = nameOf(root, field).text;
  const isHint = name === tidy(field.attrs.placeholder ?? '') && name.split(' ').length > 2;
  const isButton = shownElementsOf(formOf(root, field) ?? field).some(
    (it) => it.tag === 'button' && labelOf(it) === name,
  );
  return isHint || isButton ? '' : name;
}

export function newValue(
  { world, random }: Planner,
  screen: Screen,
  field: ElementNode,
  kind: FieldKind,
): string | undefined {
  const isNew = (value: string): boolean =>
    fitsKind(kind, value) && !shownTextSet(screen.root).has(value) && value !== enteredText(screen, field);
  return valueFor({ field, kind }, world.app.language, random, isNew);
}

/** In place of what a field holds, unless that is a text to add to. */
export function typing(screen: Screen, field: ElementNode, text: string, isName = false): Filling {
  const [label, appends] = [captionOf(screen.root, field), isAddedTo(screen, field)];
  const clear = !appends && enteredText(screen, field) !== '';
  const action: Action = { type: 'type', target: { element: field.id }, text, submit: false, clear };
  const how = appends ? 'append' : isName ? 'rename' : clear ? 'replace' : 'type';
  const role = clear ? 'replace' : 'type';
  return {
    entry: { label, value: text, how },
    steps: [{ action, purpose: 'command', label, aims: [field.id], role, value: text }],
  };
}
