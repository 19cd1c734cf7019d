import { groupBy, maxBy, memoize, overlap } from '../../base/collections.js';
import { labelOf } from '../../screen/controls.js';
import { fieldsIn, isTextField } from '../../screen/fields.js';
import { enteredText } from '../../screen/input.js';
import { rowOf } from '../../screen/rows.js';
import { withView, type Screen } from '../../screen/screen.js';
import { shownTexts, shownTextSet } from '../../screen/texts.js';
import type { ElementNode } from '../../screen/tree.js';
import type { Example } from '../index/example.js';
import type { Gesture } from '../index/gesture.js';
import { pathOf } from '../index/target-key.js';
import { indexOf } from '../index/transition-index.js';
import type { World } from '../world.js';
import type { Change } from './diff.js';
import type { Effect } from './effect.js';
import { kindOfField, type FieldKind } from './field-kind.js';
import { firstWords, shownElementsOf } from './form.js';
import { generalize, isPlain, type Sample, type Setting, type Variant } from './generalize.js';
import { ITEM_NAME, type Bindings } from './symbols.js';
import { COMMITS, DELETES, SEARCHES } from './traced.js';

/** A stretch of a trace that leaves a list and comes back to it with a row more, a row less or a row renamed. */
export interface Excursion {
  readonly type: Effect['type'];
  /** From the list to the tap that makes the change. */
  readonly path: readonly [Example, ...Example[]];
  readonly commit: Example;
  readonly after: Screen;
  /** What was typed, by field key, and the name of the row that it began on. */
  readonly bindings: Bindings;
  /** The key of the value that names the row afterwards. */
  readonly nameKey?: string;
}

/** A write that was learned from an Android trace. */
export interface TracedWrite extends Excursion {
  readonly id: number;
  /** What it does to the list, by each recording that holds for other values. */
  readonly list: readonly Variant[];
  /** The new item's own screen, if the trace opened it. */
  readonly own: Variant | undefined;
}

const LONGEST_PATH = 8;
/** Of their views' ids, which an empty list has fewer of than a full one. */
const SAME_LIST = 0.6;

/** The text fields of a screen, by key. */
export function keyedFields({ root }: Screen): Map<string, ElementNode> {
  const fields = shownElementsOf(root).filter(isTextField);
  const keys = fields.map(({ attrs }) => attrs.id?.split('/').at(-1) ?? 'field');
  return new Map(
    fields.map((field, i) => [keys.indexOf(keys[i] ?? '') === i ? `${keys[i]}` : `${keys[i]} ${i}`, field]),
  );
}

/** No name ends up in an address here, and the recorded value shows which fields take numbers. */
export function kindOfEntry({ commit: { gesture }, bindings }: Excursion, key: string): FieldKind {
  const field = keyedFields(gesture.screen).get(key);
  const kind = /^\d+$/.test(bindings[key] ?? '') ? 'number' : field && kindOfField(gesture.screen.root, field);
  return !kind || kind === 'handle' ? 'title' : kind;
}

export function rowNameOf({ screen, control }: Pick<Gesture, 'screen' | 'control'>): string | undefined {
  const row = control && rowOf(screen.root, control.id)?.row;
  return row && firstWords(row);
}

const viewIds = memoize((root: ElementNode) => new Set(shownElementsOf(root).flatMap(({ attrs }) => attrs.id ?? [])));

function listLikeness(a: Screen, b: Screen): number {
  return a.url === b.url ? overlap(viewIds(a.root), viewIds(b.root)) : 0;
}

/** The screen that is most like a list, and the latest of equals, if any is that list. */
export function latestList(screens: readonly Screen[], list: Screen): number {
  const [place = -1, screen] = maxBy([...screens.entries()].reverse(), ([, it]) => listLikeness(it, list)) ?? [];
  return screen && listLikeness(screen, list) >= SAME_LIST ? place : -1;
}

function says(screen: Screen, text: string): boolean {
  const inFields = fieldsIn(screen.root).flatMap(shownTexts);
  return shownTexts(screen.root).filter((it) => it === text).length > inFields.filter((it) => it === text).length;
}

/** `steps` end in the tap that may have made the change. */
function excursionTo(steps: readonly Example[], commit: Example, after: Screen): Excursion | undefined {
  let start = latestList(
    steps.map(({ gesture }) => gesture.screen),
    after,
  );
  // The field may be on the list's own screen.
  while (steps[start - 1]?.gesture.verb === 'type') start--;
  const [first, ...rest] = start < 0 ? [] : steps.slice(start);
  if (!first) return undefined;
  const [path, before, form] = [[first, ...rest] as const, first.gesture.screen, commit.gesture.screen];
  const typedInto = path.flatMap(({ gesture: { verb, screen, control } }) =>
    [...keyedFields(screen)].flatMap(([key, field]) => (verb === 'type' && field.id === control?.id ? key : [])),
  );
  const entries = [...keyedFields(form)]
    .filter(([key, { attrs }]) => typedInto.includes(key) && !SEARCHES.test(`${attrs.id} ${attrs.placeholder}`))
    .map(([key, field]) => [key, enteredText(form, field).trim()] as const);
  const [nameKey] = entries.find(([, text]) => /\p{L}/u.test(text) && says(after, text) && !says(before, text)) ?? [];
  const name = rowNameOf(first.gesture);
  const isGone = name !== undefined && !shownTextSet(after.root).has(name);
  const bindings = { ...Object.fromEntries(entries), ...(isGone && { [ITEM_NAME]: name }) };
  if (nameKey) return { type: isGone ? 'update' : 'create', path, commit, after, bindings, nameKey };
  const asksToDelete = path.some(({ gesture: { control } }) => control && DELETES.test(labelOf(control)));
  return isGone && asksToDelete && typedInto.length === 0
    ? { type: 'delete', path, commit, after, bindings }
    : undefined;
}

