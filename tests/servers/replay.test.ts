import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { build, evalAgent, evalReplay, exportRuns, synth, type Policy } from '../../src/api/index.js';
import type { Replayed } from '../../src/eval/replay/report.js';
import { readLines } from '../support/datasets.js';
import { scratchFolder } from '../support/scratch-folder.js';
import type { Served } from '../support/serve.js';
import { page, siteOf } from '../support/sites/crawled.js';

interface Herbarium extends Served {
  readonly heights: Record<string, string>;
  readonly notes: string[];
}

/** Each page lists those that were visited before it, and has a tip that changes with every load. */
async function herbarium(): Promise<Herbarium> {
  const heights: Record<string, string> = { Sundew: '8 cm', Cloudberry: '20 cm', Bogbean: '30 cm' };
  const notes = ['Water the seedlings', 'Label the jars'];
  const linkTo = (name: string): string => `<a href="/plants/${name}">${name}</a>`;
  const plantPage = (name: string): string =>
    `<dl><dt>Height</dt><dd>${heights[name]}</dd><dt>Family</dt><dd>${name}aceae</dd></dl>`;
  const form =
    '<form method="post" action="/add"><label>Title <input name="title"></label><button>Add note</button></form>';
  const list = (items: string[]): string => `<ul>${items.map((item) => `<li>${item}</li>`).join('')}</ul>`;
  let loads = 0;
  const site = await siteOf({
    '/add': (_, body) => {
      notes.push(new URLSearchParams(body).get('title') || 'Untitled');
      return { status: 303, headers: { location: '/notes' } };
    },
    '/reset': () => ((notes.length = 2), 'Done'),
    '/favicon.ico': { status: 404 },
    '*': ({ url = '', headers }) => {
      const [, section, name] = url.split('/');
      if (name && !(name in heights)) return { status: 404, body: page('Not found', 'There is no such plant.') };
      const seen = (/seen=([\w.]*)/.exec(headers.cookie ?? '')?.[1] ?? '').split('.').filter((it) => it && it !== name);
      const frame = `<nav><a href="/notes">Notes</a></nav><div class="seen">Seen: ${seen.map(linkTo).join(' › ')}</div>`;
      const tip = name ? `<aside>Viewed ${++loads} times</aside>` : '';
      const main = name ? plantPage(name) : section ? list(notes) + form : list(Object.keys(heights).map(linkTo));
      const body = page(name ?? (section ? 'Notes' : 'Herbarium'), `${frame}<main>${main}</main>${tip}`);
      return { body, headers: { 'set-cookie': `seen=${[...seen, name ?? ''].join('.')}; path=/` } };
    },
  });
  return { ...site, heights, notes };
}

it('replays a run at another origin, finds what has changed, corrects the world, and writes only if allowed', async () => {
  const [recorded, site] = [await herbarium(), await herbarium()];
  const at = (
    (root) => (name: string) =>
      path.join(root, name)
  )(scratchFolder());
  const rowsIn = (name: string): Replayed[] => readLines<Replayed>(at(name), 'trajectories.jsonl');
  await build(recorded.url, { out: at('world'), allowWrites: true, maxWrites: 1 });
  await synth(at('world'), { out: at('reads'), kinds: ['look-up'], episodes: 6, textOnly: true });
  await synth(at('world'), { out: at('writes'), kinds: ['create'], episodes: 2, textOnly: true });
  const { url } = site;
  recorded.requests.length = 0;

  expect(await evalReplay(at('writes'), { url })).toMatchObject({ passed: 0, total: 2, causes: { 'changes data': 2 } });
  await exportRuns([at('reads'), at('writes')], { out: at('tasks'), format: ['tasks'] });
  const onSite = { url, tasks: at('tasks'), split: 'all' } as const;
  expect(await evalAgent(at('world'), { ...onSite, baseline: 'word-overlap' })).toMatchObject({
    ...{ mode: 'site', success: { value: 1, n: 6 } },
    unjudged: { 'it changes data, which takes --allow-writes': 2 },
  });
  const meddler: Policy = ({ observation: { elements }, history }) => {
    const target = elements.find(
      ({ name, role }) => name === ['Notes', 'Add note'][history.length] && /link|button/.test(role),
    );
    return target ? `click [${target.id}]` : 'stop []';
  };
  const meddled = await evalAgent(at('world'), { ...onSite, policy: meddler, limit: 3 });
  expect(meddled).toMatchObject({ success: { value: 0 }, mistakes: { refused: expect.any(Number) } });
  expect(site.requests.filter((request) => !request.startsWith('GET'))).toEqual([]);

  const resetCommand = `node -e "fetch('${url}/reset')"`;
  const [reset, piled] = [
    { url, allowWrites: true, resetCommand },
    { url, allowWrites: true },
  ];
  expect(await evalReplay(at('writes'), reset)).toMatchObject({ passed: 2, identical: 2, afterWrites: 0 });
  expect(await evalReplay(at('writes'), piled)).toMatchObject({ passed: 2, afterWrites: 1 });
  expect(site.notes).toHaveLength(4);

  site.heights.Sundew = '11 cm';
  delete site.heights.Bogbean;
  const changed = await evalReplay(at('reads'), { url, out: at('report'), extend: at('world') });
  const causeFor = (instruction: string): string | undefined => {
    if (/Bogbean/.test(instruction)) return 'screen differs';
    return /Sundew/.test(instruction) ? (/height/i.test(instruction) ? 'answer differs' : 'end differs') : undefined;
  };
  for (const { instruction, cause } of rowsIn('report'))
    expect([instruction, cause]).toEqual([instruction, causeFor(instruction)]);
  expect(changed).toMatchObject({ passed: 2, total: 6 });
  expect(existsSync(path.join(at('report'), rowsIn('report').find(({ cause }) => cause)!.pictures!.real))).toBe(true);

  await synth(changed.extended!.dir, { out: at('again'), kinds: ['look-up'], episodes: 6, textOnly: true });
  expect(await evalReplay(at('again'), { url, out: at('second') })).toMatchObject({ passed: 4, total: 4 });
  expect(rowsIn('second').map(({ steps }) => steps.at(-1)!.action)).toContain('stop with the answer "11 cm"');
  expect(recorded.requests).toEqual([]);
});
