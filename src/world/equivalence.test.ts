import { describe, expect, test } from 'vitest';
import { androidScreen, page, view } from '../../tests/support/kinds.js';
import { withView } from '../screen/screen.js';
import { elementsOf } from '../screen/tree.js';
import { sameState } from './equivalence.js';

describe('one state', () => {
  test.each([
    ['a clock', '<b class="clock">10:41</b>', '<b class="clock">10:42</b>'],
    ['a time stamp', '<p>Made at 10:41:05</p>', '<p>Made at 10:41:09</p>'],
    ['how long the page took', '<footer>Made in <b>12ms</b></footer>', '<footer>Made in <b>9ms</b></footer>'],
    ['a relative time', '<p>Posted just now</p>', '<p>Posted 2 minutes ago</p>'],
    ['a relative time in Chinese', '<p>3分钟前</p>', '<p>1 小时前</p>'],
    ['a relative time in German', '<p>vor 1 Minute</p>', '<p>vor 12 Minuten</p>'],
    ['a relative-time element', '<relative-time>now</relative-time>', '<relative-time>yesterday</relative-time>'],
    ['generated ids', '<p id=":r1:" class="ember123">Hi</p>', '<p id=":r7:" class="ember456">Hi</p>'],
    [
      'tokens',
      '<input type="hidden" value="a"><a href="?t=a">Hi</a>',
      '<input type="hidden" value="b"><a href="?t=b">Hi</a>',
    ],
    ['focus and hover', '<a class="btn">Hi</a>', '<a class="btn is-focused hover">Hi</a>'],
    ['what is hidden, and so node ids', '<p>Hi</p>', '<p hidden>Bye</p>\n<p> Hi </p>'],
  ])('whatever %s', (_, a, b) => {
    expect(sameState(page(a), page(b))).toBe(true);
  });

  test('whatever the scroll, the focus and the session in the address', () => {
    const moved = withView(page('<input>', 'https://a.test/x;jsessionid=1?q=tea&csrf_token=2#top'), {
      scroll: { 0: { x: 0, y: 300 } },
      focus: 3,
    });
    expect(sameState(page('<input>', 'https://a.test/x?q=tea'), moved)).toBe(true);
  });

  test('whether a value is in the markup or was typed', () => {
    expect(sameState(page('<input value="tea">'), withView(page('<input>'), { fields: { 3: 'tea' } }))).toBe(true);
  });

  test('whatever the paint and the running timer of an Android screen', () => {
    const timer = (text: string, width: number): string => view('TextView#timer_text', text, { width, height: 50 });
    expect(sameState(androidScreen(timer('0:59', 80)), androidScreen(timer('12:04', 100)))).toBe(true);
  });
});

describe('two states', () => {
  test.each([
    ['a toggle', '<input type="checkbox">', '<input type="checkbox" checked>'],
    ['a switch', '<b role="switch" aria-checked="false"></b>', '<b role="switch" aria-checked="true"></b>'],
    ['the selected tab', '<a class="on">A</a><a>B</a>', '<a>A</a><a class="on">B</a>'],
    ['the chosen option', '<select><option>A<option>B</select>', '<select><option>A<option selected>B</select>'],
    ['a measure', '<p>Response: 5 ms</p>', '<p>Response: 8 ms</p>'],
    ['typed text', '<textarea>1 day ago</textarea>', '<textarea>2 days ago</textarea>'],
    ['an open menu', '<ul data-diorama-hidden><li>A</ul>', '<ul><li>A</ul>'],
    ['a price', '<p>$10.41</p>', '<p>$10.42</p>'],
    ['a departure time', '<p class="time">10:41</p>', '<p class="time">10:42</p>'],
    ['the price of a clock', '<p class="clock"><b>$10.41</b></p>', '<p class="clock"><b>$10.42</b></p>'],
    ['the stock that remains', '<p class="remaining">3</p>', '<p class="remaining">2</p>'],
    ['a picture', '<img src="/_asset/aa">', '<img src="/_asset/bb">'],
    ['a query in the address of a picture', '<img src="/p?id=1">', '<img src="/p?id=2">'],
    ['what an icon means', '<button aria-label="Play"></button>', '<button aria-label="Pause"></button>'],
    ['a commit', `<p>${'a1'.repeat(20)}</p>`, `<p>${'b2'.repeat(20)}</p>`],
    ['a slider', '<input type="range" value="1">', '<input type="range" value="2">'],
    ['the label of a button', '<input type="submit" value="Watch">', '<input type="submit" value="Unwatch">'],
    ['a shade', '<a class="bg-gray-100">A</a>', '<a class="bg-gray-900">A</a>'],
  ])('if they differ in %s', (_, a, b) => {
    expect(sameState(page(a), page(b))).toBe(false);
  });

  test('if they differ in address', () => {
    expect(sameState(page('', 'https://a.test/?page=1'), page('', 'https://a.test/?page=2'))).toBe(false);
    expect(sameState(page('', 'https://a.test/#/a'), page('', 'https://a.test/#/b'))).toBe(false);
  });

  test('if a select is open in one', () => {
    const screen = page('<select><option>A</select>');
    const select = elementsOf(screen.root).find(({ tag }) => tag === 'select')!;
    expect(sameState(screen, withView(screen, { openSelect: select.id }))).toBe(false);
  });

  test.each([
    ['in a list of alarms', (time: string) => view('RecyclerView#alarms', view('TextView#digital_clock', time))],
    ['beside a switch', (time: string) => view('Row', view('TextView#clock', time) + view('Switch data-checkable'))],
  ])('if they differ in a time that is set %s', (_, alarm) => {
    expect(sameState(androidScreen(alarm('8:30 AM')), androidScreen(alarm('9:00 AM')))).toBe(false);
  });

  test('if another Android tab is selected', () => {
    expect(sameState(androidScreen(view('Tab', 'A')), androidScreen(view('Tab data-selected', 'A')))).toBe(false);
  });
});
