import { hostname } from 'node:os';
import { inspect } from 'node:util';
import { deferred, type Deferred } from '../../base/deferred.js';
import { DioramaError, required } from '../../base/errors.js';
import type { Admission, CallEnd, CallRequest, Desk } from '../../model/desk.js';
import type { AssetSource } from '../../screen/assets.js';
import type { Order, Perform } from '../../synth/orders.js';
import type { World } from '../../world/world.js';
import type { Link } from './link.js';
import { pack } from './packed-outcome.js';
import { KEYS, type Charter, type Failure, type JobData, type ToRun, type ToWorker } from './protocol.js';
import { WorldParcel } from './world-parcel.js';

export interface Bench {
  readonly perform: Perform;
  readonly assets: AssetSource;
  close(): Promise<void>;
}

/** Sets up what makes a run's attempts. Its models must ask `desk`. */
export type OpenBench = (world: World, spec: never, desk: Desk) => Promise<Bench>;

export type WorkerLink = Link<ToWorker, ToRun>;

class Refused extends Error {}

function failureOf(error: unknown): Failure {
  if (error instanceof Refused) return 'refused';
  const where = `On the worker at ${hostname()}`;
  return error instanceof DioramaError
    ? { message: `${where}: ${error.message}`, remedy: error.remedy }
    : { message: `${where}: ${inspect(error)}` };
}

/** A worker's part in one session of one run. It is the desk of its models, and passes all on to the run's. */
export class Shift implements Desk {
  readonly #parcel = new WorldParcel();
  readonly #asked = new Map<number, Deferred<Admission>>();
  #opened: Promise<{ world: World; bench: Bench }> | undefined;
  #questions = 0;
  #isOver = false;

  constructor(
    private readonly link: WorkerLink,
    private readonly of: Omit<JobData, 'order'>,
    private readonly openBench: OpenBench,
  ) {}

  /** Returns whether an attempt was made. Either way the run is told, unless its session has ended. */
  async work(order: Order): Promise<boolean> {
    const { job } = order;
    const message = await this.#make(order).then(
      (outcome): ToRun => ({ type: 'made', job, outcome }),
      (error: unknown): ToRun => ({ type: 'failed', job, failure: failureOf(error) }),
    );
    if (!this.#isOver) await this.#post(message);
    return message.type === 'made' && message.outcome !== null;
  }

  async begin(request: CallRequest): Promise<Admission> {
    if (this.#isOver) throw new Refused();
    const [id, answer] = [++this.#questions, deferred<Admission>()];
    this.#asked.set(id, answer);
    void this.#post({ type: 'begin', id, request });
    return answer.promise.finally(() => this.#asked.delete(id));
  }

  end(ticket: number, end: CallEnd): void {
    void this.#post({ type: 'end', ticket, end });
  }

  hear({ id, admission }: ToWorker): void {
    if (admission) this.#asked.get(id)?.resolve(admission);
    else this.#asked.get(id)?.reject(new Refused());
  }

  sayAlive(): Promise<void> {
    return this.#post({ type: 'alive' });
  }

  async close(): Promise<void> {
    this.#isOver = true;
    for (const answer of this.#asked.values()) answer.reject(new Refused());
    const opened = await this.#opened?.catch(() => undefined);
    await opened?.bench.close();
    this.#parcel.discard();
  }

  async #make(order: Order): Promise<ReturnType<typeof pack> | null> {
    const { world, bench } = await (this.#opened ??= this.#open());
    const outcome = await bench.perform(order);
    return outcome && pack(outcome, world, bench.assets);
  }

  async #open(): Promise<{ world: World; bench: Bench }> {
    const { redis } = this.link;
    const text = required(await redis.hget(KEYS.run(this.of.run), 'charter'), 'run in the queue');
    const charter = JSON.parse(text) as Charter<never>;
    const world = await this.#parcel.fetch(redis, charter.world);
    return { world, bench: await this.openBench(world, charter.spec, this) };
  }

  #post(message: ToRun): Promise<void> {
    return this.link.post(this.of.session, message);
  }
}
