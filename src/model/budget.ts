import { deferred } from '../base/deferred.js';
import { DioramaError } from '../base/errors.js';
import { costOf, type Prices, type Tokens } from './meter.js';

/** Dollars, and tokens read and written. */
export type Spending = Readonly<Record<'cost' | 'tokens', number>>;

const MEASURES = ['cost', 'tokens'] as const;

export function spendingOf(tokens: Tokens, prices: Prices | undefined): Spending {
  return { cost: costOf(tokens, prices) ?? 0, tokens: tokens.input + tokens.output };
}

export class BudgetSpent extends DioramaError {
  constructor(readonly measure: keyof Spending) {
    const flag = measure === 'cost' ? '--max-cost' : '--max-total-tokens';
    super(`Another model call could pass ${flag}.`, { remedy: `Raise ${flag}.` });
  }
}

/** Limits that are never passed: each call first sets aside the most that it could take. */
export class Budget {
  /** Set once a call has been turned away. */
  refusal: BudgetSpent | undefined;
  readonly #spent = { cost: 0, tokens: 0 };
  readonly #held = new Set<Spending>();
  #settled = deferred<undefined>();

  constructor(private readonly limits: Spending) {}

  charge(spending: Spending): void {
    for (const measure of MEASURES) this.#spent[measure] += spending[measure];
  }

  get isLimited(): boolean {
    return MEASURES.some((measure) => this.limits[measure] < Infinity);
  }

  /** How many more times what was spent so far could be spent. */
  headroom(): number {
    return Math.min(...MEASURES.map((measure) => this.limits[measure] / this.#spent[measure] - 1));
  }

  /** Waits for room, and returns the means to say what was really taken. */
  async hold(atMost: Spending): Promise<(used: Spending) => void> {
    const share = { ...atMost };
    for (let short; (short = this.#shortOf(share));) {
      if (this.#held.size === 0) throw (this.refusal = new BudgetSpent(short));
      await this.#settled.promise;
    }
    this.#held.add(share);
    return (used) => {
      this.#held.delete(share);
      this.charge(used);
      this.#settled.resolve(undefined);
      this.#settled = deferred();
    };
  }

  #shortOf(wanted: Spending): keyof Spending | undefined {
    const shares = [this.#spent, wanted, ...this.#held];
    return MEASURES.find((measure) => shares.reduce((sum, share) => sum + share[measure], 0) > this.limits[measure]);
  }
}
