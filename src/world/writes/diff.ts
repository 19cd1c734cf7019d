import { alignTrees } from '../../screen/align.js';
import type { Screen, ScreenId } from '../../screen/screen.js';
import { isHidden } from '../../screen/texts.js';
import {
  indexTree,
  isBlank,
  isElement,
  lineage,
  textOf,
  type ElementNode,
  type TextNode,
  type TreeNode,
} from '../../screen/tree.js';
import { isRelativeTime, steadyText } from '../equivalence-volatile.js';
import { pathOf } from '../index/target-key.js';
import type { WriteEvidence } from './evidence.js';

/** One difference between two screens. `at` is a node of the earlier one, and `shown` says whether a user could see it. */
export type Change = { readonly shown: boolean } & (
  | { readonly type: 'text'; readonly at: TextNode; readonly text: string }
  | { readonly type: 'attribute'; readonly at: ElementNode; readonly name: string; readonly value: string | undefined }
  | { readonly type: 'remove'; readonly at: TreeNode }
  /** `among`: the parent afterwards. `previous`: the nearest node before it that was there already. */
  | {
      readonly type: 'insert';
      readonly at: ElementNode;
      readonly node: TreeNode;
      readonly among: ElementNode;
      readonly previous: TreeNode | undefined;
    }
);

/** The places that change by themselves, such as a page's render time or a trail of visits. */
export type Noise = ReadonlySet<string>;

/** Names that scripts number as they go. */
const WIRING =
  /^(?:id|for|aria-(?:controls|labelledby|describedby|activedescendant|owns)|tabindex|data-diorama-hovered)$/;

/** As narrow as can be, since a real change in the same place would be missed. */
function placeOf(change: Change, before: Screen, after: Screen): string {
  if (change.type === 'insert') return `part ${pathOf(after.root, change.node.id)}`;
  const aspect = change.type === 'attribute' ? `@${change.name}` : change.type === 'remove' ? 'part' : 'text';
  return `${aspect} ${pathOf(before.root, change.at.id)}`;
}

/** Whether a text is in a place that changes by itself. */
export function isNoisy({ root }: Screen, node: TreeNode, noise: Noise): boolean {
  return (
    noise.has(`text ${pathOf(root, node.id)}`) ||
    lineage(root, node.id).some(({ id }) => noise.has(`part ${pathOf(root, id)}`))
  );
}

/** A script may wrap a label in an element at any moment, which changes nothing for a user. */
function isRewrapping(gone: readonly TreeNode[], come: readonly TreeNode[]): boolean {
  const mixesKinds = gone.some(isElement) !== come.some(isElement);
  return gone.length > 0 && mixesKinds && gone.map(textOf).join() === come.map(textOf).join();
}

export function changesBetween(before: Screen, after: Screen, noise: Noise): Change[] {
  const counterparts = alignTrees(before.root, after.root);
  const { nodes } = indexTree(after.root);
  const changes: Change[] = [];
  const compare = (was: TreeNode, now: TreeNode, isAboveShown: boolean): void => {
    if (!isElement(was) || !isElement(now)) {
      const isSame =
        isElement(was) ||
        isElement(now) ||
        was.text === now.text ||
        steadyText(textOf(was)) === steadyText(textOf(now));
      if (!isSame) changes.push({ type: 'text', at: was, text: now.text, shown: isAboveShown });
      return;
    }
    if (was.tag === 'head' || isRelativeTime(was)) return;
    const shown = isAboveShown && !(isHidden(was) && isHidden(now));
    for (const name of Object.keys({ ...was.attrs, ...now.attrs })) {
      if (was.attrs[name] === now.attrs[name] || WIRING.test(name)) continue;
      changes.push({ type: 'attribute', at: was, name, value: now.attrs[name], shown });
    }
    const earlier = new Map(was.children.map((child) => [counterparts.get(child.id), child]));
    const gone = was.children.filter((child) => !counterparts.has(child.id) && !isBlank(child));
    const come = now.children.filter((child) => !earlier.has(child.id) && !isBlank(child));
    const isReal = !isRewrapping(gone, come);
    const shows = (node: TreeNode): boolean => shown && !(isElement(node) && isHidden(node));
    for (const child of was.children) {
      const later = nodes.get(counterparts.get(child.id) ?? NaN);
      if (later) compare(child, later, shown);
      else if (isReal && !isBlank(child)) changes.push({ type: 'remove', at: child, shown: shows(child) });
    }
    let previous: TreeNode | undefined;
    for (const node of now.children.filter((child) => isReal && !isBlank(child))) {
      if (earlier.has(node.id)) previous = earlier.get(node.id);
      else changes.push({ type: 'insert', at: was, node, among: now, previous, shown: shows(node) });
    }
  };
  compare(before.root, after.root, true);
  return changes.filter((change) => !noise.has(placeOf(change, before, after)));
}

export function noiseIn(screens: ReadonlyMap<ScreenId, Screen>, calm: WriteEvidence['calm']): Noise {
  return new Set(
    calm.flatMap((pair) => {
      const [first, second] = pair.map((id) => screens.get(id));
      return first && second ? changesBetween(first, second, new Set()).map((it) => placeOf(it, first, second)) : [];
    }),
  );
}
