import { expect, test } from 'vitest';
import { nodeId, webScreen } from '../../tests/support/web-screen.js';
import { elementsOf } from '../screen/tree.js';
import { aimed } from './aim.js';

/** Every view fills the screen, so the last one is on top. Returns the `id` of the one that a tap strikes. */
function struckIn(views: string): string | undefined {
  const screen = webScreen(views.replaceAll('<v', '<div data-view').replaceAll('</v>', '</div>'), {
    platform: 'android',
  });
  const [box, point] = [
    { x: 0, y: 0, ...screen.viewport },
    { x: 5, y: 5 },
  ];
  const names = elementsOf(screen.root).flatMap(({ attrs }) => attrs.id ?? []);
  const elements = names.map((name) => ({
    id: nodeId(screen, name),
    depth: 0,
    role: '',
    name,
    properties: {},
    box,
    point,
  }));
  const action = aimed(screen, { elements, scrollers: [] }, { type: 'click', target: { point } });
  return names.find((name) => JSON.stringify(action).includes(`"element":${nodeId(screen, name)}}`));
}

test('a tap falls through an empty pane to the row beneath, though both lie within a control', () => {
  const row = '<v id="row" data-clickable><v id="title"></v></v>';
  expect(struckIn(`<v id="page" data-clickable>${row}<v id="pane"></v></v>`)).toBe('title');
  expect(struckIn(`<v id="page" data-clickable>${row}<v id="pane" data-clickable></v></v>`)).toBe('pane');
  expect(struckIn('<v id="page" data-clickable><v id="words"></v><v id="pane"></v></v>')).toBe('pane');
});
