import { expect, it } from 'vitest';
import { page, siteOf, usesOf, words } from '../../../tests/support/sites/crawled.js';
import { crawlSite } from './crawl.js';

it('records a page that a script puts in place as it is when loaded', async () => {
  const items = [...'abcdefghijkl'].map((letter) => `<li>Chapter ${letter}</li>`).join('');
  const route = `history.pushState(null, '', this.href); out.outerHTML = '<p>The appendix</p><p>Left open</p>'; return false`;
  const site = await siteOf({
    '/': page('Home', '<nav><a href="/book">Book</a></nav>'),
    '/book': page(
      'Book',
      `<ul>${items}</ul><a class="tree" href="/book/appendix" onclick="${route}">Appendix</a><p id="out"></p>`,
    ),
    '/book/appendix': page(
      'Book',
      `<ul>${items}</ul><a class="tree" href="/book/appendix">Appendix</a><p>The appendix</p>`,
    ),
  });
  const [use] = usesOf(await crawlSite([site.url], { maxScreens: 3 }), 'Appendix');
  expect(words(use!.to)).toMatch(/The appendix$/);
});
