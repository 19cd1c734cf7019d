import { expect, it } from 'vitest';
import { webScreen } from '../../../tests/support/web-screen.js';
import { changeFault, waypointFault, type Pair } from './compare.js';
import { differenceOf, linesOf, type Difference } from './lines.js';
import { withRealStandIns } from './stand-ins.js';

const screenOf = (body: string): ReturnType<typeof webScreen> => webScreen(`<!doctype html><body>${body}`);
const between = (a: string, b: string): Difference =>
  differenceOf(linesOf(screenOf(a), new Set()), linesOf(screenOf(b), new Set()));
const pair = (expected: string, real: string): Pair => ({
  url: '/',
  expected: expected.split(','),
  real: real.split(','),
});

it.each([
  ['<p>Saved 2025-03-01 10:15, in 12ms</p>', '<p>Saved 2026-11-30 08:02, in 7ms</p>'],
  ['<p>By robin.hale@example.net, 2 hours ago</p>', '<p>By kai.lind@example.com, 3 days ago</p>'],
  ['<p>One line</p>', '<p>One <b>line</b></p>'],
])('sees no difference between %s and %s', (a, b) => {
  expect(between(a, b)).toEqual({ missing: [], extra: [] });
});

it.each([
  ['<p>4 open</p>', '<p>5 open</p>'],
  ['<p>Ash</p><p>Birch</p>', '<p>Birch</p><p>Ash</p>'],
  ['<input type="checkbox" checked>', '<input type="checkbox">'],
  ['<input value="a">', '<input value="b">'],
  ['<a role="tab" aria-selected="true">A</a>', '<a role="tab">A</a>'],
])('tells %s from %s', (a, b) => {
  expect(between(a, b).missing).toHaveLength(1);
});

it('lets a screen on the way differ only in what the task does not name', () => {
  const screens = pair('Birds,Curlew,Merlin,Owl', 'Birds,Curlew,Falcon,Owl');
  const fault = (said: string): unknown =>
    waypointFault(screens, differenceOf(screens.expected, screens.real), said)?.cause;
  expect([fault('Open "Curlew".'), fault('Look at "Merlin", then "Curlew".')]).toEqual([undefined, 'screen differs']);
});

it('after other writes, wants what a write brings and not what it takes away', () => {
  const before = pair('2 notes,Ash,Birch', '3 notes,Ash,Birch,Cedar');
  const fault = (expected: string, real: string): unknown => changeFault(before, pair(expected, real))?.detail;
  expect(fault('3 notes,Ash,Birch,Elm', '4 notes,Ash,Birch,Cedar,Elm')).toBeUndefined();
  expect(fault('3 notes,Ash,Birch,Elm', '3 notes,Ash,Birch,Cedar,Refused')).toMatch(/lacks "Elm"/);
  expect(fault('1 notes,Ash', '2 notes,Ash,Cedar')).toBeUndefined();
  expect(fault('1 notes,Ash', '3 notes,Ash,Birch,Cedar')).toMatch(/has "Birch"/);
});

it("types the real page's stand-in for the same person", () => {
  const [a, b] = ['robin.hale@example.net', 'kai.lind@example.com'];
  const people = (first: string, second: string): string => `<p>Owner: ${first}</p><div>Guest: ${second}</div>`;
  const sighting = { expected: screenOf(people(a, b)), result: { screen: screenOf(people(b, a)) } };
  expect(withRealStandIns(`Ask ${b} or new@example.org`, [sighting])).toBe(`Ask ${a} or new@example.org`);
});
