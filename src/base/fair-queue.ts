import { getOrAdd } from './collections.js';

/** Runs a few jobs at a time. Owners take turns, so one with a long backlog holds up no other. */
export class FairQueue {
  /** The owner whose turn is next comes first. */
  readonly #waiting = new Map<unknown, (() => void)[]>();
  #free: number;

  constructor(concurrency: number) {
    this.#free = concurrency;
  }

  async run<T>(owner: unknown, job: () => Promise<T>): Promise<T> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((start) => getOrAdd(this.#waiting, owner, () => []).push(start));
    try {
      return await job();
    } finally {
      this.#handOn();
    }
  }

  #handOn(): void {
    const [next] = this.#waiting;
    if (!next) return void this.#free++;
    const [owner, starts] = next;
    this.#waiting.delete(owner);
    if (starts.length > 1) this.#waiting.set(owner, starts);
    starts.shift()?.();
  }
}
