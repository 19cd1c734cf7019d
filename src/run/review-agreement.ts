import { countBy, getOrAdd } from '../base/collections.js';
import type { Rating } from './review.js';

/** How far two raters agree, over the trajectories that both rated. */
export interface Agreement {
  /** The share of answers that are the same. */
  readonly raw: number;
  /** Cohen's kappa. Null if chance alone explains it, as when both always give one answer. */
  readonly kappa: number | null;
}

export interface PairAgreement extends Agreement {
  readonly raters: readonly [string, string];
  readonly trajectories: number;
  readonly byDimension: Readonly<Record<string, Agreement>>;
}

type Answers = readonly [boolean | number, boolean | number];

/** The number of pairs that are the same, and the number that two raters with these habits would reach by chance. */
function matchesIn(answers: readonly Answers[]): { same: number; byChance: number } {
  const [first, second] = [countBy(answers, ([a]) => a), countBy(answers, ([, b]) => b)];
  const products = [...first].reduce((sum, [answer, count]) => sum + count * (second.get(answer) ?? 0), 0);
  return { same: answers.filter(([a, b]) => a === b).length, byChance: products / answers.length };
}

/** Chance is taken within each dimension: pooling them first would count their different base rates as agreement. */
function agreementOver(dimensions: readonly (readonly Answers[])[]): Agreement {
  let [all, same, byChance] = [0, 0, 0];
  for (const answers of dimensions) {
    const matches = matchesIn(answers);
    all += answers.length;
    same += matches.same;
    byChance += matches.byChance;
  }
  return { raw: same / all, kappa: byChance < all ? (same - byChance) / (all - byChance) : null };
}

/** Takes each trajectory's ratings by rater, and compares every two raters who share an answer. */
export function agreements(rated: readonly ReadonlyMap<string, Rating>[]): PairAgreement[] {
  const raters = [...new Set(rated.flatMap((ratings) => [...ratings.keys()]))].sort();
  const pairs = raters.flatMap((a, i) => raters.slice(i + 1).map((b) => [a, b] as const));
  return pairs.flatMap(([a, b]) => {
    const dimensions = new Map<string, Answers[]>();
    let trajectories = 0;
    for (const ratings of rated) {
      const theirs = new Map(Object.entries(ratings.get(b)?.scores ?? {}));
      const shared = Object.entries(ratings.get(a)?.scores ?? {}).filter(([name]) => theirs.has(name));
      for (const [name, answer] of shared) getOrAdd(dimensions, name, () => []).push([answer, theirs.get(name) ?? NaN]);
      if (shared.length > 0) trajectories++;
    }
    if (trajectories === 0) return [];
    const byDimension = Object.fromEntries([...dimensions].map(([name, answers]) => [name, agreementOver([answers])]));
    return { raters: [a, b], trajectories, ...agreementOver([...dimensions.values()]), byDimension };
  });
}
