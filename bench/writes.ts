import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import sharp from 'sharp';
import { groupBy, mean } from '../src/base/collections.js';
import { createRandom } from '../src/base/random.js';
import { crawlSite } from '../src/capture/crawl/crawl.js';
import { runResetCommand } from '../src/capture/writes/reset.js';
import { LiveSite } from '../src/live/site.js';
import { Renderer } from '../src/render/renderer.js';
import { startSampleShop } from '../src/sample/shop.js';
import { AssetStore } from '../src/screen/assets.js';
import { firstScreen } from '../src/sim/navigation-rules.js';
import { Simulator } from '../src/sim/simulator.js';
import { synthesize } from '../src/synth/synthesize.js';
import type { Trajectory } from '../src/synth/trajectory.js';
import { WRITE_KINDS } from '../src/synth/writes/kinds.js';
import { buildWorld, type World } from '../src/world/world.js';
import { playAgainstShop } from '../tests/support/shop-writes.js';
import type { Figure } from './figure.js';
import { changeF1, pairsFor, textF1, type Comparison, type Pair } from './writes-real.js';
import { worldWithWrites, type SiteName } from './writes-worlds.js';
import { resultsOf, SITES } from './worlds.js';

const SHARES: Record<SiteName, { kept: number; compared: number }> = {
  gitea: { kept: 170, compared: 25 },
  dokuwiki: { kept: 30, compared: 5 },
};
const SHOP_SEQUENCES = 100;

async function writeTasksOf(world: World, episodes: number): Promise<{ kept: Trajectory[]; attempts: number }> {
  const renderer = new Renderer(world.assets);
  const kept: Trajectory[] = [];
  let attempts = 0;
  for await (const attempt of synthesize(new Simulator(world, renderer), { episodes, seed: 1, kinds: WRITE_KINDS })) {
    attempts++;
    if (attempt.kept) kept.push(attempt.trajectory);
  }
  await renderer.close();
  return { kept, attempts };
}

const typedIn = ({ steps }: Trajectory): string[] =>
  steps.flatMap(({ action }) => (action.type === 'type' ? action.text : []));
const writeOf = ({ effects }: Trajectory): number | undefined => effects?.[0]?.learned?.write;

/** Each kind of write in turn, on a copy that is put back every time. Each pair is saved as a picture, simulated on the left. */
async function comparedWithSite(name: SiteName, world: World, kept: readonly Trajectory[]): Promise<Comparison[]> {
  const byWrite = [
    ...groupBy(
      kept.filter(({ kind }) => kind !== 'chain'),
      writeOf,
    ).values(),
  ];
  const inTurn = byWrite
    .flatMap((same) => same.map((trajectory, turn) => ({ trajectory, turn })))
    .sort((a, b) => a.turn - b.turn);
  const site = await SITES[name]();
  const [assets, reset, { origin }] = [new AssetStore(), await site.snapshot(), new URL(site.url)];
  const { viewport } = firstScreen(world);
  const live = await LiveSite.open({
    origins: [origin],
    assets,
    viewport,
    authFile: site.authFile,
    allowWrites: true,
    allowDeletes: true,
  });
  const renderer = new Renderer({ get: (hash) => assets.get(hash) ?? world.assets.get(hash) });
  const dir = path.join(resultsOf(`${name}-writes`), 'pairs');
  mkdirSync(dir, { recursive: true });
  const results = [];
  try {
    const tab = await live.newTab();
    for (const { trajectory } of inTurn.slice(0, SHARES[name].compared)) {
      const result = await pairsFor(world, trajectory, tab, origin);
      results.push(result);
      await runResetCommand(reset);
      const screens =
        typeof result === 'string' ? [] : Object.values(result).flatMap(({ simulated, real }) => [simulated, real]);
      const pictures = await Promise.all(screens.map(async (screen) => Buffer.from(await renderer.screenshot(screen))));
      if (pictures.length === 0) continue;
      writeFileSync(
        path.join(dir, `${results.length}.png`),
        await sharp(pictures, { join: { across: 2, shim: 8 } })
          .png()
          .toBuffer(),
      );
    }
  } finally {
    await Promise.all([live.close(), renderer.close()]);
    await site.stop();
  }
  return results;
}

