import { getOrAdd, memoize } from '../base/collections.js';
import { hashOf } from '../base/hash.js';
import { isAndroidView } from '../screen/align-likeness.js';
import { isActive } from '../screen/controls.js';
import { inputType, isField, isTextField } from '../screen/fields.js';
import { enteredText } from '../screen/input.js';
import type { Screen } from '../screen/screen.js';
import { ownText, shownTexts } from '../screen/texts.js';
import { collapseSpace, isElement, lineage, type ElementNode } from '../screen/tree.js';
import { holdsMain, isMain, lastingNames, typeOf } from '../world/cluster/names.js';
import { androidOverlays, withoutBuried } from '../world/cluster/overlays-android.js';
import { webOverlays } from '../world/cluster/overlays-web.js';
import { shownTree } from '../world/cluster/shown.js';
import { isRelativeTime, showsRunningTime, steadyAddress, steadyText } from '../world/equivalence-volatile.js';
import { entryOf } from '../world/writes/form.js';

export interface Value {
  readonly name: string;
  readonly value: string;
}

/** What a check sees of a screen. A line is a text and what holds it, as in `h1: green tea`. */
export interface Reading {
  /** In document order, with the lines of open menus. */
  readonly all: readonly string[];
  /** Without them. */
  readonly lines: readonly string[];
  readonly shown: ReadonlySet<string>;
  /** The texts at their full length. */
  readonly texts: readonly string[];
  /** A hash of the main content and the current tabs, however they are marked up. */
  readonly content: string;
  readonly hasMenu: boolean;
  /** By a name that the field keeps from one visit to the next. */
  readonly fields: ReadonlyMap<string, ElementNode>;
}

const LONGEST_LINE = 120;
/** How far above a text the mark of the current tab may be. */
const MARK_DEPTH = 3;
export const CURRENT = 'current';

export function textOfLine(line: string): string {
  return line.slice(line.indexOf(': ') + 2);
}

/** An e-mail address or a long number has one stand-in in a world, and another on the real site. */
export function mayBeRedacted(text: string): boolean {
  return /\S@\S|(?:\d[ ().-]{0,2}){9}/.test(text);
}

/** The same for one page on any host and port, and in any session. */
export function plainAddress(url: string): string {
  const [, path = '', query = '', route = ''] =
    /^(?:\w+:\/\/[^/?#]*)?([^?#]*)\??([^#]*)(.*)$/s.exec(steadyAddress(url)) ?? [];
  const parameters = [...new URLSearchParams(query)]
    .map(([name, value]) => `${name}=${collapseSpace(value).toLowerCase()}`)
    .filter((parameter) => !parameter.endsWith('='));
  return `${path.replace(/\/$/, '') || '/'}${parameters.length > 0 ? `?${parameters.join('&')}` : ''}${route}`;
}

function fieldName(field: ElementNode, above: readonly ElementNode[]): string {
  const { name, value, placeholder, 'aria-label': label } = field.attrs;
  if (name) return ['checkbox', 'radio'].includes(inputType(field) ?? '') && value ? `${name}=${value}` : name;
  const own = new Set(shownTexts(field));
  // The text on a switch or in a box is its state, while a checkbox's is its name.
  const isNamed = isAndroidView(field) && !isTextField(field) && !/Switch|Toggle/.test(typeOf(field));
  const textIn = (group: ElementNode): string | undefined => shownTexts(group).find((text) => !own.has(text));
  const group = above.findLast(textIn);
  return (isNamed ? shownTexts(field)[0] : placeholder || label) ?? (group && textIn(group)) ?? field.tag;
}

function read(root: ElementNode, { platform, viewport }: Screen): Reading {
  const page = platform === 'android' ? withoutBuried(shownTree(root)) : shownTree(root);
  const overlays = platform === 'android' ? androidOverlays(page, viewport) : webOverlays(page);
  const menus = new Set(overlays.filter(({ type }) => type === 'menu').map(({ element }) => element));
  const found: { line: string; text: string; isInMenu: boolean; isContent: boolean }[] = [];
  const fields = new Map<string, ElementNode>();
  const above: ElementNode[] = [];
  const note = (said: string, holder: ElementNode): void => {
    if (!said || showsRunningTime(said, above)) return;
    const text = steadyText(said).toLowerCase();
    const name = isAndroidView(holder) ? (lastingNames(holder)[0] ?? typeOf(holder)) : holder.tag;
    const isInMenu = above.some((element) => menus.has(element));
    const isContent = above.some((element) => isMain(element) || element.tag === 'h1');
    for (const kind of above.slice(-MARK_DEPTH).some(isActive) ? [name, CURRENT] : [name]) {
      const line = `${kind}: ${text.slice(0, LONGEST_LINE)}`;
      found.push({ line, text, isInMenu, isContent: isContent || kind === CURRENT });
    }
  };
  const visit = (element: ElementNode): void => {
    if (isField(element)) {
      // The shown tree lacks hidden options and blank text, which are part of a field's value.
      const [field, name] = [lineage(root, element.id)[0] ?? element, fieldName(element, above)];
      let unique = name;
      for (let twin = 2; fields.has(unique); twin++) unique = `${name} (${twin})`;
      fields.set(unique, field);
    }
    if (isRelativeTime(element) || isTextField(element) || element.tag === 'select') return;
    above.push(element);
    note(ownText(element), element);
    for (const child of element.children) {
      if (isElement(child)) visit(child);
      else note(ownText(child), element);
    }
    above.pop();
  };
  visit(page);
  const outside = found.filter(({ isInMenu }) => !isInMenu);
  const content = holdsMain(page) ? outside.filter(({ isContent }) => isContent) : outside;
  return {
    all: found.map(({ line }) => line),
    lines: outside.map(({ line }) => line),
    shown: new Set(found.map(({ line }) => line)),
    texts: [...new Set(found.map(({ text }) => text))],
    content: hashOf(content.map(({ text }) => text.replaceAll(' ', '')).join('')),
    hasMenu: menus.size > 0,
    fields,
  };
}

const readings = new WeakMap<ElementNode, Reading>();

/** Typing and scrolling leave a document as it is, so it is read once. */
export function readingOf(screen: Screen): Reading {
  return getOrAdd(readings, screen.root, () => read(screen.root, screen));
}

/** What each field holds: its text, its option's label, or `true` or `false`. */
export const valuesOn: (screen: Screen) => ReadonlyMap<string, string> = memoize(
  (screen) =>
    new Map(
      [...readingOf(screen).fields].map(([name, field]) => [
        name,
        collapseSpace(isTextField(field) ? enteredText(screen, field) : String(entryOf(screen, field))),
      ]),
    ),
);
