import pLimit, { type LimitFunction } from 'p-limit';
import pRetry from 'p-retry';
import { DioramaError, messageOf } from '../base/errors.js';
import type { AssetSource } from '../screen/assets.js';
import type { Screen } from '../screen/screen.js';
import { shapeOf, Stage } from './stage.js';
import { watched } from './watch.js';

/** Kept beyond the concurrency, so that a world with a few viewports does not reopen pages all the time. */
const SPARE_STAGES = 2;
/** A screen that ends this many new browsers in a row is itself the cause. */
const TRIES = 3;

/** Lends warm pages, opening them on first need and replacing those that are worn, hung or dead. */
export class StagePool {
  readonly #assets: AssetSource;
  readonly #limit: LimitFunction;
  readonly #timeLimitMs: number;
  readonly #jobs = new Set<Promise<unknown>>();
  /** The most recently used comes last. */
  #idle: Stage[] = [];
  #closed = false;

  constructor(assets: AssetSource, concurrency: number, timeLimitMs: number) {
    this.#assets = assets;
    this.#limit = pLimit(concurrency);
    this.#timeLimitMs = timeLimitMs;
  }

  /** Runs `read` on a page that shows the screen, and again on a new one if that page is lost meanwhile. */
  use<T>(screen: Screen, read: (stage: Stage) => Promise<T>): Promise<T> {
    return this.#tracked(this.#limit(() => this.#persist(screen, read)));
  }

  /** Lets running jobs end, and fails those that are waiting. */
  async close(): Promise<void> {
    this.#closed = true;
    while (this.#jobs.size > 0) await Promise.allSettled(this.#jobs);
    await Promise.all(this.#idle.splice(0).map((stage) => stage.close()));
  }

  #tracked<T>(job: Promise<T>): Promise<T> {
    this.#jobs.add(job);
    return job.finally(() => this.#jobs.delete(job));
  }

  async #persist<T>(screen: Screen, read: (stage: Stage) => Promise<T>): Promise<T> {
    try {
      // Whatever ended one browser may have ended its idle neighbours, so later tries take none of them.
      return await pRetry((attempt) => this.#run(screen, read, attempt === 1 ? this.#takeIdle(screen) : undefined), {
        retries: TRIES - 1,
        minTimeout: 0,
        shouldRetry: () => !this.#closed,
      });
    } catch (cause) {
      if (cause instanceof DioramaError || this.#closed) throw cause;
      throw new DioramaError(
        `Rendering ${screen.url} failed in ${TRIES} browsers: ${messageOf(cause).split('\n')[0]}`,
        {
          remedy: 'Free some memory and processor time, or leave that page out of the recording.',
          cause,
        },
      );
    }
  }

  async #run<T>(screen: Screen, read: (stage: Stage) => Promise<T>, idle: Stage | undefined): Promise<T> {
    if (this.#closed) {
      await idle?.close();
      throw new Error('The renderer is closed.');
    }
    const stage = idle ?? (await Stage.open(this.#assets, screen));
    try {
      const work = stage.show(screen).then(() => read(stage));
      const result = await watched(stage.page, work, this.#timeLimitMs);
      this.#giveBack(stage);
      return result;
    } catch (error) {
      this.#retire(stage);
      throw error;
    }
  }

  #takeIdle(screen: Screen): Stage | undefined {
    const shape = shapeOf(screen);
    const fitting = this.#idle.filter((stage) => stage.shape === shape && !stage.page.isClosed());
    const stage = fitting.find((candidate) => candidate.holds(screen)) ?? fitting.at(-1);
    this.#idle = this.#idle.filter((other) => other !== stage);
    return stage;
  }

  #giveBack(stage: Stage): void {
    if (stage.isWorn) return this.#retire(stage);
    this.#idle.push(stage);
    this.#idle.splice(0, this.#idle.length - this.#limit.concurrency - SPARE_STAGES).forEach(this.#retire);
  }

  /** Nobody waits for it but `close`, since a hung browser is slow to end. */
  readonly #retire = (stage: Stage): void => void this.#tracked(stage.close());
}
