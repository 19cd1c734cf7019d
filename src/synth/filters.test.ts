import { expect, test } from 'vitest';
import { webScreen } from '../../tests/support/web-screen.js';
import type { Action } from '../action/action.js';
import type { ObservedElement } from '../screen/observation.js';
import { DuplicateFilter, faultOf, marksOf } from './filters.js';
import type { Trajectory, TrajectoryStep } from './trajectory.js';

const screen = webScreen('');
const BOX = { x: 0, y: 0, width: 10, height: 10 };

/** A step on a page of links, whose ids count from 10. */
function step(
  names: string[],
  action: Action,
  thought: string,
  element: Partial<ObservedElement> = {},
): TrajectoryStep {
  const elements = names.map((name, i) => ({
    ...{ id: 10 + i, ref: 10 + i, depth: 0, role: 'link', name, properties: {}, box: BOX, point: BOX },
    ...element,
  }));
  const observation = { ...screen, tabs: { titles: [''], current: 0 }, elements };
  return { screen, observation, action, thought, summary: '', rung: 'recall' };
}

const click = (names: string[], at = 0): TrajectoryStep =>
  step(names, { type: 'click', target: { element: 10 + at } }, `I'll click ${names[at]}.`);
const scroll = (name: string): TrajectoryStep => step([name], { type: 'scroll', direction: 'down' }, "I'll scroll.");
const type = (text: string): TrajectoryStep =>
  step(
    ['Search'],
    { type: 'type', target: { element: 10 }, text, submit: true, clear: true },
    `I'll type ${text} to search.`,
  );
const stop = (names: string[], answer = ''): TrajectoryStep =>
  step(names, { type: 'stop', answer, feasible: true }, `Done. ${answer}`);

function trajectory(steps: TrajectoryStep[], instruction = 'Find a kettle.'): Trajectory {
  return { instruction, kind: 'navigate', wording: 'template', language: 'en', steps };
}

test('a sound trajectory passes', () => {
  const steps = [type('kettle'), scroll('Pots'), scroll('Pans'), click(['Kettle']), stop(['Weight: 780 g'], '780 g')];
  expect(faultOf(trajectory(steps))).toBeUndefined();
});

const end = stop(['End']);
test.each<[string, TrajectoryStep[]]>([
  ['step limit', [click(['Shop'])]],
  ['step limit', [...Array.from({ length: 30 }, (_, i) => click([`Page ${i}`, 'Next'], i % 2)), end]],
  ['refused step', [{ ...click(['Shop']), rung: 'refuse' }, end]],
  ['blank screen', [click(['Shop']), stop([''])]],
  ['target not visible', [click(['Shop'], 3), end]],
  ['target not visible', [step(['Shop'], click(['Shop']).action, 'Click Shop.', { point: null }), end]],

  ['action not expressible', [type('kettle\nspout'), end]],
  ['unchanged observation', [click(['Shop']), stop(['Shop'])]],
  ['repeated action', [click(['Next', 'One']), click(['Next', 'Two']), end]],
  ['too many scrolls', [scroll('One'), scroll('Two'), scroll('Three'), end]],
  ['loop', [click(['Shop', 'Help']), click(['Cart', 'Home'], 1), stop(['Shop', 'Help'])]],
  ['typed text not in instruction', [type('teapot'), end]],
  ['answer not on screen', [click(['Shop']), stop(['Weight: 1780 g'], '780 g')]],
  ['thought does not match action', [{ ...click(['Shop']), thought: "I'll scroll to Shop." }, end]],
  ['thought does not match action', [{ ...click(['Shop', 'Help']), thought: "I'll click Help." }, end]],
])('%s', (reason, steps) => {
  expect(faultOf(trajectory(steps))).toBe(reason);
});

test('twins are turned away, and one that is turned away blocks nothing', () => {
  const filter = new DuplicateFilter();
  const [first, second] = [0, 1].map((at) => [click(['Shop', 'Help'], at), end]);
  filter.add(marksOf(trajectory(first!, 'Open the shop.')));
  expect(filter.twinOf(marksOf(trajectory(first!, 'Open help.')))).toBe('duplicate actions');
  expect(filter.twinOf(marksOf(trajectory(second!, 'open the shop.')))).toBe('duplicate instruction');
  expect(filter.twinOf(marksOf(trajectory(second!, 'Open help.')))).toBeUndefined();
});
