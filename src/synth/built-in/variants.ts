import { groupBy } from '../../base/collections.js';
import type { Draft } from '../teacher.js';
import { patternOf, type Pattern, type Variation } from '../variation.js';
import { kindOf, type Goal, type Term } from './goal.js';

/** One attempt, planned and not yet made. */
export interface Plan {
  readonly pattern: Pattern;
  /** Only tasks like it are left, and they never run out. */
  readonly isEndless?: boolean;
  carryOut(): Promise<Draft>;
}

/** How many plans that type new values are looked through for each variant that is wanted. */
const ENDLESS_STOCK = 20;

/** The app's own names stay, and those of its content go. */
export function flowOfTerms(terms: readonly Term[]): string[] {
  return terms.map(({ role, label }) => (role === 'section' || role === 'sort' ? label : role));
}

export function patternOfGoal(goal: Goal): Pattern {
  const { terms, want, prelude, steps } = goal;
  const before = prelude && patternOfGoal(prelude);
  const about = want.type === 'read' ? want.fact.label : want.type === 'command' ? want.label : want.type;
  const purposes = steps.map(({ purpose }) => purpose).filter((purpose) => purpose !== 'scroll');
  return patternOf({
    task: [before?.task, terms.map(({ label }) => label), want.type === 'read' ? [about, want.fact.row] : want],
    flow: [before?.flow, flowOfTerms(terms), about, purposes],
    shape: [kindOf(goal), want.type, purposes],
  });
}

/** For each original in turn, an unused plan with its flow, or failing that with its shape. */
export function* variantsAmong(
  plans: Iterable<Plan>,
  { originals, each, taken }: Variation,
): Generator<Plan, undefined> {
  const stock: Plan[] = [];
  let endless = 0;
  for (const plan of plans) {
    if (plan.isEndless && ++endless > ENDLESS_STOCK * originals.length * each) break;
    stock.push(plan);
  }
  const used = new Set(taken);
  const nextBy = (likeness: 'flow' | 'shape'): ((like: Pattern) => Plan | undefined) => {
    const queues = groupBy(stock.toReversed(), ({ pattern }) => pattern[likeness]);
    return (like) => {
      const queue = queues.get(like[likeness]) ?? [];
      let plan = queue.pop();
      while (plan && used.has(plan.pattern.task)) plan = queue.pop();
      return plan;
    };
  };
  const [withFlow, withShape] = [nextBy('flow'), nextBy('shape')];
  for (let turn = 0; turn < each; turn++) {
    for (const { id, pattern } of originals) {
      const plan = pattern && (withFlow(pattern) ?? withShape(pattern));
      if (!plan) continue;
      used.add(plan.pattern.task);
      const carryOut = async (): Promise<Draft> => {
        const draft = await plan.carryOut();
        return { ...draft, trajectory: { ...draft.trajectory, variantOf: id } };
      };
      yield { pattern: plan.pattern, carryOut };
    }
  }
}
