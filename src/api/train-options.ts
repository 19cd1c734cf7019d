import { statSync } from 'node:fs';
import { z } from 'zod';
import { DioramaError } from '../base/errors.js';
import type { Hardware } from '../learn/launch.js';
import { localSourceOf } from '../learn/local-model.js';
import { DEFAULT_RECIPE, FULL_LEARNING_RATE, PRESETS, type Preset, type Recipe } from '../learn/presets.js';
import { LESSONS, type Lesson } from '../learn/rows.js';
import { common, flag, oneOf, text, wholeNumber, type CommonOptions } from './options.js';

/** Each of these overrides the preset's. */
export interface RecipeOptions {
  readonly preset?: Preset;
  /** A name on the Hugging Face hub, or a folder such as an earlier checkpoint. */
  readonly model?: string;
  readonly epochs?: number;
  /** Rows to a step, over all processes. */
  readonly batchSize?: number;
  readonly learningRate?: number;
  /** 0 trains every weight. */
  readonly loraRank?: number;
  /** LoRA adapts only so many layers from the top, which is faster. */
  readonly topLayers?: number;
  readonly seed?: number;
}

export interface TrainOptions extends CommonOptions, RecipeOptions, Hardware {
  /** By default the first of these that the dataset has. */
  readonly learn?: Lesson;
  /** Whether the held-out rows are scored at the end. They are by default. */
  readonly validate?: boolean;
}

const RATE = 'a number between 0 and 1, such as 2e-4';
const ADDRESS = 'host:port, such as 10.0.0.1:29500';

export const recipeShape = {
  preset: oneOf(Object.keys(PRESETS)).optional(),
  model: text('a name on the Hugging Face hub, or a folder').optional(),
  epochs: wholeNumber(1, 1000),
  batchSize: wholeNumber(1, 65_536),
  learningRate: z.number({ error: RATE }).gt(0, { error: RATE }).lt(1, { error: RATE }).optional(),
  loraRank: wholeNumber(0, 1024),
  topLayers: wholeNumber(1, 1000),
  seed: wholeNumber(0, 2 ** 32 - 1),
};

export const hardwareShape = {
  device: oneOf(['cpu', 'gpu']).optional(),
  processes: wholeNumber(1, 256),
  machines: wholeNumber(1, 1024),
  machineRank: wholeNumber(0, 1023),
  mainAddress: text(ADDRESS)
    .regex(/^[\w.-]+:[1-9]\d{0,4}$/, { error: ADDRESS })
    .optional(),
  accelerateConfig: text('the path of a file').optional(),
};

export const trainSchema = common.extend({
  ...recipeShape,
  ...hardwareShape,
  learn: oneOf(Object.keys(LESSONS)).optional(),
  validate: flag,
});

export function recipeOf(options: RecipeOptions): Recipe {
  const preset: Partial<Recipe> = options.preset ? PRESETS[options.preset] : {};
  const usual = { ...DEFAULT_RECIPE, ...preset };
  const { model = usual.model, epochs = usual.epochs, batchSize = usual.batchSize, seed = usual.seed } = options;
  const { loraRank = usual.loraRank } = options;
  if (model === undefined) {
    throw new DioramaError('No model was named to train.', {
      remedy: 'Give --model a name on the Hugging Face hub or a folder, or try --preset small.',
    });
  }
  if (loraRank === 0 && options.topLayers !== undefined) {
    throw new DioramaError('--top-layers does nothing without LoRA.', {
      remedy: 'Leave it out, or give a --lora-rank.',
    });
  }
  const isPresetsMethod = (loraRank === 0) === (usual.loraRank === 0);
  const methodsRate = loraRank === 0 ? FULL_LEARNING_RATE : DEFAULT_RECIPE.learningRate;
  return {
    ...{ model: localSourceOf(model) ?? model, epochs, batchSize, loraRank, seed },
    learningRate: options.learningRate ?? (isPresetsMethod ? usual.learningRate : methodsRate),
    topLayers: loraRank === 0 ? null : (options.topLayers ?? usual.topLayers),
  };
}

export function checkHardware({ processes, machines = 1, machineRank, mainAddress, accelerateConfig }: Hardware): void {
  if (accelerateConfig !== undefined && !statSync(accelerateConfig, { throwIfNoEntry: false })?.isFile()) {
    throw new DioramaError(`There is no file at ${accelerateConfig}.`, {
      remedy: 'Write one with `accelerate config`.',
    });
  }
  const isComplete =
    machines === 1
      ? machineRank === undefined && mainAddress === undefined
      : processes !== undefined && mainAddress !== undefined && machineRank !== undefined && machineRank < machines;
  if (isComplete) return;
  throw new DioramaError('The options for several machines are incomplete.', {
    remedy: 'Give each machine the same --machines, --processes and --main-address, and its own --machine-rank from 0.',
  });
}
