import { getOrAdd } from '../../base/collections.js';
import { alignTrees } from '../../screen/align.js';
import { withView, type Screen } from '../../screen/screen.js';
import { shownTexts, shownTextSet } from '../../screen/texts.js';
import { indexTree, isElement, lineage, rewriteTree, textOf } from '../../screen/tree.js';
import type { ElementNode, NodeId, TextNode, TreeNode } from '../../screen/tree.js';
import { pathOf } from '../index/target-key.js';
import { withAttrs } from '../template/builder.js';
import type { Change } from './diff.js';
import { amountsIn, frameOf, movedBy, ONE, stepsBetween, withoutClocks } from './numbers.js';
import { reseated, type Reseating } from './renaming.js';
import { rowsLike, seatAmong, type Order } from './row-order.js';
import { hasSymbol, ITEM, ITEM_NAME, spelledOut, type Bindings } from './symbols.js';

/** What one submission was seen to do to one screen, in terms that carry over to other values. */
export interface Patch {
  readonly before: Screen;
  readonly after: Screen;
  readonly changes: readonly Change[];
  /** The submission's own values. */
  readonly bindings: Bindings;
  /** A text of `after`, with symbols for values and serial numbers. */
  readonly templateOf: (text: string) => string;
  /** How the list that an inserted node joined is ordered. Undefined if the node is not a new item's row. */
  readonly orderOf: (change: Change & { type: 'insert' }) => Order | undefined;
  /** Set if the item gets a new name, which is the value of `key`. */
  readonly renaming?: { readonly key: string; readonly reseating: Reseating | undefined };
}

export interface Use {
  readonly bindings: Bindings;
  /** How many items later than the recorded one this is. */
  readonly shift: number;
}

/** A copy with other values. Undefined if one is missing. */
export function respelled(
  node: TreeNode,
  spell: (text: string) => string | undefined,
  idOf: (node: TreeNode) => NodeId,
): TreeNode | undefined {
  let isWhole = true;
  const say = (text: string): string => spell(text) ?? ((isWhole = false), text);
  const copy = (original: TreeNode): TreeNode => {
    const id = idOf(original);
    if (!isElement(original)) return { id, text: say(original.text) };
    const attrs = Object.entries(original.attrs).map(([name, value]) => [name, isDrawing(name) ? value : say(value)]);
    return { id, tag: original.tag, attrs: Object.fromEntries(attrs), children: original.children.map(copy) };
  };
  const result = copy(node);
  return isWhole ? result : undefined;
}

export function isDrawing(attribute: string): boolean {
  return /^(?:d|class|viewBox|width|height|points|rows|type|tabindex|data-paint)$/.test(attribute);
}

/** Makes a patch's changes on one screen. */
class Patching {
  readonly #replaced = new Map<NodeId, TreeNode[]>();
  readonly #attributes = new Map<NodeId, Record<string, string | undefined>>();
  /** By parent, then by the child that they go before. */
  readonly #inserted = new Map<NodeId, Map<NodeId | undefined, TreeNode[]>>();
  #nextId: NodeId;

  constructor(
    private readonly patch: Patch,
    private readonly screen: Screen,
    private readonly use: Use,
  ) {
    this.#nextId = indexTree(screen.root).nextId;
  }

