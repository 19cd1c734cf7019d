import { createRandom } from '../src/base/random.js';

export const PAGES_PER_KIND = 10;

/**
 * The markup of an app whose kinds grow with its size, which is the hard case: one frame, and parts from a common stock.
 * Page i is at `/i`, and its heading links to the next.
 */
export function generatedPages(count: number): string[] {
  const random = createRandom('generated app', count);
  const word = (): string => Array.from({ length: 7 }, () => random.pick([...'bcdgkmprtuz'])).join('');
  const stock = Array.from({ length: 40 }, word);
  const links = stock.slice(0, 6).map((name) => `<a class="${name}" href="/">${name}</a>`);
  const kinds = Array.from({ length: count / PAGES_PER_KIND }, () => [word(), word(), random.pick(stock), word()]);
  return Array.from({ length: count }, (_, index) => {
    const [list, row, shared, action] = kinds[index % kinds.length]!;
    const rows = Array.from(
      { length: 1 + random.below(8) },
      () => `<li class="${row}"><b class="${shared}">${word()}</b></li>`,
    );
    return `<nav>${links.join('')}</nav><h1><a href="/${(index + 1) % count}">${word()}</a></h1>
      <ul class="${list}">${rows.join('')}</ul><button class="${action}">${action}</button>`;
  });
}
