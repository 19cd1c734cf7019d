/** In US dollars. */
export interface Prices {
  /** Per million tokens. */
  readonly input: number;
  readonly output: number;
  /** Per million tokens that the server read from its prefix cache. By default, as `input`. */
  readonly cachedInput?: number;
}

export interface Tokens {
  readonly input: number;
  /** The part of `input` that the server read from its prefix cache. */
  readonly cachedInput: number;
  /** Includes reasoning. */
  readonly output: number;
}

export const NO_TOKENS: Tokens = { input: 0, cachedInput: 0, output: 0 };

/** One reply, usable or not. A repair attempt is a call of its own. */
export interface ModelCall {
  readonly stage: string;
  readonly model: string;
  /** The request's content hash. */
  readonly key: string;
  /** Answered from the request cache or by an identical call in flight, so its tokens were not paid for again. */
  readonly cacheHit: boolean;
  readonly tokens: Tokens;
  /** What was paid. Null if the model has no prices set. */
  readonly cost: number | null;
}

/** `calls`, tokens and cost leave out cache hits. */
export interface Usage {
  readonly calls: number;
  readonly cacheHits: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
  /** Null if any call had no price. */
  readonly cost: number | null;
}

const UNUSED: Usage = { calls: 0, cacheHits: 0, inputTokens: 0, outputTokens: 0, cost: 0 };

export function costOf({ input, cachedInput, output }: Tokens, prices: Prices | undefined): number | null {
  if (!prices) return null;
  const reading = (input - cachedInput) * prices.input + cachedInput * (prices.cachedInput ?? prices.input);
  return (reading + output * prices.output) / 1e6;
}

export class Meter {
  readonly #stages = new Map<string, Usage>();
  #total = UNUSED;

  record(call: ModelCall): void {
    this.#stages.set(call.stage, plus(this.#stages.get(call.stage) ?? UNUSED, call));
    this.#total = plus(this.#total, call);
  }

  total(): Usage {
    return this.#total;
  }

  byStage(): Record<string, Usage> {
    return Object.fromEntries([...this.#stages].sort(([a], [b]) => (a < b ? -1 : 1)));
  }
}

function plus(usage: Usage, { cacheHit, tokens, cost }: ModelCall): Usage {
  if (cacheHit) return { ...usage, cacheHits: usage.cacheHits + 1 };
  return {
    ...usage,
    calls: usage.calls + 1,
    inputTokens: usage.inputTokens + tokens.input,
    outputTokens: usage.outputTokens + tokens.output,
    cost: usage.cost === null || cost === null ? null : usage.cost + cost,
  };
}
