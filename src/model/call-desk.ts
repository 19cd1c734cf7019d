import { setTimeout as sleep } from 'node:timers/promises';
import { getOrAdd } from '../base/collections.js';
import { deferred } from '../base/deferred.js';
import { Budget, spendingOf, type Spending } from './budget.js';
import type { Admission, CallEnd, CallJournal, CallRequest, Desk, Reply } from './desk.js';
import { costOf, Meter, NO_TOKENS } from './meter.js';
import { RequestCache } from './request-cache.js';
import { Throttle, type Rates } from './throttle.js';

export interface DeskSettings extends Rates {
  /** In dollars. A call that could pass it throws `BudgetSpent`. */
  readonly maxCost?: number;
  /** The same for tokens, read and written together. */
  readonly maxTotalTokens?: number;
  /** Where replies are kept between runs. */
  readonly cacheFile?: string;
}

/** The desk itself. Workers on other machines reach it through the queue. */
export class CallDesk implements Desk {
  readonly meter = new Meter();
  readonly budget: Budget;
  readonly #throttles = new Map<string, Throttle>();
  /** By key, from the moment that a request begins to wait. */
  readonly #underWay = new Map<string, Promise<Reply | undefined>>();
  readonly #tickets = new Map<number, (end: CallEnd) => void>();
  readonly #halt = new AbortController();
  #issued = 0;
  #cache: RequestCache | undefined;
  #journal: CallJournal | undefined;

  constructor(private readonly settings: DeskSettings) {
    this.budget = new Budget({ cost: settings.maxCost ?? Infinity, tokens: settings.maxTotalTokens ?? Infinity });
  }

  /** Made on first need, so that there is no file unless a model is named. */
  openCache(): RequestCache {
    return (this.#cache ??= new RequestCache(this.settings.cacheFile));
  }

  /** Writes every call to the journal from now on. What it already holds counts against the budget. */
  keepIn(journal: CallJournal, spent: Spending): void {
    this.#journal = journal;
    this.budget.charge(spent);
  }

  async begin(request: CallRequest): Promise<Admission> {
    const { key, cacheKey } = request;
    let reply: Reply | undefined;
    while (!reply && this.#underWay.has(key)) reply = await this.#underWay.get(key);
    this.#halt.signal.throwIfAborted();
    reply ??= this.#journal?.replyTo(key) ?? this.openCache().get(cacheKey);
    if (!reply) return { ticket: await this.#admit(request) };
    this.#journal?.reused(request, reply);
    this.meter.record({ ...request, cacheHit: true, tokens: reply.tokens, cost: 0 });
    return { reply };
  }

  /** A ticket that was given up for lost may still be ended by its holder, which then changes nothing. */
  end(ticket: number, end: CallEnd): void {
    const settle = this.#tickets.get(ticket);
    this.#tickets.delete(ticket);
    settle?.(end);
  }

  /** Admits no more. Requests that were sent are paid for, so their replies get some time to arrive. */
  async halt(reason: Error, graceMs: number): Promise<void> {
    this.#halt.abort(reason);
    for (const throttle of this.#throttles.values()) throttle.close(reason);
    await Promise.race([Promise.all(this.#underWay.values()), sleep(graceMs, undefined, { ref: false })]);
    for (const ticket of this.#tickets.keys()) this.end(ticket, { status: 'lost', fault: reason.message });
  }

  async close(): Promise<void> {
    await this.halt(new Error('The models are closed.'), 0);
    this.#cache?.close();
  }

  async #admit(request: CallRequest): Promise<number> {
    const { key, prices, atMost, likelyTokens } = request;
    const outcome = deferred<Reply | undefined>();
    this.#underWay.set(key, outcome.promise);
    let leave: Awaited<ReturnType<Throttle['enter']>> | undefined;
    let pay: Awaited<ReturnType<Budget['hold']>> | undefined;
    const release = (end: CallEnd): void => {
      const used = 'reply' in end ? end.reply.tokens : end.status === 'lost' ? atMost : NO_TOKENS;
      pay?.(spendingOf(used, prices));
      leave?.('reply' in end ? { tokens: used.input + used.output } : { coolDownMs: end.coolDownMs });
      this.#underWay.delete(key);
      outcome.resolve(end.status === 'answered' ? end.reply : undefined);
    };
    try {
      const throttle = getOrAdd(this.#throttles, request.endpoint, () => new Throttle(this.settings));
      leave = await throttle.enter(request.job ?? -1, likelyTokens);
      pay = await this.budget.hold(spendingOf(atMost, prices));
      this.#halt.signal.throwIfAborted();
      const id = this.#journal?.began(request);
      this.#tickets.set(++this.#issued, (end) => {
        release(end);
        try {
          if (id !== undefined) this.#journal?.ended(id, request, end);
        } finally {
          // If the journal's disk is full, the cache may still save the reply.
          if ('reply' in end) this.#record(request, end.reply, end.status === 'answered');
        }
      });
      return this.#issued;
    } catch (error) {
      release({ status: 'failed', fault: 'It was not sent.' });
      throw error;
    }
  }

  #record(request: CallRequest, reply: Reply, isFinal: boolean): void {
    const { tokens, ending } = reply;
    this.meter.record({ ...request, cacheHit: false, tokens, cost: costOf(tokens, request.prices) });
    if (isFinal && ending === 'complete') this.openCache().set(request.cacheKey, reply);
  }
}
