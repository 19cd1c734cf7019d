import path from 'node:path';
import { groupBy } from '../base/collections.js';
import { DioramaError } from '../base/errors.js';
import { recordByHand } from '../capture/by-hand/by-hand.js';
import { crawlSite } from '../capture/crawl/crawl.js';
import type { ImportOptions } from '../capture/importer/importer.js';
import type { Journal } from '../capture/journal.js';
import { holdOut } from '../capture/merge/holdout.js';
import { mergeRecordings } from '../capture/merge/merge.js';
import type { Usage } from '../model/meter.js';
import { Redactor } from '../screen/redact.js';
import type { App, Recording } from '../world/recording.js';
import { isWorldFolder, openWorld, saveWorld } from '../world/store.js';
import { buildWorld, type World } from '../world/world.js';
import { buildSchema, type BuildOptions } from './build-options.js';
import { recipeOf, type Recipe } from './build-recipe.js';
import { isBuilt, writeWorld } from './build-resume.js';
import { checkSourceOptions, refuseIdle, sourceFor } from './build-source.js';
import { describedWorld } from './describe.js';
import { saveFirstView } from './first-view.js';
import { modelsFor } from './model-options.js';
import { checkOptions } from './options.js';
import { partsOf, type Source } from './source.js';

/** How the screens that a vision model wrote fared against their screenshots. */
type ScreenshotCounts = Record<'accepted' | 'revised' | 'dropped', number>;

export interface WorldSummary {
  readonly dir: string;
  readonly id: string;
  readonly app: App;
  readonly screens: number;
  readonly clusters: number;
  readonly transitions: number;
  /** Instructions that came with the recordings. */
  readonly tasks: number;
  /** Input that was left out, by reason. */
  readonly skipped: Readonly<Record<string, number>>;
  /** Controls whose result was not seen, commonest reason first, each with all its distinct labels. */
  readonly unexplored: readonly { reason: string; count: number; labels: readonly string[] }[];
  readonly holdout?: { readonly dir: string; readonly episodes: number; readonly transitions: number };
  readonly screenshots?: Readonly<ScreenshotCounts>;
  /** Of models, by stage. */
  readonly usage: Readonly<Record<string, Usage>>;
}

export interface Built extends Pick<WorldSummary, 'screenshots' | 'usage'> {
  readonly world: World;
  readonly holdout?: World;
}

export const HOLDOUT = 'holdout';

function recordSite(urls: string[], options: BuildOptions, journal: Journal | undefined): Promise<Recording> {
  const { maxScreens, onProgress, auth: authFile, allowRequest, device, allowWrites, allowDeletes } = options;
  const guard = { allowWrites, allowDeletes, allowRequests: allowRequest && [...allowRequest] };
  if (options.byHand) return recordByHand(urls, { authFile, device, ...guard });
  const writing = { valuesFile: options.values, resetCommand: options.resetCommand, maxWrites: options.maxWrites };
  return crawlSite(urls, { maxScreens, authFile, device, onProgress, journal, ...guard, ...writing });
}

/** Worlds come first and keep their stand-ins, then imports, which share theirs, and last the slow recording of a site. */
async function recordingOf(
  parts: readonly Source[],
  options: BuildOptions,
  importing: ImportOptions,
): Promise<Recording> {
  const groups: Recording[][] = parts.flatMap((part) => (part.kind === 'world' ? [[openWorld(part.dir)]] : []));
  const imported: Recording[] = [];
  for (const part of parts) if (part.kind === 'import') imported.push(await part.importer.read(part.path, importing));
  if (imported.length > 0) groups.push(imported);
  const site = parts.find((part) => part.kind === 'site');
  if (!site) return mergeRecordings(groups);
  const known = groups.length > 0 ? mergeRecordings(groups) : undefined;
  if (known && !site.urls.some((url) => new URL(url).origin === known.app.id)) {
    throw new DioramaError(`${site.urls[0]} is not an address of ${known.app.id}, which the other sources show.`, {
      remedy: 'Build a world for each app, and export their runs together.',
    });
  }
  return mergeRecordings([...(known ? [[known]] : []), [await recordSite(site.urls, options, importing.journal)]]);
}

