import { Agent, type Dispatcher, EnvHttpProxyAgent, errors, request } from 'undici';
import { DioramaError, messageOf } from '../base/errors.js';
import { EndpointError } from './faults.js';

export interface Response {
  readonly status: number;
  readonly headers: Readonly<Record<string, string | string[] | undefined>>;
  readonly text: string;
}

/** Carries OpenAI-shaped requests to a server, once each. */
export interface Transport {
  /** Names the server in errors and in the cache's keys. */
  readonly baseUrl: string;
  send(route: string, body: object, limits: { megabytes: number; signal: AbortSignal }): Promise<Response>;
  /** Abandons the requests that are under way. */
  close(): Promise<void>;
}

/** Shorter keys are placeholders such as "EMPTY", which may well occur in a reply. */
const MIN_SECRET_LENGTH = 12;
/** Many servers close an idle connection after five seconds, and a request that meets that counts as lost. */
const IDLE_MS = 1000;

function neverConnected(error: unknown): boolean {
  const { syscall } = error as NodeJS.ErrnoException;
  return syscall === 'connect' || syscall === 'getaddrinfo' || error instanceof errors.ConnectTimeoutError;
}

function wasDropped(error: unknown): boolean {
  const isCutShort = error instanceof errors.ResponseContentLengthMismatchError;
  const isReset = ['ECONNRESET', 'EPIPE'].includes((error as NodeJS.ErrnoException).code ?? '');
  return isCutShort || isReset || error instanceof errors.SocketError || error instanceof errors.HTTPParserError;
}

export class HttpTransport implements Transport {
  readonly baseUrl: string;
  readonly #key: string;
  readonly #dispatcher: Dispatcher;

  constructor(baseUrl: URL, key: string) {
    if (/[^\x21-\x7e]/.test(key)) {
      throw new DioramaError('OPENAI_API_KEY holds a space or a character that no key has.', {
        remedy: 'Set it again, to the key alone.',
      });
    }
    this.baseUrl = baseUrl.href;
    this.#key = key;
    // Node gives up after five minutes, and a busy server on a CPU can take longer to send its first byte.
    const options = { headersTimeout: 0, bodyTimeout: 0, keepAliveMaxTimeout: IDLE_MS, keepAliveTimeout: IDLE_MS };
    const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(baseUrl.hostname);
    this.#dispatcher = isLocal ? new Agent(options) : new EnvHttpProxyAgent(options);
  }

  async send(route: string, body: object, limits: { megabytes: number; signal: AbortSignal }): Promise<Response> {
    try {
      const response = await request(this.baseUrl + route, {
        method: 'POST',
        headers: { 'content-type': 'application/json', ...(this.#key && { authorization: `Bearer ${this.#key}` }) },
        body: JSON.stringify(body),
        dispatcher: this.#dispatcher,
        signal: limits.signal,
      });
      const text = await this.#read(response.body, limits.megabytes);
      const scrubbed = this.#key.length < MIN_SECRET_LENGTH ? text : text.replaceAll(this.#key, '[key]');
      return { status: response.statusCode, headers: response.headers, text: scrubbed };
    } catch (thrown) {
      if (thrown instanceof EndpointError) throw thrown;
      const error: unknown = thrown instanceof AggregateError ? thrown.errors[0] : thrown;
      const kind = neverConnected(error) ? 'unreachable' : wasDropped(error) ? 'dropped' : 'network';
      throw new EndpointError(kind, `Cannot reach the endpoint ${this.baseUrl}: ${messageOf(error)}`);
    }
  }

  close(): Promise<void> {
    return this.#dispatcher.destroy();
  }

  async #read(body: AsyncIterable<Buffer>, megabytes: number): Promise<string> {
    const chunks: Buffer[] = [];
    let bytes = 0;
    for await (const chunk of body) {
      if ((bytes += chunk.length) > megabytes << 20) {
        throw new EndpointError('oversized', `The endpoint ${this.baseUrl} sent a reply of more than ${megabytes} MB.`);
      }
      chunks.push(chunk);
    }
    return new TextDecoder().decode(Buffer.concat(chunks));
  }
}
