import { z } from 'zod';
import { namesPlaces } from '../action/dialects/dialects.js';
import { DioramaError } from '../base/errors.js';
import type { Hardware } from '../learn/launch.js';
import { DEFAULTS, GROW } from './defaults.js';
import { exportSchema, type ExportOptions } from './export-options.js';
import { checkOptions, flag, oneOf, text, wholeNumber } from './options.js';
import { checkSynthesis, synthSchema, type SynthOptions } from './synth-options.js';
import { checkHardware, hardwareShape, recipeShape, type RecipeOptions } from './train-options.js';

/** Grow sizes its runs itself, and makes them here, in the world. */
const NOT_OF_SYNTH = {
  steps: true,
  textOnly: true,
  tasks: true,
  policyDialect: true,
  queue: true,
  fresh: true,
  signal: true,
  realSite: true,
  auth: true,
  allowWrites: true,
  allowDeletes: true,
  allowRequest: true,
  onNotice: true,
} as const;

/** `model` teaches, as in `synth`. `episodes` is the size of the first round. */
export interface GrowOptions
  extends
    Omit<SynthOptions, keyof typeof NOT_OF_SYNTH>,
    Pick<ExportOptions, 'dialect' | 'systemPrompt' | 'maxPixels'>,
    Omit<RecipeOptions, 'model'>,
    Pick<Hardware, 'device' | 'processes' | 'accelerateConfig'> {
  /** The model to train: a name on the Hugging Face hub, or a folder. By default the preset's. */
  readonly student?: string;
  /** By default text, unless the dialect names places on a screenshot. */
  readonly learn?: 'text' | 'vision';
  readonly rounds?: number;
  /** Of each selected trajectory. */
  readonly variants?: number;
  /** The share of a round's trajectories that the next trains on again. */
  readonly replay?: number;
  /** The share that is held out from all rounds, to measure them by. */
  readonly testShare?: number;
  /** Also train on as many fresh trajectories, for plain scaling's curve. */
  readonly compare?: boolean;
  /** A vLLM server that serves each student under the path of its folder. */
  readonly lossUrl?: string;
}

const [REPLAY, TEST] = ['a number from 0 to 1', 'a number above 0, up to 0.5'];
const { dialect, systemPrompt, maxPixels } = exportSchema.shape;
const { model: student, ...recipe } = recipeShape;
const { device, processes, accelerateConfig } = hardwareShape;

const growSchema = synthSchema.omit(NOT_OF_SYNTH).extend({
  ...{ dialect, systemPrompt, maxPixels, student, ...recipe, device, processes, accelerateConfig },
  learn: oneOf(['text', 'vision']).optional(),
  rounds: wholeNumber(1, 100),
  variants: wholeNumber(1, 32),
  replay: z.number({ error: REPLAY }).min(0, REPLAY).max(1, REPLAY).optional(),
  testShare: z.number({ error: TEST }).gt(0, TEST).max(0.5, TEST).optional(),
  compare: flag,
  lossUrl: text('an address that ends in /v1').optional(),
});

type Defaulted = 'episodes' | 'seed' | 'learn' | 'rounds' | 'variants' | 'replay' | 'testShare' | 'compare';
export type GrowSettings = GrowOptions & Required<Pick<GrowOptions, Defaulted>>;

export function synthOptionsOf(options: GrowSettings): SynthOptions {
  const own = Object.entries(options).filter(([name]) => name in synthSchema.shape && !name.startsWith('embedding'));
  return { ...Object.fromEntries(own), out: options.out, textOnly: options.learn === 'text' };
}

export function growSettingsOf(options: GrowOptions): GrowSettings {
  checkOptions(growSchema, options);
  checkHardware(options);
  const isPointing = namesPlaces(options.dialect);
  const { learn = isPointing ? 'vision' : 'text', compare = false, seed = DEFAULTS.seed } = options;
  const { episodes = GROW.episodes, rounds = GROW.rounds, variants = GROW.variants } = options;
  const { replay = GROW.replay, testShare = GROW.testShare } = options;
  if (isPointing && learn === 'text') {
    throw new DioramaError(`The dialect ${options.dialect} acts on screenshots.`, {
      remedy: 'Leave out --learn text.',
    });
  }
  if (options.student === undefined && options.preset === undefined) {
    throw new DioramaError('No student was named to train.', {
      remedy: 'Give --student a name on the Hugging Face hub or a folder, or try --preset small --dialect compact.',
    });
  }
  const settings = { ...options, learn, compare, seed, episodes, rounds, variants, replay, testShare };
  checkSynthesis(synthOptionsOf(settings));
  return settings;
}