function agreement(what: string, pairs: readonly Pair[], failures: number): Figure[] {
  const scored = (score: (pair: Pair) => number): number =>
    mean([...pairs.map(score), ...Array<number>(failures).fill(0)]);
  const name = `${what} (${pairs.length + failures})`;
  const baseline = scored(({ stale, real }) => textF1(stale, real));
  return [
    {
      name: `${name}, text F1`,
      value: scored(({ simulated, real }) => textF1(simulated, real)),
      unit: '',
      baseline,
      target: '≥ 0.9',
    },
    {
      name: `${name}, lowest text F1`,
      value: Math.min(...pairs.map(({ simulated, real }) => textF1(simulated, real))),
      unit: '',
    },
    { name: `${name}, F1 of the new texts alone`, value: scored(changeF1), unit: '', baseline: 0 },
  ];
}

async function shopFigures(): Promise<Figure[]> {
  const shop = await startSampleShop();
  try {
    const world = buildWorld(await crawlSite([shop.url], { maxScreens: 60, allowWrites: true, allowDeletes: true }));
    const tallies = [];
    for (let seed = 0; seed < SHOP_SEQUENCES; seed++)
      tallies.push(await playAgainstShop(world, shop.url, createRandom(seed), 1 + (seed % 8)));
    const compared = tallies.reduce((sum, tally) => sum + tally.compared, 0);
    const name = `shop, of ${compared} screens after writes`;
    return [
      {
        name: `${name}: wrong and not marked`,
        value: tallies.flatMap(({ wrong }) => wrong).length,
        unit: '',
        target: '0',
      },
      {
        name: `${name}: partial`,
        value: (100 * tallies.reduce((sum, { partial }) => sum + partial, 0)) / compared,
        unit: '%',
      },
    ];
  } finally {
    await shop.stop();
  }
}

export async function benchWrites(): Promise<Figure[]> {
  const sites: { kept: Trajectory[]; attempts: number; novel: Trajectory[]; kinds: number; compared: Comparison[] }[] =
    [];
  for (const name of Object.keys(SHARES) as SiteName[]) {
    const world = await worldWithWrites(name);
    const { kept, attempts } = await writeTasksOf(world, SHARES[name].kept);
    const recorded = new Set(world.writes?.writes.flat().flatMap(({ entries }) => Object.values(entries)));
    const novel = kept.filter((it) => typedIn(it).length > 0 && typedIn(it).every((text) => !recorded.has(text)));
    sites.push({
      kept,
      attempts,
      novel,
      kinds: new Set(kept.map(writeOf)).size,
      compared: await comparedWithSite(name, world, kept),
    });
  }
  const [kept, compared] = [sites.flatMap((site) => site.kept), sites.flatMap((site) => site.compared)];
  const done = compared.filter((result) => typeof result !== 'string');
  // A recovery may type one value that is refused.
  const isHeld = (it: Trajectory): boolean =>
    !!it.effects?.length &&
    typedIn(it).filter((text) => !it.effects?.some(({ fields }) => Object.values(fields).includes(text))).length <=
      Number(it.kind === 'recovery');
  const share = (name: string, test: (it: Trajectory) => boolean): Figure => ({
    ...{ name, unit: '%' },
    value: (100 * kept.filter(test).length) / kept.length,
  });
  const total = (key: 'attempts' | 'kinds'): number => sites.reduce((sum, site) => sum + site[key], 0);
  const novel = sites.flatMap((site) => site.novel).length;
  return [
    { name: `write trajectories kept, of ${total('attempts')} attempts`, value: kept.length, unit: '', target: '200' },
    { name: 'different forms and buttons that they begin with', value: total('kinds'), unit: '', target: '≥ 8' },
    { name: 'that enter values, and only ones never recorded', value: (100 * novel) / kept.length, unit: '%' },
    share('that enter no value', (it) => typedIn(it).length === 0),
    share('that replace a text', ({ steps }) => steps.some(({ action }) => action.type === 'type' && action.clear)),
    share('that chain', ({ kind }) => kind === 'chain'),
    share('that recover from an error', ({ kind }) => kind === 'recovery'),
    {
      name: 'with a change that their effects do not hold',
      value: kept.filter((it) => !isHeld(it)).length,
      unit: '',
      target: '0',
    },
    ...agreement(
      'next screen against the real site',
      done.map(({ next }) => next),
      compared.length - done.length,
    ),
    ...agreement(
      'affected list against the real site',
      done.flatMap(({ list }) => list ?? []),
      compared.length - done.length,
    ),
    ...(await shopFigures()),
  ];
}
