import { unicodeEscape } from '../../action/dialects/chat-markup.js';
import type { Observation, ObservedElement } from '../../screen/observation.js';
import type { Screen } from '../../screen/screen.js';
import { indexTree, isElement } from '../../screen/tree.js';

/** A snapshot's name for each state, by the names that observations have for it. */
const STATES: Readonly<Record<string, string>> = {
  ...{ checked: 'checked', pressed: 'pressed', expanded: 'expanded', selected: 'selected', disabled: 'disabled' },
  ...{ focused: 'active', is_focused: 'active', is_checked: 'checked', is_selected: 'selected' },
  ...{ is_clickable: 'clickable', is_editable: 'editable', is_scrollable: 'scrollable' },
};
const ROLES: Readonly<Record<string, string>> = { StaticText: 'text', image: 'img' };

/** Keeps an app's words on one line and within their quotes, and keeps them from closing a code block. */
export function quoted(text: string): string {
  return JSON.stringify(text).replace(/[\p{Cc}\p{Zl}\p{Zp}]|`(?=``)/gu, unicodeEscape);
}

/** The same where there are no quotes. */
export function unquoted(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ').replace(/`(?=``)/g, unicodeEscape);
}

export function describeElement({ id, role, name, properties }: ObservedElement): string {
  // An Android view's name is its recorded text, and these are what it shows now.
  const words = String(properties.text ?? properties.content_description ?? ('is_visible' in properties ? '' : name));
  const states = Object.entries(STATES).flatMap(([key, state]) => {
    const value = String(properties[key]);
    return value === 'true' ? [`[${state}]`] : value === 'mixed' ? [`[${state}=mixed]`] : [];
  });
  const kind = Object.hasOwn(ROLES, role) ? ROLES[role] : role.replace(/.*\.|[^\w]/gs, '');
  return [kind || 'generic', ...(words ? [quoted(words)] : []), ...states, `[ref=e${id}]`].join(' ');
}

/** In the shape of Playwright's ARIA snapshots. */
export function printSnapshot(screen: Screen, { elements }: Observation): string {
  const isWeb = screen.platform === 'web';
  const shown = elements.filter(({ role }) => role !== 'RootWebArea' && role !== 'ListMarker');
  const { nodes } = indexTree(screen.root);
  const above: number[] = [];
  const lines = shown.flatMap((element, i) => {
    while ((above.at(-1) ?? -1) >= element.depth) above.pop();
    const indent = isWeb ? '  '.repeat(above.length) : '';
    above.push(element.depth);
    const node = nodes.get(element.id);
    const href = element.role === 'link' && node && isElement(node) ? node.attrs.href : undefined;
    const opens = href !== undefined || (isWeb && (shown[i + 1]?.depth ?? 0) > element.depth);
    const line = `${indent}- ${describeElement(element)}${opens ? ':' : ''}`;
    return href === undefined ? [line] : [line, `${indent}  - /url: ${quoted(href)}`];
  });
  return lines.join('\n');
}
