import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { DIALECTS } from '../action/dialects/dialects.js';
import { DioramaError } from '../base/errors.js';
import { readMarker, writeMarker } from '../base/output-folder-marker.js';
import { checkFolder, writeFolder } from '../base/output-folder.js';
import type { OnProgress } from '../base/progress.js';
import { changesIn, type Pinned } from '../base/same-settings.js';
import { readCheckpoint, writeCheckpoint, type Checkpoint, type TrainingResult } from './checkpoint.js';
import { deviceOf, launchOf, type Hardware } from './launch.js';
import { fingerprintOf, modelNameOf } from './local-model.js';
import type { Recipe } from './presets.js';
import { PythonJob } from './python-job.js';
import { trainerPython } from './python.js';
import { readRows } from './rows.js';

export interface Training {
  readonly files: readonly string[];
  readonly recipe: Recipe;
  readonly hardware: Hardware;
  readonly out: string;
  readonly onProgress?: OnProgress;
}

export type Trained = Checkpoint & { readonly result: TrainingResult };

/** Holds the trainer's saves until the weights are whole. */
const RESUME = 'resume';

async function plan({ files, recipe }: Training): Promise<Checkpoint & { namesPixels: boolean }> {
  const hash = createHash('sha256').update(fingerprintOf(recipe.model));
  const dialects = new Set<string | undefined>();
  let rows = 0;
  for await (const { prompt, reply, images, dialect } of readRows(files)) {
    // An exported image is named by its content.
    hash.update(JSON.stringify([prompt, reply, images.map((image) => path.basename(image))]));
    dialects.add(dialect);
    rows++;
  }
  if (rows === 0) throw new DioramaError(`There are no rows in ${files.join(' or ')}.`, { remedy: 'Export again.' });
  const base = (path.isAbsolute(recipe.model) && readCheckpoint(recipe.model)?.base) || modelNameOf(recipe.model);
  return {
    ...{ recipe, base, rows, digest: hash.digest('hex').slice(0, 32) },
    dialect: dialects.size === 1 ? [...dialects][0] : undefined,
    namesPixels: DIALECTS.some(({ name, frame }) => dialects.has(name) && frame?.namesPixels),
  };
}

function hasSaves(out: string): boolean {
  const work = path.join(out, RESUME);
  return existsSync(work) && readdirSync(work).some((name) => name.startsWith('checkpoint-'));
}

/** Hours of training are never replaced, and never go on under other settings. */
function assertSame(earlier: Checkpoint, planned: Checkpoint, out: string): void {
  const pinned = ({ recipe, digest }: Checkpoint): Pinned => ({
    ...{ '--model': recipe.model, '--epochs': recipe.epochs, '--batch-size': recipe.batchSize, '--seed': recipe.seed },
    ...{ '--learning-rate': recipe.learningRate, '--lora-rank': recipe.loraRank, '--top-layers': recipe.topLayers },
    'the digest of the rows and first weights': digest,
  });
  const changes = changesIn(pinned(earlier), pinned(planned));
  if (changes.length === 0) return;
  throw new DioramaError(`${out} holds another training: ${changes.join('; ')}.`, {
    remedy: `Choose another folder with --out, or delete this one.${earlier.result ? ' To train it further, give it as --model.' : ''}`,
  });
}

async function runTrainer(training: Training, weights: string, namesPixels: boolean): Promise<TrainingResult> {
  const { files, recipe, hardware, out, onProgress } = training;
  const rows = path.join(out, RESUME, 'rows.jsonl');
  mkdirSync(path.dirname(rows), { recursive: true });
  rmSync(rows, { force: true });
  for await (const row of readRows(files)) appendFileSync(rows, `${JSON.stringify(row)}\n`);
  const paths = { rows: path.resolve(rows), work: path.resolve(out, RESUME), weights };
  const settings = JSON.stringify({ ...recipe, ...paths, namesPixels, device: deviceOf(hardware) });
  const { args, variables } = launchOf(hardware);
  const job = new PythonJob(await trainerPython(onProgress), [...args, 'train', settings], variables);
  try {
    const result = await job.result<TrainingResult>((progress) => onProgress?.({ stage: 'Training', ...progress }));
    await job.ended();
    // Only the first machine writes them.
    if (hardware.machineRank || readdirSync(weights).some((name) => name.endsWith('.safetensors'))) return result;
    throw new DioramaError(`The trainer wrote no whole weights. Its last save is in ${paths.work}.`, {
      remedy: 'With DeepSpeed, set zero3_save_16bit_model in --accelerate-config, and repeat the command.',
    });
  } finally {
    await job.stop();
  }
}

/** Trains into `out`. Called again with the same rows and recipe, it goes on from the last save, or returns at once. */
export async function fineTune(training: Training): Promise<Trained> {
  const { out } = training;
  checkFolder(out, 'checkpoint');
  const { namesPixels, ...planned } = await plan(training);
  const earlier = readCheckpoint(out);
  if (earlier && (earlier.result || hasSaves(out))) assertSame(earlier, planned, out);
  if (earlier?.result) return { ...earlier, result: earlier.result };

  const result = await writeFolder(out, 'checkpoint', (staging) => {
    if (!readMarker(out)) writeMarker(out, { kind: 'checkpoint', files: {} });
    writeCheckpoint(out, planned);
    return runTrainer(training, staging, namesPixels);
  });
  writeCheckpoint(out, { ...planned, result });
  rmSync(path.join(out, RESUME), { recursive: true });
  return { ...planned, result };
}
