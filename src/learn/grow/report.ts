/** A student, measured on the test set, which is the same for all. */
export interface Stand {
  readonly round: number;
  /** The distinct ones that it, or a student that it went on from, was trained on. */
  readonly trajectories: number;
  /** Teacher forcing, in nats a token: the mean over the trajectories. */
  readonly loss: number;
  /** The share of steps, by the strict matcher. */
  readonly actionMatch: number | null;
  readonly student: string;
}

export interface Round extends Stand {
  /** What this round trained on. */
  readonly fresh: number;
  readonly variants: number;
  readonly replayed: number;
  /** The size of the validation set that chose what to vary, and how many it chose. Neither is trained on. */
  readonly scored: number;
  readonly selected: number;
}

/** What `report.json` holds. */
export interface GrowReport {
  readonly kind: 'grow';
  readonly version: 1;
  readonly test: { readonly trajectories: number; readonly steps: number };
  readonly rounds: readonly Round[];
  /** Students that were trained from the first model on as many fresh trajectories. Empty unless asked for. */
  readonly plain: readonly Stand[];
}
