import { groupBy, memoize } from '../../base/collections.js';
import { factsOf } from '../../screen/android/facts.js';
import { controlOf, isControl } from '../../screen/controls.js';
import { inputType } from '../../screen/fields.js';
import type { Screen } from '../../screen/screen.js';
import { ownText, shownNodes, shownTexts } from '../../screen/texts.js';
import { elementsOf, isElement, lineage, type ElementNode, type NodeId } from '../../screen/tree.js';
import { sameWords, says } from '../../base/words.js';
import { isSayable, nameOf, piecesOf, readingOf, splitCount } from './labels.js';
import { SIGN_IN, TROUBLE } from './vocabulary.js';

const FRAME_TAGS = new Set(['header', 'footer']);
const FRAME_ROLES = new Set(['banner', 'contentinfo']);
const NAVIGATION_TAGS = new Set(['nav', 'aside', 'menu']);
const NAVIGATION_ROLES = new Set(['navigation', 'menu', 'menubar', 'tablist', 'toolbar', 'listbox']);
const NAVIGATION_CLASS = /(^|[\s_-])(nav|navbar|menu|tabs|breadcrumbs?|pagination)($|\s)/i;
const MENU_ICON = /burger|menu|toggler|drawer|nav-?toggle|\bfa-bars\b/i;
const OPENING_TEXTS = 6;

/** Leaves out a closed drawer, and the views of an Android page that lies under another, which both count as visible. */
export const shownElements: (root: ElementNode) => readonly ElementNode[] = memoize((root) => {
  const elements = shownNodes(root).filter(isElement);
  const parked = new Set(elements.filter(isParked).flatMap((drawer) => elementsOf(drawer)));
  return elements.filter((element) => !parked.has(element) && !factsOf(element)?.buried);
});

export function isParked({ attrs }: ElementNode): boolean {
  return 'data-diorama-parked' in attrs;
}

/** The icon that opens a site's menu. It seldom has a label, but everybody knows it. */
export function isMenuIcon(control: ElementNode): boolean {
  return (
    /^[☰≡]$/.test(readingOf(control)) ||
    elementsOf(control).some(({ attrs }) => MENU_ICON.test(`${attrs.class} ${attrs.id} ${attrs['data-testid']}`))
  );
}

/** What the views that can be seen say. */
export function viewTexts({ root }: Screen): string[] {
  return shownElements(root)
    .flatMap((view) => [view, ...view.children.filter((child) => !isElement(child))].map(ownText))
    .filter(Boolean);
}

/** The shown controls by their names, without any count. */
export const controlsByLabel: (root: ElementNode) => ReadonlyMap<string, readonly ElementNode[]> = memoize((root) =>
  groupBy(shownElements(root).filter(isControl), (control) => {
    const { text } = nameOf(root, control);
    return splitCount(text)?.noun ?? text;
  }),
);

/** In the site's own header or footer, and so about no page in particular. */
export function isInFrame(root: ElementNode, id: NodeId): boolean {
  const line = lineage(root, id);
  if (line.some(({ tag }) => tag === 'main' || tag === 'article' || tag === 'dialog')) return false;
  return line.some(({ tag, attrs }) => FRAME_TAGS.has(tag) || FRAME_ROLES.has(attrs.role ?? ''));
}

export function isInNavigation(root: ElementNode, id: NodeId): boolean {
  const navigates = ({ tag, attrs }: ElementNode): boolean =>
    NAVIGATION_TAGS.has(tag) || NAVIGATION_ROLES.has(attrs.role ?? '');
  const line = lineage(root, id);
  const isStyledSo = line.slice(0, 4).some(({ attrs }) => NAVIGATION_CLASS.test(attrs.class ?? ''));
  return isStyledSo || line.some(navigates) || isInFrame(root, id);
}

export function isButton({ tag, attrs }: ElementNode): boolean {
  return tag === 'button' || /\b(button|btn)\b/.test(attrs.class ?? '');
}

/** What a screen says that it is: its title and main headings on the web, its first texts on Android. */
export const headlinesOf: (screen: Screen) => readonly string[] = memoize((screen) => {
  const { platform, title, root } = screen;
  if (platform === 'android') return viewTexts(screen).slice(0, 3);
  const headings = shownElements(root).filter(({ tag, id }) => /^h[1-4]$/.test(tag) && !isInNavigation(root, id));
  const highest = headings.toSorted((a, b) => a.tag.localeCompare(b.tag))[0];
  return [title, ...(highest ? [readingOf(highest)] : [])];
});

/** The first plain texts of a page. Its title is among them if no heading marks it. */
const openingTexts = memoize((root: ElementNode): string[] =>
  piecesOf(root)
    .filter(({ id }) => !controlOf(root, id) && !isInNavigation(root, id))
    .slice(0, OPENING_TEXTS)
    .map(({ text }) => text),
);

export function announces(screen: Screen, label: string): boolean {
  if (headlinesOf(screen).some((headline) => says(headline, label))) return true;
  return (
    screen.platform === 'web' && openingTexts(screen.root).some((text) => isSayable(text) && sameWords(text, label))
  );
}

/** An error, a wait or a demand to sign in, where the label promised something else. */
export function isObstacle(screen: Screen, label: string): boolean {
  if (shownTexts(screen.root).length === 0) return true;
  const shows = (pattern: RegExp): boolean => !pattern.test(label) && headlinesOf(screen).some((h) => pattern.test(h));
  const asksPassword = shownElements(screen.root).some((element) => inputType(element) === 'password');
  return shows(TROUBLE) || (shows(SIGN_IN) && (asksPassword || screen.platform === 'android'));
}
