import { getOrAdd } from '../../base/collections.js';
import type { Screen } from '../../screen/screen.js';
import { ownText, shownNodes, shownTexts, shownTextSet } from '../../screen/texts.js';
import { isElement, nodesOf, textOf, type TreeNode } from '../../screen/tree.js';
import { pathOf } from '../index/target-key.js';
import { changesBetween, isNoisy, type Change, type Noise } from './diff.js';
import { frameOf, ONE, stepsBetween, withoutClocks } from './numbers.js';
import { applyPatch, freshPage, isDrawing, type Patch } from './patch.js';
import { reseatingIn, unmoved } from './renaming.js';
import { orderOf, rowsLike, type Order } from './row-order.js';
import {
  hasSymbol,
  isDate,
  ITEM_NAME,
  spelledOut,
  symbolizer,
  withoutSymbols,
  withSerials,
  type Bindings,
} from './symbols.js';

/** One screen before and after one submission. */
export interface Sample {
  /** `first` and `repeat` are on one item, and `sibling` on another. */
  readonly role: 'first' | 'repeat' | 'sibling';
  readonly before: Screen;
  readonly after: Screen;
  readonly bindings: Bindings;
}

export interface Variant extends Patch {
  readonly role: Sample['role'];
  /** Another submission has shown that it holds for other values. */
  readonly holds: boolean;
  /** It foretold what happened for another item. */
  readonly isPortable: boolean;
}

/** What a write does to one screen. */
export interface Rule {
  /** The screen is a new page, and not a changed one. */
  readonly isFresh: boolean;
  readonly variants: readonly Variant[];
}

export interface Setting {
  readonly noise: Noise;
  readonly isFresh: boolean;
  /** Each submission adds an item, whose row has a place in its list. */
  readonly adds: boolean;
  /** Changes that are made by other means. */
  readonly isEcho: (change: Change) => boolean;
  /** All that was entered in the whole recording. */
  readonly entered: readonly string[];
  /** The key of the value that becomes the item's name. */
  readonly renames?: string;
}

function stringsIn(node: TreeNode): string[] {
  return nodesOf(node).flatMap((it) =>
    isElement(it) ? Object.entries(it.attrs).flatMap(([name, value]) => (isDrawing(name) ? [] : value)) : it.text,
  );
}

/** Where a new item's serial number could be. A number that changed in place is a count. */
function stringsBrought({ after }: Sample, changes: readonly Change[], isFresh: boolean): string[] {
  const inserted = changes.flatMap((change) => (change.type === 'insert' ? [change.node] : []));
  return [after.url, after.title, ...(isFresh ? [after.root] : inserted).flatMap(stringsIn)];
}

/** With its white space, since templates are looked up by the exact text. */
function asWritten(node: TreeNode): string {
  return isElement(node) ? ownText(node) : node.text;
}

/** The words that a patch puts on the screen, counts aside. */
function wordsBrought({ changes, after, before }: Patch, { isFresh, noise }: Setting): readonly string[] {
  if (isFresh) {
    const steady = shownNodes(after.root).filter((node) => ownText(node) !== '' && !isNoisy(after, node, noise));
    return steady.filter((node) => !shownTextSet(before.root).has(ownText(node))).map(asWritten);
  }
  const uncounted = (text: string): string => frameOf(text).replace(/(?:s|ies|y)\b/g, '');
  return changes.flatMap((change) => {
    if (!change.shown) return [];
    if (change.type === 'insert')
      return (isElement(change.node) ? shownNodes(change.node) : [change.node]).map(asWritten);
    const isCount = change.type === 'text' && uncounted(change.at.text) === uncounted(change.text);
    return change.type === 'text' && !isCount ? change.text : [];
  });
}

function countsIn({ changes, before }: Patch): Map<string, string> {
  return new Map(
    changes.flatMap((change) => {
      const steps = change.type === 'text' && change.shown && stepsBetween(change.at.text, change.text);
      return steps
        ? [[`${pathOf(before.root, change.at.id)} ${frameOf(change.text)} ${Math.sign(steps[0] ?? 0)}`, steps.join()]]
        : [];
    }),
  );
}

function reading({ root }: Screen): string {
  return shownTexts(root).map(withoutClocks).filter(Boolean).join(' ');
}

/** Whether what one submission brought, given the other's values, is what the other left on the screen. */
function agrees(patch: Patch, other: Patch, shift: number, setting: Setting): boolean {
  const [shown, theirCounts] = [reading(other.after), countsIn(other)];
  const isThere = (text: string): boolean => {
    const spelled = spelledOut(patch.templateOf(text), other.bindings, shift);
    // A badge that appears at one has counted on since.
    return spelled !== undefined && (shown.includes(withoutClocks(spelled)) || /^\d+$/.test(spelled.trim()));
  };
  const countsAgree = [...countsIn(patch)].every(([place, steps]) => (theirCounts.get(place) ?? steps) === steps);
  return wordsBrought(patch, setting).every(isThere) && countsAgree;
}

