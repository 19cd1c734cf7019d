import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { dialectFor } from '../action/dialects/dialects.js';
import { DioramaError } from '../base/errors.js';
import { checkFolder, removeFolder, setAside, workInFolder } from '../base/output-folder.js';
import { MARKER } from '../base/output-folder-marker.js';
import type { Spending } from '../model/budget.js';
import type { Usage } from '../model/meter.js';
import { launchBrowser } from '../render/browser.js';
import { startSampleShop } from '../sample/shop.js';
import { readTasks } from '../synth/model/task-file.js';
import { isWorldFolder, openWorld } from '../world/store.js';
import { buildInto, openBuilt, summarizeBuilt, type Built, type WorldSummary } from './build.js';
import { recipeOf, type Recipe } from './build-recipe.js';
import { isBuilt } from './build-resume.js';
import { checkSourceOptions, sourceFor } from './build-source.js';
import { SAMPLE_DEFAULTS } from './defaults.js';
import { checkExport, exportFrom, type ExportSummary } from './export.js';
import { buildSchema, type BuildOptions } from './build-options.js';
import { exportSchema, type ExportOptions } from './export-options.js';
import { checkOptions } from './options.js';
import { checkSynthesis, synthSchema, type SynthOptions } from './synth-options.js';
import type { Source } from './source.js';
import { synthFrom, type SynthSummary } from './synth.js';

export type RunOptions = BuildOptions & SynthOptions & ExportOptions;

const runSchema = z.strictObject({ ...buildSchema.shape, ...synthSchema.shape, ...exportSchema.shape });

export interface RunSummary {
  readonly world: WorldSummary;
  readonly run: SynthSummary;
  readonly dataset: ExportSummary;
}

/** Where a world waits while the one before it is still the world of the folder's run and dataset. */
const WAITING_WORLD = 'new-world';
/** What the world's models took, which counts against the limits when the run goes on. */
const SPENT = `${MARKER}-spent`;

/** Everything that can be known to fail before the slow work. */
async function checkAhead(source: Source, options: RunOptions): Promise<void> {
  checkSourceOptions(source, options);
  const platform =
    source.kind === 'site' ? 'web' : source.kind === 'import' ? source.importer.platform : options.platform;
  if (platform) dialectFor(platform, options.dialect);
  checkSynthesis(options);
  checkExport(options);
  if (options.tasks !== undefined) readTasks(options.tasks);
  for (const kind of ['world', 'run', 'dataset'] as const) checkFolder(path.join(options.out, kind), kind);
  checkFolder(path.join(options.out, WAITING_WORLD), 'world');
  // An import needs no browser, but the synthesis after it does.
  if (source.kind !== 'site' && source.kind !== 'world') await (await launchBrowser()).close();
}

/** The folder's world if that is the source's, or else a new one. The results of another world are moved aside. */
async function obtainWorld(source: Source, recipe: Recipe, options: RunOptions): Promise<Built> {
  const { out, fresh, onNotice } = options;
  const [dir, waiting] = [path.join(out, 'world'), path.join(out, WAITING_WORLD)];
  if (source.kind === 'world' && !options.holdout && path.resolve(source.dir) === path.resolve(dir))
    return openBuilt(dir);
  const isReplacing = (fresh || !isBuilt(dir, recipe)) && [dir, waiting].some(isWorldFolder);
  if (!isReplacing) return buildInto(dir, source, recipe, options);
  const built = await buildInto(waiting, source, recipe, options);
  if (!fresh && isWorldFolder(dir) && openWorld(dir, { lazily: true }).id === built.world.id) {
    await buildInto(dir, { kind: 'world', dir: waiting }, recipe, { out });
    removeFolder(waiting, 'world');
  } else {
    const aside = setAside(out, ['dataset', 'run', 'world']);
    if (aside) onNotice?.(`The earlier world, run and dataset were moved to ${aside}.`);
    renameSync(waiting, dir);
  }
  // A world reads its files as it needs them, and they may have moved.
  return { ...built, ...(await openBuilt(dir)), usage: built.usage };
}

function spendingIn(usage: Readonly<Record<string, Usage>>): Spending {
  const total = (of: (stage: Usage) => number): number => Object.values(usage).reduce((sum, it) => sum + of(it), 0);
  return { cost: total(({ cost }) => cost ?? 0), tokens: total((it) => it.inputTokens + it.outputTokens) };
}

/** The limits hold for all three stages together. */
function lessSpent(options: RunOptions, { cost, tokens }: Spending): RunOptions {
  const { maxCost, maxTotalTokens } = options;
  const less = (limit: number | undefined, spent: number): number | undefined =>
    limit === undefined ? limit : limit - spent;
  return { ...options, maxCost: less(maxCost, cost), maxTotalTokens: less(maxTotalTokens, tokens) };
}

function spentOnWorld(out: string, { world, usage }: Built): Spending {
  const file = path.join(out, `${SPENT}-${world.id}`);
  const spent = spendingIn(usage);
  if (spent.tokens > 0) writeFileSync(file, JSON.stringify(spent));
  return existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as Spending) : spent;
}

async function runStages(source: Source, recipe: Recipe, given: RunOptions): Promise<RunSummary> {
  await checkAhead(source, given);
  const built = await obtainWorld(source, recipe, given);
  const options = lessSpent(given, spentOnWorld(given.out, built));
  dialectFor(built.world.app.platform, options.dialect);
  const [worldDir, runDir] = [path.join(options.out, 'world'), path.join(options.out, 'run')];
  const run = await synthFrom(built.world, { ...options, out: runDir }).catch((error: unknown) => {
    if (!(error instanceof DioramaError) || source.kind === 'world') throw error;
    throw new DioramaError(error.message, {
      remedy: `${error.remedy} The world is kept in ${worldDir}.`,
      cause: error,
    });
  });
  const exporting = { ...lessSpent(options, spendingIn(run.usage)), out: path.join(options.out, 'dataset') };
  return { world: summarizeBuilt(built, worldDir), run, dataset: await exportFrom([runDir], exporting) };
}

/** The outer folder is claimed for the whole run, so that two cannot interleave. */
function runSource(source: Source, options: RunOptions, name?: string): Promise<RunSummary> {
  return workInFolder(options.out, 'results', () => runStages(source, recipeOf(source, options, name), options));
}

/**
 * Builds, synthesizes and exports, into the `world`, `run` and `dataset` folders of `options.out`.
 * The source is as for `build`, or an existing world. With none, it is the sample shop.
 * Each stage goes on from what the folder holds.
 */
export async function run(sources: string | readonly string[], options: RunOptions): Promise<RunSummary> {
  checkOptions(runSchema, options);
  const given = [sources].flat();
  if (given.length > 0 || options.describe || options.preset) return runSource(sourceFor(given, options), options);
  const {
    maxScreens = SAMPLE_DEFAULTS.maxScreens,
    steps,
    episodes = steps ? undefined : SAMPLE_DEFAULTS.episodes,
  } = options;
  const shop = await startSampleShop();
  try {
    return await runSource(
      { kind: 'site', urls: [shop.url] },
      { allowWrites: true, allowDeletes: options.allowWrites !== false, ...options, maxScreens, episodes },
      'the sample shop',
    );
  } finally {
    await shop.stop();
  }
}
