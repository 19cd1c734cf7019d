import path from 'node:path';
import pLimit from 'p-limit';
import { groupBy, mean } from '../base/collections.js';
import { commandLine } from '../base/command-line.js';
import { DioramaError } from '../base/errors.js';
import { judged, QUESTIONS } from '../eval/data/quality.js';
import type { ChatModel } from '../model/model.js';
import { RunBrowser, type AttemptRow } from '../run/browse.js';
import { LogDatabase } from '../run/log-database.js';
import { agreements } from '../run/review-agreement.js';
import { addRemark, isReworded, readReview, type Rating, type TrajectoryReview } from '../run/review.js';
import { RunReader } from '../run/run-reader.js';
import { LOG_FILE } from '../run/schema.js';
import { stepView } from './attempt-view.js';
import type { AttemptView, Dashboard, ListedAttempt, RunCounts, RunEntry } from './protocol.js';
import { judgeName, ratingOf, type ShownReport } from './reports.js';
import type { Filter, RemarkRequest } from './requests.js';

/** A run reports every two seconds, unless it is very busy. */
const SILENCE_MS = 60_000;
const JUDGED_AT_ONCE = 8;

/** A kept trajectory of which a reviewer or a judge has said something. */
interface Reviewed {
  readonly review: TrajectoryReview | undefined;
  readonly ratings: ReadonlyMap<string, Rating>;
}

const isJudges = ({ faults }: Rating): boolean => faults !== undefined;

const REVIEW_STATES: Readonly<Record<NonNullable<Filter['review']>, (of: Partial<Reviewed>) => boolean>> = {
  undecided: ({ review }) => !review?.decision,
  accepted: ({ review }) => review?.decision?.is === 'accepted',
  rejected: ({ review }) => review?.decision?.is === 'rejected',
  reworded: ({ review }) => !!review && isReworded(review),
  rated: ({ ratings }) => [...(ratings?.values() ?? [])].some((rating) => !isJudges(rating)),
  judged: ({ ratings }) => [...(ratings?.values() ?? [])].some(isJudges),
};

function isRewordedWith(review: TrajectoryReview | undefined, text: string): boolean {
  const texts = review ? [review.instruction, ...review.thought.values(), ...review.summary.values()] : [];
  return texts.some((each) => each?.toLowerCase().includes(text.toLowerCase()));
}

function meansOf(ratings: readonly Rating[]): Record<string, number> {
  const answers = groupBy(
    ratings.flatMap(({ scores }) => Object.entries(scores)),
    ([name]) => name,
  );
  return Object.fromEntries([...answers].map(([name, all]) => [name, mean(all.map(([, score]) => Number(score)))]));
}

/** A run log together with its review. The review is read anew each time, since others may be adding to it. */
export class OpenRun {
  readonly reader: RunReader;
  readonly #db: LogDatabase;
  readonly #browser: RunBrowser;
  #counts: RunCounts | undefined;

