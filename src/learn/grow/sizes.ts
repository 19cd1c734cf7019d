/** In trajectories. */
export interface Sizes {
  readonly first: number;
  /** Of each later round: those that are scored, and those that are trained on as they come. */
  readonly validation: number;
  readonly fresh: number;
  /** All that has to be synthesized, besides variants and the test set. */
  readonly total: number;
}

export interface Ambition {
  readonly rounds: number;
  readonly variants: number;
  readonly compare: boolean;
}

/** The paper's rounds are 0.8, 1.4 and 2 parts, so each adds three quarters of the first. */
const GROWTH = 0.75;
/** With fewer, the middle half is hardly a choice. */
const LEAST_VALIDATION = 4;

/** Half of what a round adds is variants, of the middle half of its validation set. */
export function sizesOf(first: number, { rounds, variants, compare }: Ambition): Sizes {
  const fresh = Math.ceil((GROWTH * first) / 2);
  const validation = Math.max(LEAST_VALIDATION, Math.round((2 * fresh) / variants));
  const mostVariants = variants * (Math.floor(validation / 2) + 1);
  const perRound = fresh + Math.max(validation, compare ? mostVariants : 0);
  return { first, validation, fresh, total: first + (rounds - 1) * perRound };
}

/** The largest sizes, up to those asked for, that so many trajectories allow. */
export function sizesWithin(available: number, first: number, ambition: Ambition): Sizes | undefined {
  for (let size = Math.min(first, available); size > 0; size--) {
    const sizes = sizesOf(size, ambition);
    if (sizes.total <= available) return sizes;
  }
  return undefined;
}
