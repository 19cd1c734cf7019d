import { writeFileSync } from 'node:fs';
import path from 'node:path';
import pLimit from 'p-limit';
import { DioramaError } from '../base/errors.js';
import { writeFolder } from '../base/output-folder.js';
import { openEncoder } from '../eval/fidelity/encoders.js';
import { scorePrediction, totalsOf, type FidelityTotals, type Scorers } from '../eval/fidelity/fidelity.js';
import { reportPage, type ReportRow } from '../eval/fidelity/report.js';
import { savePicture } from '../eval/pictures.js';
import { situationsIn, type Situation } from '../eval/predict.js';
import type { Usage } from '../model/meter.js';
import type { Models } from '../model/models.js';
import { AssetStore } from '../screen/assets.js';
import type { Simulator } from '../sim/simulator.js';
import { isWorldFolder, openWorld } from '../world/store.js';
import { worldFrom } from './build.js';
import { modelsFor, modelShape, type ModelOptions } from './model-options.js';
import { openSimulator } from './open-simulator.js';
import { checkOptions, common, flag, text, type CommonOptions } from './options.js';
import { partOf, recognizeSource } from './source.js';

export interface FidelityOptions extends CommonOptions, ModelOptions {
  /** Render no screenshots, and so measure only texts and boxes. */
  readonly textOnly?: boolean;
  /** ONNX models, by name on Hugging Face or by folder. They need the package `@huggingface/transformers`. */
  readonly siglip?: string;
  readonly dinov2?: string;
  /** Imagine a screen where nothing is known. */
  readonly imagine?: boolean;
  /** The paper's ablations: false leaves picture slots unfilled, or writes screens with no recorded one as reference. */
  readonly pictures?: boolean;
  readonly retrieval?: boolean;
  /** Look taps up by the paper's grid alone. */
  readonly gridOnly?: boolean;
}

export interface FidelitySummary extends FidelityTotals {
  readonly dir: string;
  readonly report: string;
  /** The same, over the transitions that really change the screen. */
  readonly changing: FidelityTotals;
  readonly usage: Readonly<Record<string, Usage>>;
}

/** What `report.json` holds. */
export interface FidelityReport extends Omit<FidelitySummary, 'dir' | 'report' | 'usage'> {
  readonly kind: 'fidelity';
  readonly version: 1;
  readonly app: string;
}

const schema = common.extend({
  ...modelShape,
  ...{ textOnly: flag, imagine: flag, pictures: flag, retrieval: flag, gridOnly: flag },
  siglip: text("a model's name or folder").optional(),
  dinov2: text("a model's name or folder").optional(),
});

const REPORT = 'report.html';
const AT_ONCE = 8;

async function scorersFor(options: FidelityOptions, models: Models): Promise<Scorers> {
  const { textOnly = false, siglip, dinov2, judgeModel } = options;
  if (textOnly && (siglip || dinov2 || judgeModel)) {
    throw new DioramaError('A judge, SigLIP and DINOv2 compare screenshots, which --text-only does not make.', {
      remedy: 'Leave out one or the other.',
    });
  }
  if (!models.simulator && (options.imagine || options.pictures === false || options.retrieval === false)) {
    throw new DioramaError('--imagine, --no-pictures and --no-retrieval change what a model does, and none is named.', {
      remedy: 'Name one with --model, or leave them out.',
    });
  }
  const canJudge = !textOnly && (await models.judge?.seesImages());
  if (judgeModel && !canJudge) {
    throw new DioramaError(`The judge ${judgeModel} does not take images.`, { remedy: 'Name a vision model.' });
  }
  return {
    textOnly,
    judge: canJudge ? models.judge : undefined,
    siglip: siglip ? await openEncoder(siglip, 'pooled') : undefined,
    dinov2: dinov2 ? await openEncoder(dinov2, 'class-token') : undefined,
  };
}

async function rowFor(simulator: Simulator, situation: Situation, scorers: Scorers, dir: string): Promise<ReportRow> {
  const { prediction, pictures } = await scorePrediction(simulator, situation, scorers);
  const save = (png: Uint8Array): string => savePicture(dir, png);
  const files = pictures && {
    before: save(pictures.before),
    prediction: save(pictures.prediction),
    truth: save(pictures.truth),
  };
  return { ...prediction, files };
}

/** Predicts each transition of a recording, given as a folder of traces or as another world, and scores the result. */
export async function evalFidelity(
  worldDir: string,
  recordingDir: string,
  options: FidelityOptions,
): Promise<FidelitySummary> {
  checkOptions(schema, options);
  const { out, onProgress, imagine, pictures, retrieval, gridOnly } = options;
  const world = openWorld(partOf(worldDir, 'world', isWorldFolder));
  const source = recognizeSource([recordingDir]);
  if (source.kind === 'site') {
    throw new DioramaError('Fidelity is measured on a recording, not on a live site.', {
      remedy: 'Record it with `diorama build`, and name that folder.',
    });
  }
  return writeFolder(out, 'report', async (staging) => {
    const recording = await worldFrom(source, { out, onProgress });
    if (recording.app.platform !== world.app.platform) {
      throw new DioramaError(`The world is of a ${world.app.platform} app, and the recording is not.`, {
        remedy: 'Name a recording of the same app.',
      });
    }
    const models = modelsFor(options);
    const assets = new AssetStore({ get: (hash) => world.assets.get(hash) ?? recording.assets.get(hash) });
    const simulator = openSimulator(world, models, { assets, freshShare: 0, imagine, pictures, retrieval, gridOnly });
    const limit = pLimit(AT_ONCE);
    try {
      const scorers = await scorersFor(options, models);
      let done = 0;
      const rows = await limit.map([...situationsIn(recording, world)], async (situation) => {
        const row = await rowFor(simulator, situation, scorers, staging);
        onProgress?.({ stage: 'Predicting', done: ++done, total: recording.transitions.length });
        return row;
      });
      const lines = rows.map(
        ({ files, ...row }) => `${JSON.stringify({ ...row, screenshot: files?.prediction ?? null })}\n`,
      );
      const totals = totalsOf(rows);
      writeFileSync(path.join(staging, 'predictions.jsonl'), lines.join(''));
      writeFileSync(path.join(staging, REPORT), reportPage(world.app.name, totals, rows));
      const changing = totalsOf(rows.filter(({ changesScreen }) => changesScreen));
      const report: FidelityReport = { kind: 'fidelity', version: 1, app: world.app.name, ...totals, changing };
      writeFileSync(path.join(staging, 'report.json'), JSON.stringify(report));
      return {
        dir: path.resolve(out),
        report: path.resolve(out, REPORT),
        ...totals,
        changing,
        usage: models.meter.byStage(),
      };
    } finally {
      limit.clearQueue();
      await Promise.all([simulator.renderer.close(), models.close()]);
    }
  });
}
