import { memoize } from '../base/collections.js';
import { hashOf } from '../base/hash.js';
import { isAndroidView } from '../screen/align-likeness.js';
import { fieldValue, isField, isTextField } from '../screen/fields.js';
import type { Screen } from '../screen/screen.js';
import { collapseSpace, type ElementNode, isElement, lineage, type TextNode } from '../screen/tree.js';
import { classesOf } from './cluster/names.js';
import { likeness } from './cluster/neighbours.js';
import { shownTree } from './cluster/shown.js';
import { SAME_KIND, screenPrint } from './cluster/sketch.js';
import { isRelativeTime, showsRunningTime, steadyAddress, steadyText } from './equivalence-volatile.js';

const STATE_ATTRIBUTES = [
  ...['checked', 'current', 'disabled', 'expanded', 'invalid', 'pressed', 'selected', 'sort', 'valuenow'].map(
    (name) => `aria-${name}`,
  ),
  ...[
    'data-state',
    'data-theme',
    'data-selected',
    'data-disabled',
    'data-diorama-parked',
    'disabled',
    'open',
    'readonly',
  ],
];
/** Classes for the pointer, the caret, scrolling and animation, and ones with a serial number. */
const PASSING_CLASS = /focus|hover|cursor|caret|ripple|animat|scrolled|touched|[a-z]\d{3}|\d{5}/i;

/** Whether two screens have one layout and purpose, whatever their content. */
export function sameKind(a: Screen, b: Screen): boolean {
  return likeness(screenPrint(a), screenPrint(b)) >= SAME_KIND;
}

/** Whether a user would say that nothing differs, apart from the time, the caret and how far it is scrolled. */
export function sameState(a: Screen, b: Screen): boolean {
  return stateKey(a) === stateKey(b);
}

/** Equal exactly when `sameState` holds. */
export const stateKey: (screen: Screen) => string = memoize((screen) => {
  const { hash, fields } = steadyPartOf(screen.root);
  const values = fields.map((field) => [fieldValue(screen, field), field.id === screen.view.openSelect]);
  return hashOf(JSON.stringify([screen.platform, steadyAddress(screen.url), hash, values]));
});

/** All of a document's state but what its fields hold. Typing leaves it as it is, so it is worked out once. */
const steadyPartOf = memoize((root: ElementNode): { hash: string; fields: ElementNode[] } => {
  const fields: ElementNode[] = [];
  const line: ElementNode[] = [];
  const describeText = ({ text }: TextNode): string =>
    showsRunningTime(text, line) ? '⟨time⟩' : steadyText(collapseSpace(text));
  const describe = (element: ElementNode): unknown[] => {
    const own = [element.tag, ...marksOf(element)];
    // The shown tree lacks hidden options and blank text, which are part of a field's value.
    if (isField(element)) fields.push(lineage(root, element.id)[0] ?? element);
    if (isRelativeTime(element) || isTextField(element)) return own;
    line.push(element);
    const children = element.children.map((child) => (isElement(child) ? describe(child) : describeText(child)));
    line.pop();
    return [...own, children];
  };
  return { hash: hashOf(JSON.stringify(describe(shownTree(root)))), fields };
});

const marksOf = memoize((element: ElementNode): string[] => {
  const { attrs } = element;
  const names = isAndroidView(element)
    ? [attrs.class ?? '', attrs.id ?? '']
    : classesOf(element).filter((name) => !PASSING_CLASS.test(name));
  return [
    ...names.sort(),
    ...STATE_ATTRIBUTES.filter((name) => name in attrs).map((name) => `${name}=${attrs[name]}`),
    ...(element.tag === 'input' && !isField(element) ? [attrs.value ?? ''] : []),
    ...(attrs.src === undefined ? [] : [steadyAddress(attrs.src)]),
    // An icon says "Play" or "Pause" only in its description. Beside text, a description mostly repeats it.
    ...(element.children.every(isElement) ? [steadyText(attrs['aria-label'] ?? '')] : []),
  ];
});
