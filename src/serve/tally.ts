import { rewardOf, type Play } from '../api/arena-play.js';
import { getOrAdd } from '../base/collections.js';

export interface Counts {
  steps: number;
  /** Steps that were the agent's mistake. */
  mistakes: number;
  /** Steps that the world could not make, by kind. */
  unknown: number;
  partial: number;
  failure: number;
  /** Episodes that ended; of those, the ones that were solved, and the ones that the world's ignorance cut short. */
  ended: number;
  solved: number;
  unscored: number;
}

const noCounts = (): Counts => ({
  ...{ steps: 0, mistakes: 0, unknown: 0, partial: 0, failure: 0 },
  ...{ ended: 0, solved: 0, unscored: 0 },
});

/** How the steps of all clients have gone. */
export class Tally {
  readonly total = noCounts();
  readonly byTask = new Map<string, Counts>();

  /** Counts the last step of a play. */
  add(play: Play): void {
    const { task, last, ending } = play;
    for (const counts of task ? [this.total, getOrAdd(this.byTask, task.id, noCounts)] : [this.total]) {
      counts.steps++;
      if (last?.mistake) counts.mistakes++;
      if (last?.ignorance) counts[last.ignorance]++;
      if (ending) counts.ended++;
      if (ending === 'ignorance') counts.unscored++;
      if (ending === 'stop' && rewardOf(play) === 1) counts.solved++;
    }
  }
}
