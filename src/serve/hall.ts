import { randomUUID } from 'node:crypto';
import type { Arena } from '../api/arena.js';
import type { Seat } from './answers.js';
import { LIMITS, Rejection } from './protocol.js';
import { Tally, type Counts } from './tally.js';

export interface HallOptions {
  readonly capacity: number;
  /** In seconds. */
  readonly idleTimeout: number;
  readonly onFailure?: (message: string) => void;
}

export interface ServerStats {
  readonly episodes: number;
  readonly capacity: number;
  readonly snapshots: number;
  readonly sockets: number;
  readonly total: Readonly<Counts>;
  readonly tasks: Readonly<Record<string, Readonly<Counts>>>;
}

/** Seats by name, which are given up once nobody has asked for them for a while. */
export class Seats {
  readonly #seats = new Map<string, { seat: Seat; usedAt: number }>();

  get size(): number {
    return this.#seats.size;
  }

  get(name: string): Seat | undefined {
    const held = this.#seats.get(name);
    if (held) held.usedAt = performance.now();
    return held?.seat;
  }

  set(name: string, seat: Seat): void {
    this.#seats.set(name, { seat, usedAt: performance.now() });
  }

  delete(name: string): void {
    this.#seats.delete(name);
  }

  expire(usedBefore: number, isBusy?: (name: string) => boolean): void {
    for (const [name, { usedAt }] of this.#seats) if (usedAt < usedBefore && !isBusy?.(name)) this.#seats.delete(name);
  }
}

/** One socket's share of the hall. */
export interface Guest {
  readonly seats: Seats;
  isBusy(name: string): boolean;
}

/** What all sockets share: the world, the limits, the snapshots and the counts. */
export class Hall {
  readonly tally = new Tally();
  readonly snapshots = new Seats();
  readonly guests = new Set<Guest>();
  #resets = 0;

  constructor(
    readonly arena: Arena,
    readonly options: HallOptions,
  ) {}

  /** For a reset that names no seed. */
  nextSeed(): number {
    return this.#resets++;
  }

  admit(guest: Guest): void {
    const most = LIMITS.sockets * this.options.capacity;
    if (this.guests.size >= most) throw this.#full(`${most} sockets`, 'Close some');
    this.guests.add(guest);
  }

  assertRoomFor(episodes: number): void {
    const [{ capacity }, live] = [this.options, this.#episodes()];
    if (live + episodes > capacity) {
      throw this.#full(`${capacity} episodes, and has ${live}`, 'Release some or close their sockets');
    }
  }

  keep(seat: Seat): string {
    const most = LIMITS.snapshots * this.options.capacity;
    if (this.snapshots.size >= most) throw this.#full(`${most} snapshots`, 'Release some');
    // A mere count would let an id from before a restart name another state.
    const id = randomUUID();
    this.snapshots.set(id, seat);
    return id;
  }

  snapshot(id: string): Seat {
    return this.snapshots.get(id) ?? this.missing(`snapshot ${JSON.stringify(id)}`, 'Take another.');
  }

  missing(what: string, remedy: string): never {
    const causes = `it was never made, was released, or expired after ${this.options.idleTimeout} idle seconds`;
    throw new Rejection('SESSION_ERROR', `There is no ${what}: ${causes}. ${remedy}`);
  }

  expireIdle(): void {
    const usedBefore = performance.now() - 1000 * this.options.idleTimeout;
    this.snapshots.expire(usedBefore);
    for (const guest of this.guests) guest.seats.expire(usedBefore, (name) => guest.isBusy(name));
  }

  stats(): ServerStats {
    return {
      ...{ episodes: this.#episodes(), capacity: this.options.capacity },
      ...{ snapshots: this.snapshots.size, sockets: this.guests.size },
      ...structuredClone({ total: this.tally.total, tasks: Object.fromEntries(this.tally.byTask) }),
    };
  }

  #episodes(): number {
    let count = 0;
    for (const { seats } of this.guests) count += seats.size;
    return count;
  }

  #full(limit: string, remedy: string): Rejection {
    const message = `The server is at capacity: it admits ${limit}. ${remedy}, or serve with a higher --capacity.`;
    return new Rejection('CAPACITY_REACHED', message);
  }
}
