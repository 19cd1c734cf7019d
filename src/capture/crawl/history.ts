import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../base/collections.js';
import type { LiveTab } from '../../live/site.js';
import type { Renderer } from '../../render/renderer.js';
import type { Screen } from '../../screen/screen.js';
import { shownNodes } from '../../screen/texts.js';
import {
  elementsOf,
  isElement,
  lineage,
  rewriteTree,
  textOf,
  type ElementNode,
  type TreeNode,
} from '../../screen/tree.js';
import { addressOf } from '../../world/index/address.js';
import { pathOf } from '../../world/index/target-key.js';
import { planTrials } from './plan-trials.js';
import { visibleControls } from './visible-controls.js';

/** Marks a list of the pages that the visitor has been to, such as a trace or "Recently viewed". */
export const HISTORY = 'data-diorama-history';

const DETOURS = { lists: 3, each: 2 };

function pageOf({ tag, attrs }: ElementNode): string | undefined {
  return tag === 'a' ? addressOf(attrs.href ?? '')?.page : undefined;
}

/** The links to some pages, by the kind of place that they are in. */
function linksTo(pages: readonly (string | undefined)[], { root }: Screen): Map<string, ElementNode[]> {
  const links = shownNodes(root).filter(
    (node) => isElement(node) && pages.includes(pageOf(node) ?? ''),
  ) as ElementNode[];
  return groupBy(links, ({ id }) => pathOf(root, id));
}

/** A few pages from each of the longest lists of links, since a history seldom notes every sort of page. */
async function detoursFrom(screen: Screen, renderer: Renderer, origins: readonly string[]): Promise<string[]> {
  const place = { screen, routes: [], trail: [], standing: 1, variations: 0 };
  const controls = visibleControls(screen, await renderer.survey(screen));
  const trials = planTrials(place, controls, { origins, seeksForms: false }).reads;
  const links = [...new Map(trials.map((trial) => [trial.page, trial])).values()].filter(({ page }) => page);
  return [...groupBy(links, ({ slot }) => slot).values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, DETOURS.lists)
    .flatMap((list) => list.slice(0, DETOURS.each).flatMap(({ control }) => control.attrs.href ?? []));
}

/**
 * The places at which a start page lists where the visitor has been. Some of its links are followed in one order and
 * then in the other: a history turns round with them and, unlike a shuffled list, stays so when it is loaded again.
 */
export async function findHistories(
  tab: LiveTab,
  start: Screen,
  renderer: Renderer,
  origins: readonly string[],
): Promise<string[]> {
  const detours = (await tab.storesAnything()) ? await detoursFrom(start, renderer, origins) : [];
  if (detours.length < 2) return [];
  const pages = detours.map((url) => addressOf(url)?.page);
  const orderAt = (place: string, screen: Screen): (string | undefined)[] =>
    (linksTo(pages, screen).get(place) ?? []).map(pageOf);
  const startAfter = async (urls: readonly string[]): Promise<Screen> => {
    for (const url of urls) await tab.perform({ type: 'goto', url });
    return (await tab.perform({ type: 'goto', url: start.url })).screen;
  };

  const forth = await startAfter(detours);
  const changed = [...linksTo(pages, forth)].filter(
    ([place, links]) => links.length > 1 && !isDeepStrictEqual(orderAt(place, start), orderAt(place, forth)),
  );
  if (changed.length === 0) return [];
  const [back, again] = [await startAfter(detours.toReversed()), await startAfter([])];
  return changed.flatMap(([place, links]) => {
    const [there, returned] = [orderAt(place, forth), orderAt(place, back)];
    // A short history holds only the last few of each round.
    const common = there.filter((page) => returned.includes(page)).reverse();
    const hasTurned = isDeepStrictEqual(
      common,
      returned.filter((page) => there.includes(page)),
    );
    if (!hasTurned || isDeepStrictEqual(there, returned) || !isDeepStrictEqual(returned, orderAt(place, again)))
      return [];
    const [first = [], ...others] = links.map(({ id }) => lineage(forth.root, id));
    const holder = first.find((element) => others.every((line) => line.includes(element)));
    return holder ? [pathOf(forth.root, holder.id)] : [];
  });
}

/** The screen as a visitor who has been nowhere else would see it, with each history marked. */
export function withoutHistory(screen: Screen, places: ReadonlySet<string>): Screen {
  if (places.size === 0) return screen;
  const here = addressOf(screen.url)?.page;
  const isEntry = (node: TreeNode | undefined): boolean =>
    !!node && elementsOf(node).some((link) => ![undefined, here].includes(pageOf(link)));
  const root = rewriteTree(screen.root, (node) => {
    if (!isElement(node) || !places.has(pathOf(screen.root, node.id))) return node;
    let followsEntry = false;
    const children = node.children.filter((child) => {
      const isSeparator = followsEntry && !/[\p{L}\p{N}]/u.test(textOf(child));
      followsEntry = isSeparator || isEntry(child);
      return !followsEntry;
    });
    return { ...node, attrs: { ...node.attrs, [HISTORY]: '' }, children };
  });
  return { ...screen, root };
}
