import { z } from 'zod';
import { ON_UNKNOWN } from './defaults.js';
import { exportSchema } from './export-options.js';
import { modelShape, type ModelOptions } from './model-options.js';
import { oneOf, text, wholeNumber } from './options.js';

export interface ArenaOptions extends ModelOptions {
  /** The folder of a `tasks` export of this world. It brings goals and rewards. */
  readonly tasks?: string;
  /** These three are as in an export, so that prompts are too. */
  readonly dialect?: string;
  readonly systemPrompt?: string;
  readonly maxPixels?: number;
  /** What a step does that the world cannot make, or can make only in part. By default it truncates. */
  readonly onUnknown?: (typeof ON_UNKNOWN)[number];
  /** After this many steps an episode is truncated. */
  readonly maxSteps?: number;
  /** How many screens to render at once. */
  readonly concurrency?: number;
}

/** The limit of an episode that has no goal, and so keeps no history. */
export const MOST_STEPS = 100_000;

export const arenaSchema = z.strictObject({
  ...modelShape,
  ...exportSchema.pick({ dialect: true, systemPrompt: true, maxPixels: true }).shape,
  tasks: text('the path of a folder').optional(),
  onUnknown: oneOf(ON_UNKNOWN).optional(),
  maxSteps: wholeNumber(1, MOST_STEPS),
  concurrency: wholeNumber(1, 64),
});
