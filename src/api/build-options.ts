import { z } from 'zod';
import { PRESETS } from '../sim/imagine/presets.js';
import type { DescribeOptions } from './describe.js';
import { modelShape } from './model-options.js';
import { common, flag, oneOf, resumable, text, wholeNumber, type Resumable } from './options.js';

export interface BuildOptions extends DescribeOptions, Resumable {
  readonly maxScreens?: number;
  /** A Playwright storage-state file with a signed-in session. */
  readonly auth?: string;
  readonly device?: 'desktop' | 'phone';
  /** For a disposable copy of a site only. */
  readonly allowWrites?: boolean;
  /** Needs `allowWrites` too. */
  readonly allowDeletes?: boolean;
  /** Patterns of addresses that only read, although their method is not GET. */
  readonly allowRequest?: readonly string[];
  /** A JSON file from a field's label or name to what to enter in it. Needs `allowWrites`. */
  readonly values?: string;
  /** How many forms and buttons to try. Needs `allowWrites`. */
  readonly maxWrites?: number;
  /** A shell command that restores the site's data. Needs `allowWrites`. */
  readonly resetCommand?: string;
  /** Opens a window in which the user carries out tasks on the site, in place of a crawl. */
  readonly byHand?: boolean;
  /** The share of episodes to keep out of the world. They are saved as a world of their own, in its `holdout` folder. */
  readonly holdout?: number;
}

const LONGEST_DESCRIPTION = 8000;
const DESCRIPTION = { error: `a description of at most ${LONGEST_DESCRIPTION} characters` };
const SHARE = { error: 'a share above 0 and below 1, such as 0.1' };

export const buildSchema = common.extend({
  ...modelShape,
  ...resumable,
  maxScreens: wholeNumber(1, 100_000),
  auth: text('the path of a file').optional(),
  device: oneOf(['desktop', 'phone']).optional(),
  allowWrites: flag,
  allowDeletes: flag,
  allowRequest: z.array(text('a pattern'), { error: 'a list of patterns' }).optional(),
  values: text('the path of a file').optional(),
  maxWrites: wholeNumber(1, 500),
  resetCommand: text('a command').optional(),
  byHand: flag,
  holdout: z.number(SHARE).gt(0, SHARE).lt(1, SHARE).optional(),
  seed: wholeNumber(0, Number.MAX_SAFE_INTEGER),
  describe: z.string(DESCRIPTION).trim().min(1, DESCRIPTION).max(LONGEST_DESCRIPTION, DESCRIPTION).optional(),
  platform: oneOf(['web', 'android']).optional(),
  preset: oneOf(Object.keys(PRESETS)).optional(),
});
