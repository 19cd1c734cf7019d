import { isDisabled } from '../../screen/controls.js';
import { chosenOption, inputType, isPicker, isTextField, isToggle, optionsOf } from '../../screen/fields.js';
import type { Screen } from '../../screen/screen.js';
import type { ElementNode } from '../../screen/tree.js';
import { screenOf, visitOf } from '../../sim/episode.js';
import { isClearlyWrong, kindOfField, wrongValue } from '../../world/writes/field-kind.js';
import { entryOf, fieldsSentBy, shownElementsOf, writeKey } from '../../world/writes/form.js';
import { sendersOf } from '../../world/writes/learn.js';
import type { LearnedWrite } from '../../world/writes/learned-write.js';
import { fewWords } from '../../world/writes/values.js';
import { isSayable } from '../built-in/labels.js';
import { choiceEdit, toggleEdit } from '../built-in/steps.js';
import type { Button } from './buttons.js';
import type { Deed, Plan, WriteStep } from './plan.js';
import { clicking, extended, newValue, typing, type Filling, type Planner } from './steps.js';

/** A way to have a form refused that the recordings know: sending it empty, or with a wrong value in this field. */
export interface Mishap {
  readonly wrong?: string;
}

/** Later options may need the list itself to be scrolled. */
const MOST_OPTIONS = 6;
const MOST_SWITCHES = 3;

function entering(
  planner: Planner,
  write: LearnedWrite,
  screen: Screen,
  [key, field]: [string, ElementNode],
  isWrong = false,
): Filling | undefined {
  const kind = kindOfField(screen.root, field);
  // Values that the user supplied cannot be guessed, so only those are used.
  const text = isWrong
    ? wrongValue(kind, fewWords(planner.random))
    : write.first.given.includes(key)
      ? planner.random.pick(write.accepted.map(({ entries }) => String(entries[key])))
      : newValue(planner, screen, field, kind);
  const filling = text === undefined ? undefined : typing(screen, field, text, key === write.renames);
  const isKnownByName = filling?.entry.label || field.tag === 'textarea' || key === write.renames;
  return isKnownByName && !(isPicker(field) && entryOf(screen, field) !== '') ? filling : undefined;
}

function switching(
  { random }: Planner,
  screen: Screen,
  field: ElementNode,
  wanted?: string | boolean,
): Filling | undefined {
  if (isToggle(field)) {
    const { steps, change } = toggleEdit(screen, field);
    const flips = steps.map((step): WriteStep => ({ ...step, role: 'switch', value: change.value }));
    return isSayable(change.label) && inputType(field) !== 'radio'
      ? { entry: { ...change, how: 'switch' }, steps: flips }
      : undefined;
  }
  const edits = optionsOf(field)
    .slice(0, MOST_OPTIONS)
    .filter((option) => option !== chosenOption(screen, field) && !isDisabled(screen.root, option))
    .map((option) => choiceEdit(screen, field, option))
    .filter(
      ({ change }) => isSayable(change.label) && change.value !== '' && (wanted ?? change.value) === change.value,
    );
  if (edits.length === 0) return undefined;
  const { steps, change } = random.pick(edits);
  const picks = steps.map((step, i): WriteStep => ({
    ...step,
    role: i === 0 ? 'list' : 'choose',
    value: change.value,
  }));
  return { entry: { ...change, how: 'choose' }, steps: picks };
}