  /** Whether the change could be made. */
  make(change: Change): boolean {
    const here = this.#counterpartOf(change.at);
    if (change.type === 'attribute') {
      const value = change.value === undefined || isDrawing(change.name) ? change.value : this.#spell(change.value);
      if (here) getOrAdd(this.#attributes, here.id, () => ({}))[change.name] = value;
      return here !== undefined || !/^(?:data-diorama-hidden|disabled|value)$/.test(change.name);
    }
    if (change.type === 'remove') return this.#remove(change.at, here);
    if (!here) return false;
    if (change.type === 'insert') return isElement(here) && this.#insert(change, here);
    const text = isElement(here) ? undefined : this.#rewritten(change.at, change.text, here);
    if (text !== undefined) this.#replaced.set(here.id, [{ id: here.id, text }]);
    return text !== undefined;
  }

  result(): Screen {
    const finish = (node: TreeNode): TreeNode => {
      if (!isElement(node)) return node;
      const [attributes, seats] = [this.#attributes.get(node.id), this.#inserted.get(node.id)];
      const element = attributes ? withAttrs(node, attributes) : node;
      if (!seats && !node.children.some(({ id }) => this.#replaced.has(id))) return element;
      const children = node.children.flatMap((child) => [
        ...(seats?.get(child.id) ?? []),
        ...(this.#replaced.get(child.id) ?? [child]),
      ]);
      return { ...element, children: [...children, ...(seats?.get(undefined) ?? [])] };
    };
    return { ...this.screen, title: this.#title(), root: finish(rewriteTree(this.screen.root, finish)) as ElementNode };
  }

  #title(): string {
    const [{ before, after, renaming }, { bindings }] = [this.patch, this.use];
    if (before.title === after.title) return this.screen.title;
    // The rest of a title is the item's own, as its number is.
    if (renaming) return this.screen.title.replace(bindings[ITEM_NAME] ?? '', () => bindings[renaming.key] ?? '');
    return this.#spell(after.title) ?? after.title;
  }

  #spell(text: string): string | undefined {
    return spelledOut(this.patch.templateOf(text), this.use.bindings, this.use.shift);
  }

  /** What lay nearest to the recorded item's name is looked for nearest to this item's. */
  #counterpartOf(node: TreeNode): TreeNode | undefined {
    const [before, { root }] = [this.patch.before.root, this.screen];
    const [theirs, ours] = [this.patch.bindings[ITEM_NAME] ?? '', this.use.bindings[ITEM_NAME] ?? ''];
    const { nodes } = indexTree(root);
    const inWhole = nodes.get(alignTrees(before, root).get(node.id) ?? NaN);
    if (!shownTextSet(before).has(theirs)) return inWhole;
    const holder = lineage(before, node.id).find((element) => shownTexts(element).includes(theirs)) ?? before;
    const path = pathOf(before, holder.id);
    const [twin, rival] = [...nodes.values()].filter(
      (other): other is ElementNode =>
        isElement(other) && pathOf(root, other.id) === path && shownTexts(other).includes(ours),
    );
    if (twin && !rival) return nodes.get(alignTrees(holder, twin).get(node.id) ?? NaN);
    return theirs === ours ? inWhole : undefined;
  }

  #rewritten(was: TextNode, became: string, here: TextNode): string | undefined {
    const template = this.patch.templateOf(became);
    const isEntered = hasSymbol(template.replace(/⟦(?:#|\d+\|@)[^⟧]*⟧/g, ''));
    const steps = isEntered ? undefined : stepsBetween(was.text, became);
    if (steps) return frameOf(here.text) === frameOf(was.text) ? this.#counted(was.text, steps, here.text) : undefined;
    const text = this.#spell(became);
    const kept = was.text.trim();
    const isOldName = isEntered && hasSymbol(this.patch.templateOf(was.text), ITEM_NAME);
    if (isOldName && this.#spell(was.text)?.trim() !== here.text.trim()) return undefined;
    if (isEntered && kept && became.includes(kept)) return text?.replace(kept, () => here.text.trim());
    // A count that already reads as it should afterwards has been moved by another write.
    const known = /\d/.test(withoutClocks(became)) ? [was.text] : [was.text, text ?? ''];
    const isExpected = known.some((it) => withoutClocks(it) === withoutClocks(here.text));
    return isEntered || isExpected ? text : undefined;
  }

  /** A number that moved by one of the item's own, such as its price, moves by this item's. */
  #counted(was: string, steps: readonly number[], here: string): string | undefined {
    const amountIn = (bindings: Bindings, name: string): number => {
      const [amount, another] = amountsIn(bindings[name] ?? '');
      return another === undefined ? (amount ?? NaN) : NaN;
    };
    const ours = steps.map((step) => {
      const names = Object.keys(this.patch.bindings).filter(
        (name) => amountIn(this.patch.bindings, name) === Math.abs(step),
      );
      const own = names.filter(
        (name) =>
          Math.abs(step) !== ONE ||
          !name.startsWith(ITEM) ||
          (/^\d+$/.test(this.patch.bindings[name] ?? '') && /^@\d/.test(name)),
      );
      const candidates = new Set(own.map((name) => Math.sign(step) * amountIn(this.use.bindings, name)));
      if (Math.abs(step) === ONE || candidates.size === 0) candidates.add(step);
      return candidates.size === 1 ? ([...candidates][0] ?? NaN) : NaN;
    });
    const [recorded, present] = [amountsIn(was), amountsIn(here)];
    // Wording changes at one, and a badge may vanish at nought.
    const isEdge = (amount: number): boolean => amount === 0 || (amount === ONE && /\p{L}/u.test(here));
    const crosses = ours.some((step, i) => {
      const from = present[i] ?? 0;
      return step !== 0 && from !== recorded[i] && (isEdge(from + step) || (from > 0 && isEdge(from)));
    });
    return ours.some(Number.isNaN) || crosses ? undefined : movedBy(here, ours);
  }

  #remove(node: TreeNode, here: TreeNode | undefined): boolean {
    const [was, now] = [indexTree(this.patch.before.root), indexTree(this.screen.root)];
    const list = was.parents.get(node.id);
    const rows = list ? rowsLike(list, node) : [];
    const isItem = isElement(node) && shownTexts(node).includes(this.patch.bindings[ITEM_NAME] ?? '');
    const growth = this.patch.changes.filter((change) => change.type === 'insert' && change.at === list).length;
    const place = rows.findIndex((row) => row === node);
    const listHere = list && this.#counterpartOf(list);
    // A full page of rows loses its last to a new one.
    if (rows.length > 4 && place >= rows.length - growth && listHere && isElement(listHere)) {
      const last = rowsLike(listHere, node)[place];
      if (last) this.#replaced.set(last.id, []);
      return true;
    }
    if (!here || (!isItem && withoutClocks(textOf(here)) !== withoutClocks(textOf(node)))) return false;
    this.#replaced.set(here.id, []);
    // What stands in for a list that is empty has not been seen.
    return !isItem || rows.length === 1 || rowsLike(now.parents.get(here.id) ?? this.screen.root, here).length > 1;
  }

  #insert(change: Change & { type: 'insert' }, parent: ElementNode): boolean {
    const node = respelled(
      change.node,
      (text) => this.#spell(text),
      () => this.#nextId++,
    );
    if (!node) return false;
    const order = this.patch.orderOf(change);
    const rows = rowsLike(parent, node);
    const following = (child: TreeNode | undefined): TreeNode | undefined =>
      parent.children[parent.children.findIndex((other) => other === child) + 1];
    const isOtherItem = this.patch.bindings[ITEM_NAME] !== this.use.bindings[ITEM_NAME];
    // A renaming is logged after whatever the item's history holds.
    const isLogged = !!this.patch.renaming && rowsLike(change.among, change.node).at(-1) === change.node;
    // Another item may have this part already, as one with comments has their count.
    if (!order && !isLogged && isOtherItem && rows.length > rowsLike(change.at, node).length) return false;
    let seat: TreeNode | undefined;
    if (order && rows.length > 0) {
      const place = seatAmong(rows, node, order);
      if (place === undefined) return false;
      seat = rows[place] ?? following(rows.at(-1));
    } else if (isLogged) {
      const recorded = change.among.children.filter(isElement);
      const elements = parent.children.filter(isElement);
      seat = elements[elements.length - (recorded.length - 1 - recorded.findIndex((it) => it === change.node))];
    } else {
      const earlier = change.at.children.slice(
        0,
        change.at.children.findIndex((child) => child === change.previous) + 1,
      );
      const counterparts = alignTrees(change.at, parent);
      const anchors = earlier.flatMap(({ id }) => parent.children.find((it) => it.id === counterparts.get(id)) ?? []);
      seat = following(anchors.at(-1));
    }
    const seats = getOrAdd(this.#inserted, parent.id, () => new Map());
    getOrAdd(seats, seat?.id, () => []).push(node);
    return true;
  }
}

/** Undefined if the screen is not as the patch needs it, in any part that shows. */
export function applyPatch(patch: Patch, screen: Screen, use: Use): Screen | undefined {
  if (patch.changes.length === 0) return screen;
  const patching = new Patching(patch, screen, use);
  if (!patch.changes.every((change) => patching.make(change) || !change.shown)) return undefined;
  const { key = '', reseating } = patch.renaming ?? {};
  return reseating ? reseated(patching.result(), use.bindings[key] ?? '', reseating) : patching.result();
}

/**
 * A page that a write led to and that did not exist before. What it shares with the screen that it came from, such as
 * the counts in a header, is taken from `from`, since the recording's own earlier writes may show there.
 */
export function freshPage(patch: Patch, from: Screen | undefined, use: Use): Screen | undefined {
  const spell = (text: string): string | undefined => spelledOut(patch.templateOf(text), use.bindings, use.shift);
  const { before, after } = patch;
  const toBefore = alignTrees(after.root, before.root);
  const toFrom = alignTrees(before.root, (from ?? before).root);
  const [inAfter, inBefore, inFrom] = [after, before, from ?? before].map(({ root }) => indexTree(root).nodes);
  const textAt = (nodes: typeof inAfter, id: NodeId | undefined): string | undefined => {
    const node = nodes?.get(id ?? NaN);
    return node && !isElement(node) ? node.text : undefined;
  };
  const page = respelled(after.root, spell, ({ id }) => id);
  if (!page || !isElement(page)) return undefined;
  const root = rewriteTree(page, (node) => {
    const id = toBefore.get(node.id);
    const old = inBefore?.get(id ?? NaN);
    const isStrayBadge =
      isElement(node) && old && !toFrom.has(old.id) && /^\d+$/.test(textOf(node)) && textOf(old) === textOf(node);
    if (isStrayBadge) return [];
    const [recorded, was, now] = [
      textAt(inAfter, node.id),
      textAt(inBefore, id),
      textAt(inFrom, toFrom.get(id ?? NaN)),
    ];
    if (recorded === undefined || was === undefined || now === undefined || was === now) return node;
    if (recorded === was) return { id: node.id, text: now };
    const steps = frameOf(was) === frameOf(now) ? stepsBetween(was, recorded) : undefined;
    const text = steps && movedBy(now, steps);
    return text ? { id: node.id, text } : node;
  });
  const [url, title] = [spell(after.url), spell(after.title)];
  return url && title !== undefined ? withView({ ...after, url, title, root }, { fields: {} }) : undefined;
}
