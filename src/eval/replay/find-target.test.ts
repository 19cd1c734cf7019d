import { expect, it } from 'vitest';
import { webScreen } from '../../../tests/support/web-screen.js';
import { elementsOf, textOf } from '../../screen/tree.js';
import { findTarget, type Sight } from './find-target.js';

function sightOf(body: string): Sight {
  const screen = webScreen(`<!doctype html><body>${body}`);
  const controls = elementsOf(screen.root).filter(({ tag }) => tag === 'a' || tag === 'button');
  const elements = controls.map((control, i) => ({
    ...{ id: control.id, depth: 0, role: control.tag, name: textOf(control), properties: { is: control.attrs.id! } },
    ...{ box: { x: 0, y: 20 * i, width: 80, height: 20 }, point: null },
  }));
  return { screen, elements };
}

/** The `id` attribute of what is found for the element whose own is `wanted`. */
function found(seen: string, real: string): unknown {
  const sight = sightOf(seen);
  const target = sight.elements.find(({ properties }) => properties.is === 'wanted')!;
  return findTarget(target, sight, sightOf(real), new Set())?.properties.is;
}

const rows = (...names: string[]): string =>
  `<ul>${names.map((name) => `<li><b>${name}</b> <i>in stock</i> <button id="${name}">Delete</button></li>`).join('')}</ul>`;
const link = (id: string, path: string, label: string): string =>
  `<a id="${id}" href="http://s.test/${path}">${label}</a>`;

it('follows its row when rows move', () => {
  expect(found(rows('kettle', 'wanted', 'lamp'), rows('mug', 'lamp', 'kettle', 'wanted'))).toBe('wanted');
});

it("never takes another row's control for that of a row which has gone", () => {
  expect(found(rows('kettle', 'wanted', 'lamp'), rows('kettle', 'lamp'))).toBeUndefined();
  expect(found(rows('wanted'), rows('lamp'))).toBeUndefined();
  expect(found(rows('order 1', 'order 2').replace('id="order 2"', 'id="wanted"'), rows('order 3'))).toBeUndefined();
});

it('goes by the name: another count is the same name, and another page number or title is not', () => {
  expect(found(link('wanted', 'issues', 'Issues 5'), link('now', 'issues', 'Issues 6'))).toBe('now');
  expect(found(link('wanted', '?p=2', 'Page 2'), link('next', '?p=3', 'Page 3'))).toBeUndefined();
  expect(found(link('wanted', 'a', 'Old title'), link('renamed', 'a', 'New title'))).toBeUndefined();
});

it('sees through clocks and stand-ins', () => {
  const [then, now] = ['robin.hale@example.net, 2 days ago', 'kai.lind@example.com, 3 weeks ago'];
  expect(found(link('wanted', 'm', then), link('now', 'm', now))).toBe('now');
});
