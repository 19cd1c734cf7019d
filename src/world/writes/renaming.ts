import { rowOf } from '../../screen/rows.js';
import type { Screen } from '../../screen/screen.js';
import { ownText, shownNodes, shownTextSet } from '../../screen/texts.js';
import { elementsOf, indexTree, lineage, rewriteTree, type ElementNode } from '../../screen/tree.js';
import { pathOf } from '../index/target-key.js';
import { orderOf, rowsLike, seatAmong, type Order } from './row-order.js';
import { ITEM_NAME, type Bindings } from './symbols.js';

/** What a new name does to the place of an item's row on one screen. */
export interface Reseating {
  /** Of the row. */
  readonly path: string;
  readonly order: Order;
  /** Some recorded renaming moved it. */
  readonly moves: boolean;
}

interface Seat {
  readonly list: ElementNode;
  readonly rows: readonly ElementNode[];
  readonly row: ElementNode;
  readonly place: number;
}

interface Renamed {
  readonly before: Screen;
  readonly after: Screen;
  readonly bindings: Bindings;
}

function seatOf({ root }: Screen, path: string, name = ''): Seat | undefined {
  const row = elementsOf(root).find((it) => pathOf(root, it.id) === path && shownTextSet(it).has(name));
  const list = row && indexTree(root).parents.get(row.id);
  const rows = row && list ? rowsLike(list, row) : [];
  return row && list && { list, rows, row, place: rows.indexOf(row) };
}

function seatsIn({ before, after, bindings }: Renamed, key: string, path: string): [was: Seat, now: Seat] | undefined {
  const [was, now] = [seatOf(before, path, bindings[ITEM_NAME]), seatOf(after, path, bindings[key])];
  return was && now?.rows.length === was.rows.length ? [was, now] : undefined;
}

function movedTo(screen: Screen, { list, rows, row, place }: Seat, to: number): Screen {
  if (to === place) return screen;
  const inOrder = rows.toSpliced(place, 1).toSpliced(to, 0, row);
  const children = list.children.map((child) => inOrder[rows.findIndex((it) => it === child)] ?? child);
  return { ...screen, root: rewriteTree(screen.root, (node) => (node === list ? { ...list, children } : node)) };
}

/** Undefined if the item has no row on this screen. `key` is that of the name's field. */
export function reseatingIn(samples: readonly Renamed[], key: string): Reseating | undefined {
  const [first] = samples;
  if (!first) return undefined;
  const { root } = first.before;
  const mentions = shownNodes(root).filter((node) => ownText(node) === first.bindings[ITEM_NAME]);
  const seatsAt = (path: string): [Seat, Seat][] =>
    samples.map((sample) => seatsIn(sample, key, path)).filter((seats) => seats !== undefined);
  const moved = mentions
    .flatMap(({ id }) => lineage(root, id).map((holder) => pathOf(root, holder.id)))
    .find((path) => seatsAt(path).some(([was, now]) => was.place !== now.place));
  const [listed] = mentions.flatMap(({ id }) => rowOf(root, id)?.row ?? []);
  const path = moved ?? (listed && pathOf(root, listed.id));
  const rows = path ? seatsAt(path).map(([, { list, row }]) => ({ among: list, node: row })) : [];
  return path && rows.length > 0 ? { path, order: orderOf(rows), moves: moved !== undefined } : undefined;
}

/** The screen afterwards with the row back in its old place, so that only what changed within it differs. */
export function unmoved(sample: Renamed, key: string, { path }: Reseating): Screen {
  const [was, now] = seatsIn(sample, key, path) ?? [];
  return was && now ? movedTo(sample.after, now, was.place) : sample.after;
}

/** Puts a renamed row where it belongs. Undefined if the recordings do not settle that. */
export function reseated(screen: Screen, name: string, { path, order, moves }: Reseating): Screen | undefined {
  const seat = seatOf(screen, path, name);
  if (!seat || (!moves && !order.isSorted)) return screen;
  const place = seatAmong(seat.rows.toSpliced(seat.place, 1), seat.row, moves ? order : { isSorted: true });
  // The list may be in order by mere chance.
  return place === undefined || (!moves && place !== seat.place) ? undefined : movedTo(screen, seat, place);
}
