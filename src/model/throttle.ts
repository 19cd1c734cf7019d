import { deferred, type Deferred } from '../base/deferred.js';

/** Each holds for one endpoint. */
export interface Rates {
  /** The most requests at a time. */
  readonly concurrency: number;
  readonly requestsPerMinute?: number;
  readonly tokensPerMinute?: number;
}

/** `tokens` is what an answered request took; `coolDownMs` is set if the server said that it is overloaded. */
type Leave = (outcome: { tokens?: number; coolDownMs?: number }) => void;

interface Waiter {
  readonly rank: number;
  readonly tokens: number;
  readonly admission: Deferred<Leave>;
}

const MINUTE_MS = 60_000;

/** Lets requests through to one endpoint, evenly spaced. On overload all wait, and half as many run, until replies win the room back. */
export class Throttle {
  readonly #waiting: Waiter[] = [];
  #limit: number;
  #running = 0;
  /** Requests that were already running when the limit was last halved tell nothing new. */
  #halvings = 0;
  readonly #notBefore = { coolDown: 0, request: 0, tokens: 0 };
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly rates: Rates) {
    this.#limit = rates.concurrency;
  }

  /** The lowest rank goes first. `tokens` is a guess, which leaving corrects. */
  enter(rank: number, tokens: number): Promise<Leave> {
    const waiter = { rank, tokens, admission: deferred<Leave>() };
    this.#waiting.splice(this.#waiting.findLastIndex((other) => other.rank <= rank) + 1, 0, waiter);
    this.#admitNext();
    return waiter.admission.promise;
  }

  /** Turns away those that wait. */
  close(reason: Error): void {
    clearTimeout(this.#timer);
    for (const { admission } of this.#waiting.splice(0)) admission.reject(reason);
  }

  #admitNext(): void {
    clearTimeout(this.#timer);
    for (let next; this.#running + 1 <= this.#limit && (next = this.#waiting[0]);) {
      const now = performance.now();
      const wait = Math.max(...Object.values(this.#notBefore)) - now;
      if (wait > 0) return void (this.#timer = setTimeout(() => this.#admitNext(), wait));
      this.#waiting.shift();
      this.#running++;
      this.#notBefore.request = now + MINUTE_MS / (this.rates.requestsPerMinute ?? Infinity);
      this.#notBefore.tokens = now + this.#timeFor(next.tokens);
      next.admission.resolve(this.#leaving(next.tokens));
    }
  }

  #leaving(guess: number): Leave {
    const halvings = this.#halvings;
    return ({ tokens, coolDownMs }) => {
      const now = performance.now();
      if (tokens !== undefined) {
        this.#notBefore.tokens = Math.max(this.#notBefore.tokens, now) + this.#timeFor(tokens - guess);
        this.#limit = Math.min(this.#limit + 1 / this.#limit, this.rates.concurrency);
      }
      if (coolDownMs !== undefined) {
        this.#notBefore.coolDown = Math.max(this.#notBefore.coolDown, now + coolDownMs);
        if (halvings === this.#halvings) {
          this.#halvings++;
          this.#limit = Math.max(Math.min(this.#limit, this.#running) / 2, 1);
        }
      }
      this.#running--;
      this.#admitNext();
    };
  }

  #timeFor(tokens: number): number {
    return (tokens * MINUTE_MS) / (this.rates.tokensPerMinute ?? Infinity);
  }
}
