import { memoize } from '../../base/collections.js';
import { isAndroidView } from '../../screen/align-likeness.js';
import { factsOf } from '../../screen/android/facts.js';
import { chosenOption, inputType, isChecked, isTextField, isToggle } from '../../screen/fields.js';
import { enteredText } from '../../screen/input.js';
import type { Screen } from '../../screen/screen.js';
import { isHidden } from '../../screen/texts.js';
import {
  collapseSpace,
  elementsOf,
  isElement,
  textOf,
  type ElementNode,
  type NodeId,
  type TreeNode,
} from '../../screen/tree.js';
import type { Piece, Place, Scope } from './template.js';

const WORDLESS_TAGS = new Set(['head', 'style', 'svg', 'datalist']);
const PHRASE_TAGS = new Set('a abbr b bdi br code del em i ins kbd mark s small span strong sub sup u'.split(' '));
const SPOKEN_ATTRIBUTES = ['aria-label', 'alt', 'title'];
const IDENTIFYING_ATTRIBUTE = /^(?:href|action|formaction|datetime|value|data-(?!diorama).*)$/;
const STYLING_ATTRIBUTE = /(?:state|size|variant|theme|color|type|level|orientation|position|toggle)$/;
/** An Android image view with a shorter side is an icon. */
const LEAST_PICTURE_SHARE = 0.11;

export function isWorded(text: string): boolean {
  return /[\p{L}\p{N}\p{So}\p{Sc}]/u.test(text);
}

/** Whether an attribute may say which item an element is. Flags and names of states are what stylesheets go by. */
export function isIdentifying({ tag, attrs }: ElementNode, name: string): boolean {
  if (!IDENTIFYING_ATTRIBUTE.test(name) || tag === 'html' || tag === 'body') return false;
  return !name.startsWith('data-') || (!!attrs[name] && !STYLING_ATTRIBUTE.test(name));
}

export function isSpoken(place: Place): boolean {
  return SPOKEN_ATTRIBUTES.includes(place.slice(1)) && place.startsWith('@');
}

export function hidesItself(node: TreeNode): boolean {
  return isElement(node) && (isHidden(node) || inputType(node) === 'hidden');
}

/** Drawings, and Android pages that lie under another, are left as recorded. */
function isOutOfReach(element: ElementNode): boolean {
  return WORDLESS_TAGS.has(element.tag) || !!factsOf(element)?.buried;
}

/** Those that a delta may rewrite, which is fewer than `shownNodes` has: no drawings, buried views or folded details. */
export function shownChildren(element: ElementNode): TreeNode[] {
  const isFolded = element.tag === 'details' && !('open' in element.attrs);
  const [shadow] = element.children.filter(isElement);
  // A shadow tree with no slot is shown in place of its host's children.
  if (shadow?.attrs.shadowrootmode && !elementsOf(shadow).some(({ tag }) => tag === 'slot')) return [shadow];
  return element.children.filter((child) =>
    isElement(child)
      ? !hidesItself(child) && !isOutOfReach(child) && (!isFolded || child.tag === 'summary')
      : !isFolded,
  );
}

export const shownIds: (root: ElementNode) => ReadonlySet<NodeId> = memoize((root) => {
  const shown = new Set<NodeId>();
  const visit = (node: TreeNode): void => {
    shown.add(node.id);
    if (isElement(node)) shownChildren(node).forEach(visit);
  };
  visit(root);
  return shown;
});

/** What a node displays, with the white space that the markup has between phrases. */
export const rawText: (node: TreeNode) => string = memoize((node: TreeNode): string => {
  if (!isElement(node)) return node.text;
  const text = shownChildren(node).map(rawText).join('');
  if (node.tag === 'br') return '\n';
  return PHRASE_TAGS.has(node.tag) ? text : ` ${text} `;
});

export function shownText(node: TreeNode): string {
  return collapseSpace(rawText(node));
}

function isPhrase(node: TreeNode): boolean {
  return !isElement(node) || (PHRASE_TAGS.has(node.tag) && node.children.every(isPhrase));
}

