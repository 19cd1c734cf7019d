import { expect, test } from 'vitest';
import type { Action } from '../../action/action.js';
import { parseHtml } from '../../screen/parse-html.js';
import { actingTools } from './acting-tools.js';
import type { Hand } from './hand.js';

async function actionsOf(name: string, input: object): Promise<Action[]> {
  const actions: Action[] = [];
  const screen = { url: 'http://shop.test/cart', root: parseHtml('<p>Saving</p>') };
  const hand = { screen, perform: async (action: Action) => void actions.push(action) } as unknown as Hand;
  await actingTools('web')
    .find((tool) => tool.name === `browser_${name}`)!
    .run(hand, input);
  return actions;
}

test.each([
  ['tabs', { action: 'new', url: '/help' }, [{ type: 'new_tab' }, { type: 'goto', url: 'http://shop.test/help' }]],
  ['mouse_click_xy', { x: 1, y: 2, clickCount: 2 }, [{ type: 'double_click', target: { point: { x: 1, y: 2 } } }]],
  ['press_key', { key: 'Control+Shift+z' }, [{ type: 'press', keys: 'ctrl+shift+z' }]],
  ['wait_for', { text: 'Saved', textGone: 'Loading' }, [{ type: 'wait' }]],
])("%s means what Playwright's does by %j", async (name, input, actions) => {
  expect(await actionsOf(name, input)).toEqual(actions);
});

test.each([
  ['click', { target: 'e1', modifiers: ['Control'] }, /modifiers/],
  ['mouse_click_xy', { x: 1, y: 2, button: 'right' }, /button/],
  ['wait_for', { text: 'Saved', textGone: 'Saving' }, /not there/],
])('%s refuses %j', async (name, input, reason) => {
  await expect(actionsOf(name, input)).rejects.toThrow(reason);
});
