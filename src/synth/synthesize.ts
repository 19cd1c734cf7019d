import { deferred } from '../base/deferred.js';
import { DioramaError } from '../base/errors.js';
import { BudgetSpent } from '../model/budget.js';
import type { Simulator } from '../sim/simulator.js';
import { builtInTeacher } from './built-in/teacher.js';
import { DuplicateFilter } from './filters.js';
import { chooseLanguage } from './language.js';
import { isFollowUp, performer, type Outcome, type Perform } from './orders.js';
import type { Teacher } from './teacher.js';
import type { Attempt, Receipt } from './trajectory.js';
import { Waves, type Slot } from './waves.js';

const DEFAULT_CONCURRENCY = 64;
/** Rejections in a row that end a model's run: before anything has been kept, and after. */
const PATIENCE = { atFirst: 24, later: 100 };
const LONG_TRAJECTORY = 8;
/** Until a run shows otherwise, it is taken to go like so many attempts that were all kept, half with a follow-up. */
const PRIOR_ATTEMPTS = 8;
/** Duplicates grow commoner, so the share that is kept is judged by about so many of the latest attempts. */
const RECENT_ATTEMPTS = 200;
/** A few attempts more than seem needed spare a run its last rounds, in which an endpoint is all but idle. */
const SPARE = { share: 0.03, most: 12 };

export interface AttemptOptions {
  /** How many trajectories to keep. */
  readonly episodes: number;
  /** Ends the run sooner, once the kept trajectories hold this many steps. */
  readonly steps?: number;
  /** Attempts in progress at once. It changes nothing but the speed. */
  readonly concurrency?: number;
  /** How many may be in progress, given how many were made. It changes nothing but the speed. */
  affordable?(made: number): number;
  /** Where attempts are made. By default, in this process. */
  readonly perform?: Perform;
  /** The attempts that an earlier process made, in order. The run goes on after them. */
  readonly logged?: Iterable<{ readonly kept: boolean; readonly receipt: Receipt }>;
  readonly signal?: AbortSignal;
}

export interface SynthesisOptions extends AttemptOptions {
  readonly seed: number;
  /** Of instructions and thoughts. By default, the app's. */
  readonly language?: string;
  /** Only tasks of these kinds. */
  readonly kinds?: readonly string[];
}

/** Where a run stands. It follows from the receipts alone, so a log restores it. */
class Standing {
  made = 0;
  readonly waves: Waves;
  readonly #duplicates = new DuplicateFilter();
  #kept = 0;
  #steps = 0;
  #keptShare = 1;
  #followUps = 0;
  #failuresInARow = 0;
  #isOutOfPatience = false;

  constructor(
    private readonly teacher: Teacher,
    private readonly options: AttemptOptions,
  ) {
    this.waves = new Waves(teacher);
  }

