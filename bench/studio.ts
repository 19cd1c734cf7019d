import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Browser } from 'playwright-core';
import { synth } from '../src/api/synth.js';
import { median } from '../src/base/collections.js';
import { createRandom } from '../src/base/random.js';
import { launchBrowser } from '../src/render/browser.js';
import { LogDatabase } from '../src/run/log-database.js';
import { LOG_FILE } from '../src/run/schema.js';
import { screenId, type Screen } from '../src/screen/screen.js';
import { studio } from '../src/studio/studio.js';
import { saveWorld } from '../src/world/store.js';
import { buildWorld, type World } from '../src/world/world.js';
import type { Figure } from './figure.js';
import { resultsOf } from './worlds.js';

const CLUSTERS = 500;
const STEPS = 100_000;
const TRIALS = 3;
/** It reads the whole world, and is timed once. */
const SLOWEST = 'its template and controls, if asked for at once';

/** Each view's link, and what is in the page once it has opened. */
const VIEWS = {
  [`map of ${CLUSTERS} clusters`]: ['map?world=world', `.node:nth-of-type(${CLUSTERS})`],
  'a cluster of it': ['map?world=world&cluster=kind-7', '.cluster-panel .members button'],
  [SLOWEST]: ['map?world=world&cluster=kind-7', '.cluster-panel .items'],
  'play in it': ['play?world=world', '.observation'],
  [`trajectories of ${STEPS} steps`]: ['trajectories?run=run', '.attempts .instruction, .filmstrip img'],
  'filtered by action and rung': [
    'trajectories?run=run&action=type&rung=recall',
    '.attempts .instruction, .filmstrip img',
  ],
  'searched for a text that is nowhere': ['trajectories?run=run&q=zebra', '.trajectories-view > .state h2'],
  dashboard: ['dashboard?run=run', '.tile, canvas'],
} as const;

/** Each cluster is two real pages, made distinct, with a way in from an earlier one and three ways out. */
function largeWorld(real: World): World {
  const pages = [...real.screens.values()];
  const random = createRandom(0, 'edges');
  const copies = Array.from({ length: 2 * CLUSTERS }, (_, i): Screen => {
    const page = pages[i % pages.length]!;
    return {
      ...page,
      url: `${real.app.id}/${i}`,
      root: { ...page.root, attrs: { ...page.root.attrs, id: `copy-${i}` } },
    };
  });
  const ids = copies.map(screenId);
  const pairs = ids.slice(2).flatMap((id, i) => [
    [random.pick(ids.slice(0, i + 1)), id],
    [id, random.pick(ids)],
  ]);
  const transitions = pairs.map(([from, to], i) => ({
    source: `${i}`,
    episode: `${i}`,
    from: from!,
    to: to!,
    action: { type: 'wait' } as const,
  }));
  const clusters = Array.from({ length: CLUSTERS }, (_, i) => ({
    id: `kind-${i}`,
    category: 'detail',
    members: ids.slice(2 * i, 2 * i + 2),
  }));
  const screens = new Map(copies.map((screen) => [screenId(screen), screen]));
  return buildWorld(
    { ...real, screens, transitions, starts: ids.slice(0, 1), unexplored: [], writes: undefined },
    clusters,
  );
}

/** Doubles a real run's attempts until it is large enough. Observations and screenshots are shared by the copies. */
function enlarge(dir: string): void {
  const db = new LogDatabase(path.join(dir, LOG_FILE));
  for (let steps; (steps = db.one<[number]>('SELECT count(*) FROM steps')[0]) < STEPS;) {
    const [attempts] = db.one<[number]>('SELECT count(*) FROM attempts');
    const copied = Math.min(attempts, Math.ceil((attempts * (STEPS - steps)) / steps));
    db.exec(`
      CREATE TEMP TABLE a AS SELECT * FROM attempts WHERE number < ${copied};
      CREATE TEMP TABLE s AS SELECT * FROM steps WHERE attempt < ${copied};
      UPDATE a SET number = number + ${attempts}, trajectory = json_set(trajectory, '$.id', 'copy-' || (number + ${attempts}));
      UPDATE s SET attempt = attempt + ${attempts};
      INSERT INTO attempts SELECT * FROM a; INSERT INTO steps SELECT * FROM s; DROP TABLE a; DROP TABLE s`);
  }
  db.close();
}

/** With a studio that has just started, and a page with nothing cached. */
async function timeToOpen(
  browser: Browser,
  dir: string,
  [link, selectors]: readonly [string, string],
): Promise<number> {
  const [{ url, close }, page] = await Promise.all([studio(dir, { port: 0 }), browser.newPage()]);
  try {
    await page.goto(`${url}/#/${link}`, { waitUntil: 'commit' });
    const shownAt = await page.waitForFunction(
      (all) => all.every((selector) => document.querySelector(selector)) && performance.now(),
      selectors.split(', '),
      { timeout: 120_000 },
    );
    return Number(await shownAt.jsonValue());
  } finally {
    await Promise.all([page.close(), close()]);
  }
}

export async function benchStudio({ gitea }: Record<string, World>): Promise<Figure[]> {
  const dir = mkdtempSync(path.join(tmpdir(), 'diorama-bench-'));
  const browser = await launchBrowser();
  try {
    mkdirSync(path.join(dir, 'world'));
    saveWorld(largeWorld(gitea!), path.join(dir, 'world'));
    await synth(resultsOf('gitea'), { out: path.join(dir, 'run'), episodes: 12 });
    enlarge(path.join(dir, 'run'));
    const figures: Figure[] = [];
    for (const [name, view] of Object.entries(VIEWS)) {
      const times: number[] = [];
      for (let trial = 0; trial < (name === SLOWEST ? 1 : TRIALS); trial++)
        times.push(await timeToOpen(browser, dir, view));
      figures.push({ name, value: median(times), unit: 'ms', target: 'under 1000' });
    }
    return figures;
  } finally {
    await browser.close();
    rmSync(dir, { recursive: true });
  }
}
