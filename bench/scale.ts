import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { WorldSummary } from '../src/api/build.js';
import { inScratch, timeCommand } from './diorama.js';
import type { Figure } from './figure.js';
import { generatedPages, PAGES_PER_KIND } from './generated-app.js';

function writeCrawl(folder: string, count: number): void {
  mkdirSync(path.join(folder, 'doms'), { recursive: true });
  const nameOf = (index: number): string => (index % count === 0 ? 'index' : `state${index}`);
  const pages = generatedPages(count);
  pages.forEach((html, index) => writeFileSync(path.join(folder, 'doms', `${nameOf(index)}.html`), html));
  const states = Object.fromEntries(pages.map((_, id) => [nameOf(id), { id, url: `https://app.test/${id}` }]));
  const edges = pages.map((_, index) => ({
    from: nameOf(index),
    to: nameOf(index + 1),
    id: 'xpath /HTML[1]/BODY[1]/H1[1]/A[1]',
    eventType: 'click',
  }));
  writeFileSync(path.join(folder, 'result.json'), JSON.stringify({ states, edges }));
}

function secondsToBuild(count: number): Promise<number> {
  return inScratch(async (scratch) => {
    const crawl = path.join(scratch, 'crawl');
    writeCrawl(crawl, count);
    const { seconds, summary } = await timeCommand<WorldSummary>('build', crawl, '--out', path.join(scratch, 'world'));
    const { screens, transitions, clusters } = summary;
    if (screens !== count || transitions !== count || clusters !== count / PAGES_PER_KIND) {
      throw new Error(`${count} pages gave ${screens} screens, ${transitions} transitions and ${clusters} kinds`);
    }
    return seconds;
  });
}

/** `diorama build` on a generated crawl. The least crawl shows how much of the time is only starting up. */
export async function benchScale(): Promise<Figure[]> {
  const [least, small, large] = [await secondsToBuild(10), await secondsToBuild(1_000), await secondsToBuild(10_000)];
  return [
    { name: 'Building a world of 10,000 screens, beside one of 1,000', value: large, unit: 's', baseline: small },
    { name: 'The one over the other', value: large / small, unit: 'x', target: 'at most 12' },
    { name: 'The same, less the time for 10 screens', value: (large - least) / (small - least), unit: 'x' },
  ];
}
