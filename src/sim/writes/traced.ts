import { isDeepStrictEqual } from 'node:util';
import { isPaintable } from '../../screen/android/paint.js';
import { hasFlag } from '../../screen/android/view.js';
import { isDisabled, labelOf } from '../../screen/controls.js';
import { fieldsIn, fieldValue, isTextField } from '../../screen/fields.js';
import { enteredText } from '../../screen/input.js';
import { replayEdit } from '../../screen/replay-edit.js';
import { rowOf } from '../../screen/rows.js';
import { screenId, withView, type Screen } from '../../screen/screen.js';
import { shownTexts, shownTextSet } from '../../screen/texts.js';
import { isElement, type ElementNode } from '../../screen/tree.js';
import { sameState } from '../../world/equivalence.js';
import type { Example } from '../../world/index/example.js';
import type { Gesture } from '../../world/index/gesture.js';
import { pathOf } from '../../world/index/target-key.js';
import type { World } from '../../world/world.js';
import type { Effect } from '../../world/writes/effect.js';
import { fitsKind } from '../../world/writes/field-kind.js';
import { shownElementsOf } from '../../world/writes/form.js';
import { applyPatch, freshPage, respelled } from '../../world/writes/patch.js';
import { ITEM_NAME, spelledOut, symbolizer, type Bindings } from '../../world/writes/symbols.js';
import {
  keyedFields,
  kindOfEntry,
  latestList,
  rowNameOf,
  tracedWritesOf,
  type TracedWrite,
} from '../../world/writes/traced-write.js';
import { DELETES } from '../../world/writes/traced.js';
import { overItsOpener } from '../backdrop.js';
import { isOverlay } from '../dismissal.js';
import { edited, pushed, screenOf, tabOf, visitOf, withVisit, type Episode, type Visit } from '../episode.js';
import { throughHistory } from '../navigation-rules.js';
import { taken, type Step } from '../step.js';
import { withEffect } from './effects.js';

/** A write that a gesture is a step of. */
interface Underway {
  readonly write: TracedWrite;
  readonly example: Example;
  /** Its list, and where that is in the stack. */
  readonly list: Visit;
  readonly depth: number;
  /** Of the row that it is made on. */
  readonly name: string | undefined;
}

/** The controls of a screen that are to their rows what a recorded one was to its own. */
export function controlsLike({ screen: recorded, control }: Gesture, screen: Screen): ElementNode[] {
  if (!control || screen.url !== recorded.url) return [];
  const name = rowNameOf({ screen: recorded, control });
  const isRow = name !== undefined && labelOf(control).includes(name) && control.children.some(isElement);
  return shownElementsOf(screen.root).filter(
    (it) =>
      pathOf(screen.root, it.id) === pathOf(recorded.root, control.id) && (isRow || labelOf(it) === labelOf(control)),
  );
}

function isCurrent({ effects }: Episode, visit: Visit | undefined): visit is Visit {
  return !!visit && !visit.partial && (visit.asOf ?? 0) === effects.length;
}

/** A recorded screen as it would be for other values. */
function recast(screen: Screen, { bindings }: TracedWrite, others: Bindings): Screen {
  const symbolize = symbolizer(bindings);
  const spell = (text: string): string | undefined => spelledOut(symbolize(text), { ...bindings, ...others }, 0);
  const root = respelled(screen.root, spell, ({ id }) => id);
  return root && isElement(root) && !isDeepStrictEqual(root, screen.root) ? { ...screen, root } : screen;
}

/** All but what is typed. */
function settingsOn(screen: Screen): unknown {
  const fields = fieldsIn(screen.root);
  const typed = new Set(fields.filter(isTextField).flatMap(shownTexts));
  return [
    shownTexts(screen.root).filter((text) => !typed.has(text)),
    fields.filter((field) => !isTextField(field)).map((field) => fieldValue(screen, field)),
  ];
}

function underway(world: World, episode: Episode, gesture: Gesture, write: TracedWrite): Underway | undefined {
  const { visits, cursor } = tabOf(episode);
  const example = write.path.findLast(
    (it) =>
      it.gesture.verb === gesture.verb &&
      controlsLike(it.gesture, gesture.screen).some(({ id }) => id === gesture.control?.id),
  );
  if (!example) return undefined;
  const depth = latestList(
    visits.slice(0, cursor + 1).map(({ screen }) => screen),
    write.after,
  );
  const list = visits[depth];
  const name = write.type === 'create' ? undefined : depth === cursor ? rowNameOf(gesture) : visits[depth + 1]?.about;
  if (!list || (write.type !== 'create' && name === undefined)) return undefined;
  // Every dialog has the same buttons.
  const recorded = example.gesture.screen;
  const confirms =
    example === write.commit && write.type === 'delete' && !DELETES.test(labelOf(gesture.control ?? recorded.root));
  const isAlike =
    !(confirms || isOverlay(world, recorded)) ||
    isDeepStrictEqual(
      settingsOn(recast(recorded, write, name ? { [ITEM_NAME]: name } : {})),
      settingsOn(gesture.screen),
    );
  return isAlike ? { write, example, list, depth, name } : undefined;
}

