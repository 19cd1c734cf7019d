import { targetOf, type Action } from '../../action/action.js';
import { matches, typeOf } from './matchers.js';
import type { MatcherName } from './matcher-names.js';
import type { PastStep, Policy, Scene } from './policy.js';

/** A step of a finished trajectory. */
export interface ShownStep {
  readonly scene: Scene;
  /** In the dialect. */
  readonly action: string;
  /** What that text stands for. */
  readonly deed: Action;
}

export interface Demonstration {
  readonly id: string;
  readonly instruction: string;
  readonly steps: readonly ShownStep[];
}

export interface OfflineStep {
  readonly url: string;
  readonly type: string;
  readonly expected: string;
  readonly reply: string;
  /** Why the reply holds no action. */
  readonly error?: string;
  readonly typeMatch: boolean;
  readonly actionMatch: boolean;
}

/** A line of `episodes.jsonl`. */
export interface OfflineEpisode {
  readonly id: string;
  readonly instruction: string;
  readonly progress: number;
  readonly steps: readonly OfflineStep[];
}

/** As the dialect reads it, so that what the dialect cannot say is not asked for, but aimed at the element and no pixel. */
function wantedAt({ scene: { dialect, observation }, action, deed }: ShownStep): Action {
  const read = dialect.parse(action, observation);
  if (!read.ok) return deed;
  const target = targetOf(read.action) && targetOf(deed);
  return target ? ({ ...read.action, target } as Action) : read.action;
}

export async function scoreDemonstration(
  { id, instruction, steps }: Demonstration,
  policy: Policy,
  { matcher, seed }: { matcher: MatcherName; seed: number },
): Promise<OfflineEpisode> {
  const history: PastStep[] = [];
  const scored: OfflineStep[] = [];
  for (const step of steps) {
    const { dialect, observation } = step.scene;
    const wanted = wantedAt(step);
    const reply = await policy({ ...step.scene, history: [...history], seed: `${seed} ${id} ${history.length}` });
    const given = dialect.parse(dialect.actionIn(reply).trim(), observation);
    history.push({ observation, action: wanted });
    scored.push({
      ...{ url: observation.url, type: typeOf(wanted), expected: step.action, reply },
      ...(!given.ok && { error: given.reason }),
      typeMatch: given.ok && typeOf(given.action) === typeOf(wanted),
      actionMatch: given.ok && matches(matcher, given.action, wanted, observation),
    });
  }
  const firstMiss = scored.findIndex(({ actionMatch }) => !actionMatch);
  return { id, instruction, progress: firstMiss < 0 ? 1 : firstMiss / scored.length, steps: scored };
}
