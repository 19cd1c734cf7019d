import path from 'node:path';
import { mean } from '../base/collections.js';
import { DioramaError } from '../base/errors.js';
import type { OnProgress } from '../base/progress.js';
import { writeCheckpoint } from '../learn/checkpoint.js';
import { fineTune, type Trained } from '../learn/fine-tune.js';
import { localSourceOf } from '../learn/local-model.js';
import { lossOfRows, type ScoredRow } from '../learn/loss.js';
import { countRows, rowFileIn, validationTwinOf, type Lesson } from '../learn/rows.js';
import { checkOptions } from './options.js';
import { checkHardware, recipeOf, trainSchema, type TrainOptions } from './train-options.js';

export interface TrainSummary extends Trained {
  readonly dir: string;
  /** Those that it learned from. */
  readonly files: readonly string[];
  /** Of several machines, only the first gets the model. */
  readonly hasWeights: boolean;
}

function filesOf(datasets: string | readonly string[], lesson: Lesson | undefined): string[] {
  const files = [datasets].flat().map((dataset) => rowFileIn(dataset, lesson));
  if (files.length > 0) return files;
  throw new DioramaError('No dataset was given.', { remedy: 'Name a folder that `diorama export` wrote.' });
}

/** Fine-tunes a model on one or more exports. The same call again resumes it. */
export async function train(datasets: string | readonly string[], options: TrainOptions): Promise<TrainSummary> {
  checkOptions(trainSchema, options);
  checkHardware(options);
  const { out, onProgress, validate = true } = options;
  const [dir, files] = [path.resolve(out), filesOf(datasets, options.learn)];
  const hasWeights = !options.machineRank;
  const heldOut = validate && hasWeights ? files.flatMap((file) => validationTwinOf(file) ?? []) : [];
  const heldOutRows = await countRows(heldOut);
  let trained = await fineTune({ files, recipe: recipeOf(options), hardware: options, out, onProgress });
  if (heldOutRows > 0 && !trained.validation) {
    const losses = (await lossOfRows(dir, heldOut, onProgress)).map(({ loss }) => loss);
    trained = { ...trained, validation: { rows: losses.length, loss: mean(losses) } };
    writeCheckpoint(dir, trained);
  }
  return { dir, files, hasWeights, ...trained };
}

export interface LossOptions {
  /** A checkpoint or other folder, or a name on the Hugging Face hub. */
  readonly model: string;
  readonly learn?: Lesson;
  readonly onProgress?: OnProgress;
}

/** The model's loss on each row's reply, given the row's prompt, in the order of the rows. */
export async function teacherForcingLoss(
  datasets: string | readonly string[],
  { model, learn, onProgress }: LossOptions,
): Promise<ScoredRow[]> {
  return lossOfRows(localSourceOf(model) ?? model, filesOf(datasets, learn), onProgress);
}
