import { diffArrays } from 'diff';
import { groupBy } from '../../base/collections.js';
import { HISTORY } from '../../capture/crawl/history.js';
import { chosenOption, fieldValue, isField } from '../../screen/fields.js';
import type { Screen } from '../../screen/screen.js';
import { isHidden, ownText } from '../../screen/texts.js';
import {
  elementsOf,
  isElement,
  lineage,
  textOf,
  type ElementNode,
  type NodeId,
  type TreeNode,
} from '../../screen/tree.js';
import { isRelativeTime } from '../../world/equivalence-volatile.js';
import { pathOf } from '../../world/index/target-key.js';
import { withoutClocks } from '../../world/writes/numbers.js';
import { withoutStandIns } from './stand-ins.js';

/** Places on a page, by `pathOf`, whose content says nothing about the app's state. */
export type Aside = ReadonlySet<string>;

/** Lines that only the expected screen has, and lines that only the real one has. */
export interface Difference {
  readonly missing: readonly string[];
  readonly extra: readonly string[];
}

const STATES = ['aria-checked', 'aria-pressed', 'aria-selected'];
const STOPWATCH = /\b\d+(?:\.\d+)? ?[mµ]s\b/g;

/** The text without what differs between two visits to an unchanged site. */
export function steady(text: string): string {
  return withoutClocks(withoutStandIns(text).replace(STOPWATCH, '')).replace(/\s+/g, ' ');
}

export function withoutNumbers(text: string): string {
  return text.replace(/\d+(?:[.,]\d+)*/g, '#');
}

export function historiesOn({ root }: Screen): string[] {
  return elementsOf(root).flatMap(({ id, attrs }) => (HISTORY in attrs ? pathOf(root, id) : []));
}

export function isAside({ root }: Screen, id: NodeId, aside: Aside): boolean {
  return aside.size > 0 && lineage(root, id).some((element) => aside.has(pathOf(root, element.id)));
}

function fieldLine(screen: Screen, field: ElementNode): string {
  const option = field.tag === 'select' ? chosenOption(screen, field) : undefined;
  return `[${field.attrs.name ?? field.tag}] ${option ? textOf(option) : fieldValue(screen, field)}`;
}

function placedLines(screen: Screen, scope: ElementNode, aside: Aside): { place: string; text: string }[] {
  const lines: { place: string; text: string }[] = [];
  const visit = (node: TreeNode): void => {
    const place = pathOf(screen.root, node.id);
    if (aside.has(place) || (isElement(node) && (isHidden(node) || isRelativeTime(node)))) return;
    const isFilled = isElement(node) && isField(node);
    const states = isElement(node) ? STATES.filter((name) => node.attrs[name] === 'true') : [];
    const texts = [...states.map((name) => `[${name}]`), isFilled ? fieldLine(screen, node) : ownText(node)];
    for (const text of texts.filter(Boolean).map(steady)) if (text) lines.push({ place, text });
    if (isElement(node) && !isFilled) node.children.forEach(visit);
  };
  visit(scope);
  return lines;
}

/** All that a page says, in view or not: its texts, what its fields hold and what is selected. */
export function linesOf(screen: Screen, aside: Aside, scope = screen.root): string[] {
  return placedLines(screen, scope, aside).map(({ text }) => text);
}

/** Order counts, and where one line ends and the next begins does not. */
export function differenceOf(expected: readonly string[], real: readonly string[]): Difference {
  const isSameText = expected.join('').replaceAll(' ', '') === real.join('').replaceAll(' ', '');
  const changes = isSameText ? [] : diffArrays([...expected], [...real]);
  return {
    missing: changes.flatMap(({ removed, value }) => (removed ? value : [])),
    extra: changes.flatMap(({ added, value }) => (added ? value : [])),
  };
}

export function isEmpty({ missing, extra }: Difference): boolean {
  return missing.length + extra.length === 0;
}

/** The places at which two loads of one address differ, as a rotating banner or a count of views does. */
export function restlessPlaces(a: Screen, b: Screen): string[] {
  const [first, second] = [a, b].map((screen) =>
    groupBy(placedLines(screen, screen.root, new Set()), ({ place }) => place),
  );
  const places = new Set([...(first?.keys() ?? []), ...(second?.keys() ?? [])]);
  return [...places].filter((place) => JSON.stringify(first?.get(place)) !== JSON.stringify(second?.get(place)));
}