/** Every field that the recordings filled. Where saving keeps what was set, the blank ones and any few of the others. */
function fillingsFor(
  planner: Planner,
  write: LearnedWrite,
  screen: Screen,
  sender: ElementNode,
  wrong: string | undefined,
): (Filling | undefined)[] {
  const { entries } = write.first;
  const fields = [...fieldsSentBy(screen.root, sender)].filter(([key]) => key in entries);
  if (fields.some(([, field]) => isTextField(field))) {
    const mayStay = ([key, field]: [string, ElementNode]): boolean =>
      write.manner === 'sets' && entryOf(screen, field) !== '' && key !== wrong;
    const [certain] = planner.random.shuffled(fields.filter(([, field]) => isTextField(field)));
    return fields
      .filter((it) => it === certain || !mayStay(it) || planner.random.next() < 0.5)
      .map(([key, field]) =>
        isTextField(field)
          ? entering(planner, write, screen, [key, field], key === wrong)
          : switching(planner, screen, field, entries[key]),
      );
  }
  const possible = fields.flatMap(([, field]) => switching(planner, screen, field) ?? []);
  const chosen = planner.random.shuffled(possible).slice(0, 1 + planner.random.below(MOST_SWITCHES));
  return fields.length > 0 && chosen.length === 0
    ? [undefined]
    : possible.filter((filling) => chosen.includes(filling));
}

export function mishapsOf({ refused }: LearnedWrite): Mishap[] {
  return refused.flatMap(({ opened, sender, entries }): Mishap[] => {
    const [wrong] =
      [...fieldsSentBy(opened.root, sender)].find(
        ([key, field]) => key in entries && isClearlyWrong(kindOfField(opened.root, field), String(entries[key])),
      ) ?? [];
    return wrong !== undefined || Object.keys(entries).length === 0 ? [{ wrong }] : [];
  });
}

/** Fills a form with new values and sends it, through any confirmation. With a mishap, it is refused once on the way. */
export function planDeed(
  planner: Planner,
  start: Plan,
  { write, sender, subject, opener }: Button,
  mishap?: Mishap,
): { plan: Plan; deed: Deed } | undefined {
  const { world } = planner;
  const button = ({ episode }: Plan): ElementNode | undefined => {
    const senders = sendersOf(write, screenOf(episode));
    return senders.find(({ id }) => id === sender.id) ?? senders[0];
  };
  const press = (plan: Plan | undefined, control: ElementNode | undefined, role: WriteStep['role']): Plan | undefined =>
    plan && control && extended(world, plan, [clicking(screenOf(plan.episode), control, role)]);
  const [probes, wrong] = [!!mishap && mishap.wrong === undefined, mishap?.wrong];

  let plan = extended(world, start, opener ? [opener] : []);
  const isInRow = opener ? opener.value !== undefined : subject.scope !== screenOf(start.episode).root;
  if (probes) plan = press(plan, sender, 'probe');
  const ready = plan && button(plan);
  const fillings = plan && ready ? fillingsFor(planner, write, screenOf(plan.episode), ready, wrong) : [undefined];
  for (const filling of fillings) plan = filling && extended(world, plan, filling.steps);
  let correction: Filling | undefined;
  if (plan && wrong !== undefined) {
    const sent = screenOf(plan.episode);
    plan = press(plan, button(plan), 'send');
    const [screen, again] = [plan && screenOf(plan.episode), plan && button(plan)];
    const field =
      screen && again && screen.root !== sent.root ? fieldsSentBy(screen.root, again).get(wrong) : undefined;
    correction = screen && field && entering(planner, write, screen, [wrong, field]);
    plan =
      correction &&
      extended(
        world,
        plan,
        correction.steps.map((step) => ({ ...step, role: 'correct' })),
      );
  }
  plan = press(plan, plan && button(plan), 'send');
  const command = plan?.steps.at(-1)?.label ?? '';
  for (const { key } of write.rules.stages.slice(1)) {
    const root = plan && visitOf(plan.episode).pending && screenOf(plan.episode).root;
    plan = press(plan, root && shownElementsOf(root).find((control) => writeKey(root, control) === key), 'confirm');
  }
  const isMade = plan?.episode.effects.length === start.episode.effects.length + 1;
  if (!plan || !isMade || !isSayable(command) || (isInRow && !isSayable(subject.name))) return undefined;
  const entries = fillings.flatMap((filling) => filling?.entry ?? []);
  const deed = { type: write.type, command, entries, subject: subject.name, isInRow, probes };
  return { plan, deed: { ...deed, opener: opener?.label, correction: correction?.entry } };
}
