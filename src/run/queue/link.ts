import { randomUUID } from 'node:crypto';
import { Redis } from 'ioredis';
import pRetry from 'p-retry';
import { deferred } from '../../base/deferred.js';
import { DioramaError, messageOf } from '../../base/errors.js';
import { KEYS, LAPSE_SECONDS } from './protocol.js';

const POLL_SECONDS = 5;
const RECONNECT = { retries: Infinity, minTimeout: 250, maxTimeout: 5000 };

/** The address is never quoted whole, since it may hold a password. */
export function queueFault(url: string, error: unknown): DioramaError {
  return new DioramaError(`Cannot use the queue at ${new URL(url).host}: ${messageOf(error).replace(/\.$/, '')}.`, {
    remedy: 'Check the address and its password, and that Redis or Valkey is running there with memory to spare.',
  });
}

/** The server is there and says no, which another connection would not change. */
export function isRefusal(error: unknown): boolean {
  return /^(OOM|NOAUTH|WRONGPASS|NOPERM|MISCONF|EXECABORT)\b/.test(messageOf(error));
}

/**
 * A connection to Redis with an inbox. It is never mended: a message may have been lost with it, so whoever holds a
 * broken link begins again with a new one.
 */
export class Link<Incoming, Outgoing> {
  readonly id = randomUUID();
  readonly redis: Redis;
  isBroken = false;
  readonly #inbox: Redis;
  readonly #broken = deferred<unknown>();

  private constructor(url: string) {
    const options = {
      lazyConnect: true,
      retryStrategy: () => null,
      maxRetriesPerRequest: null,
      socketTimeout: LAPSE_SECONDS * 1000,
    };
    this.redis = new Redis(url, options);
    this.#inbox = new Redis(url, options);
    for (const connection of [this.redis, this.#inbox]) {
      connection.on('error', this.break).on('end', () => this.break(new Error('The connection was closed')));
    }
  }

  static async open<Incoming, Outgoing>(url: string): Promise<Link<Incoming, Outgoing>> {
    const link = new Link<Incoming, Outgoing>(url);
    try {
      await Promise.all([link.redis.connect(), link.#inbox.connect()]);
      await link.redis.ping();
      return link;
    } catch (error) {
      link.break(error);
      throw queueFault(url, await link.broken);
    }
  }

  /** For a server that was there before. */
  static reopen<Incoming, Outgoing>(
    url: string,
    patience: { signal: AbortSignal; maxRetryTime?: number },
  ): Promise<Link<Incoming, Outgoing>> {
    return pRetry(() => Link.open<Incoming, Outgoing>(url), { ...RECONNECT, ...patience });
  }

  /** Gives the first cause. */
  get broken(): Promise<unknown> {
    return this.#broken.promise;
  }

  readonly break = (cause?: unknown): void => {
    this.isBroken = true;
    this.#broken.resolve(cause);
    for (const connection of [this.redis, this.#inbox]) if (connection.status !== 'end') connection.disconnect();
  };

  /** Messages to one link arrive in the order in which they were posted. */
  async post(to: string, message: Outgoing): Promise<void> {
    const inbox = KEYS.inbox(to);
    const envelope = JSON.stringify([this.id, message]);
    await Promise.all([this.redis.rpush(inbox, envelope), this.redis.expire(inbox, LAPSE_SECONDS)]).catch(this.break);
  }

  listen(receive: (from: string, message: Incoming) => void): void {
    const poll = async (): Promise<never> => {
      for (;;) {
        const [, envelope] = (await this.#inbox.blpop(KEYS.inbox(this.id), POLL_SECONDS)) ?? [];
        if (envelope) receive(...(JSON.parse(envelope) as [string, Incoming]));
      }
    };
    poll().catch(this.break);
  }
}
