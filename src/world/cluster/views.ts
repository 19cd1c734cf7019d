import { isAndroidView } from '../../screen/align-likeness.js';
import { factsOf } from '../../screen/android/facts.js';
import { inputType, isField, isTextField, isToggle } from '../../screen/fields.js';
import type { Screen } from '../../screen/screen.js';
import { type ElementNode, isElement } from '../../screen/tree.js';
import { lastingNames, typeOf } from './names.js';

export const VIEW_WEIGHTS = { layout: 0.45, signature: 0.25, text: 0.2, slots: 0.1 } as const;
export type View = keyof typeof VIEW_WEIGHTS;

export interface Term {
  readonly view: View;
  readonly text: string;
}

const BANDS = 12;
const PICTURE = /^(img|video|canvas|\w*Image\w*)$/;
const MAX_WORDS = 8;

/** What one element adds to the four views. `ancestors` are from the root down. */
export function termsOf(screen: Screen, element: ElementNode, ancestors: readonly ElementNode[]): Term[] {
  const words = lettersIn(wordingOf(element)).slice(0, MAX_WORDS);
  const slot = slotTypeOf(element);
  const names = lastingNames(element);
  const owner = names.length > 0 ? element : (ancestors.findLast((above) => lastingNames(above).length > 0) ?? element);
  return [
    {
      view: 'layout',
      text: isAndroidView(element) ? placeOnDisplay(screen, element, ancestors) : placeInPage(element, ancestors),
    },
    ...names.map((name): Term => ({ view: 'signature', text: typeOf(element) + name })),
    { view: 'signature', text: `${lastingNames(owner).join('')} ${typeOf(element)} ${fieldName(element) ?? ''}` },
    ...words.map((text): Term => ({ view: 'text', text })),
    ...(slot
      ? [{ view: 'slots', text: `${slot} ${fieldName(element) ?? lastingNames(owner).join('')}` } as const]
      : []),
  ];
}

/** The element's fixed wording. What a field holds is state. */
function wordingOf(element: ElementNode): string {
  const pieces = isField(element) && !isToggle(element) ? [] : element.children;
  const text = pieces.map((child) => (isElement(child) ? '' : child.text)).join(' ');
  return text.trim() || (element.attrs.placeholder ?? element.attrs['aria-label'] ?? '');
}

/** Runs of letters, or pairs in scripts that have no spaces. Unlike `wordsOf` it drops numbers, which tell no kind of screen. */
function lettersIn(text: string): string[] {
  return text.toLowerCase().match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{1,2}|[\p{L}\p{M}]+/gu) ?? [];
}

export function slotTypeOf(element: ElementNode): string | undefined {
  if (isToggle(element)) return 'toggle';
  if (isTextField(element)) return `${inputType(element) ?? 'text'} field`;
  if (element.tag === 'select') return 'choice';
  if (PICTURE.test(typeOf(element))) return 'image';
  return element.children.some((child) => !isElement(child)) ? 'text' : undefined;
}

function fieldName(element: ElementNode): string | undefined {
  return isField(element) ? element.attrs.name?.replace(/\d+/g, '') : undefined;
}

/** A page has no boxes until it is rendered, so an element's place is the chain of containers that it is in. */
function placeInPage(element: ElementNode, ancestors: readonly ElementNode[]): string {
  const describe = (link: ElementNode): string => link.tag + (link.tag === 'body' ? '' : (lastingNames(link)[0] ?? ''));
  return [...ancestors.slice(-2), element].map(describe).join('>') + (fieldName(element) ?? '');
}

/** Left and right are not told apart, since they swap with the language. */
function placeOnDisplay({ viewport }: Screen, view: ElementNode, ancestors: readonly ElementNode[]): string {
  const nameOf = (element: ElementNode): string => typeOf(element) + lastingNames(element).join('');
  const parent = ancestors.at(-1);
  // What scrolls or repeats has no one place.
  if (parent && ancestors.some(scrolls)) return `${nameOf(parent)}>${nameOf(view)}`;
  return `${nameOf(view)} ${Math.round(((factsOf(view)?.box.y ?? 0) / viewport.height) * BANDS)}`;
}

export function scrolls(view: ElementNode): boolean {
  return isAndroidView(view) && ('data-scrollable' in view.attrs || /List|Recycler|Grid|Scroll/.test(typeOf(view)));
}
