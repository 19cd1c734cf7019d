import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseHtml } from './parse-html.js';
import { elementsOf, nodesOf, textOf } from './tree.js';

test('completes a fragment to a document', () => {
  const root = parseHtml('<p class=note>Tea &amp; cake<!-- aside -->');
  expect(elementsOf(root).map(({ tag }) => tag)).toEqual(['html', 'head', 'body', 'p']);
  expect(elementsOf(root).at(-1)).toMatchObject({ attrs: { class: 'note' }, children: [{ text: 'Tea & cake' }] });
});

test('leaves out everything that could run', () => {
  const root = parseHtml(
    '<a href=" Java\nScript:go()" onclick="go()">Go</a><svg><script>go()</script></svg><iframe srcdoc="<script>">',
  );
  expect(textOf(root)).toBe('Go');
  expect(elementsOf(root).flatMap(({ attrs }) => Object.keys(attrs))).toEqual([]);
});

test('keeps the content of a shadow root', () => {
  expect(textOf(parseHtml('<div><template shadowrootmode="open"><b>Inside</b></template></div>'))).toBe('Inside');
});

test.each([
  ['nests more than 512', '<div>', 600],
  // Parsed to the end, this would take hours.
  ['nests more than 512', '<div>', 3_000_000],
  ['has more than 200000 elements', '<br>', 200_001],
  ['has more than 32000000 characters', 'text', 8_000_001],
])('refuses a document that %s', (fault, piece, times) => {
  expect(() => parseHtml(piece.repeat(times))).toThrow(fault);
});

test('does not take many closed elements for deep ones', () => {
  expect(textOf(parseHtml('<div><p><b><i>a</b></i></div>'.repeat(2000)))).toContain('a');
});

test('numbers the nodes of any markup in document order', () => {
  const piece = fc.constantFrom('<p>', '</p>', '<table>', '<td>', '<b>', '</b>', '<svg>', '<script>', 'text');
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const ids = nodesOf(parseHtml(pieces.join(''))).map(({ id }) => id);
      expect(ids).toEqual([...ids.keys()]);
    }),
  );
});
