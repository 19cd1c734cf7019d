import path from 'node:path';
import { z } from 'zod';
import { dialectFor } from '../action/dialects/dialects.js';
import { DioramaError } from '../base/errors.js';
import { checkFolder, removeFolder, writeFolder } from '../base/output-folder.js';
import { launchBrowser } from '../render/browser.js';
import { startSampleShop } from '../sample/shop.js';
import { readTasks } from '../synth/model/task-file.js';
import { isWorldFolder } from '../world/store.js';
import { builtFrom, saveBuilt, summarizeBuilt, type Built, type WorldSummary } from './build.js';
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

/** Saves a new world at once, so that it outlasts a failure of what follows. Returns it and where it lies. */
async function obtainWorld(source: Source, options: RunOptions): Promise<{ built: Built; dir: string }> {
  if (source.kind === 'world' && !options.holdout) return { built: await builtFrom(source, options), dir: source.dir };
  const replacing = isWorldFolder(path.join(options.out, 'world'));
  const dir = path.join(options.out, replacing ? WAITING_WORLD : 'world');
  return writeFolder(dir, 'world', async (staging) => {
    const built = await builtFrom(source, options);
    await saveBuilt(built, staging);
    return { built, dir };
  });
}

async function runStages(source: Source, options: RunOptions): Promise<RunSummary> {
  await checkAhead(source, options);
  const { built, dir } = await obtainWorld(source, options);
  const { world } = built;
  dialectFor(world.app.platform, options.dialect);
  const [worldDir, runDir] = [path.join(options.out, 'world'), path.join(options.out, 'run')];
  const run = await synthFrom(world, { ...options, out: runDir }).catch((error: unknown) => {
    if (!(error instanceof DioramaError) || source.kind === 'world') throw error;
    throw new DioramaError(error.message, { remedy: `${error.remedy} The world is kept in ${dir}.`, cause: error });
  });
  if (path.resolve(dir) !== path.resolve(worldDir)) {
    await writeFolder(worldDir, 'world', (staging) => saveBuilt(built, staging));
    if (path.resolve(dir) === path.resolve(options.out, WAITING_WORLD)) removeFolder(dir, 'world');
  }
  const dataset = await exportFrom([runDir], { ...options, out: path.join(options.out, 'dataset') });
  return { world: summarizeBuilt(built, worldDir), run, dataset };
}

/** The outer folder gets no files of its own, but is claimed for the whole run so that two cannot interleave. */
function runSource(source: Source, options: RunOptions): Promise<RunSummary> {
  return writeFolder(options.out, 'results', () => runStages(source, options));
}

/**
 * Builds, synthesizes and exports, into the `world`, `run` and `dataset` folders of `options.out`.
 * The source is as for `build`, or an existing world. With none, it is the sample shop.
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
    );
  } finally {
    await shop.stop();
  }
}
