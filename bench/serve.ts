import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import path from 'node:path';
import { ignoranceOn } from '../src/api/eval-ignorance.js';
import { saveFirstView } from '../src/api/first-view.js';
import { median } from '../src/base/collections.js';
import { createRandom } from '../src/base/random.js';
import { holdOut } from '../src/capture/merge/holdout.js';
import { buildWorld, type World } from '../src/world/world.js';
import { EnvClient } from '../tests/support/env-client.js';
import type { Figure } from './figure.js';
import { launchServer } from './serve-process.js';
import { resultsOf } from './worlds.js';

const [WALKS, WALK_LENGTH, EPISODES, FORKS, SECONDS] = [20, 6, 1000, 1000, 3];
const [CROWD, SMALL_CROWD, PAGES] = [512, 96, 16];

async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const p99 = (values: number[]): number => values.toSorted((a, b) => a - b)[Math.ceil(0.99 * values.length) - 1]!;

async function known(env: EnvClient): Promise<{ action: string; exact: boolean }[]> {
  return (await env.ask<{ actions: { action: string; exact: boolean }[] }>('oracle')).actions;
}

/** Random actions among those that the world knows exactly. Taking them fills the caches. */
async function walk(env: EnvClient, seed: number): Promise<string[]> {
  const [random, actions] = [createRandom(seed, 'walk'), [] as string[]];
  await env.reset();
  while (actions.length < WALK_LENGTH) {
    const exact = (await known(env)).filter((each) => each.exact).map(({ action }) => action);
    actions.push(random.pick([...exact, 'scroll [down]']));
    await env.step(actions.at(-1)!);
  }
  return actions;
}

async function launchTimes(dir: string): Promise<{ observation: number; step: number }> {
  const start = performance.now();
  const server = await launchServer(dir);
  const env = await EnvClient.connect(server.url);
  await env.reset();
  const observation = (performance.now() - start) / 1000;
  await env.step('scroll [down]');
  const step = (performance.now() - start) / 1000;
  await server.stop();
  return { observation, step };
}

/** On one socket. Each of the episodes waits for its reply before it steps again, and resets are not counted. */
async function stepsPerSecond(env: EnvClient, walks: string[][], episodes: number): Promise<number> {
  let steps = 0;
  const end = performance.now() + 1000 * SECONDS;
  const play = async (_: unknown, n: number): Promise<void> => {
    const frame = { episode: `walker-${n}`, id: n };
    for (let turn = n; performance.now() < end; turn++) {
      await env.send({ ...frame, type: 'reset' });
      for (const action of walks[turn % walks.length]!) {
        const { type } = await env.send({ ...frame, type: 'step', data: { action } });
        if (type === 'observation') steps++;
      }
    }
  };
  const elapsed = await millisecondsOf(() => Promise.all(Array.from({ length: episodes }, play)));
  return (1000 * steps) / elapsed;
}

async function textFigures(dir: string): Promise<Figure[]> {
  const server = await launchServer(dir);
  const env = await EnvClient.connect(server.url);
  await env.reset();
  const cold = server.megabytes();
  const walks: string[][] = [];
  for (let seed = 0; seed < WALKS; seed++) walks.push(await walk(env, seed));
  const warm = server.megabytes();
  const crowd = await Promise.all(Array.from({ length: EPISODES }, () => EnvClient.connect(server.url)));
  await Promise.all(
    crowd.map(async (client, n) => {
      await client.reset({ goal: `Take walk number ${n}.` });
      for (const action of walks[n % WALKS]!) await client.step(action);
    }),
  );
  const full = server.megabytes();
  await Promise.all(crowd.map((client) => client.close()));

  const [alone, together] = [await stepsPerSecond(env, walks, 1), await stepsPerSecond(env, walks, 64)];
  const forks: number[] = [];
  while (forks.length < FORKS) forks.push(await millisecondsOf(() => env.ask('fork')));
  await server.stop();
  return [
    { name: 'loading the world and its caches, once, without the browsers', value: warm.own - cold.own, unit: 'MB' },
    { name: `${EPISODES} live episodes then add`, value: full.all - warm.all, unit: 'MB', target: '≤ 200' },
    { name: 'cached text steps, one at a time', value: alone, unit: '/s', target: '2000' },
    { name: 'cached text steps, 64 episodes on one socket', value: together, unit: '/s', target: '2000' },
    {
      name: `fork, 99th percentile (median ${median(forks).toFixed(2)})`,
      value: p99(forks),
      unit: 'ms',
      target: '< 5',
    },
  ];
}

