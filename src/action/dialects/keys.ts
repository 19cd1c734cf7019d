import { capitalized } from '../../base/words.js';
import type { Action } from '../action.js';
import { keyOf, unfit } from './dialect.js';

/** How an agent that has only a keyboard and a mouse works the browser itself. */
const SHORTCUTS = { back: 'alt+left', forward: 'alt+right', new_tab: 'ctrl+t', close_tab: 'ctrl+w' } as const;

const OUR_NAMES: Readonly<Record<string, string>> = {
  ...{ return: 'Enter', esc: 'Escape', control: 'ctrl', ctrl: 'ctrl', alt: 'alt', shift: 'shift', meta: 'meta' },
  ...{
    up: 'ArrowUp',
    down: 'ArrowDown',
    left: 'ArrowLeft',
    right: 'ArrowRight',
    pageup: 'PageUp',
    pagedown: 'PageDown',
  },
};

/** In lower case and with plain arrows, as PyAutoGUI names them. */
const plainName = (key: string): string =>
  key
    .trim()
    .toLowerCase()
    .replace(/^arrow/, '');

function ourName(key: string): string {
  if (Object.hasOwn(OUR_NAMES, key)) return OUR_NAMES[key] ?? key;
  return key.length > 1 ? capitalized(key) : key;
}

/** The keys to hold together for an action; undefined if it is not one of the keyboard. */
export function keysFor(action: Action): string[] | undefined {
  if (action.type !== 'press') return (SHORTCUTS as Partial<Record<string, string>>)[action.type]?.split('+');
  const keys = action.keys.split('+').map(plainName);
  return keys.every((key) => /^\w+$/.test(key)) ? keys : unfit('the key has no name');
}

export function pressing(keys: readonly string[]): Action {
  const names = keys.map(plainName).filter(Boolean);
  if (names.length === 0) return unfit('no key is named');
  const type = keyOf(SHORTCUTS, names.join('+'));
  return type ? { type } : { type: 'press', keys: names.map(ourName).join('+') };
}

/** Web benchmarks hand keys to Playwright, which knows no `ctrl`. */
export function toPlaywright(keys: string): string {
  return keys.replace(/\b(?:ctrl|alt|shift|meta)(?=\+)/g, (key) => (key === 'ctrl' ? 'Control' : capitalized(key)));
}

export function fromPlaywright(keys: string): string {
  return keys.replace(/\b(?:Control(?:OrMeta)?|Alt|Shift|Meta)(?=\+)/g, (key) =>
    key.startsWith('C') ? 'ctrl' : key.toLowerCase(),
  );
}
