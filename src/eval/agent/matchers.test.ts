import { expect, it } from 'vitest';
import { listedScreen } from '../../../tests/support/listed-screen.js';
import type { Action } from '../../action/action.js';
import { MATCHER_NAMES } from './matcher-names.js';
import { matches } from './matchers.js';

const screen = listedScreen(['link', 'Orders'], ['link', 'Returns'], ['textbox', 'Search', { focused: true }]);
const click = (element: number): Action => ({ type: 'click', target: { element } });
const tap = (x: number, y: number): Action => ({ type: 'click', target: { point: { x, y } } });
const typed = (text: string, element?: number): Action => ({
  ...{ type: 'type', text, submit: true, clear: false },
  ...(element && { target: { element } }),
});
const stop = (answer: string, feasible = true): Action => ({ type: 'stop', answer, feasible });
const DOWN: Action = { type: 'scroll', direction: 'down' };
const ALL = MATCHER_NAMES.join(' ');

it.each<[string, Action, Action, string]>([
  ['the same element', click(1), click(1), ALL],
  ['a pixel of it', tap(99, 19), click(1), ALL],
  ['its neighbour', click(2), click(1), 'aitw gui-odyssey ui-s1'],
  ['a tenth of the screen away', tap(50, 110), click(1), 'aitw gui-odyssey'],
  ['far away', tap(500, 500), click(1), ''],
  ['another type', { type: 'hover', target: { element: 1 } }, click(1), ''],
  ['the swipe that scrolls so', { type: 'swipe', direction: 'up' }, DOWN, ALL],
  ['the opposite scroll', { type: 'scroll', direction: 'up' }, DOWN, 'aitw'],
  ['typing at the focus', typed('lamp'), typed('lamp', 3), ALL],
  ['typing in another field', typed('lamp', 1), typed('lamp', 3), 'aitw gui-odyssey ui-s1'],
  ['a misspelling', typed('lump', 3), typed('lamp', 3), 'aitw gui-odyssey ui-s1'],
  ['another text', typed('kettle', 3), typed('lamp', 3), 'aitw'],
  ['the answer in another case', stop(' north  Wall'), stop('North wall'), ALL],
  ['a wrong answer', stop('Cellar'), stop('North wall'), 'aitw gui-odyssey ui-s1'],
  ['giving up', stop('', false), stop(''), ''],
])('%s', (_, given, wanted, accepting) => {
  expect(MATCHER_NAMES.filter((name) => matches(name, given, wanted, screen)).join(' ')).toBe(accepting);
});