/** What tells a list from another with the same views: its title, its tab or its filter. */
function headingsOn({ root }: Screen): string[] {
  const views = shownElementsOf(root).filter(
    (view) => hasFlag(view, 'selected') || (!view.children.some(isElement) && !rowOf(root, view.id)),
  );
  return views.flatMap(shownTexts).filter((text) => !/\d/.test(text));
}

function listAfter({ effects }: Episode, { write, list, name }: Underway, bindings: Bindings): Screen | undefined {
  const count = effects.filter(({ traced }) => traced === write.id).length;
  for (const variant of write.list) {
    const headings = [variant.before, variant.after].flatMap(headingsOn);
    if (!headingsOn(list.screen).every((text) => headings.includes(text))) continue;
    // What moves up into view, or stands in for an empty list, was seen for one state of the list only.
    const bringsOthers =
      write.type !== 'create' && variant.changes.some(({ type, shown }) => type === 'insert' && shown);
    if (bringsOthers && !isDeepStrictEqual(shownTexts(variant.before.root), shownTexts(list.screen.root))) continue;
    const shift = count - (variant.role === 'repeat' ? 1 : 0);
    const screen = applyPatch(variant, withView(list.screen, { fields: {} }), { bindings, shift });
    const texts = screen && shownTextSet(screen.root);
    const showsChange = texts && !texts.has(name ?? '') && (!write.nameKey || texts.has(bindings[write.nameKey] ?? ''));
    if (screen && showsChange && isPaintable(screen)) return screen;
  }
  return undefined;
}

function ownScreen({ own, id }: TracedWrite, earlier: readonly Effect[], bindings: Bindings): Screen | undefined {
  const shift = earlier.filter(({ traced }) => traced === id).length - (own?.role === 'repeat' ? 1 : 0);
  const screen = own && freshPage(own, undefined, { bindings, shift });
  return screen && isPaintable(screen) ? screen : undefined;
}

function committed(episode: Episode, { screen, control }: Gesture, at: Underway): Step | undefined {
  const { write, list, depth, name } = at;
  const [recorded, form] = [write.commit.gesture.screen, keyedFields(screen)];
  const entered = (on: Screen, field: ElementNode | undefined): string => (field ? enteredText(on, field) : '');
  const keys = Object.keys(write.bindings).filter((key) => key !== ITEM_NAME);
  const fields = Object.fromEntries(keys.map((key) => [key, entered(screen, form.get(key))]));
  if (Object.values(fields).includes('')) return undefined;
  const bindings = { ...fields, ...(name !== undefined && { [ITEM_NAME]: name }) };
  const isLikeRecorded = ([key, field]: [string, ElementNode]): boolean => {
    const value = entered(screen, form.get(key));
    return value === entered(recorded, field) || (keys.includes(key) && fitsKind(kindOfEntry(write, key), value));
  };
  const isOnList = depth === tabOf(episode).cursor;
  const isSeen =
    write.type === 'delete' ||
    ([...keyedFields(recorded)].every(isLikeRecorded) &&
      !shownTextSet(list.screen.root).has(fields[write.nameKey ?? ''] ?? '') &&
      (isOnList || isDeepStrictEqual(settingsOn(screen), settingsOn(recast(recorded, write, bindings)))));
  const changed =
    isSeen && isCurrent(episode, list) && !visitOf(episode).partial ? listAfter(episode, at, bindings) : undefined;
  const isAsRecorded = episode.effects.length === 0 && isDeepStrictEqual(bindings, write.bindings);
  if (!changed && isAsRecorded) return undefined;

  const asOf = episode.effects.length + 1;
  let shown = pushed(
    episode,
    { screen: changed ?? recast(write.after, write, bindings), partial: !changed, asOf },
    depth,
  );
  if (write.commit.to !== write.after) {
    const own = changed && ownScreen(write, episode.effects, bindings);
    const about = fields[write.nameKey ?? ''];
    shown = pushed(shown, { screen: own ?? recast(write.commit.to, write, bindings), partial: !own, asOf, about });
  }
  const effect: Effect = {
    ...{ type: write.type, command: control ? labelOf(control) : '', fields, traced: write.id },
    subject: { name: name ?? list.screen.title, page: list.screen.url },
  };
  const step = taken('delta', withEffect(shown, effect), true);
  return { ...step, outdated: step.partial };
}

