import { writeFileSync } from 'node:fs';
import path from 'node:path';
import pLimit from 'p-limit';
import { DioramaError } from '../base/errors.js';
import { writeFolder } from '../base/output-folder.js';
import { createRandom } from '../base/random.js';
import { hashedTfIdf, principalDimensions } from '../eval/data/diversity.js';
import { profileOf, type Profile } from '../eval/data/profile.js';
import { judged, scoresOf, type Scores, type Verdict } from '../eval/data/quality.js';
import type { Usage } from '../model/meter.js';
import type { ChatModel } from '../model/model.js';
import { isRunFolder, RunReader } from '../run/run-reader.js';
import { modelsFor, modelShape, type ModelOptions } from './model-options.js';
import { checkOptions, common, wholeNumber, type CommonOptions } from './options.js';
import { partOf } from './source.js';

export interface DataOptions extends Partial<CommonOptions>, ModelOptions {
  /** How many instructions diversity is measured on. By default, as many as the smallest run has, up to 500. */
  readonly sample?: number;
  /** How many trajectories of each run the judge reads. */
  readonly judged?: number;
  readonly seed?: number;
}

export interface Quality {
  readonly label: 'model-judged';
  readonly judge: string;
  readonly judged: number;
  /** Trajectories on which the judge's reply could not be used. They are in no score. */
  readonly unusable: number;
  readonly scores: Scores;
  /** What the judge said of each trajectory that failed in some dimension, by its id. */
  readonly faults: Readonly<Record<string, string>>;
  /** Every verdict, by the trajectory's id. */
  readonly verdicts: Readonly<Record<string, Verdict>>;
}

export interface RunReport extends Profile {
  readonly dir: string;
  readonly diversity: { readonly dimensions: number; readonly sample: number; readonly embedding: string };
  /** Null without a judge. */
  readonly quality: Quality | null;
}

export interface DataSummary {
  readonly runs: readonly RunReport[];
  readonly usage: Readonly<Record<string, Usage>>;
}

/** What `report.json` holds. */
export interface DataReport extends DataSummary {
  readonly kind: 'data';
  readonly version: 1;
}

const DEFAULT_SAMPLE = 500;
const DEFAULT_JUDGED = 40;
const JUDGED_AT_ONCE = 64;

const schema = common.partial().extend({
  ...modelShape,
  sample: wholeNumber(2, 1000),
  judged: wholeNumber(1, 100_000),
  seed: wholeNumber(0, Number.MAX_SAFE_INTEGER),
});

async function qualityOf(run: RunReader, attempts: number[], judge: ChatModel, options: DataOptions): Promise<Quality> {
  let done = 0;
  const read = await pLimit(JUDGED_AT_ONCE).map(attempts, async (attempt) => {
    const trajectory = run.trajectory(attempt);
    const verdict = await judged(judge, trajectory);
    options.onProgress?.({ stage: 'Judging', done: ++done, total: attempts.length });
    return verdict ? [{ id: trajectory.id, verdict }] : [];
  });
  const verdicts = read.flat();
  if (verdicts.length === 0) {
    throw new DioramaError(`The judge ${judge.name} gave no usable reply.`, { remedy: 'Name a stronger model.' });
  }
  const faulty = verdicts.filter(
    ({ verdict }) => verdict.irrelevantSteps > 0 || Object.values(verdict).includes(false),
  );
  return {
    ...{ label: 'model-judged', judge: judge.name, judged: verdicts.length, unusable: read.length - verdicts.length },
    scores: scoresOf(verdicts.map(({ verdict }) => verdict)),
    faults: Object.fromEntries(faulty.map(({ id, verdict }) => [id, verdict.faults])),
    verdicts: Object.fromEntries(verdicts.map(({ id, verdict }) => [id, verdict])),
  };
}

async function measure(dirs: string | readonly string[], options: DataOptions): Promise<DataSummary> {
  const models = modelsFor(options);
  const runs: { dir: string; run: RunReader; attempts: number[] }[] = [];
  try {
    for (const dir of [dirs].flat().map((given) => partOf(given, 'run', isRunFolder))) {
      const run = new RunReader(dir);
      runs.push({ dir, run, attempts: createRandom(options.seed ?? 0, 'sample').shuffled(run.keptAttempts()) });
    }
    const fewest = Math.min(...runs.map(({ attempts }) => attempts.length));
    const { sample = Math.min(fewest, DEFAULT_SAMPLE) } = options;
    if (sample > fewest) {
      throw new DioramaError(`A run has only ${fewest} trajectories, too few for a sample of ${sample}.`, {
        remedy: 'Lower --sample, or leave it out.',
      });
    }
    const { embedding, judge } = models;
    const reports: RunReport[] = [];
    for (const { dir, run, attempts } of runs) {
      const instructions = attempts.slice(0, sample).map((attempt) => run.trajectory(attempt).instruction);
      const dimensions = principalDimensions((await embedding?.embed(instructions)) ?? hashedTfIdf(instructions));
      const read = attempts.slice(0, options.judged ?? DEFAULT_JUDGED);
      reports.push({
        dir: path.resolve(dir),
        ...profileOf(run),
        diversity: { dimensions, sample, embedding: embedding?.name ?? 'hashed TF-IDF' },
        quality: judge ? await qualityOf(run, read, judge, options) : null,
      });
    }
    return { runs: reports, usage: models.meter.byStage() };
  } finally {
    await models.close();
    for (const { run } of runs) run.close();
  }
}

/**
 * Measures the kept trajectories of each run. Diversity is taken at one sample size for all, so that it compares.
 * With `out`, the summary is also written there.
 */
export async function evalData(dirs: string | readonly string[], options: DataOptions = {}): Promise<DataSummary> {
  checkOptions(schema, options);
  if (options.out === undefined) return measure(dirs, options);
  return writeFolder(options.out, 'report', async (staging) => {
    const summary = await measure(dirs, options);
    const report: DataReport = { kind: 'data', version: 1, ...summary };
    writeFileSync(path.join(staging, 'report.json'), JSON.stringify(report));
    return summary;
  });
}
