import { shownTexts } from '../../screen/texts.js';
import { isElement, type ElementNode, type TreeNode } from '../../screen/tree.js';

/** The rules for a new row's place that every recorded list allows. Several, if the recordings cannot tell them apart. */
export interface Order {
  /** It always has this many of the old rows above it. */
  readonly above?: number;
  readonly below?: number;
  readonly isSorted: boolean;
}

function sortOf(node: TreeNode): string | undefined {
  return isElement(node) ? `${node.tag}.${node.attrs.class?.trim().split(/\s+/).slice(0, 2).join() ?? ''}` : undefined;
}

export function rowsLike(list: ElementNode, row: TreeNode): ElementNode[] {
  return list.children
    .filter(isElement)
    .filter((child) => sortOf(child) === sortOf(row) && shownTexts(child).length > 0);
}

function keyOf(row: TreeNode): string {
  return (isElement(row) ? shownTexts(row).filter((text) => /\p{L}/u.test(text)) : []).join('\n').toLowerCase();
}

/** `insertions`: each row that was seen to join the list, with the list afterwards. */
export function orderOf(insertions: readonly { among: ElementNode; node: TreeNode }[]): Order {
  const seen = insertions.map(({ among, node }) => {
    const rows = rowsLike(among, node).filter((row) => row === node || !insertions.some((other) => other.node === row));
    const above = rows.findIndex((row) => row === node);
    const isSorted = rows.every((row, i) => i === 0 || keyOf(rows[i - 1] ?? row) < keyOf(row));
    return { above, below: rows.length - 1 - above, isSorted };
  });
  const always = (side: 'above' | 'below'): number | undefined =>
    seen.every((row) => row[side] === seen[0]?.[side]) ? seen[0]?.[side] : undefined;
  const isSorted = seen.every((row) => row.isSorted);
  const counts = [always('above'), always('below')];
  // In a list that is in order or grows at one end, a place in the middle is no rule of its own.
  const [above, below] = counts.map((count) => ((isSorted || counts.includes(0)) && count ? undefined : count));
  return { above, below, isSorted };
}

/** The index that a new row gets, if all the orders that are possible agree on it. */
export function seatAmong(
  rows: readonly ElementNode[],
  row: TreeNode,
  { above, below, isSorted }: Order,
): number | undefined {
  const places = [above, below === undefined ? undefined : rows.length - below];
  if (isSorted) places.push(rows.filter((other) => keyOf(other) < keyOf(row)).length);
  const [place, another] = new Set(places.filter((it) => it !== undefined));
  return another === undefined && place !== undefined && place >= 0 && place <= rows.length ? place : undefined;
}
