import { DioramaError } from '../../base/errors.js';
import type { OnProgress } from '../../base/progress.js';
import type { ChatModel } from '../../model/model.js';
import type { Redactor } from '../../screen/redact.js';
import type { Platform } from '../../screen/screen.js';
import type { Recording } from '../../world/recording.js';
import type { Journal } from '../journal.js';

export interface ImportOptions {
  /** Keeps only the first so many screens that were recorded. */
  readonly maxScreens?: number | undefined;
  readonly onProgress?: OnProgress | undefined;
  /** Give several imports the same one, and a value has the same stand-in in all of them. */
  readonly redactor?: Redactor;
  /** Keeps the slow work on each screen, for an import that is repeated. */
  readonly journal?: Journal;
  /** Reads screenshots that have no hierarchy. */
  readonly model?: ChatModel | undefined;
  readonly onScreenshot?: (outcome: 'accepted' | 'revised' | 'dropped') => void;
}

/** One format of recording. */
export interface Importer {
  readonly name: string;
  readonly platform: Platform;
  /** Goes by names and first bytes, and never throws: what is damaged is for `read` to explain. */
  recognizes(path: string): boolean;
  read(path: string, options?: ImportOptions): Promise<Recording>;
}

/** Counts what is left out of a recording, by a reason that a user can read. */
export class Skipped {
  readonly counts: Record<string, number> = {};

  add(reason: string, count = 1): void {
    if (count > 0) this.counts[reason] = (this.counts[reason] ?? 0) + count;
  }

  /** The error for a recording of which nothing is left. */
  everything(path: string): DioramaError {
    const reasons = Object.entries(this.counts).map(([reason, count]) => `${reason}: ${count}`);
    const leftOut = reasons.length > 0 ? ` Left out: ${reasons.join('; ')}.` : '';
    return new DioramaError(`${path} holds no usable screen of the app.${leftOut}`, {
      remedy: 'Check that the app opened during the recording, and that all of its files were copied.',
    });
  }
}

export const PAST_LIMIT = 'screen past the limit on screens';
export const SCREEN_MISSING = 'event from or to a screen that was not saved or was left out';
export const NO_RESULT = 'last action of an episode, whose result was not recorded';
export const NOT_AN_ACTION = 'event of a kind that agents cannot make';
export const UNSURE_TARGET = 'event whose target cannot be worked out for sure';
