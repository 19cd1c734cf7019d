import { countBy } from '../base/collections.js';
import { isTextField } from '../screen/fields.js';
import { focusedElement } from '../screen/input.js';
import { stateKey } from '../world/equivalence.js';
import { tokensOf } from './answer.js';
import { isOutcome, type Fork, type Outcome } from './fork.js';

/** For each fork, a label that it shares with those that led to the same state. Undefined unless it led anywhere. */
export type Clusters = readonly (string | number | undefined)[];

const LEAST_SUPPORT = 2;

/** The one largest cluster, if there is one and it has enough members. */
export function winnerOf(clusters: Clusters): Clusters[number] {
  const sizes = countBy(
    clusters.filter((cluster) => cluster !== undefined),
    (cluster) => cluster,
  );
  const [[winner, size] = [undefined, 0], second] = [...sizes].sort((a, b) => b[1] - a[1]);
  return size >= LEAST_SUPPORT && size !== second?.[1] ? winner : undefined;
}

/** 1 for the winner's members and 0 for the rest, but null where the world could not say. */
export function rewardsOf(forks: readonly Fork[], clusters: Clusters): (number | null)[] {
  const winner = winnerOf(clusters);
  return forks.map((fork, i) => (fork === 'unknown' ? null : Number(winner !== undefined && clusters[i] === winner)));
}

/** What a state leaves out still matters to the next step: how far it is scrolled, and where typing would go. */
function keyOf({ action, screen, observation, effects }: Outcome): string {
  const focused = focusedElement(screen);
  return JSON.stringify([
    stateKey(screen),
    Object.entries(screen.view.scroll).filter(([, { x, y }]) => x !== 0 || y !== 0),
    focused && isTextField(focused) ? focused.id : null,
    [observation.tabs.titles.length, observation.tabs.current],
    effects.map(({ command, subject, fields }) => [command, subject.name, fields]),
    action.type === 'stop' ? [action.feasible, tokensOf(action.answer)] : null,
  ]);
}

export function clustersByState(forks: readonly Fork[]): Clusters {
  return forks.map((fork) => (isOutcome(fork) ? keyOf(fork) : undefined));
}

/** AppDeltaWorld's consensus reward for forks of one state, with next states compared by state equivalence. */
export function consensus(forks: readonly Fork[]): (number | null)[] {
  return rewardsOf(forks, clustersByState(forks));
}
