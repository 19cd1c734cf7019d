import { existsSync } from 'node:fs';
import path from 'node:path';
import { DioramaError, messageOf } from '../base/errors.js';
import { setAside, workInFolder } from '../base/output-folder.js';
import { changesIn } from '../base/same-settings.js';
import { REVIEW_FILE } from '../run/review.js';
import { isRunFolder, RunReader } from '../run/run-reader.js';
import { LOG_FILES, removeLog, RunWriter } from '../run/run-writer.js';
import { readTasks } from '../synth/model/task-file.js';
import { isWorldFolder, openWorld } from '../world/store.js';
import type { World } from '../world/world.js';
import { DEFAULTS } from './defaults.js';
import { modelsFor } from './model-options.js';
import { checkOptions } from './options.js';
import { partOf } from './source.js';
import {
  checkSynthesis,
  modelOptionsOf,
  refuseUnused,
  synthSchema,
  type SynthOptions,
  type Varied,
} from './synth-options.js';
import { carryOn } from './synth-session.js';
import { assertResumable, pinnedOf, settingsOf } from './synth-settings.js';
import { CONTACT_SHEET, earlyEndOf, summaryOf, type SynthSummary } from './synth-summary.js';
import type { Job } from './synth-workshop.js';

export type { SynthSummary };

function setRunAside({ out, onNotice }: SynthOptions): void {
  const aside = setAside(out, [...LOG_FILES, CONTACT_SHEET, REVIEW_FILE]);
  onNotice?.(`The earlier run was moved to ${aside}.`);
}

/** What to do with the run that is in the folder. Its summary, if it is all that was asked for. */
function judgeEarlier(job: Job): SynthSummary | 'go on' | 'set aside' {
  const { out, episodes, steps, textOnly } = job.options;
  const run = new RunReader(out);
  try {
    const { kept } = run.tally();
    // A first try that came to nothing must not stand in the way of the command that mends it.
    if (kept === 0 && changesIn(run.pinned(), pinnedOf(job)).length > 0) return 'set aside';
    assertResumable(run, job);
    const { state, reason } = run.status();
    const isSameSize = run.settings.episodes === episodes && run.settings.steps === steps;
    const isWhole = state === 'finished' && reason !== 'cost' && reason !== 'tokens';
    const hasSheet = textOnly || existsSync(path.join(out, CONTACT_SHEET));
    return isSameSize && isWhole && hasSheet ? summaryOf(job, run, kept) : 'go on';
  } finally {
    run.close();
  }
}

/** Adds to an error what the run holds, and how to go on. */
function withProgress(error: unknown, { options: { out, fresh, signal } }: Job, kept: number): unknown {
  const holds = `${out} holds ${kept} ${kept === 1 ? 'trajectory' : 'trajectories'}`;
  const onward = `Repeat the command${fresh ? ' without --fresh' : ''} to go on${kept > 0 ? ', or give the folder to `diorama export` as it is' : ''}.`;
  if (signal?.aborted) return new DioramaError(`Stopped: ${holds}.`, { remedy: onward, cause: error });
  if (!(error instanceof DioramaError) || kept === 0) return error;
  return new DioramaError(error.message, { remedy: `${error.remedy} ${holds}. ${onward}`, cause: error });
}

async function writeRun(job: Job): Promise<SynthSummary> {
  const { out, fresh, signal } = job.options;
  const verdict = !isRunFolder(out) ? 'go on' : fresh ? 'set aside' : judgeEarlier(job);
  if (typeof verdict === 'object') return verdict;
  if (verdict === 'set aside') setRunAside(job.options);
  const writer = new RunWriter(out, settingsOf(job), pinnedOf(job));
  const run = writer.reader;
  const resumed = run.tally().kept;
  try {
    await carryOn(job, writer);
    const summary = summaryOf(job, run, resumed);
    writer.close({ state: 'finished', reason: earlyEndOf(job, summary) });
    return summary;
  } catch (error) {
    const { kept } = run.tally();
    const isWorthless = kept === 0 && Object.keys(run.usage()).length === 0 && run.lostCalls().calls === 0;
    writer.close({ state: 'stopped', reason: signal?.aborted ? 'signal' : messageOf(error) });
    if (isWorthless) removeLog(out);
    throw withProgress(error, job, kept);
  }
}

export async function synthFrom(world: World, given: Varied): Promise<SynthSummary> {
  const tasks = given.tasks === undefined ? undefined : readTasks(given.tasks);
  const { steps, episodes = steps ?? tasks?.length ?? DEFAULTS.episodes, seed = DEFAULTS.seed } = given;
  const { textOnly = false, vision = true, modelConcurrency = Number.MAX_SAFE_INTEGER } = given;
  // With a queue this process only plans, so it need not find out whether a model sees, and workers set the pace.
  const models = modelsFor({ ...modelOptionsOf(given), ...(given.queue && { vision, modelConcurrency }) });
  const job = { world, models, tasks, options: { ...given, episodes, seed, textOnly } };
  return workInFolder(given.out, 'run', () => writeRun(job)).finally(() => models.close());
}

/** Makes trajectories in the world saved in a folder, and logs them as a run. A run that is there already goes on. */
export async function synth(world: string, options: SynthOptions): Promise<SynthSummary> {
  checkOptions(synthSchema, options);
  checkSynthesis(options);
  if (!options.realSite)
    refuseUnused(options, ['auth', 'allowRequest', 'allowWrites', 'allowDeletes'], 'without --real-site');
  return synthFrom(openWorld(partOf(world, 'world', isWorldFolder)), options);
}
