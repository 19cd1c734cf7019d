import type { Split } from './format.js';

type Counts = Readonly<Record<string, number>>;

export interface DatasetContents {
  readonly episodes: number;
  /** How many of them are further copies of a real one. */
  readonly repeats: number;
  readonly splits: Readonly<Record<Split, number>>;
  /** As the dialect takes them. */
  readonly steps: { readonly synthetic: number; readonly real: number };
  /** Steps by how their result was obtained. */
  readonly rungs: Counts;
  readonly images: number;
  /** The number of rows in each data file. */
  readonly files: Counts;
  /** Trajectories that were not written, by reason. */
  readonly leftOut: Counts;
  /** Trajectories that were written with a reservation, such as that the benchmark could not perform them. */
  readonly caveats: Counts;
  /** Of the trajectories that were written, how many a reviewer `accepted` or `reworded`. */
  readonly reviewed: Counts;
}
