import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseHtml } from './parse-html.js';
import { nodeSharer } from './share-nodes.js';
import { elementsOf } from './tree.js';

it('changes no tree, down to the order of its keys, by which it is hashed', () => {
  const piece = fc.constantFrom('<p>', '</p>', '<b a=1 b=2>', '<b b=2 a=1>', '</b>', '<i>', '1 b {}', '"', ' ');
  const trees = fc.array(fc.array(piece).map((pieces) => parseHtml(pieces.join(''))));
  fc.assert(fc.property(trees, (all) => JSON.stringify(all.map(nodeSharer())) === JSON.stringify(all)));
});

it('makes one object of what two pages have in common', () => {
  const shared = nodeSharer();
  const [tea, coffee] = ['Tea', 'Coffee'].map((text) =>
    elementsOf(shared(parseHtml(`<nav><a>Home</a></nav><h1>${text}</h1>`))),
  );
  expect(tea!.filter((element) => coffee!.includes(element)).map(({ tag }) => tag)).toEqual(['head', 'nav', 'a']);
});