/** Highlighted code and a formatted sentence are one value, however many nodes they are cut into. */
function isOneText(element: ElementNode): boolean {
  if (!element.children.some(isElement) || !element.children.every(isPhrase)) return false;
  if (element.tag === 'code' || element.tag === 'pre') return true;
  const ownText = element.children.map((child) => (isElement(child) ? '' : child.text)).join('');
  return collapseSpace(ownText).length >= 40;
}

export function isPicture(screen: Screen, element: ElementNode): boolean {
  if (!isAndroidView(element)) return element.tag === 'img';
  if ('data-paint-picture' in element.attrs) return true;
  const { width = 0, height = 0 } = factsOf(element)?.box ?? {};
  const isLarge = Math.min(width, height) >= LEAST_PICTURE_SHARE * screen.viewport.width;
  return isLarge && /Image(?!Button)/.test(element.attrs.class ?? '');
}

function fieldPlace(element: ElementNode): Place | undefined {
  if (element.tag === 'select') return 'choice';
  if (isToggle(element)) return 'toggle';
  const isSecret = inputType(element) === 'password' || 'data-password' in element.attrs;
  return isTextField(element) && !isSecret ? 'field' : undefined;
}

/** The value at one place of a node. `lines` are read by `linesOf`. */
export function valueAt(screen: Screen, node: TreeNode, place: Place): string | undefined {
  if (place === 'title') return screen.title;
  if (place === 'text') return shownText(node);
  if (!isElement(node)) return undefined;
  if (place === 'field') return enteredText(screen, node);
  if (place === 'toggle') return isChecked(screen, node) ? 'on' : 'off';
  if (place === 'picture') return node.attrs.src ?? '';
  if (place !== 'choice') return node.attrs[place.slice(1)]?.trim();
  const chosen = chosenOption(screen, node);
  return chosen ? textOf(chosen) : '';
}

/** The attribute that names an element which has no text of its own. */
function namingAttribute(element: ElementNode): string | undefined {
  const has = (name: string): boolean => isWorded(element.attrs[name] ?? '');
  if (isAndroidView(element)) {
    return element.children.some((child) => !isElement(child)) || !has('aria-label') ? undefined : 'aria-label';
  }
  if (['submit', 'button', 'reset'].includes(inputType(element) ?? '')) return 'value';
  if (!['a', 'button', 'img'].includes(element.tag) || isWorded(rawText(element))) return undefined;
  const isNamedBy = !element.children.some((child) => isElement(child) && child.attrs.alt);
  return isNamedBy ? SPOKEN_ATTRIBUTES.find(has) : undefined;
}

function ownPieces(screen: Screen, element: ElementNode, shown: boolean): Piece[] {
  const field = fieldPlace(element);
  const naming = namingAttribute(element);
  const piece = (place: Place, isShown: boolean): Piece => ({
    node: element.id,
    place,
    value: valueAt(screen, element, place) ?? '',
    shown: shown && isShown,
  });
  const identifies = (name: string): boolean =>
    screen.platform === 'web' && isIdentifying(element, name) && !(name === 'value' && field === 'field');
  const attributes = Object.keys(element.attrs)
    .filter((name) => SPOKEN_ATTRIBUTES.includes(name) || name === 'placeholder' || identifies(name))
    .map((name) => piece(`@${name}`, name === naming));
  return [
    ...(field ? [piece(field, true)] : []),
    ...attributes,
    ...(isPicture(screen, element) ? [piece('picture', !naming)] : []),
  ];
}

/** All the values of a scope in document order. `instead` can stand in for a subtree, or leave it out. */
export function piecesOf(scope: Scope, instead: (node: ElementNode) => Piece[] | undefined = () => undefined): Piece[] {
  const visible = shownIds(scope.screen.root);
  const pieces: Piece[] = [];
  const visit = (node: TreeNode): void => {
    const shown = visible.has(node.id);
    const addText = (): void => {
      const value = shownText(node);
      if (isWorded(value)) pieces.push({ node: node.id, place: 'text', value, shown });
    };
    if (!isElement(node)) return addText();
    if (isOutOfReach(node)) return;
    const given = instead(node);
    pieces.push(...(given ?? ownPieces(scope.screen, node, shown)));
    if (given || node.tag === 'select') return;
    if (isOneText(node)) addText();
    else for (const child of node.children) if (isElement(child) || !isTextField(node)) visit(child);
  };
  visit(scope.root);
  return pieces;
}