  constructor(
    private readonly dir: string,
    private readonly reports: () => readonly ShownReport[],
  ) {
    this.#db = new LogDatabase(path.join(dir, LOG_FILE));
    this.reader = new RunReader(dir, this.#db);
    this.#browser = new RunBrowser(this.#db);
  }

  summary(): Omit<RunEntry, 'path'> {
    const status = this.reader.status();
    const isSilent = status.state === 'running' && Date.now() - status.updatedAt > SILENCE_MS;
    const progress = { ...status, ...this.#browser.size(), state: isSilent ? ('interrupted' as const) : status.state };
    // A run that is resumed may be asked for more.
    return { settings: new RunReader(this.dir, this.#db).settings, progress };
  }

  find({ review: state, ...filter }: Filter): number[] {
    const { text } = filter;
    let numbers = this.#browser.find(filter);
    if (!text && !state) return numbers;
    const reviewed = this.#reviewed();
    const isNewMatch = (number: number): boolean => !!text && isRewordedWith(reviewed.get(number)?.review, text);
    if ([...reviewed.keys()].some(isNewMatch)) {
      const matches = new Set(numbers);
      numbers = this.#browser.find({ ...filter, text: undefined }).filter((n) => matches.has(n) || isNewMatch(n));
    }
    return state ? numbers.filter((number) => REVIEW_STATES[state](reviewed.get(number) ?? {})) : numbers;
  }

  rows(numbers: readonly number[]): ListedAttempt[] {
    const reviews = readReview(this.dir);
    return this.#browser.rows(numbers).map((row) => {
      const review = row.rejection === null ? reviews.get(row.id ?? '') : undefined;
      const instruction = review?.instruction ?? row.instruction;
      return { ...row, instruction, decision: review?.decision?.is, isReworded: REVIEW_STATES.reworded({ review }) };
    });
  }

  attempt(number: number): AttemptView {
    const row = this.#row(number);
    const trajectory = row.id === null ? undefined : this.reader.trajectory(number);
    const review = row.rejection === null ? readReview(this.dir).get(row.id ?? '') : undefined;
    return {
      ...{ row, language: trajectory?.language, wording: trajectory?.wording, decision: review?.decision },
      instruction: trajectory && { original: trajectory.instruction, reworded: review?.instruction },
      steps: trajectory?.steps.map((step, position) => stepView(step, position, review)) ?? [],
      calls: this.reader.callsOf(number),
      ratings: [...ratingsOf(row.id ?? '', review, this.reports())].map(([rater, rating]) => ({ rater, ...rating })),
      questions: QUESTIONS,
    };
  }

  counts(): RunCounts {
    const { attempts } = this.#browser.size();
    if (this.#counts?.attempts !== attempts) {
      this.#counts = { attempts, ...this.reader.tally(), ...this.#browser.stepCounts(), curve: this.#browser.curve() };
    }
    return this.#counts;
  }

  dashboard(): Dashboard {
    const reviewed = [...this.#reviewed()];
    const countOf = (state: keyof typeof REVIEW_STATES): number =>
      reviewed.filter(([, each]) => REVIEW_STATES[state](each)).length;
    const ratings = reviewed.map(([, each]) => each.ratings);
    const raters = [
      ...groupBy(
        ratings.flatMap((each) => [...each]),
        ([rater]) => rater,
      ),
    ];
    const dataset = path.join(this.dir, '../reviewed-dataset');
    return {
      ...this.counts(),
      usage: this.reader.usage(),
      review: { accepted: countOf('accepted'), rejected: countOf('rejected'), reworded: countOf('reworded') },
      raters: raters.map(([name, all]) => ({ name, trajectories: all.length, means: meansOf(all.map(([, r]) => r)) })),
      agreement: agreements(ratings),
      unjudged: reviewed.filter(([, each]) => REVIEW_STATES.rated(each) && !REVIEW_STATES.judged(each)).map(([n]) => n),
      exportCommand: commandLine('export', this.dir, '--out', dataset),
    };
  }

  remark({ attempt, id, reviewer, remark }: RemarkRequest): void {
    const row = this.#keptRow(attempt);
    if (row.id !== id || ('step' in remark && remark.step >= row.steps)) {
      throw new DioramaError(`Attempt ${attempt} is no longer the trajectory that was shown, so nothing was saved.`, {
        remedy: 'The run has been made again. Reload the page.',
      });
    }
    addRemark(this.dir, id, reviewer, remark);
  }

  /** Each verdict is saved as it comes. */
  async judge(attempts: readonly number[], judge: ChatModel): Promise<void> {
    const usable = await pLimit(JUDGED_AT_ONCE).map(attempts, async (attempt) => {
      const trajectory = this.reader.trajectory(this.#keptRow(attempt).number);
      const verdict = await judged(judge, trajectory);
      if (verdict) addRemark(this.dir, trajectory.id, judgeName(judge.name), { kind: 'rating', ...ratingOf(verdict) });
      return verdict;
    });
    const unusable = usable.filter((verdict) => !verdict).length;
    if (unusable === 0) return;
    throw new DioramaError(`The judge ${judge.name} gave no usable reply on ${unusable} of ${attempts.length}.`, {
      remedy: 'Name a stronger model with `--judge-model`.',
    });
  }

  close(): void {
    this.#db.close();
  }

  #row(number: number): AttemptRow {
    const [row] = this.#browser.rows([number]);
    if (row) return row;
    throw new DioramaError(`This run has no attempt ${number}.`, { remedy: 'Choose one from the list.' });
  }

  #keptRow(number: number): AttemptRow {
    const row = this.#row(number);
    if (row.rejection === null) return row;
    throw new DioramaError(`The filters rejected attempt ${number}, so it is never exported.`, {
      remedy: 'Review the kept ones.',
    });
  }

  /** By the number of the attempt. */
  #reviewed(): Map<number, Reviewed> {
    const [reviews, reports] = [readReview(this.dir), this.reports()];
    const ids = [...reviews.keys(), ...reports.flatMap(({ verdicts }) => [...verdicts.keys()])];
    return new Map(
      [...this.#browser.keptAmong(ids)].map(([number, id]) => {
        const review = reviews.get(id);
        return [number, { review, ratings: ratingsOf(id, review, reports) }];
      }),
    );
  }
}

/** By rater: the reviewers, and the judges of `eval data` or of the studio. */
function ratingsOf(
  id: string,
  review: TrajectoryReview | undefined,
  reports: readonly ShownReport[],
): Map<string, Rating> {
  const reported = reports.flatMap(({ verdicts }) => [...(verdicts.get(id) ?? [])]);
  return new Map([...(review?.ratings ?? []), ...reported]);
}