/** A blank form or a menu is the same whatever the list holds. An item's own screen is known for that item only. */
function onTheWay(
  world: World,
  episode: Episode,
  { screen: opener }: Gesture,
  { write, example, name }: Underway,
): Step | undefined {
  const isRecordedItem = name === write.bindings[ITEM_NAME];
  const isPanel = isOverlay(world, example.to);
  const isNeeded = episode.effects.length > 0 || !isRecordedItem || !sameState(opener, example.gesture.screen);
  if (!isNeeded || example.outcome !== 'go' || !(isRecordedItem || isPanel) || !isCurrent(episode, visitOf(episode)))
    return undefined;
  const screen = overItsOpener(world, recast(example.to, write, name ? { [ITEM_NAME]: name } : {}), opener);
  // Behind a dialog is its opener's screenshot, without anything that has been painted over it.
  const partial = !isPaintable(screen) || (isPanel && !world.screens.has(screenId(opener)));
  return taken('delta', pushed(episode, { screen, partial, asOf: episode.effects.length }));
}

/** A tap on the row of an item that this episode created. */
function openingNewItem(world: World, episode: Episode, gesture: Gesture): Step | undefined {
  const { effects } = episode;
  const name = gesture.verb === 'click' && gesture.control ? rowNameOf(gesture) : undefined;
  if (!name || !gesture.control || !labelOf(gesture.control).includes(name) || !isCurrent(episode, visitOf(episode)))
    return undefined;
  const place = effects.findLastIndex(({ type, fields }) => type === 'create' && Object.values(fields).includes(name));
  const [effect, write] = [effects[place], tracedWritesOf(world)[effects[place]?.traced ?? NaN]];
  const screen = effect && write && ownScreen(write, effects.slice(0, place), effect.fields as Bindings);
  return screen && taken('delta', pushed(episode, { screen, partial: false, asOf: effects.length }));
}

/** The step, if the gesture is part of a write that an Android trace has taught, or moves among the screens that one left. */
export function tracedStep(world: World, episode: Episode, gesture: Gesture): Step | undefined {
  const writes = gesture.verb === 'type' ? [] : tracedWritesOf(world);
  if (writes.length === 0) return undefined;
  const { visits, cursor } = tabOf(episode);
  if (gesture.verb === 'back') {
    // Some apps save a form when it is left.
    const isUntouched = Object.keys(gesture.screen.view.fields).length === 0;
    const isKnown = episode.effects.length > 0 && isUntouched && isCurrent(episode, visits[cursor - 1]);
    return isKnown ? throughHistory(episode, -1) : undefined;
  }
  const steps = writes.flatMap((write) => {
    const at = underway(world, episode, gesture, write);
    const step =
      at && (at.example === write.commit ? committed(episode, gesture, at) : onTheWay(world, episode, gesture, at));
    return step ?? [];
  });
  return steps.find(({ partial }) => !partial) ?? openingNewItem(world, episode, gesture) ?? steps[0];
}

/** Notes the row that a screen was opened from, and enables a form's button once it is filled, as the trace saw it. */
export function withTracedState<T extends Step>(world: World, before: Episode, gesture: Gesture, step: T): T {
  const writes = tracedWritesOf(world);
  const about =
    writes.length > 0 && !step.write && tabOf(step.episode).cursor > tabOf(before).cursor && rowNameOf(gesture);
  if (about) return { ...step, episode: withVisit(step.episode, { ...visitOf(step.episode), about }) };
  const screen = screenOf(step.episode);
  for (const { commit, bindings } of gesture.verb === 'type' ? writes : []) {
    const [{ screen: filled, control }, [button]] = [commit.gesture, controlsLike(commit.gesture, screen)];
    const isFilled = [...keyedFields(screen)].every(
      ([key, field]) => !(key in bindings) || enteredText(screen, field) !== '',
    );
    if (!control || !button || !isFilled || !isDisabled(screen.root, button)) continue;
    const { root } = replayEdit(screen, filled, screen, { before: button, current: button }).screen;
    return { ...step, episode: edited(step.episode, { ...screen, root }) };
  }
  return step;
}
