import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { DioramaError, required } from '../base/errors.js';
import { writeFolder } from '../base/output-folder.js';
import { sampleOf } from '../base/random.js';
import { redactorAfter } from '../capture/merge/stand-ins.js';
import { openRealSite } from '../eval/real-site.js';
import { correctWorld, type Finding } from '../eval/replay/correct-world.js';
import { replayRun } from '../eval/replay/replay-run.js';
import { reportOf, type ReplayReport } from '../eval/replay/report.js';
import { jsonlSink } from '../export/sinks.js';
import { Renderer } from '../render/renderer.js';
import { isRunFolder, RunReader } from '../run/run-reader.js';
import { AssetStore } from '../screen/assets.js';
import { isWorldFolder, openWorld, saveWorld } from '../world/store.js';
import type { World } from '../world/world.js';
import { DEFAULTS } from './defaults.js';
import { checkOptions, common, text, wholeNumber, type CommonOptions } from './options.js';
import { realSiteShape, realSiteUrl, type RealSiteOptions } from './real-site-options.js';
import { partOf } from './part-of.js';

export interface ReplayOptions extends Partial<CommonOptions>, RealSiteOptions {
  readonly url: string;
  /** Replay only so many trajectories, which the seed picks. */
  readonly limit?: number;
  readonly seed?: number;
  /** How many trajectories that only read are replayed at once. */
  readonly concurrency?: number;
  /** The run's world. A copy that is corrected by what the site showed goes to `world` in `out`. */
  readonly extend?: string;
}

export interface ReplaySummary extends ReplayReport {
  readonly dir: string | null;
  readonly extended?: { readonly dir: string; readonly pages: number; readonly transitions: number };
}

const TABS = 3;
const WORLD = 'world';

const schema = common.partial().extend({
  ...realSiteShape,
  url: realSiteShape.url.unwrap(),
  limit: wholeNumber(1, Number.MAX_SAFE_INTEGER),
  seed: wholeNumber(0, Number.MAX_SAFE_INTEGER),
  concurrency: wholeNumber(1, 32),
  extend: text('the path of a world').optional(),
});

function attemptsOf(run: RunReader, { limit, seed = DEFAULTS.seed }: ReplayOptions): number[] {
  const { app, described } = run.settings;
  if (app.platform !== 'web' || described) {
    throw new DioramaError(
      `This run is of ${described ? 'a described' : 'an Android'} app, so there is no site to replay it on.`,
      {
        remedy: 'Name a run of a world that was recorded from a site.',
      },
    );
  }
  const kept = run.keptAttempts();
  if (kept.length === 0)
    throw new DioramaError('This run has no trajectory.', { remedy: 'Run `diorama synth` again.' });
  return sampleOf(kept, limit, seed);
}

function worldToExtend(run: RunReader, { extend, out }: ReplayOptions): World | undefined {
  if (extend === undefined) return undefined;
  if (out === undefined) throw new DioramaError('--extend writes a new world.', { remedy: 'Say where, with --out.' });
  const world = openWorld(partOf(extend, 'world', isWorldFolder));
  if (world.app.id === run.settings.app.id) return world;
  throw new DioramaError(`The run is of ${run.settings.app.id}, and the world in ${extend} is of ${world.app.id}.`, {
    remedy: 'Name the world that the run was made from.',
  });
}

async function replayInto(dir: string | undefined, run: RunReader, options: ReplayOptions): Promise<ReplaySummary> {
  const url = required(realSiteUrl(options), 'address');
  const attempts = attemptsOf(run, options);
  const world = worldToExtend(run, options);
  const { app } = run.settings;
  const firstStep = run.trajectory(required(attempts[0], 'attempt')).steps[0];
  const { viewport, phone } = run.screen(required(firstStep?.screen, 'logged screen'));
  const assets = new AssetStore(run.assets);
  const renderer = new Renderer(assets);
  const redactor = redactorAfter(world ? [world] : []);
  const { out = '', auth: authFile, allowRequest: allowRequests, allowDeletes, concurrency: tabs = TABS } = options;
  const site = { url, recordedAt: app.id, assets, viewport, phone, authFile, allowRequests, allowDeletes, redactor };
  const findings: Finding[] = [];
  const rows = await replayRun(attempts, {
    ...{ ...options, run, renderer, tabs, dir },
    openSite: (allowWrites) => openRealSite({ ...site, allowWrites }),
    onFinding: world && ((finding) => findings.push(finding)),
  }).finally(() => renderer.close());

  const report = reportOf(app.name, redactor.url(url), rows);
  if (dir === undefined) return { ...report, dir: null };
  writeFileSync(path.join(dir, 'report.json'), JSON.stringify(report));
  jsonlSink(path.join(dir, 'trajectories.jsonl')).write(rows);
  if (!world) return { ...report, dir: path.resolve(out) };
  const { world: corrected, ...counts } = correctWorld(world, findings, assets);
  saveWorld(corrected, path.join(dir, WORLD));
  return { ...report, dir: path.resolve(out), extended: { dir: path.resolve(out, WORLD), ...counts } };
}

/** Performs a run's trajectories on the real site. Those that fail are what it finds, and no error. */
export async function evalReplay(runDir: string, options: ReplayOptions): Promise<ReplaySummary> {
  checkOptions(schema, options);
  const run = new RunReader(partOf(runDir, 'run', isRunFolder));
  try {
    const { out } = options;
    return await (out === undefined
      ? replayInto(undefined, run, options)
      : writeFolder(out, 'report', (staging) => replayInto(staging, run, options)));
  } finally {
    run.close();
  }
}