function excursionsIn(examples: readonly Example[]): Excursion[] {
  const follows = (a: Example | undefined, b: Example | undefined): boolean =>
    !!a && a.transition.episode === b?.transition.episode && listLikeness(a.to, b.gesture.screen) >= SAME_LIST;
  let earliest = 0;
  return examples.flatMap((commit, i) => {
    if (!follows(examples[i - 1], commit)) earliest = i;
    const { verb, control } = commit.gesture;
    const label = verb === 'click' && control ? labelOf(control) : '';
    if (!COMMITS.test(label) && !DELETES.test(label) && !/^(?:yes|是)$/i.test(label)) return [];
    const [steps, next] = [examples.slice(Math.max(earliest, i + 1 - LONGEST_PATH), i + 1), examples[i + 1]];
    // Saving may show the new item, from which going back shows the list.
    const below = next?.gesture.verb === 'back' && follows(commit, next) ? next.to : commit.to;
    const viaItem = listLikeness(commit.to, below) < SAME_LIST ? excursionTo(steps, commit, below) : undefined;
    const showsItem = viaItem?.type === 'create' && says(commit.to, viaItem.bindings[viaItem.nameKey ?? ''] ?? '');
    const direct = excursionTo(steps, commit, commit.to);
    const excursion = showsItem ? viaItem : direct;
    if (excursion) earliest = i + 1;
    return excursion ?? [];
  });
}

/** A trace seldom repeats a write, so one recording is trusted if nothing in it needs explaining. */
function soundVariants(samples: readonly Sample[], setting: Setting): Variant[] {
  return generalize(samples, setting).variants.filter((it) => it.holds || isPlain(it, setting));
}

function learned(examples: readonly Example[], first: Excursion, all: readonly Excursion[], id: number): TracedWrite {
  const { type, nameKey } = first;
  const samples = (afterOf: (excursion: Excursion) => Screen | undefined): Sample[] =>
    all.flatMap((excursion, i) => {
      const [{ path, bindings }, after] = [excursion, afterOf(excursion)];
      const role = i === 0 ? 'first' : i === 1 && type === 'create' ? 'repeat' : 'sibling';
      return after ? [{ role, before: withView(path[0].gesture.screen, { fields: {} }), after, bindings }] : [];
    });
  // Only the later screenshot has room for a new row. Otherwise the list keeps its own pixels, and is repainted.
  const isEcho = (change: Change): boolean =>
    type !== 'create' && change.type === 'attribute' && /^(?:style|data-paint)/.test(change.name);
  const setting = { noise: new Set<string>(), isFresh: false, adds: type === 'create', isEcho, entered: [] };
  const ownScreenOf = ({ commit, after, bindings }: Excursion): Screen | undefined => {
    const name = bindings[nameKey ?? ''] ?? '';
    const opens = ({ gesture, to, outcome }: Example): boolean =>
      gesture.verb === 'click' && outcome === 'go' && rowNameOf(gesture) === name && says(to, name);
    return commit.to === after ? examples.slice(examples.indexOf(commit)).find(opens)?.to : commit.to;
  };
  return {
    ...{ ...first, id },
    list: soundVariants(
      samples(({ after }) => after),
      { ...setting, renames: type === 'update' ? nameKey : undefined },
    ),
    own: type === 'create' ? soundVariants(samples(ownScreenOf), { ...setting, isFresh: true })[0] : undefined,
  };
}

/** A write's id is its place in this list. */
export const tracedWritesOf: (world: World) => readonly TracedWrite[] = memoize((world) => {
  if (world.app.platform !== 'android' || world.described) return [];
  const { examples } = indexOf(world);
  const kinds = groupBy(excursionsIn(examples), ({ type, path, bindings }) => {
    const taps = path.filter(({ gesture }) => gesture.control && !isTextField(gesture.control));
    const places = taps.map(({ gesture: { screen, control } }) => [
      screen.url,
      pathOf(screen.root, control?.id ?? NaN),
    ]);
    return JSON.stringify([type, places, Object.keys(bindings)]);
  });
  return [...kinds.values()].flatMap((all, id) => (all[0] ? learned(examples, all[0], all, id) : []));
});