  /** How many more trajectories are wanted. */
  get missing(): number {
    const { episodes, steps = Infinity } = this.options;
    const wanted = Math.min(episodes - this.#kept, Math.ceil((steps - this.#steps) / LONG_TRAJECTORY));
    return this.#isOutOfPatience ? 0 : wanted;
  }

  /** Why the outcome cannot be kept, as things stand. */
  reasonAgainst({ reason, receipt: { sound } }: Outcome): string | undefined {
    return reason ?? (sound && this.#duplicates.twinOf(sound.marks));
  }

  take({ job, sound, isFallible }: Receipt, isKept: boolean): void {
    if (job !== this.waves.next.order.job) {
      throw new DioramaError('The run was begun by a version of Diorama that orders its attempts otherwise.', {
        remedy: 'Go on with that version, or export what the run holds and begin another.',
      });
    }
    const kept = isKept ? sound : undefined;
    this.waves.take(kept);
    this.made++;
    this.#keptShare += (Number(!!kept) - this.#keptShare) / Math.min(this.made + PRIOR_ATTEMPTS, RECENT_ATTEMPTS);
    this.#failuresInARow = kept ? 0 : this.#failuresInARow + 1;
    this.#isOutOfPatience = !!isFallible && this.#failuresInARow >= PATIENCE[this.#kept > 0 ? 'later' : 'atFirst'];
    if (!kept) return;
    this.#duplicates.add(kept.marks);
    this.#kept++;
    this.#steps += kept.steps;
    if (kept.hasFollowUp) this.#followUps++;
  }

  /** The slots to begin next. Nothing is begun, and so paid for, unless it will probably be needed. */
  *worthBeginning(): Generator<Slot> {
    const keptShare = this.#keptShare;
    const spare = keptShare < 1 && this.missing > 0 ? Math.min(Math.floor(SPARE.share * this.#kept), SPARE.most) : 0;
    const wanted = this.missing + spare;
    const priorFollowUps = this.teacher.plan ? PRIOR_ATTEMPTS / 2 : 0;
    const followUpShare = (this.#followUps + priorFollowUps) / (this.#kept + PRIOR_ATTEMPTS);
    let expected = 0;
    for (const slots of this.waves.ahead()) {
      let followUps = 0;
      for (const slot of slots) {
        const { outcome, order } = slot;
        if (outcome === null || (!slot.isBegun && expected + keptShare > wanted)) return;
        if (!slot.isBegun) yield slot;
        if (outcome && this.reasonAgainst(outcome)) continue;
        expected += outcome ? 1 : keptShare;
        if (isFollowUp(order)) continue;
        followUps += outcome ? Number(!!outcome.receipt.sound?.hasFollowUp) : keptShare * followUpShare;
      }
      expected += followUps * keptShare;
    }
  }
}

/** Every attempt in order, until enough are kept, the teacher has no more to try or keeps failing, or money runs out. */
export async function* attemptsOf(teacher: Teacher, options: AttemptOptions): AsyncIterable<Attempt> {
  const { concurrency = DEFAULT_CONCURRENCY, perform = performer(teacher), affordable, signal } = options;
  const standing = new Standing(teacher, options);
  for (const { receipt, kept } of options.logged ?? []) standing.take(receipt, kept);

  let running = 0;
  let fault: Slot['failure'];
  let news = deferred<undefined>();
  const wake = (): void => news.resolve(undefined);
  const run = async (slot: Slot): Promise<void> => {
    slot.isBegun = true;
    running++;
    try {
      slot.outcome = await perform(slot.order);
    } catch (error) {
      slot.failure = { error };
      if (!(error instanceof BudgetSpent)) fault ??= slot.failure;
    }
    running--;
    wake();
  };
  const beginMore = (): void => {
    const most = Math.min(concurrency, Math.max(1, affordable?.(standing.made) ?? Infinity));
    if (fault || running + 1 > most) return;
    for (const slot of standing.worthBeginning()) {
      void run(slot);
      if (running + 1 > most) return;
    }
  };

  signal?.addEventListener('abort', wake);
  try {
    while (standing.missing > 0) {
      const { outcome, failure } = standing.waves.next;
      if (outcome) {
        const { receipt, trajectory, detail, screenshots } = outcome;
        const reason = standing.reasonAgainst(outcome);
        const made = { index: standing.made, trajectory, receipt };
        standing.take(receipt, !reason);
        yield reason ? { ...made, kept: false, reason, detail } : { ...made, kept: true, screenshots };
      } else if (fault) throw fault.error;
      else if (outcome === null || failure) return;
      signal?.throwIfAborted();
      news = deferred();
      beginMore();
      if (!outcome) await news.promise;
    }
  } finally {
    signal?.removeEventListener('abort', wake);
  }
}

/** The attempts of the built-in teacher. */
export async function* synthesize(simulator: Simulator, options: SynthesisOptions): AsyncIterable<Attempt> {
  const language = chooseLanguage(simulator.world.app.language, options.language);
  yield* attemptsOf(builtInTeacher(simulator, { ...options, language }), options);
}
