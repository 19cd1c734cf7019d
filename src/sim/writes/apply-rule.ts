import { isChecked, isToggle, optionsOf } from '../../screen/fields.js';
import type { Screen } from '../../screen/screen.js';
import { shownTextSet } from '../../screen/texts.js';
import { isElement, rewriteTree, textOf, type NodeId } from '../../screen/tree.js';
import { withAttrs } from '../../world/template/builder.js';
import type { Effect } from '../../world/writes/effect.js';
import { fieldsSentBy } from '../../world/writes/form.js';
import type { Rule, Variant } from '../../world/writes/generalize.js';
import { sendersOf } from '../../world/writes/learn.js';
import type { LearnedWrite } from '../../world/writes/learned-write.js';
import { applyPatch, freshPage, type Use } from '../../world/writes/patch.js';
import { ITEM_HAD, ITEM_NAME, type Bindings } from '../../world/writes/symbols.js';
import { sameSubject } from '../../world/writes/trial.js';

/** An effect, with what its screens depend on. */
export interface Occurrence {
  readonly write: LearnedWrite;
  readonly effect: Effect;
  readonly bindings: Bindings;
  /** The episode's effects before it. */
  readonly earlier: readonly Effect[];
}

export function names({ root }: Screen, bindings: Bindings): boolean {
  return shownTextSet(root).has(bindings[ITEM_NAME] ?? '');
}

/** Saving a form again leaves no trace of the time before. */
export function isOverwrittenBy(
  effect: Effect,
  { write, effect: later }: Pick<Occurrence, 'write' | 'effect'>,
): boolean {
  return write.manner === 'sets' && effect.learned?.write === write.id && sameSubject(effect.subject, later.subject);
}

export function useOf({ write, bindings, earlier }: Occurrence, { role }: Variant): Use {
  const count = earlier.filter(({ learned }) => learned?.write === write.id).length;
  return { bindings, shift: count - (role === 'repeat' ? 1 : 0) };
}

/** The recorded submissions that may stand for this one, best first. */
export function variantsFor(rule: Rule, { write, effect, earlier, bindings }: Occurrence): Variant[] {
  const isRecordedItem = sameSubject(effect.subject, write.first.subject);
  const isRepeat = earlier.some(
    (other) =>
      other.learned?.write === write.id &&
      sameSubject(other.subject, effect.subject) &&
      !isOverwrittenBy(other, { write, effect }),
  );
  if (isRepeat && write.manner === 'appends') return [];
  const { hasValues } = write;
  // Giving an item its first description changes a page in another way than replacing one does.
  const original = earlier.find((other) => isOverwrittenBy(other, { write, effect }))?.learned?.bindings ?? bindings;
  const startsAlike = (variant: Variant): boolean =>
    Object.entries(variant.bindings).every(([name, had]) => !name.startsWith(ITEM_HAD) || original[name] === had);
  const sound = rule.variants
    .filter(({ holds }) => holds || !hasValues)
    .filter((it) => (isRecordedItem && it.role !== 'sibling') || (it.isPortable && startsAlike(it)));
  const [repeats, others] = [true, false].map((wanted) => sound.filter(({ role }) => (role === 'repeat') === wanted));
  if (isRepeat) return [...(repeats ?? []), ...(hasValues ? [] : (others ?? []))];
  // An item may be in the state that a first submission leaves, as one that is in the cart from the start is.
  const asRepeated = repeats?.filter(({ changes }) => changes.length > 0 && !(hasValues && isRecordedItem));
  return [...(others ?? []), ...(asRepeated ?? [])];
}

/** The screen after the effect, if a recording is known to hold for it. `base` is the screen before. */
export function applyRule(rule: Rule, base: Screen | undefined, occurrence: Occurrence): Screen | undefined {
  for (const variant of variantsFor(rule, occurrence)) {
    const use = useOf(occurrence, variant);
    const isAlike = base && names(base, use.bindings) === names(variant.before, variant.bindings);
    const screen = rule.isFresh ? freshPage(variant, base, use) : isAlike && applyPatch(variant, base, use);
    if (screen) return withSwitchesSet(screen, occurrence);
  }
  return undefined;
}

/** A form that was saved is served with its switches and lists as they were left. */
export function withSwitchesSet(screen: Screen, { write, effect }: Occurrence): Screen {
  const [sender] = write.manner === 'sets' ? sendersOf(write, screen) : [];
  const changes = new Map<NodeId, Record<string, string | undefined>>();
  for (const [key, field] of sender ? fieldsSentBy(screen.root, sender) : []) {
    const entry = effect.fields[key];
    if (isToggle(field) && entry === !isChecked(screen, field))
      changes.set(field.id, { checked: entry ? '' : undefined });
    for (const option of entry === undefined ? [] : optionsOf(field)) {
      changes.set(option.id, { selected: textOf(option) === entry ? '' : undefined });
    }
  }
  if (changes.size === 0) return screen;
  const root = rewriteTree(screen.root, (node) => {
    const change = changes.get(node.id);
    return change && isElement(node) ? withAttrs(node, change) : node;
  });
  return { ...screen, root };
}
