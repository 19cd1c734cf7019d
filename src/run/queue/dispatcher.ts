import { Queue } from 'bullmq';
import { getOrAdd } from '../../base/collections.js';
import { deferred, type Deferred } from '../../base/deferred.js';
import { DioramaError } from '../../base/errors.js';
import type { CallRequest, Desk } from '../../model/desk.js';
import type { AssetStore } from '../../screen/assets.js';
import { isFollowUp, type Order, type Outcome, type Perform } from '../../synth/orders.js';
import type { World } from '../../world/world.js';
import { isRefusal, Link, queueFault } from './link.js';
import { unpack } from './packed-outcome.js';
import { HEARTBEAT_MS, KEYS, LAPSE_SECONDS, QUEUE_NAME, SILENT_BEATS } from './protocol.js';
import type { Charter, Failure, JobData, ToRun, ToWorker } from './protocol.js';
import { WORLD_LAPSE_SECONDS, WorldParcel } from './world-parcel.js';

const OUTAGE_MS = 10 * 60_000;
const LOST = { status: 'lost', fault: 'Its worker was not heard from again.' } as const;
const UNSENT = { status: 'failed', fault: 'The queue was lost before it was sent.' } as const;

export interface Dispatch {
  readonly url: string;
  /** The same when a run goes on, which ends its earlier session at once. */
  readonly run: string;
  readonly world: World;
  /** Plain JSON that tells a worker how to make the attempts. */
  readonly spec: unknown;
  readonly desk: Desk;
  /** Receives what workers drew. */
  readonly assets: AssetStore;
  onNotice?(notice: string): void;
}

interface Colleague {
  missedBeats: number;
  readonly tickets: Set<number>;
}

type RunLink = Link<ToRun, ToWorker>;

/** Gives a run's orders to workers, and is their desk. */
export class Dispatcher {
  readonly #open = new Map<number, { order: Order; result: Deferred<Outcome | null> }>();
  readonly #workers = new Map<string, Colleague>();
  readonly #closing = new AbortController();
  readonly #serving: Promise<void>;
  #link: RunLink;
  #enqueue: ((order: Order) => void) | undefined;
  #deskFault: unknown;
  #fault: { error: unknown } | undefined;

  private constructor(
    private readonly dispatch: Dispatch,
    link: RunLink,
  ) {
    this.#link = link;
    this.#serving = this.#serve().catch((error: unknown) => this.#fail(error));
  }

  static async open(dispatch: Dispatch): Promise<Dispatcher> {
    return new Dispatcher(dispatch, await Link.open(dispatch.url));
  }

