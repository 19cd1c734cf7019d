import { z } from 'zod';
import { DIALECT_NAMES } from '../action/dialects/dialect-names.js';
import { DioramaError } from '../base/errors.js';
import type { TeacherKind } from '../run/run.js';
import { chooseLanguage } from '../synth/language.js';
import { modelLanguage } from '../synth/model/language.js';
import type { Sight } from '../synth/model/sight.js';
import type { Variation } from '../synth/variation.js';
import { KINDS } from '../synth/writes/kinds.js';
import { buildSchema, type BuildOptions } from './build-options.js';
import { modelShape, type ModelOptions } from './model-options.js';
import {
  common,
  flag,
  flagOf,
  oneOf,
  resumable,
  text,
  wholeNumber,
  type CommonOptions,
  type Resumable,
} from './options.js';

/** What guards the real site, as in a recording. */
type SiteOptions = Pick<BuildOptions, 'auth' | 'allowWrites' | 'allowDeletes' | 'allowRequest'>;

export interface SynthOptions extends CommonOptions, Resumable, ModelOptions, SiteOptions {
  /** How many trajectories to keep. With `tasks`, by default as many as there are tasks. */
  readonly episodes?: number;
  /** In place of `episodes`: keep trajectories until they hold this many steps. */
  readonly steps?: number;
  readonly seed?: number;
  /** Render no screenshots. */
  readonly textOnly?: boolean;
  /** Of instructions and thoughts; by default the app's own. */
  readonly language?: string;
  /** Only tasks of these kinds, from the built-in teacher. */
  readonly kinds?: readonly string[];
  /** Changes the speed only, never the result. */
  readonly concurrency?: number;
  /** By default the model, if one is named. */
  readonly teacher?: 'built-in' | 'model';
  /** What the teacher is shown. By default both, if it takes images and screenshots are rendered. */
  readonly sees?: Sight;
  /** A file of instructions, which the teacher's model carries out as a policy. */
  readonly tasks?: string;
  /** The dialect that this policy speaks. */
  readonly policyDialect?: string;
  /** Imagine a screen where nothing is known. On by default in a described world. */
  readonly imagine?: boolean;
  /** The share of episodes in which recorded pages get new content. */
  readonly freshShare?: number;
  readonly perturbLayout?: boolean;
  /** UI-Simulator's ablations. */
  readonly controls?: boolean;
  readonly singleStep?: boolean;
  readonly retrieval?: boolean;
  /** The address at which to act on the site itself, in place of the simulator. */
  readonly realSite?: string;
  /** The address of Redis or Valkey. Attempts are then made by the workers on it. */
  readonly queue?: string;
}

/** With a variation, a run holds only variants of its originals, and may well hold none. */
export type Varied = SynthOptions & { readonly variation?: Variation };

const SHARE = { error: 'a number from 0 to 1' };
const { auth, allowWrites, allowDeletes, allowRequest } = buildSchema.shape;

export const queueAddress = z.url({
  protocol: /^rediss?$/,
  hostname: /./,
  error: 'an address such as redis://localhost:6379',
});

export const synthSchema = common.extend({
  ...resumable,
  ...modelShape,
  ...{ auth, allowWrites, allowDeletes, allowRequest },
  ...{ textOnly: flag, imagine: flag, perturbLayout: flag, controls: flag, singleStep: flag, retrieval: flag },
  episodes: wholeNumber(1, 10_000_000),
  steps: wholeNumber(1, 100_000_000),
  seed: wholeNumber(0, Number.MAX_SAFE_INTEGER),
  language: text('a language tag').optional(),
  kinds: z.array(oneOf(KINDS), { error: 'a list of kinds of task' }).min(1).optional(),
  concurrency: wholeNumber(1, 64),
  teacher: oneOf(['built-in', 'model']).optional(),
  sees: oneOf(['text', 'pixels', 'both']).optional(),
  tasks: text('the path of a file').optional(),
  policyDialect: oneOf(DIALECT_NAMES).optional(),
  freshShare: z.number(SHARE).min(0, SHARE).max(1, SHARE).optional(),
  realSite: z.url({ protocol: /^https?$/, error: 'an address that begins with http:// or https://' }).optional(),
  queue: queueAddress.optional(),
});

export function teacherOf({ teacher, model, teacherModel, tasks }: SynthOptions): TeacherKind {
  const kind = teacher ?? (model === undefined && teacherModel === undefined ? 'built-in' : 'model');
  return kind === 'model' && tasks !== undefined ? 'tasks' : kind;
}

/** The built-in teacher plans over what was recorded, which a model would write over. */
export function modelOptionsOf(options: SynthOptions): ModelOptions {
  return teacherOf(options) === 'built-in' ? {} : options;
}

/** The switches that are on unless they are turned off. */
export const NEGATED = ['controls', 'retrieval'];

/** An option that would be ignored is refused, since the data would not be what was asked for. */
export function refuseUnused(options: SynthOptions, names: readonly (keyof SynthOptions)[], why: string): void {
  const isSet = (name: keyof SynthOptions): boolean =>
    ![undefined, NEGATED.includes(name)].includes(options[name] as never);
  const name = names.find(isSet);
  if (!name) return;
  const spelled = NEGATED.includes(name) ? `--no-${name}` : flagOf(name);
  throw new DioramaError(`${spelled} has no effect ${why}.`, {
    remedy: `Leave it out, or see \`diorama synth --help\`.`,
  });
}

/** Everything about the options that can be known to be wrong without the world. */
export function checkSynthesis(options: SynthOptions): void {
  const teacher = teacherOf(options);
  if (options.steps) refuseUnused(options, ['episodes'], 'with --steps');
  const simulation = ['imagine', 'freshShare', 'singleStep', 'retrieval'] as const;
  if (teacher === 'built-in') {
    const unused = [...simulation, 'tasks', 'policyDialect', 'sees', 'controls', 'realSite'] as const;
    const idle = options.teacher ? [] : (['simulatorModel', 'judgeModel', 'imageModel'] as const);
    refuseUnused(options, [...unused, ...idle], 'unless a model teaches, which takes --model');
    chooseLanguage('', options.language);
    return;
  }
  if (options.model === undefined && options.teacherModel === undefined) {
    throw new DioramaError('--teacher model needs a model.', { remedy: 'Name one with --model.' });
  }
  modelLanguage('en', options.language);
  refuseUnused(options, ['kinds'], 'when a model teaches');
  if (teacher === 'tasks') refuseUnused(options, ['controls'], 'with --tasks');
  else refuseUnused(options, ['policyDialect'], 'without --tasks');
  if (options.realSite) refuseUnused(options, [...simulation, 'perturbLayout', 'queue'], 'on the real site');
  if (options.model === undefined && options.simulatorModel === undefined) {
    refuseUnused(options, simulation, 'without a model that writes screens');
  }
}