/** Whether all that a patch shows is its own values, counts that move by one, and words that can hardly depend on either. */
export function isPlain(patch: Patch, setting: Setting): boolean {
  const values = Object.values(patch.bindings).map((value) => value.toLowerCase());
  const isFixed = (text: string): boolean => {
    const rest = withoutClocks(withoutSymbols(patch.templateOf(text))).toLowerCase();
    // Such as an initial, or the beginning of a value that was cut short.
    const isExcerpt = /\p{L}/u.test(rest) && values.some((value) => value.startsWith(rest.replace(/[.…]+$/, '')));
    return !/\d/.test(rest) && !isExcerpt;
  };
  const steps = patch.changes.flatMap((it) => (it.type === 'text' && stepsBetween(it.at.text, it.text)) || []);
  return wordsBrought(patch, setting).every(isFixed) && steps.every((step) => Math.abs(step) <= ONE);
}

/** Whether a patch, made on the other's screen with the other's values, gives all the words that really followed. */
function foretells(patch: Patch, other: Patch, { noise, isFresh }: Setting): boolean {
  const use = { bindings: other.bindings, shift: 0 };
  const screen = isFresh ? freshPage(patch, other.before, use) : applyPatch(patch, other.before, use);
  const matters = (change: Change): boolean => {
    if (!change.shown || change.type === 'attribute') return false;
    if (change.type === 'text') return withoutClocks(change.at.text) !== withoutClocks(change.text);
    return withoutClocks(textOf(change.type === 'insert' ? change.node : change.at)) !== '';
  };
  return !!screen && !changesBetween(screen, other.after, noise).some(matters);
}

/** Turns what a few submissions did to one screen into a rule, testing each against the others. */
export function generalize(samples: readonly Sample[], setting: Setting): Rule {
  const { noise, isFresh, adds, isEcho, entered, renames } = setting;
  const renaming = renames && !isFresh ? { key: renames, reseating: reseatingIn(samples, renames) } : undefined;
  const seen = samples.map((sample) => {
    const after = renaming?.reseating ? unmoved(sample, renaming.key, renaming.reseating) : sample.after;
    const changes = isFresh ? [] : changesBetween(sample.before, after, noise).filter((it) => !isEcho(it));
    const symbolize = symbolizer(sample.bindings);
    return { ...sample, changes, symbolize, strings: new Set(stringsBrought(sample, changes, isFresh).map(symbolize)) };
  });
  const rows = seen.flatMap(({ changes, before, symbolize }) =>
    changes.flatMap((change) => {
      const isRow =
        adds &&
        change.type === 'insert' &&
        isElement(change.node) &&
        shownTexts(change.node).some((text) => hasSymbol(symbolize(text)));
      return isRow ? [{ change, list: pathOf(before.root, change.at.id) }] : [];
    }),
  );
  const isDated = samples.some(({ bindings }) => Object.values(bindings).some(isDate));
  const orderFor = (change: Change): Order | undefined => {
    const list = rows.find((row) => row.change === change)?.list;
    // A short list may be in the order of a date that was entered, which two rows cannot show.
    if (list && change.type === 'insert' && isDated && rowsLike(change.at, change.node).length < 3)
      return { isSorted: false };
    return list ? orderOf(rows.filter((row) => row.list === list).map((row) => row.change)) : undefined;
  };
  const partnerOf = <T extends { role: string }>(all: readonly T[], { role }: T): T | undefined =>
    all.find((other) => other.role === { first: 'repeat', repeat: 'first' }[role]);
  const patches = seen.map((sample) => {
    const theirs = partnerOf(seen, sample)?.strings ?? new Set<string>();
    const unshared = [...theirs].filter((text) => /\d/.test(text) && !sample.strings.has(text));
    const templates = new Map<string, string>();
    const templateOf = (text: string): string =>
      getOrAdd(templates, text, () => {
        const plain = sample.symbolize(text);
        if (theirs.has(plain) || !/\d/.test(plain)) return plain;
        return (
          unshared.map((other) => withSerials(plain, other, sample.role === 'first' ? 1 : -1)).find(Boolean) ?? plain
        );
      });
    return { ...sample, templateOf, orderOf: orderFor, renaming };
  });
  const isClean = (patch: Patch): boolean => {
    const words = wordsBrought(patch, setting).map(patch.templateOf);
    return !entered.some((value) => words.some((text) => text.includes(value)));
  };
  const usable = patches.filter(isClean);
  const areOfTwoItems = (a: Sample, b: Sample): boolean =>
    [a.role, b.role].includes('sibling') && a.bindings[ITEM_NAME] !== b.bindings[ITEM_NAME];
  const portable = usable.filter((patch) =>
    patches.some((other) => areOfTwoItems(patch, other) && foretells(patch, other, setting)),
  );
  const variants = usable.map((patch) => {
    const partner = partnerOf(patches, patch);
    const holds = partner ? agrees(patch, partner, patch.role === 'first' ? 1 : -1, setting) : portable.includes(patch);
    // A repeat is tried on one item only, and does to it what the first did.
    return {
      ...patch,
      holds,
      isPortable: portable.includes(patch) || (patch.role === 'repeat' && portable.length > 0),
    };
  });
  return { isFresh, variants };
}
