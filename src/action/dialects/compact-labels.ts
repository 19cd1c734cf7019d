import { groupBy, memoize } from '../../base/collections.js';
import type { Observation, ObservedElement } from '../../screen/observation.js';
import { escapeChatMarkup, unicodeEscape } from './chat-markup.js';
import { isPage } from './webarena.js';

/** The `compact` dialect names an element by the words on it, which a very small model can copy. */
export interface Labelled {
  readonly element: ObservedElement;
  readonly kind: 'field' | 'control' | 'text';
  readonly label: string;
  /** Its place among the elements with that label, from 1. Fields come first, then controls. */
  readonly ordinal: number;
}

const MAX_LABEL = 80;
const FIELD_ROLES = /^(textbox|searchbox|spinbutton)$|(EditText|AutoCompleteTextView)$/;
const CONTROL_ROLES =
  /^(link|button|combobox|menu|menuitem\w*|option|tab|checkbox|radio|switch|treeitem|Disclosure\w*)$/;
const KIND_ORDER = { field: 0, control: 1, text: 2 };

export function quoted(text: string): string {
  return escapeChatMarkup(JSON.stringify(text), unicodeEscape).replace(/[\u0085\u2028\u2029]/g, unicodeEscape);
}

/** On one line, and without the private characters of icon fonts. */
export function shortened(text: string, most = MAX_LABEL): string {
  const plain = text.replace(/[\s\p{Cc}\p{Co}]+/gu, ' ').trim();
  return Array.from(plain.slice(0, 2 * most))
    .slice(0, most)
    .join('')
    .trimEnd();
}

function kindOf({ role, properties }: ObservedElement, { platform }: Observation): Labelled['kind'] {
  if (FIELD_ROLES.test(role) || properties.is_editable || (role === 'combobox' && properties.autocomplete))
    return 'field';
  // Android lists the leaves, and the view that takes a tap is often above them.
  return platform === 'android' || CONTROL_ROLES.test(role) ? 'control' : 'text';
}

function firstNameWithin(position: number, { elements, platform }: Observation): string {
  const depth = elements[position]?.depth ?? 0;
  for (let next = position + 1; platform === 'web' && (elements[next]?.depth ?? 0) > depth; next++) {
    const name = shortened(elements[next]?.name ?? '');
    if (name) return name;
  }
  return '';
}

function labelOf(element: ObservedElement, kind: Labelled['kind'], position: number, observation: Observation): string {
  const { name, role, properties } = element;
  // An Android field's name is what has been typed into it.
  const isTypedInto = kind === 'field' && observation.platform === 'android';
  const own = shortened(isTypedInto ? String(properties.hint_text ?? properties.content_description ?? '') : name);
  if (own || kind === 'text') return own;
  const resource = /[^/]*$/.exec(String(properties.resource_name ?? ''))?.[0];
  return (kind === 'control' && firstNameWithin(position, observation)) || resource || role.replace(/.*\./, '');
}

/** Every element but the page itself, in order. Text with no words has an empty label. */
export const labelled = memoize((observation: Observation): Labelled[] => {
  const all = observation.elements.flatMap((element, position) => {
    if (isPage(element)) return [];
    const kind = kindOf(element, observation);
    return { element, kind, label: labelOf(element, kind, position, observation), ordinal: 0 };
  });
  const rank = ({ element, kind }: Labelled): number => KIND_ORDER[kind] + (element.point ? 0 : 3);
  for (const namesakes of groupBy(all, ({ label }) => label).values()) {
    for (const [before, each] of namesakes.sort((a, b) => rank(a) - rank(b)).entries()) each.ordinal = before + 1;
  }
  return all;
});

export function readable(observation: Observation): Labelled[] {
  return labelled(observation).filter(({ element, label }) => element.point && label);
}

export function titleOf({ tabs }: Observation): string {
  return tabs.titles[tabs.current] ?? '';
}

export function nameOf({ label, ordinal }: Labelled): string {
  return ordinal === 1 ? quoted(label) : `${quoted(label)} ${ordinal}`;
}
