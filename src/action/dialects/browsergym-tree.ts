import type { Observation, ObservedElement } from '../../screen/observation.js';
import { pythonBoolean, pythonString } from '../../screen/python-literal.js';

/** BrowserGym marks elements, so text and the document have no id. */
const WITHOUT_ID = new Set(['RootWebArea', 'StaticText', 'ListMarker']);
const BARE_FLAGS = new Set(['required', 'focused', 'atomic']);
const FIELDS = new Set(['textbox', 'searchbox', 'combobox', 'spinbutton']);

export function hasBid({ role }: ObservedElement): boolean {
  return !WITHOUT_ID.has(role);
}

export function descendantsOf(element: ObservedElement, { elements }: Observation): ObservedElement[] {
  const start = elements.indexOf(element) + 1;
  const end = elements.findIndex(({ depth }, i) => i >= start && depth <= element.depth);
  return elements.slice(start, end < 0 ? undefined : end);
}

/** A `<select>`, as against a list that the page draws itself. */
export function isNativeList({ role, properties }: Pick<ObservedElement, 'role' | 'properties'>): boolean {
  return role === 'combobox' && properties.hasPopup === 'menu';
}

function printLine(element: ObservedElement, observation: Observation): string {
  const { depth, ref, role, name, properties } = element;
  const held = FIELDS.has(role)
    ? descendantsOf(element, observation).find(
        (inner) => inner.role === 'StaticText' || inner.properties.selected === true,
      )
    : undefined;
  const attributes = Object.entries(properties).flatMap(([key, value]) => {
    if (BARE_FLAGS.has(key)) return value ? `, ${key}` : [];
    const literal =
      typeof value === 'string' ? pythonString(value) : typeof value === 'boolean' ? pythonBoolean(value) : value;
    return `, ${key}=${literal}`;
  });
  const head = `${'\t'.repeat(depth)}${hasBid(element) ? `[${ref}] ` : ''}${role} ${pythonString(name.trim())}`;
  return `${head}${held ? ` value=${pythonString(held.name)}` : ''}${attributes.join('')}`;
}

export function printTree(observation: Observation): string {
  return observation.elements.map((element) => printLine(element, observation)).join('\n');
}
