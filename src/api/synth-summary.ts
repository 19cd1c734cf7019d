import path from 'node:path';
import { DioramaError } from '../base/errors.js';
import type { Usage } from '../model/meter.js';
import type { LostCalls, Tally } from '../run/run.js';
import type { RunReader } from '../run/run-reader.js';
import { remedyForWrites } from '../synth/writes/remedy.js';
import type { Job } from './synth-workshop.js';

export const CONTACT_SHEET = 'contact-sheet.png';

/** Nothing was left to try, too many attempts in a row were rejected, or `maxCost` or `maxTotalTokens` was near. */
export type EarlyEnd = 'exhaustion' | 'rejections' | 'cost' | 'tokens';

/** Of the whole run, however many times it was taken up. */
export interface SynthSummary extends Tally {
  readonly dir: string;
  /** Trajectories, or steps if those were asked for. */
  readonly requested: number;
  /** How many of the kept trajectories were there before. */
  readonly resumed: number;
  /** Fewer were kept than were asked for. */
  readonly stoppedEarly: boolean;
  readonly stoppedBy: EarlyEnd | null;
  /** A picture of a few trajectories; null in a text-only run. */
  readonly contactSheet: string | null;
  /** Model calls by stage, those of rejected attempts included. */
  readonly usage: Readonly<Record<string, Usage>>;
  readonly lost: LostCalls;
}

export function earlyEndOf({ models, tasks, options }: Job, { kept, steps, rejected }: Tally): EarlyEnd | null {
  if (kept >= options.episodes || steps >= (options.steps ?? Infinity)) return null;
  const attempts = Object.values(rejected).reduce((sum, count) => sum + count, kept);
  const measure = models.desk.budget.refusal?.measure;
  return measure ?? (models.teacher && attempts !== tasks?.length ? 'rejections' : 'exhaustion');
}

export function summaryOf(job: Job, run: RunReader, resumed: number): SynthSummary {
  const { out, steps, episodes, textOnly } = job.options;
  const tally = run.tally();
  const stoppedBy = earlyEndOf(job, tally);
  return {
    ...{ dir: path.resolve(out), requested: steps ?? episodes, resumed, ...tally },
    ...{ stoppedEarly: stoppedBy !== null, stoppedBy },
    contactSheet: textOnly ? null : path.resolve(out, CONTACT_SHEET),
    ...{ usage: run.usage(), lost: run.lostCalls() },
  };
}

export function nothingKept({ world, models, options }: Job, run: RunReader): DioramaError {
  const rejections = run.rejections();
  const reasons = Object.entries(run.tally().rejected).map(([reason, count]) => {
    const detail = rejections.find((it) => it.reason === reason && it.detail)?.detail;
    return `${count} ${reason}${detail ? `, such as ${JSON.stringify(detail.slice(0, 160))}` : ''}`;
  });
  const rejected = `every attempt was rejected (${reasons.join('; ')})`;
  const { refusal } = models.desk.budget;
  if (refusal) {
    return new DioramaError(`${refusal.message} No trajectory was kept${reasons.length > 0 ? `: ${rejected}` : ''}.`, {
      remedy: `${refusal.remedy} The replies so far are logged, and will not be bought again.`,
    });
  }
  if (run.settings.models) {
    return new DioramaError(`The model ${run.settings.models.teacher} gave no trajectory: ${rejected}.`, {
      remedy: 'Name a stronger model, or use --teacher built-in. If steps were refused, try --imagine.',
    });
  }
  const size = `${world.screens.size} screens, ${world.transitions.length} transitions`;
  const why = reasons.length > 0 ? rejected : 'no task could be planned';
  return new DioramaError(`The world (${size}) gave no trajectory: ${why}.`, {
    remedy:
      remedyForWrites(world, options.kinds) ??
      (world.app.platform === 'web'
        ? 'Record more of the site: raise --max-screens, add addresses, or sign in with --auth.'
        : 'Import a recording that visits more screens with labelled controls.'),
  });
}
