import type { Action } from '../action.js';
import { fail, keyOf, overlong, parsed, stopWith, type Parsed } from './dialect.js';
import { fromPlaywright } from './keys.js';
import { labelledAction } from './student-turns.js';

interface Verb {
  readonly usage: string;
  /** Searched for, not anchored, so trailing words pass. Free text reaches to the last bracket of its line. */
  readonly pattern: RegExp;
  read(first: string, second: string, third: string): Action;
}

const pointing = (type: 'click' | 'hover'): Verb => ({
  usage: `${type} [id]`,
  pattern: new RegExp(`${type} ?\\[(\\d+)\\]`),
  read: (id) => ({ type, target: { element: Number(id) } }),
});

const VERBS: Readonly<Record<string, Verb>> = {
  click: pointing('click'),
  hover: pointing('hover'),
  type: {
    usage: 'type [id] [text] [0 or 1], with some text on one line',
    pattern: /type ?\[(\d+)\] ?\[([^\n]+)\] ?\[(\d+)\]/,
    read: (id, text, flag) => ({
      type: 'type',
      target: { element: Number(id) },
      text,
      submit: flag === '1',
      clear: false,
    }),
  },
  press: {
    usage: 'press [keys]',
    pattern: /press ?\[([^\n]+)\]/,
    read: (keys) => ({ type: 'press', keys: fromPlaywright(keys) }),
  },
  scroll: {
    usage: 'scroll [up] or scroll [down]',
    pattern: /scroll ?\[?(up|down)/,
    read: (direction) => ({ type: 'scroll', direction: direction === 'up' ? 'up' : 'down' }),
  },
  goto: { usage: 'goto [url]', pattern: /goto ?\[([^\n]+)\]/, read: (url) => ({ type: 'goto', url }) },
  tab_focus: {
    usage: 'tab_focus [number]',
    pattern: /tab_focus ?\[(\d+)\]/,
    read: (index) => ({ type: 'focus_tab', index: Number(index) }),
  },
};

export const PLAIN_VERBS = {
  back: 'go_back',
  forward: 'go_forward',
  new_tab: 'new_tab',
  close_tab: 'close_tab',
} as const;

/** Accepts and rejects what WebArena's own parser does, quirks included, so that a policy meets no surprise there. */
export function parseWebArena(source: string): Parsed {
  const tooLong = overlong(source);
  if (tooLong) return tooLong;
  const text = source.trim();
  const name = (text.split(text.includes('[') ? '[' : /\s/, 1)[0] ?? '').trim();
  if (name === 'stop') return parsed(stopWith(/stop ?\[([^\n]+)\]/.exec(text)?.[1] ?? ''));

  const plain = keyOf(PLAIN_VERBS, name);
  if (plain) return parsed({ type: plain });

  const verb = Object.hasOwn(VERBS, name) ? VERBS[name] : undefined;
  if (!verb) return fail(`${JSON.stringify(name.slice(0, 40))} is not a WebArena action`);
  const match = verb.pattern.exec(name === 'type' && !/\[[01]\]$/.test(text) ? `${text} [1]` : text);
  if (!match) return fail(`expected ${verb.usage}`);
  const [, first = '', second = '', third = ''] = match;
  return parsed(verb.read(first, second, third));
}

/** Students label the action; the stock agent puts it in the first pair of triple backticks. */
export function webArenaActionIn(reply: string): string {
  const labelled = labelledAction(reply);
  if (labelled && !labelled.startsWith('```')) return labelled;
  const pieces = reply.split('```', 3);
  return (pieces.length === 3 ? (pieces[1] ?? '') : reply).trim();
}