/** Each episode has a socket, and types a text of its own. Neighbours are on different pages, so no page stays up. */
async function screenshotWaits(dir: string, world: World, count: number, cores?: number): Promise<number[]> {
  const server = await launchServer(dir, cores);
  const env = await EnvClient.connect(server.url);
  const pages: { snapshot: string; field: string }[] = [];
  for (const { url } of createRandom('pages').shuffled([...world.screens.values()])) {
    if (pages.length === PAGES) break;
    await env.reset();
    const { observation, done } = await env.step(`goto [${url}]`);
    const field = /\[(\d+)\] (?:text|search)box/.exec(observation.text!)?.[1];
    if (field && !done) pages.push({ ...(await env.ask<{ snapshot: string }>('snapshot')), field });
  }
  const crowd = await Promise.all(Array.from({ length: count }, () => EnvClient.connect(server.url)));
  const pageOf = (n: number): (typeof pages)[number] => pages[n % pages.length]!;
  await Promise.all(crowd.map((client, n) => client.reset({ snapshot: pageOf(n).snapshot, screenshot: true })));
  const pictures = new Set<string | null>();
  const waits = await Promise.all(
    crowd.map((client, n) =>
      millisecondsOf(async () => {
        pictures.add((await client.step(`type [${pageOf(n).field}] [text ${n}] [0]`)).observation.screenshot);
      }),
    ),
  );
  await server.stop();
  if (pictures.size < count) throw new Error(`Only ${pictures.size} of ${count} screenshots were new.`);
  return waits;
}

async function screenshotFigures(dir: string, world: World): Promise<Figure[]> {
  const waits = await screenshotWaits(dir, world, CROWD);
  const rate = (each: number[]): number => (1000 * each.length) / Math.max(...each);
  const figures: Figure[] = [
    {
      name: `${CROWD} uncached screenshots at once, 99th percentile`,
      value: p99(waits) / 1000,
      unit: 's',
      target: '< 60',
    },
    { name: `uncached screenshots on all ${availableParallelism()} cores`, value: rate(waits), unit: '/s' },
  ];
  for (let cores = 1; process.platform === 'linux' && cores < availableParallelism(); cores *= 2) {
    const value = rate(await screenshotWaits(dir, world, SMALL_CROWD, cores));
    figures.push({ name: `uncached screenshots on ${cores}`, value, unit: '/s' });
  }
  return figures;
}

/** `diorama serve` on the Gitea world, measured from outside over its socket. */
export async function benchServe({ gitea }: Record<string, World>): Promise<Figure[]> {
  const dir = mkdtempSync(path.join(tmpdir(), 'diorama-bench-'));
  try {
    // The world may have been built with another browser, whose first view is not used.
    cpSync(path.join(resultsOf('gitea'), 'world'), dir, {
      recursive: true,
      filter: (file) => !file.endsWith('first-view'),
    });
    const bare = await launchTimes(dir);
    await saveFirstView(gitea!, dir);
    const { observation, step } = await launchTimes(dir);
    return [
      {
        name: 'first observation, beside one with no stored view',
        value: observation,
        unit: 's',
        baseline: bare.observation,
        target: '< 1.5',
      },
      { name: 'first step, from launch', value: step, unit: 's' },
      ...(await textFigures(dir)),
      ...(await screenshotFigures(dir, gitea!)),
    ];
  } finally {
    rmSync(dir, { recursive: true });
  }
}

/** A fifth of each recording's episodes is held out, as by `build --holdout 0.2`. */
export async function benchIgnorance(worlds: Record<string, World>): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [name, world] of Object.entries(worlds)) {
    if (new Set(world.transitions.map(({ episode }) => episode)).size < 2) continue;
    const { kept, held } = holdOut(world, 0.2, 0);
    const { steps, unknown, partial, blamed, episodes, cutShort } = await ignoranceOn(buildWorld(kept), held);
    const counts = `${unknown} unknown and ${partial} partial of ${steps}; ${blamed} blamed; ${cutShort} of ${episodes} episodes`;
    figures.push({
      name: `${name}: held-out steps that truncate (${counts})`,
      value: (100 * (unknown + partial)) / steps,
      unit: '%',
    });
  }
  return figures;
}
