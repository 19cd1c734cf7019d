import { expect, it } from 'vitest';
import { relocator } from './relocate.js';

it.each([
  ['http://127.0.0.1:80/a', 'http://127.0.0.1:80/a'],
  ['http://127.0.0.1:3000/a?b', 'https://git.example.org/a?b'],
  ['/login?to=http%3A%2F%2F127.0.0.1%3A3000%2Fa', '/login?to=https%3A%2F%2Fgit.example.org%2Fa'],
  ['git clone 127.0.0.1:3000/a.git', 'git clone git.example.org/a.git'],
  ['http://127.0.0.1:30001/', 'http://127.0.0.1:30001/'],
])('moves %s to %s', (text, moved) => {
  expect(relocator('http://127.0.0.1:3000', 'https://git.example.org')(text)).toBe(moved);
});

it('leaves a longer host, and a word that happens to be the host, alone', () => {
  const text = 'http://wiki.example.org/ is a wiki';
  expect(relocator('http://wiki', 'http://other')(text)).toBe(text);
  expect(relocator('http://example.org', 'http://other')(text)).toBe(text);
});
