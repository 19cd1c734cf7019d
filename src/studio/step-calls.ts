import { withCallPlace } from '../model/call-place.js';
import type { CallEnd, CallJournal, CallRequest, Reply } from '../model/desk.js';
import { costOf, NO_TOKENS } from '../model/meter.js';
import type { LoggedCall } from '../run/run.js';

/** A journal that stores nothing, and hands each piece of work the model calls that it made. */
export class StepCalls implements CallJournal {
  readonly #byJob = new Map<number | undefined, LoggedCall[]>();
  #jobs = 0;

  async during<T>(work: () => Promise<T>): Promise<{ value: T; calls: LoggedCall[] }> {
    const [job, calls]: [number, LoggedCall[]] = [this.#jobs++, []];
    this.#byJob.set(job, calls);
    try {
      return { value: await withCallPlace({ job }, work), calls };
    } finally {
      this.#byJob.delete(job);
    }
  }

  replyTo(): undefined {
    return undefined;
  }

  /** All that an entry has to remember is when it began, so that is its id. */
  began(): number {
    return Date.now();
  }

  ended(startedAt: number, request: CallRequest, end: CallEnd | { status: 'cached'; reply: Reply }): void {
    const { job, stage, model, messages, prices } = request;
    const [reply, fault] = 'reply' in end ? [end.reply, null] : [undefined, end.fault];
    const tokens = reply?.tokens ?? NO_TOKENS;
    this.#byJob.get(job)?.push({
      ...{ step: null, stage, model, messages, tokens, fault, status: end.status, reply: reply?.content ?? null },
      ...{ startedAt, ms: Date.now() - startedAt, cost: end.status === 'cached' ? 0 : costOf(tokens, prices) },
    });
  }

  reused(request: CallRequest, reply: Reply): void {
    this.ended(Date.now(), request, { status: 'cached', reply });
  }
}
