import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { mean } from '../src/base/collections.js';
import { timeCommand } from './diorama.js';
import type { Figure } from './figure.js';
import { startShaarli } from './shaarli.js';
import { androidApps, resultsOf, SITES } from './worlds.js';

const WANTED = 200;

/** `diorama run` as a user calls it, with screenshots, and what is in the dataset that it writes. */
async function run(name: string, ...args: string[]): Promise<Figure[]> {
  // A finished run would only be picked up again.
  rmSync(resultsOf(name), { recursive: true, force: true });
  const { seconds } = await timeCommand('run', ...args, '--out', resultsOf(name));
  const episodes = readFileSync(path.join(resultsOf(name), 'dataset/episodes.jsonl'), 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((text) => JSON.parse(text) as { instruction: string; steps: { action: string }[] });
  const actions = episodes.map(({ steps }) => steps.map(({ action }) => action));
  const distinct = Math.min(new Set(actions.map(String)).size, new Set(episodes.map((e) => e.instruction)).size);
  const lengths = actions.map((list) => list.filter((a) => !/^(scroll|stop)|"(scroll|status|answer)"/.test(a)).length);
  return [
    { name: `${name}: diorama run`, value: seconds, unit: 's' },
    {
      name: `${name}: trajectories with distinct actions and instructions, of ${episodes.length}`,
      value: distinct,
      unit: '',
    },
    { name: `${name}: actions each, without scrolls and the stop`, value: mean(lengths), unit: '' },
  ];
}

export async function benchPipeline(data: string | undefined): Promise<Figure[]> {
  const figures = await run('shop');
  for (const [name, start] of Object.entries(SITES)) {
    const site = await start();
    try {
      const before = await site.dataFingerprint();
      figures.push(...(await run(name, site.url, '--episodes', `${WANTED}`)));
      if ((await site.dataFingerprint()) !== before) throw new Error(`Recording changed the data of ${name}`);
    } finally {
      await site.stop();
    }
  }
  const bookmarks = await startShaarli();
  figures.push(...(await run('shaarli', bookmarks.url, '--episodes', `${WANTED}`).finally(bookmarks.stop)));
  for (const [name, folder] of androidApps(data)) figures.push(...(await run(name, folder)));
  return figures;
}
