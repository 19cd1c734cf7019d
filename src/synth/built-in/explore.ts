import { getOrAdd } from '../../base/collections.js';
import { screenOf, startEpisode } from '../../sim/episode.js';
import type { Interest } from '../../sim/moves.js';
import type { Simulator } from '../../sim/simulator.js';
import type { Screen } from '../../screen/screen.js';
import { sameState, stateKey } from '../../world/equivalence.js';
import { androidMeaning } from './android-meaning.js';
import { actionCount, type Goal, type Want } from './goal.js';
import { isSayable, piecesOf, tidy } from './labels.js';
import { endOf, placeOf, termsOf, type Anchor, type Route } from './route.js';
import { SKIP } from './vocabulary.js';
import { isWorthClicking, webMeaning } from './web-meaning.js';

/** An instruction with more names than this reads as a list of clicks. */
const MAX_TERMS = 5;
const MAX_STEPS = 10;

export interface Exploration {
  /** The shortest route to each screen by each approach. */
  readonly routes: readonly Route[];
  /** The goals that a single known move achieves at the end of a route. */
  readonly deeds: readonly Goal[];
}

/** An instruction names its search or the section to start from, so each gives a task of its own. */
function approachOf(route: Route): string {
  const terms = termsOf(route);
  const entrance = route.origin.platform === 'web' && terms[0]?.role === 'section' ? terms[0] : undefined;
  return JSON.stringify([entrance?.label, terms.find(({ role }) => role === 'search')?.label]);
}

/** In steps. An item is best reached from the listing that it belongs to, and worst from another item's links. */
function awkwardness(anchors: readonly Anchor[]): number {
  return anchors.reduce((sum, { term }, i) => {
    const isStray = term.role === 'item' && term.tie !== 'below' && i > 0;
    const owner = anchors.slice(0, i).findLastIndex((anchor) => anchor.term.role === 'item');
    return sum + (!isStray || owner < 0 ? 0 : owner === i - 1 ? 3 : 1);
  }, 0);
}

function skipping(screen: Screen): Want {
  return {
    type: 'skip',
    title: piecesOf(screen.root)
      .slice(0, 1)
      .map(({ text }) => tidy(text))
      .find(isSayable),
  };
}

/** Screens are given by their `stateKey`. */
export interface Bounds {
  /** Never entered. */
  readonly foreign: ReadonlySet<string>;
  /** Entered but not left, since a walk from an earlier origin has been everywhere beyond them. */
  readonly explored: ReadonlySet<string>;
  /** Routes must begin with a search. */
  readonly searchFirst: boolean;
}

/** A breadth-first walk over the moves that have a meaning. */
export function explore(simulator: Simulator, origin: Screen, seed: number, bounds: Bounds): Exploration {
  const meaningOf = origin.platform === 'web' ? webMeaning : androidMeaning;
  const first: Route = { origin, episode: startEpisode(origin, seed), steps: [], anchors: [], passed: [] };
  const byLength = new Map([[0, [first]]]);
  const reached = new Map<string, Route>();
  const distances = new Map<string, number>();
  const deeds: Goal[] = [];
  for (let length = 0; length <= MAX_STEPS; length++) {
    for (const route of byLength.get(length) ?? []) {
      const key = `${stateKey(endOf(route))} ${approachOf(route)}`;
      const shortest = getOrAdd(distances, stateKey(endOf(route)), () => length);
      const isSearch = termsOf(route).some(({ role }) => role === 'search');
      if (reached.has(key) || (!isSearch && length > shortest + 1)) continue;
      reached.set(key, route);
      if (route !== first && bounds.explored.has(stateKey(endOf(route)))) continue;
      const isOfInterest: Interest = (control) => origin.platform !== 'web' || isWorthClicking(route, control);
      for (const move of simulator.moves(route.episode, isOfInterest)) {
        const to = screenOf(move.episode);
        const passed = [...route.passed, endOf(route)];
        const isOnward = !bounds.foreign.has(stateKey(to)) && move.episode.tabs.length === 1;
        const meaning = isOnward && !passed.some((screen) => sameState(screen, to)) && meaningOf(route, move);
        if (!meaning || (bounds.searchFirst && route === first && meaning.term?.role !== 'search')) continue;
        const { term, menu, want, absorbsTerm } = meaning;
        const steps = [...route.steps, ...meaning.steps];
        const isSkip = actionCount({ steps }) === 1 && SKIP.test(steps[0]?.label ?? '');
        if (want || isSkip) {
          const terms = termsOf(route).slice(0, absorbsTerm ? -1 : undefined);
          const isMet = (screen: Screen): boolean => sameState(screen, to);
          deeds.push({ origin, steps, terms, want: want ?? skipping(origin), place: placeOf(route), isMet });
        }
        const anchors = term ? [...route.anchors, { term, screen: to }] : route.anchors;
        const isEcho = term?.role === 'section' && termsOf(route).some(({ label }) => label === term.label);
        if (want || isEcho || anchors.length > MAX_TERMS) continue;
        getOrAdd(byLength, steps.length + awkwardness(anchors), () => []).push({
          origin,
          episode: move.episode,
          steps,
          anchors,
          passed,
          menu,
        });
      }
    }
  }
  return { routes: [...reached.values()], deeds };
}
