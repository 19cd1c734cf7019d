import { countsOf, groupBy } from '../../base/collections.js';
import { isEmpty, type Difference } from './lines.js';

/** Why a trajectory was not tried. */
export type Skip = 'changes data' | 'deletes data';

/** Why a trajectory did not run, or did not end as it did in the simulation. */
export type Cause =
  | 'signed out'
  | 'error page'
  | 'other page'
  | 'screen differs'
  | 'target missing'
  | 'target out of view'
  | 'action failed'
  | 'request blocked'
  | 'answer differs'
  | 'end differs';

export interface Fault {
  readonly cause: Cause;
  readonly detail: string;
}

export interface ReplayedStep extends Difference {
  readonly action: string;
  /** Of the real screen on which it was taken. The difference is that screen's too, and is cut short if it is long. */
  readonly url: string;
}

/** A line of `trajectories.jsonl`. */
export interface Replayed {
  readonly id: string;
  readonly instruction: string;
  readonly kind: string;
  readonly outcome: 'passed' | 'failed' | 'skipped';
  readonly cause?: Cause | Skip;
  readonly detail?: string;
  /** It sent a request that changes the site's data. */
  readonly wrote: boolean;
  /** Earlier trajectories had changed the site, so only what this one changed was compared. */
  readonly afterWrites: boolean;
  /** As far as it got. A failure is at the last. */
  readonly steps: readonly ReplayedStep[];
  /** Of the screen at which it failed, relative to the report's folder. */
  readonly pictures?: { readonly simulated: string; readonly real: string };
}

/** What `report.json` holds. */
export interface ReplayReport {
  readonly kind: 'replay';
  readonly version: 1;
  readonly app: string;
  readonly url: string;
  /** All the trajectories that were asked for: passed, failed and skipped. */
  readonly total: number;
  readonly passed: number;
  readonly failed: number;
  readonly skipped: number;
  /** Of those that passed, how many saw no difference on any screen. */
  readonly identical: number;
  /** Of those that passed, how many were judged only by what they changed. */
  readonly afterWrites: number;
  /** Trajectories that failed or were skipped, by cause. */
  readonly causes: Readonly<Record<string, number>>;
  readonly kinds: Readonly<Record<string, { readonly passed: number; readonly total: number }>>;
  readonly failures: readonly (Pick<Replayed, 'id' | 'instruction' | 'cause' | 'detail'> & { readonly step: number })[];
}

export function reportOf(app: string, url: string, rows: readonly Replayed[]): ReplayReport {
  const withOutcome = (wanted: Replayed['outcome']): Replayed[] => rows.filter(({ outcome }) => outcome === wanted);
  const [passed, failed] = [withOutcome('passed'), withOutcome('failed')];
  const kinds = [...groupBy(rows, ({ kind }) => kind)].map(
    ([kind, some]) =>
      [kind, { passed: some.filter((row) => row.outcome === 'passed').length, total: some.length }] as const,
  );
  return {
    ...{ kind: 'replay', version: 1, app, url, total: rows.length, passed: passed.length, failed: failed.length },
    skipped: withOutcome('skipped').length,
    identical: passed.filter(({ steps }) => steps.every(isEmpty)).length,
    afterWrites: passed.filter(({ afterWrites }) => afterWrites).length,
    causes: countsOf(rows.map(({ cause }) => cause)),
    kinds: Object.fromEntries(kinds),
    failures: failed.map(({ id, instruction, cause, detail, steps }) => ({
      id,
      instruction,
      cause,
      detail,
      step: steps.length,
    })),
  };
}
