import { groupBy } from '../base/collections.js';
import { DioramaError } from '../base/errors.js';
import type { Task } from '../reward/task.js';

export interface TaskChoice {
  /** An id, or a position in the split. Without it, the seed picks one, so that seeds 0, 1, 2… go through them all. */
  readonly task?: string | number;
  readonly split?: Task['split'];
  readonly seed?: number;
}

export class TaskList {
  readonly #byId: ReadonlyMap<string, Task>;
  readonly #bySplit: ReadonlyMap<string, readonly Task[]>;

  constructor(readonly all: readonly Task[]) {
    this.#byId = new Map(all.map((task) => [task.id, task]));
    this.#bySplit = groupBy(all, ({ split }) => split);
  }

  /** Undefined if there are no tasks and none is asked for. */
  choose({ task, split, seed = 0 }: TaskChoice): Task | undefined {
    if (this.all.length === 0) {
      if (task === undefined && split === undefined) return undefined;
      throw new DioramaError('There are no tasks here.', {
        remedy: 'Write some with `diorama export RUN --format tasks`, and name that folder with --tasks.',
      });
    }
    const name = split ?? 'train';
    const within = this.#bySplit.get(name) ?? [];
    const chosen = typeof task === 'string' ? this.#byId.get(task) : within[task ?? seed % within.length];
    if (chosen) return chosen;
    const problem =
      typeof task === 'string'
        ? `There is no task with the id ${JSON.stringify(task.slice(0, 80))}.`
        : `The ${name} split has ${within.length} tasks.`;
    throw new DioramaError(problem, { remedy: 'Give the id of a task, or its position in a split, counted from 0.' });
  }
}
