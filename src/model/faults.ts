import { DioramaError } from '../base/errors.js';

const CHECK_ADDRESS = 'Check that the base URL is that of an OpenAI-compatible API; it usually ends in /v1.';
const CHECK_SERVER = 'Check the base URL, and that the server is running.';

const REMEDIES = {
  key: 'Set OPENAI_API_KEY to a key that this endpoint accepts for this model.',
  quota: 'Add credit to the account, or use another endpoint.',
  allowance: "Raise the account's limit of tokens per minute, or use a model for which it is higher.",
  model: 'Check the name of the model, and that the base URL is the one that ends in /v1.',
  context:
    'Give the model a longer context: --ctx-size for llama-server, OLLAMA_CONTEXT_LENGTH for Ollama, --max-model-len for vLLM, --context-length for SGLang.',
  images: 'Use a model that takes images.',
  declined: 'Use another model.',
  rejected: CHECK_ADDRESS,
  garbled: CHECK_ADDRESS,
  oversized: CHECK_ADDRESS,
  busy: 'Try again later or with less concurrency, and look at the log of the server if it is yours.',
  silent: 'Check that the server is working, or give it longer with --model-timeout.',
  unreachable: CHECK_SERVER,
  dropped: CHECK_SERVER,
  network: CHECK_SERVER,
};

export type FaultKind = keyof typeof REMEDIES;

/** What the server said about a failure. */
interface Advice {
  readonly status?: number;
  /** Whether another try may succeed, if the kind of fault does not settle that. */
  readonly mayPass?: boolean;
  readonly waitMs?: number;
}

export class EndpointError extends DioramaError {
  constructor(
    readonly kind: FaultKind,
    message: string,
    readonly advice: Advice = {},
  ) {
    super(message, { remedy: REMEDIES[kind] });
  }

  /** The request is known not to have been billed. */
  get isFree(): boolean {
    return this.kind === 'unreachable' || (this.advice.status ?? 200) !== 200;
  }

  /** The server asks for less traffic. */
  get isOverload(): boolean {
    return [429, 503, 529].includes(this.advice.status ?? 200);
  }
}

const MAX_QUOTED = 400;
const TOO_LONG = /context[_ ](length|size|window)|maximum (model|allowed) length|prompt is too long/i;

/** Servers agree on little but the words in their errors. */
export function faultKindOf(status: number, body: string): FaultKind {
  // What is left of a reply holds the model's own words, which must not be read as the server's.
  if (status === 200 && !/^\s*\{\s*"error"/.test(body)) return 'garbled';
  if (status === 402 || /insufficient[_ ](quota|balance|credit)|credit balance|billing_hard_limit/i.test(body)) {
    return 'quota';
  }
  if (status === 401 || status === 403) return 'key';
  // One request is more than a whole minute's allowance, so no wait will do.
  if (/request too large for .* on tokens per min/i.test(body.slice(0, MAX_QUOTED))) return 'allowance';
  if (status === 429) return 'busy';
  if (status === 413 || TOO_LONG.test(body)) return 'context';
  if (/content_(policy|filter)|moderation_blocked|violating our usage policy/i.test(body)) return 'declined';
  if (/image[_ ](input|url)|multi-?modal|mmproj/i.test(body)) return 'images';
  if (status === 404 || /model_not_found|(invalid|unknown) model/i.test(body)) return 'model';
  if (status === 200) return 'garbled';
  return status === 408 || status === 409 || status >= 500 ? 'busy' : 'rejected';
}

export function describeFault(kind: FaultKind, status: number, body: string): string {
  // An error about a key tends to quote part of it.
  if (kind === 'key') return `did not accept the API key (HTTP ${status}).`;
  const said = /"message"\s*:\s*"((?:[^"\\]|\\.)*)"/.exec(body.slice(0, 10 * MAX_QUOTED))?.[1] ?? body;
  const quoted = said.slice(0, MAX_QUOTED).replace(/[\s\p{Cc}]+/gu, ' ');
  const what: Partial<Record<FaultKind, string>> = {
    quota: 'has no quota left',
    allowance: 'allows fewer tokens a minute than one request takes',
    model: 'does not know the model or the route',
    context: 'has too small a context for the prompt',
    images: 'does not take images',
    busy: 'keeps failing',
    garbled: 'sends no whole reply',
  };
  return `${what[kind] ?? 'refused the request'} (HTTP ${status}): ${quoted.trim()}`;
}

/** Whether an error says that a parameter is not taken at all, and not just that this request's value is too much. */
export function refusesParameter(body: string, name: string): boolean {
  // Some servers go on to echo the whole request.
  const complaint = body.slice(0, MAX_QUOTED);
  return new RegExp(`\\b${name}\\b`).test(complaint) && !/too large|less than|at most|invalid schema/i.test(complaint);
}