export async function builtFrom(source: Source, options: BuildOptions, journal?: Journal): Promise<Built> {
  const { maxScreens, onProgress, seed = 0 } = options;
  const parts = partsOf(source);
  const earlier = parts.flatMap((part) =>
    part.kind === 'world' && isWorldFolder(path.join(part.dir, HOLDOUT))
      ? [openWorld(path.join(part.dir, HOLDOUT))]
      : [],
  );
  if (source.kind === 'world' && !options.holdout)
    return { world: openWorld(source.dir), holdout: earlier[0], usage: {} };

  const models = modelsFor(options);
  try {
    if (source.kind === 'description')
      return { world: await describedWorld(options, models), usage: models.meter.byStage() };
    let screenshots: ScreenshotCounts | undefined;
    const onScreenshot: ImportOptions['onScreenshot'] = (outcome) =>
      void (screenshots ??= { accepted: 0, revised: 0, dropped: 0 })[outcome]++;
    const importing = {
      maxScreens,
      onProgress,
      onScreenshot,
      journal,
      redactor: new Redactor(),
      model: models.simulator,
    };
    const whole = await recordingOf(parts, options, importing);
    const { kept, held } = options.holdout ? holdOut(whole, options.holdout, seed) : { kept: whole, held: undefined };
    const allHeld = [...earlier, ...(held ? [held] : [])];
    const holdout = allHeld.length > 0 ? buildWorld(mergeRecordings(allHeld.map((one) => [one]))) : undefined;
    return { world: buildWorld(kept), holdout, screenshots, usage: models.meter.byStage() };
  } finally {
    await models.close();
  }
}

export async function worldFrom(source: Source, options: BuildOptions): Promise<World> {
  return (await builtFrom(source, options)).world;
}

async function saveBuilt({ world, holdout }: Built, dir: string): Promise<void> {
  saveWorld(world, dir);
  await saveFirstView(world, dir);
  if (holdout) saveWorld(holdout, path.join(dir, HOLDOUT));
}

/** Saves the source's world in a folder. It goes on from an unfinished recording there, and keeps a finished one. */
export async function buildInto(dir: string, source: Source, recipe: Recipe, options: BuildOptions): Promise<Built> {
  if (!options.fresh && isBuilt(dir, recipe)) {
    options.onNotice?.(`${dir} already holds the world of this source. Add --fresh to build it anew.`);
    return openBuilt(dir);
  }
  return writeWorld(dir, recipe, options, async (staging, journal) => {
    const built = await builtFrom(source, options, journal);
    await saveBuilt(built, staging);
    return built;
  });
}

export function openBuilt(dir: string): Promise<Built> {
  return builtFrom({ kind: 'world', dir }, { out: dir });
}

function summarizeWorld(world: World, dir: string): Omit<WorldSummary, 'usage'> {
  const unexplored = [...groupBy(world.unexplored, ({ reason }) => reason)].map(([reason, controls]) => ({
    reason,
    count: controls.length,
    labels: [...new Set(controls.map(({ label }) => label).filter(Boolean))],
  }));
  return {
    dir: path.resolve(dir),
    id: world.id,
    app: world.app,
    screens: world.screens.size,
    clusters: world.clusters.length,
    transitions: world.transitions.length,
    tasks: world.tasks?.length ?? 0,
    skipped: world.skipped,
    unexplored: unexplored.sort((a, b) => b.count - a.count),
  };
}

export function summarizeBuilt({ world, holdout, screenshots, usage }: Built, dir: string): WorldSummary {
  const held = holdout && {
    dir: path.resolve(dir, HOLDOUT),
    episodes: new Set(holdout.transitions.map(({ episode }) => episode)).size,
    transitions: holdout.transitions.length,
  };
  return { ...summarizeWorld(world, dir), usage, ...(held && { holdout: held }), ...(screenshots && { screenshots }) };
}

/**
 * Makes one world of all the sources, and saves it. They are addresses of a site, recordings, and worlds to extend.
 * With `describe` or `preset` there are none.
 */
export async function build(sources: string | readonly string[], options: BuildOptions): Promise<WorldSummary> {
  checkOptions(buildSchema, options);
  const source = sourceFor([sources].flat(), options);
  if (source.kind === 'world' && !options.holdout) {
    throw new DioramaError(`${source.dir} is already a world.`, {
      remedy: 'Give it to `diorama synth` or `diorama run`, or name more sources to extend it with.',
    });
  }
  checkSourceOptions(source, options);
  refuseIdle(source, options, [
    [
      ['import', 'description'],
      ['model', 'simulatorModel'],
    ],
    [['description'], ['imageModel']],
  ]);
  return summarizeBuilt(await buildInto(options.out, source, recipeOf(source, options), options), options.out);
}
