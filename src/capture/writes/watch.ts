import { maxBy } from '../../base/collections.js';
import { formOf, labelOf } from '../../screen/controls.js';
import type { Screen } from '../../screen/screen.js';
import { shownTextSet } from '../../screen/texts.js';
import { elementsOf, type ElementNode } from '../../screen/tree.js';
import { addressOf, partsOf } from '../../world/index/address.js';
import { indexOf } from '../../world/index/transition-index.js';
import type { World } from '../../world/world.js';
import { subjectOf } from '../../world/writes/form.js';

const WATCHED = 10;
const BLANK_FORM = /^(?:new|create|add|edit)$/;

/** How many leading parts two addresses share. */
export function kinship(a: string, b: string): number {
  const [x, y] = [partsOf(a).values, partsOf(b).values];
  const shared = x.findIndex((part, i) => part !== y[i]);
  return shared < 0 ? x.length : shared;
}

function stems(text: string): Set<string> {
  return new Set(
    text
      .toLowerCase()
      .match(/\p{L}{3,}/gu)
      ?.map((word) => word.slice(0, 3)),
  );
}

/**
 * The recorded pages most likely to show what a button does: its own, those above it, and one of each other kind.
 * `homes` are where other writes are made, which can only follow this one on a page that is known after it.
 */
export function pagesToWatch(world: World, screen: Screen, sender: ElementNode, homes: readonly string[]): string[] {
  const index = indexOf(world);
  const pageOf = (url: string | undefined): string => addressOf(url ?? '')?.page ?? '';
  const pages = new Set([...world.screens.values()].map(({ url }) => pageOf(url)).filter((page) => index.pageAt(page)));
  const [own, target] = [pageOf(screen.url), pageOf(formOf(screen.root, sender)?.attrs.action)];
  const openers = index.examples.filter(({ to }) => to === screen).map(({ gesture }) => pageOf(gesture.screen.url));
  const start = pageOf(world.screens.get(world.starts[0] ?? '')?.url);
  const { scope, name, nameKey } = subjectOf(screen, sender);
  const item =
    scope === screen.root ? undefined : pageOf(elementsOf(scope).find(({ attrs }) => attrs.href)?.attrs.href);
  const topic = stems(labelOf(sender));
  const kindOf = (page: string): unknown => world.clusterOf(index.pageAt(page) ?? screen);
  const chosen: string[] = [];
  const promise = (page: string): number => {
    const { values } = partsOf(page);
    const shared = kinship(own, page);
    const isAbove = shared === values.length;
    const isOnTopic = [...stems(values.slice(shared).join(' '))].some((stem) => topic.has(stem));
    const category = world.clusterOf(index.pageAt(page) ?? screen)?.category ?? '';
    const isHome = homes.some((home) => pageOf(home) === page) && !values.some((part) => BLANK_FORM.test(part));
    return [
      page === own || page === target || page === item ? 100 : 0,
      page === start || openers.includes(page) ? 4 : 0,
      isAbove ? 3 : 0,
      nameKey !== undefined && shownTextSet((index.pageAt(page) ?? screen).root).has(name) ? 4 : 0,
      isOnTopic ? 2.5 : 0,
      isHome ? 3.5 : ['form', 'settings', 'sign-in'].includes(category) ? -2 : 0,
      shared - 0.6 * (values.length - shared) - 0.5 * new URL(page).searchParams.size,
      -0.7 * chosen.filter((other) => kindOf(other) === kindOf(page)).length,
    ].reduce((sum, part) => sum + part);
  };
  while (chosen.length < WATCHED && pages.size > 0) {
    const page = maxBy(pages, promise) ?? '';
    pages.delete(page);
    chosen.push(page);
  }
  return chosen;
}
