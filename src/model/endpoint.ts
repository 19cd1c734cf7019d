import type { ZodType } from 'zod';
import { describeFault, EndpointError, faultKindOf, refusesParameter } from './faults.js';
import type { Response, Transport } from './transport.js';

export interface Post<T> {
  readonly stage: string;
  readonly route: string;
  /** The request, given the parameters that the model has turned out not to take. */
  body(unsupported: ReadonlySet<string>): Record<string, unknown>;
  /** Parameters that the request can do without, if the server names one in a refusal. */
  readonly optional: readonly string[];
  readonly reply: ZodType<T>;
  /** A larger reply is refused. */
  readonly megabytes: number;
}

const LONGEST_WAIT_MS = 60_000;
/** A call is given up after so many times the slowest of its stage so far, within these bounds. */
const SILENCE = { times: 10, leastMs: 30_000, mostMs: 30 * 60_000 };
const WATCH_EVERY_MS = 1000;

/** One OpenAI-compatible server, and what has been learned of it. */
export class Endpoint {
  /** How many requests it has answered well. */
  answered = 0;
  /** The models that went on thinking when told not to, until a reply had no room left. */
  readonly thinkers = new Set<string>();
  readonly #unsupported = new Map<string, ReadonlySet<string>>();
  readonly #slowestMs = new Map<string, number>();
  readonly #closing = new AbortController();

  constructor(
    private readonly transport: Transport,
    private readonly timeoutMs?: number,
  ) {}

  get baseUrl(): string {
    return this.transport.baseUrl;
  }

  /** Aborted once it is closed. */
  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  /** One try. `silences` counts the earlier ones that timed out, each of which doubles the time allowed. */
  async post<T>(model: string, post: Post<T>, silences: number): Promise<T> {
    const unsupported = this.#unsupported.get(model) ?? new Set();
    const wanted = Object.entries({ model, ...post.body(unsupported) });
    const body = Object.fromEntries(wanted.filter(([name, value]) => value !== undefined && !unsupported.has(name)));
    const [stage, began] = [`${model} ${post.stage}`, performance.now()];
    const { status, headers, text } = await this.#send(post, body, () => this.#timeAllowed(stage, silences));
    const reply = status === 200 ? post.reply.safeParse(parseJson(text)) : undefined;
    if (reply?.success) {
      this.answered++;
      this.#slowestMs.set(stage, Math.max(performance.now() - began, this.#slowestMs.get(stage) ?? 0));
      return reply.data;
    }
    const kind = faultKindOf(status, text);
    const named = post.optional.find((name) => name in body && refusesParameter(text, name));
    if (named && kind === 'rejected' && status >= 400) {
      this.#unsupported.set(model, new Set([...(this.#unsupported.get(model) ?? []), named]));
      return this.post(model, post, silences);
    }
    const message = `The endpoint ${this.baseUrl}, asked for the model "${model}", ${describeFault(kind, status, text)}`;
    const advice = headers['x-should-retry'];
    const mayPass = advice && kind !== 'quota' && kind !== 'allowance' ? advice === 'true' : undefined;
    throw new EndpointError(kind, message, { status, mayPass, waitMs: retryAfter(headers) });
  }

  /** Abandons the requests that are under way. */
  async close(): Promise<void> {
    this.#closing.abort();
    await this.transport.close();
  }

  #timeAllowed(stage: string, silences: number): number {
    const usual = Math.max(SILENCE.times * (this.#slowestMs.get(stage) ?? Infinity), SILENCE.leastMs);
    return this.timeoutMs ?? Math.min(usual * 2 ** silences, SILENCE.mostMs);
  }

  /** The time allowed is looked at again and again, since other calls' replies show what is usual. */
  async #send({ route, megabytes }: Post<unknown>, body: object, timeAllowed: () => number): Promise<Response> {
    const [silence, began] = [new AbortController(), performance.now()];
    const watch = setInterval(
      () => {
        const allowed = timeAllowed();
        if (performance.now() - began < allowed) return;
        const message = `The endpoint ${this.baseUrl} sent no reply within ${allowed / 1000} s.`;
        silence.abort(new EndpointError('silent', message, { mayPass: allowed !== SILENCE.mostMs }));
      },
      Math.min(WATCH_EVERY_MS, timeAllowed()),
    );
    try {
      return await this.transport.send(route, body, { megabytes, signal: silence.signal });
    } finally {
      clearInterval(watch);
    }
  }
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function retryAfter(headers: Response['headers']): number | undefined {
  const stated = String(headers['retry-after']);
  const waits = [Number(headers['retry-after-ms']), Number(stated) * 1000, Date.parse(stated) - Date.now()];
  const wait = waits.find((ms) => !Number.isNaN(ms));
  return wait === undefined ? undefined : Math.min(Math.max(wait, 0), LONGEST_WAIT_MS);
}
