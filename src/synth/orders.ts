import { LRUCache } from 'lru-cache';
import { withCallPlace } from '../model/call-place.js';
import { faultOf, marksOf } from './filters.js';
import type { Draft, Teacher } from './teacher.js';
import type { Receipt, Trajectory } from './trajectory.js';

/** One attempt to make. It is plain JSON, and gives the same outcome on any machine. */
export interface Order {
  /** Twice the index of the teacher's attempt, and one more for its follow-up. */
  readonly job: number;
  readonly plan?: unknown;
}

/** An attempt that has passed or failed every filter but that for duplicates, which needs the whole run. */
export interface Outcome {
  readonly trajectory: Trajectory;
  readonly reason?: string;
  readonly detail?: string;
  readonly receipt: Receipt;
  /** One for each step, if they were rendered where the attempt was made. */
  readonly screenshots?: readonly Uint8Array[];
}

/** Gives null once the teacher has nothing left to try. */
export type Perform = (order: Order) => Promise<Outcome | null>;

const FOLLOW_UPS_KEPT = 1024;

export const orderFor = (index: number, plan: unknown): Order => ({ job: 2 * index, plan });
export const followUpOf = ({ job, plan }: Order): Order => ({ job: job + 1, plan });
export const isFollowUp = ({ job }: Order): boolean => job % 2 === 1;

function outcomeOf(teacher: Teacher, { job }: Order, draft: Draft): Outcome {
  const { trajectory, failure, detail, followUp, isEndless } = draft;
  const reason = failure ?? faultOf(trajectory);
  const receipt: Receipt = {
    job,
    isFallible: teacher.isFallible ?? isEndless,
    sound: reason
      ? undefined
      : {
          steps: trajectory.steps.length,
          marks: marksOf(trajectory),
          trace: teacher.traceOf?.(trajectory),
          hasFollowUp: followUp && true,
        },
  };
  return { trajectory, reason, detail, receipt };
}

/** Carries out orders in this process. */
export function performer(teacher: Teacher): Perform {
  const followUps = new LRUCache<number, () => Promise<Draft>>({ max: FOLLOW_UPS_KEPT });
  const draftFor = async (order: Order): Promise<Draft | undefined> => {
    const index = Math.floor(order.job / 2);
    const known = isFollowUp(order) && followUps.get(index);
    followUps.delete(index);
    if (known) return known();
    // For a follow-up whose walk was made elsewhere or earlier, the walk is made again from its logged replies.
    const draft = await teacher.attempt(index, order.plan);
    if (!isFollowUp(order)) {
      followUps.set(index, draft?.followUp);
      return draft;
    }
    return draft?.followUp?.() ?? (draft && { ...draft, failure: 'duplicate actions' });
  };
  return async (order) => {
    const draft = await withCallPlace({ job: order.job }, () => draftFor(order));
    return draft ? outcomeOf(teacher, order, draft) : null;
  };
}
