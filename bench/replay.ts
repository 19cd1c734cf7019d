import { readFileSync } from 'node:fs';
import path from 'node:path';
import { evalReplay, synth, type ReplayOptions, type ReplaySummary } from '../src/api/index.js';
import { runResetCommand } from '../src/capture/writes/reset.js';
import { turnOf } from '../src/eval/replay/replay-run.js';
import type { Replayed } from '../src/eval/replay/report.js';
import { RunReader } from '../src/run/run-reader.js';
import { shownTexts } from '../src/screen/texts.js';
import type { Effect } from '../src/world/writes/effect.js';
import { serve } from '../tests/support/serve.js';
import { contentByApi } from '../tests/support/sites/gitea-seed.js';
import { inScratch } from './diorama.js';
import type { Figure } from './figure.js';
import { resultsOf, SITES, siteWorlds } from './worlds.js';
import { worldWithWrites, type SiteName } from './writes-worlds.js';

const [READS, WRITES] = [50, 50];
/** A text that several pages of each site show, and what it is changed to. */
const EDITS: Record<SiteName, [string, string]> = {
  gitea: ['coastal surveys', 'mountain huts'],
  dokuwiki: ['Best month', 'Worst month'],
};

interface Simulated {
  readonly end: string;
  readonly effects: readonly Effect[];
}

async function runOf(world: string, out: string, episodes: number, kinds?: string[]): Promise<Simulated[]> {
  await synth(resultsOf(world), { out, episodes, kinds, textOnly: true });
  const run = new RunReader(out);
  const simulated = run.keptAttempts().map((attempt) => {
    const { steps, effects = [] } = run.trajectory(attempt);
    return { end: shownTexts(run.screen(steps.at(-1)!.screen!).root).join(' '), effects };
  });
  run.close();
  return simulated;
}

async function replayed(run: string, options: ReplayOptions): Promise<ReplaySummary & { rows: Replayed[] }> {
  const out = `${run}-report`;
  const summary = await evalReplay(run, { ...options, out });
  const lines = readFileSync(path.join(out, 'trajectories.jsonl'), 'utf8').trim().split('\n');
  return { ...summary, rows: lines.map((line) => JSON.parse(line) as Replayed) };
}

function passing(name: string, { passed, total, causes }: ReplaySummary): Figure[] {
  return [
    { name: `${name}, of ${total}`, value: (100 * passed) / total, unit: '%', target: '90%' },
    ...Object.entries(causes).map(([cause, value]) => ({ name: `  ${cause}`, value, unit: '' })),
  ];
}

/** The site is a new copy, at another port than it was recorded at. */
async function benchReads(name: SiteName, folder: string): Promise<Figure[]> {
  const run = path.join(folder, name);
  const simulated = await runOf(name, run, READS);
  const site = await SITES[name]();
  try {
    const start = performance.now();
    const before = await replayed(run, { url: site.url });
    const seconds = (performance.now() - start) / 1000;
    await site.replaceText(...EDITS[name]);
    const after = await replayed(run, { url: site.url });
    const outcomes = (isAffected: boolean): string[] =>
      after.rows
        .filter(
          (_, i) => before.rows[i]!.outcome === 'passed' && simulated[i]!.end.includes(EDITS[name][0]) === isAffected,
        )
        .map(({ outcome }) => outcome);
    const counted = (what: string, all: string[], outcome: string): Figure => ({
      name: `${name}, after an edit: ${what}, of ${all.length}`,
      ...{ value: all.filter((each) => each === outcome).length, unit: '', target: 'all' },
    });
    return [
      ...passing(`${name}: trajectories that replay`, before),
      { name: `${name}: of those, with no difference on any screen`, value: before.identical, unit: '' },
      { name: `${name}: time for each`, value: seconds / before.total, unit: 's' },
      counted('those that end on the edited text and now fail', outcomes(true), 'failed'),
      counted('the others that still pass', outcomes(false), 'passed'),
    ];
  } finally {
    await site.stop();
  }
}

/** Gitea's own account of its content differs, and holds each text that was last entered for something that stays. */
function confirms(content: string, pristine: string, effects: readonly Effect[]): boolean {
  const last = effects.at(-1);
  const texts =
    last?.type === 'delete' ? [] : Object.values(last?.fields ?? {}).filter((value) => typeof value === 'string');
  return content !== pristine && texts.every((text) => content.includes(JSON.stringify(text.trim()).slice(1, -1)));
}

async function benchWrites(folder: string): Promise<Figure[]> {
  await worldWithWrites('gitea');
  const run = path.join(folder, 'writes');
  const simulated = await runOf('gitea-writes', run, WRITES, ['create', 'update', 'chain', 'recovery']);
  const site = await SITES.gitea();
  const [pristine, restore, contents] = [await contentByApi(site.url), await site.snapshot(), [] as string[]];
  const hook = await serve({
    '/': async () => {
      contents.push(await contentByApi(site.url));
      return runResetCommand(restore).then(() => 'Restored');
    },
  });
  try {
    const options = { url: site.url, auth: site.authFile, allowWrites: true, allowDeletes: true };
    const reset = await replayed(run, { ...options, resetCommand: `node -e "fetch('${hook.url}/')"` });
    const turn = (i: number): number => turnOf(simulated[i]!.effects);
    const inOrder = [...reset.rows.keys()].filter((i) => reset.rows[i]!.wrote).sort((a, b) => turn(a) - turn(b));
    const confirmed = inOrder.filter(
      (i, place) => reset.rows[i]!.outcome === 'passed' && confirms(contents[place]!, pristine, simulated[i]!.effects),
    );
    return [
      ...passing('gitea: writes that replay', reset),
      { name: `gitea: of those ${reset.passed}, confirmed by its API`, value: confirmed.length, unit: '' },
      ...passing('gitea: writes that replay with no reset between them', await replayed(run, options)),
    ];
  } finally {
    await Promise.all([hook.stop(), site.stop()]);
  }
}

export async function benchReplay(): Promise<Figure[]> {
  await siteWorlds();
  return inScratch(async (folder) => [
    ...(await benchReads('gitea', folder)),
    ...(await benchReads('dokuwiki', folder)),
  ]);
}

export function benchReplayWrites(): Promise<Figure[]> {
  return inScratch(benchWrites);
}
