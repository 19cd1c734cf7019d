import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { run } from '../../src/api/run.js';
import { createRandom } from '../../src/base/random.js';
import { crawlSite } from '../../src/capture/crawl/crawl.js';
import { Renderer } from '../../src/render/renderer.js';
import { startSampleShop } from '../../src/sample/shop.js';
import { Simulator } from '../../src/sim/simulator.js';
import { synthesize } from '../../src/synth/synthesize.js';
import { WRITE_KINDS } from '../../src/synth/writes/kinds.js';
import { buildWorld } from '../../src/world/world.js';
import { writesOf } from '../../src/world/writes/learn.js';
import { PLAN_DEEDS, playPlans } from '../support/plan-writes.js';
import { scratchFolder } from '../support/scratch-folder.js';
import type { Served } from '../support/serve.js';
import { playAgainstShop } from '../support/shop-writes.js';
import { page, reasonsOf, siteOf } from '../support/sites/crawled.js';
import { plansSite } from '../support/sites/plans.js';

it('agrees with the sample shop after any adds, edits and removals, or says that it does not know', async () => {
  const shop = await startSampleShop();
  onTestFinished(shop.stop);
  const products = ['enamel-mug', 'cedar-candle', 'porch-radio', 'gooseneck-kettle'].map((slug) => `product/${slug}`);
  const urls = ['', 'cart', 'account/settings', 'account/addresses', ...products.toReversed()].map(
    (it) => shop.url + it,
  );
  const world = buildWorld(await crawlSite(urls, { maxScreens: urls.length, allowWrites: true, allowDeletes: true }));
  let [compared, partial] = [0, 0];
  await fc.assert(
    fc.asyncProperty(fc.nat(), fc.integer({ min: 1, max: 8 }), async (seed, writes) => {
      const tally = await playAgainstShop(world, shop.url, createRandom(seed), writes);
      expect(tally.wrong).toEqual([]);
      [compared, partial] = [compared + tally.compared, partial + tally.partial];
    }),
    { numRuns: 60 },
  );
  console.info(`${partial} of ${compared} screens after a write were partial.`);
  expect(partial / compared).toBeLessThan(0.25);
});

it('follows any creations, renamings and deletions, of old items and new, and makes tasks that edit and recover', async () => {
  const { url } = await plansSite();
  const urls = ['', 'new', 'plans/1', 'plans/1/edit'].map((it) => new URL(it, url).href);
  const world = buildWorld(await crawlSite(urls, { maxScreens: urls.length, allowWrites: true, allowDeletes: true }));
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...PLAN_DEEDS), { maxLength: 5 }), fc.nat(), (deeds, seed) => {
      playPlans(world, deeds, createRandom(seed));
    }),
    { numRuns: 30 },
  );
  for (const deeds of [['rename old'], ['create', 'rename new', 'rename new', 'delete new']] as const) {
    for (let seed = 0; seed < 5; seed++) expect(playPlans(world, deeds, createRandom(seed))).toBe(deeds.length);
  }

  const simulator = new Simulator(world, new Renderer(world.assets));
  onTestFinished(() => simulator.renderer.close());
  const made = new Set<string>();
  for await (const { kept, trajectory } of synthesize(simulator, { episodes: 20, seed: 1, kinds: WRITE_KINDS })) {
    const changes = trajectory!.effects!.map(({ type, fields }) => `${type} ${Object.keys(fields).join()}`);
    if (kept) made.add(`${trajectory!.kind}: ${changes.join(', ')}`);
  }
  expect([...made]).toEqual(
    expect.arrayContaining([
      'update: update title',
      'update: update description',
      'recovery: create title,version',
      'chain: create title,version, update title',
    ]),
  );
});

/** A booking needs a code that cannot be guessed, and goes through a preview. */
async function bookingSite(): Promise<Served & { bodies: URLSearchParams[] }> {
  const [bookings, bodies] = [['Harvest supper'], [] as URLSearchParams[]];
  const form = (error = ''): string =>
    page(
      'Bookings',
      `${error}<ul>${bookings.map((title) => `<li>${title}</li>`).join('')}</ul>
      <form method="post" action="/preview"><label>Title <input name="title"></label>
        <label>Door code <input name="code"></label><button>Add booking</button></form>
      <form method="post" action="/profile"><label>Username <input name="username" value="ada"></label>
        <label>E-mail <input type="email" name="email" value="ada@example.org"></label>
        <label>Town <input name="town" value="Leeds"></label><button>Save profile</button></form>`,
    );
  const site = await siteOf({
    '/': () => form(),
    '/preview': (_, body) => {
      const fields = new URLSearchParams(body);
      if (fields.get('code') !== 'Q-4417') return form('<p class="error">That code opens no door.</p>');
      const hidden = `<input type="hidden" name="title" value="${fields.get('title')}">`;
      return page(
        'Check',
        `<p>${fields.get('title')}</p><p>Q-4417</p><form method="post" action="/book">${hidden}<button>Confirm</button></form>`,
      );
    },
    '/book': (_, body) => (
      bookings.push(new URLSearchParams(body).get('title')!),
      { status: 303, headers: { location: '/' } }
    ),
    '/profile': (_, body) => (bodies.push(new URLSearchParams(body)), { status: 303, headers: { location: '/' } }),
  });
  return { ...site, bodies };
}

it('sends no write without --allow-writes, whatever tasks are asked for', async () => {
  const site = await bookingSite();
  const attempt = run(site.url, { out: scratchFolder(), textOnly: true, kinds: ['create', 'update'] });
  await expect(attempt).rejects.toMatchObject({ remedy: expect.stringContaining('--allow-writes') });
  expect(new Set(site.requests.map((line) => line.split(' ')[0]))).toEqual(new Set(['GET']));
});

it('asks for values that it cannot guess, uses them through a preview, resets the copy and keeps its identity', async () => {
  const site = await bookingSite();
  expect(
    reasonsOf(await crawlSite([site.url], { allowWrites: true, maxScreens: 1, maxWrites: 1 }))['Add booking'],
  ).toMatch(/--values/);

  const [valuesFile, log] = ['values.json', 'resets'].map((name) => path.join(scratchFolder(), name));
  writeFileSync(valuesFile!, JSON.stringify({ 'Door code': 'Q-4417' }));
  const options = { allowWrites: true, maxScreens: 1, valuesFile, resetCommand: `echo reset >> '${log}'` };
  const [booking] = writesOf(buildWorld(await crawlSite([site.url], options)));
  expect([booking!.type, booking!.first.given, booking!.rules.stages.length, booking!.refused.length]).toEqual([
    'create',
    ['code'],
    2,
    2,
  ]);
  expect(readFileSync(log!, 'utf8')).toBe('reset\nreset\n');
  expect(site.bodies.length).toBeGreaterThan(0);
  for (const body of site.bodies) expect([body.get('username'), body.get('email')]).toEqual(['ada', 'ada@example.org']);
});
