import { memoize } from '../../base/collections.js';
import { isAndroidView } from '../../screen/align-likeness.js';
import { type ElementNode, isElement } from '../../screen/tree.js';

const STATE_WORD =
  /active|select|current|check|focus|hover|open|show|visible|expand|collaps|disabl|odd|even|first|last/;
/** Utility classes come by the dozen, and would outvote the few names that say what an element is. */
const MAX_CLASSES = 4;

export function classesOf(element: ElementNode): string[] {
  return element.attrs.class?.match(/\S+/g) ?? [];
}

/** An Android class or resource id without its package. */
function unqualified(name: string | undefined): string {
  return name?.slice(Math.max(name.lastIndexOf('.'), name.lastIndexOf('/')) + 1) ?? '';
}

/** What the element is: a tag, or a view's class. */
export function typeOf(element: ElementNode): string {
  return isAndroidView(element) ? unqualified(element.attrs.class) : element.tag;
}

/** All that the app's author called an element, as lower-case words with spaces between. */
export const wordsNaming: (element: ElementNode) => string = memoize((element) => {
  const { class: classes = '', id = '', role = '' } = element.attrs;
  const names = isAndroidView(element)
    ? `${unqualified(classes)} ${unqualified(id)}`
    : `${element.tag} ${role} ${classes} ${id}`;
  return names
    .replace(/([a-z])(?=[A-Z])/g, '$1 ')
    .replace(/[^a-z]+/gi, ' ')
    .toLowerCase();
});

/** The names that an element keeps from one screen of a kind to the next: no state, no serial numbers. */
export const lastingNames: (element: ElementNode) => readonly string[] = memoize((element) => {
  const { id, role } = element.attrs;
  if (isAndroidView(element)) return id ? [`#${unqualified(id)}`] : [];
  const classes = classesOf(element).filter((name) => !STATE_WORD.test(name));
  const names = classes.slice(0, MAX_CLASSES).map((name) => `.${name.replace(/\d+/g, '')}`);
  return role ? [...names, `@${role}`] : names;
});

export function isMain({ tag, attrs }: ElementNode): boolean {
  return tag === 'main' || attrs.role === 'main';
}

export const holdsMain: (element: ElementNode) => boolean = memoize(
  (element) => isMain(element) || element.children.some((child) => isElement(child) && holdsMain(child)),
);