  readonly perform: Perform = async (order) => {
    if (this.#fault) throw this.#fault.error;
    const result = deferred<Outcome | null>();
    this.#open.set(order.job, { order, result });
    this.#enqueue?.(order);
    return result.promise.finally(() => this.#open.delete(order.job));
  };

  /** Workers drop what is left of the run. */
  async close(): Promise<void> {
    this.#closing.abort();
    const link = this.#link;
    await Promise.race([link.redis.del(KEYS.run(this.dispatch.run)).catch(link.break), link.broken]);
    link.break();
    await this.#serving;
  }

  async #serve(): Promise<void> {
    const { url, onNotice } = this.dispatch;
    const { signal } = this.#closing;
    for (;;) {
      const cause = await this.#session(this.#link);
      if (signal.aborted) return;
      if (isRefusal(cause)) throw queueFault(url, cause);
      onNotice?.(`${queueFault(url, cause).message} Nothing is lost; trying again.`);
      this.#link = await Link.reopen(url, { signal, maxRetryTime: OUTAGE_MS });
      if (signal.aborted) return this.#link.break();
    }
  }

  /** Lasts until the link breaks, and returns why it did. */
  async #session(link: RunLink): Promise<unknown> {
    const { run, world, spec } = this.dispatch;
    const parcel = new WorldParcel();
    const hash = await parcel.send(link.redis, world).catch(link.break).finally(parcel.discard);
    if (!hash) return link.broken;
    const queue = new Queue<JobData>(QUEUE_NAME, {
      connection: link.redis,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      streams: { events: { maxLen: 100 } },
    }).on('error', link.break);
    const charter = JSON.stringify({ world: hash, spec } satisfies Charter);
    link.redis.hset(KEYS.run(run), { session: link.id, charter }).catch(link.break);
    link.redis.expire(KEYS.run(run), LAPSE_SECONDS).catch(link.break);
    link.listen((from, message) => this.#receive(link, from, message));
    this.#enqueue = (order) => {
      // The log waits for a follow-up sooner than for what was queued before it.
      queue.add('attempt', { run, session: link.id, order }, { lifo: isFollowUp(order) }).catch(link.break);
    };
    for (const { order } of this.#open.values()) this.#enqueue(order);

    let beatsAlone = 0;
    const heartbeat = setInterval(() => {
      this.#keepAlive(link, hash).catch(link.break);
      for (const [id, worker] of this.#workers) if (++worker.missedBeats > SILENT_BEATS) this.#dismiss(id);
      beatsAlone = this.#workers.size > 0 ? 0 : beatsAlone + 1;
      if (beatsAlone === SILENT_BEATS)
        this.dispatch.onNotice?.('Waiting for a worker: start `diorama worker --queue …`.');
    }, HEARTBEAT_MS);
    const cause = await link.broken;
    clearInterval(heartbeat);
    this.#enqueue = undefined;
    for (const id of this.#workers.keys()) this.#dismiss(id);
    await queue.close();
    return cause;
  }

  async #keepAlive({ redis }: RunLink, world: string): Promise<void> {
    const found = await Promise.all([
      redis.expire(KEYS.run(this.dispatch.run), LAPSE_SECONDS),
      redis.expire(KEYS.world(world), WORLD_LAPSE_SECONDS),
    ]);
    if (found.includes(0)) throw new Error('It no longer holds the run');
  }

  #colleague(id: string): Colleague {
    return getOrAdd(this.#workers, id, () => ({ missedBeats: 0, tickets: new Set() }));
  }

  /** BullMQ gives its jobs to others. The calls that it had under way may have been billed. */
  #dismiss(id: string): void {
    for (const ticket of this.#colleague(id).tickets) this.#guarded(() => this.dispatch.desk.end(ticket, LOST));
    this.#workers.delete(id);
  }

  #receive(link: RunLink, from: string, message: ToRun): void {
    const { desk, world, assets } = this.dispatch;
    const worker = this.#colleague(from);
    worker.missedBeats = 0;
    this.#guarded(() => {
      if (message.type === 'begin') void this.#answer(link, from, message.id, message.request);
      if (message.type === 'end') {
        worker.tickets.delete(message.ticket);
        desk.end(message.ticket, message.end);
      }
      if (message.type === 'made') {
        this.#open.get(message.job)?.result.resolve(message.outcome && unpack(message.outcome, world, assets));
      }
      if (message.type === 'failed') this.#open.get(message.job)?.result.reject(this.#errorOf(message.failure));
    });
  }

  async #answer(link: RunLink, to: string, id: number, request: CallRequest): Promise<void> {
    const admission = await this.dispatch.desk.begin(request).catch((error: unknown) => void (this.#deskFault = error));
    if (admission && 'ticket' in admission) {
      if (link.isBroken) return this.#guarded(() => this.dispatch.desk.end(admission.ticket, UNSENT));
      this.#colleague(to).tickets.add(admission.ticket);
    }
    await link.post(to, { id, admission });
  }

  #errorOf(failure: Failure): unknown {
    if (failure === 'refused') return this.#deskFault;
    const { message, remedy } = failure;
    return remedy ? new DioramaError(message, { remedy }) : new Error(message);
  }

  /** A failure here, such as a full disk, is the run's and not the link's. */
  #guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    this.#fault ??= { error };
    for (const { result } of this.#open.values()) result.reject(error);
  }
}
