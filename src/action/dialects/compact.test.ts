import { expect, it } from 'vitest';
import { webObservation } from '../../../tests/support/observations.js';
import type { Observation, ObservedElement } from '../../screen/observation.js';
import { compact } from './compact.js';

type Line = readonly [role: string, name: string, more?: Partial<ObservedElement>];

/** One element below the other, with ids from 10. */
function page(title: string, ...lines: Line[]): Observation {
  const elements = lines.map(([role, name, more], i): ObservedElement => {
    const box = more?.box ?? { x: 0, y: 20 * i, width: 8 * name.length, height: 20 };
    return { id: 10 + i, ref: 10 + i, depth: 1, role, name, properties: {}, box, point: box, ...more };
  });
  return { ...webObservation(), tabs: { titles: [title], current: 0 }, elements };
}

function shown(instruction: string, observation: Observation, ...done: string[]): string {
  const history = done.map((action) => ({ observation, action, thought: '', summary: '' }));
  return compact.prompt({ instruction, observation, history })[1]!.content[1] as string;
}

const filler = Array.from({ length: 50 }, (_, i): Line => ['link', `Topic number ${i}`]);

it('shows what the instruction speaks of, the fields and the menus, and nothing that is covered', () => {
  const observation = page(
    'Tracker',
    ...filler,
    ['link', 'Issues 12'],
    ['link', 'Closed', { point: null }],
    ['menu', ''],
    ['StaticText', 'Sort', { depth: 2 }],
    ['searchbox', 'Find'],
    ['checkbox', 'Mine', { properties: { checked: 'true' } }],
  );
  expect(shown('Show a closed issue of mine, sorted by age', observation, 'click "Sort"')).toBe(
    [
      'Show a closed issue of mine, sorted by age',
      'Done: click "Sort"',
      'Page: Tracker',
      'Fields: "Find"',
      'Visited: "Sort"',
      'Controls: "Issues 12" "Mine" on',
    ].join('\n'),
  );
  expect(compact.shortlist!('Show the issues, sorted, mine', observation).map(({ name }) => name)).toEqual([
    'Issues 12',
    'Sort',
    'Find',
    'Mine',
  ]);
});

it('shows a value beside its label, in its column, or at the head of a list', () => {
  const facts = page('Curlew', ['heading', 'Curlew'], ['term', 'Wingspan'], ['definition', '90 cm'], ['term', 'Call']);
  expect(shown('What is the wingspan of "Curlew"?', facts)).toContain('Text: "Wingspan" "90 cm"');
  const cell = (role: string, name: string, x: number, y: number): Line => [
    role,
    name,
    { box: { x, y, width: 90, height: 20 } },
  ];
  const table = page(
    'Walks',
    ...[cell('columnheader', 'Walk', 0, 0), cell('columnheader', 'Distance', 100, 0)],
    ...[cell('link', 'Quarry', 0, 20), cell('cell', '3 km', 100, 20)],
    ...[cell('link', 'Summit', 0, 40), cell('cell', '12 km', 100, 40)],
  );
  expect(shown('What distance is "Summit"?', table)).toContain('Text: "Distance" "12 km"');
  expect(shown('What is at the top?', page('All', ...filler))).toContain('First: "Topic number 0"');
  expect(shown('打开设置', page('首页', ...filler, ['button', '设置']))).toContain('"设置"');
});

it('tells namesakes apart, controls first', () => {
  const observation = page('Files', ['heading', 'Notes'], ['link', 'Notes'], ['link', 'Notes']);
  const printed = [10, 11, 12].map((element) => compact.print({ type: 'click', target: { element } }, observation));
  expect(printed).toMatchObject([{ text: 'click "Notes" 3' }, { text: 'click "Notes"' }, { text: 'click "Notes" 2' }]);
  expect(compact.parse('click "Notes" 2', observation)).toMatchObject({ action: { target: { element: 12 } } });
  for (const wrong of ['click "Notes" 4', 'click "Other"', 'click Notes', 'stop now']) {
    expect(compact.parse(wrong, observation).ok).toBe(false);
  }
});
