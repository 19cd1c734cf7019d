import type { Screen } from '../../screen/screen.js';
import { advance } from '../../sim/advance.js';
import { startEpisode, type Episode } from '../../sim/episode.js';
import type { World } from '../../world/world.js';
import type { Goal } from '../built-in/goal.js';

/** A way to a screen that an instruction can name, and the episode at its end. */
export interface Arrival {
  readonly way: Goal;
  readonly episode: Episode;
}

export const WAYS_PER_ITEM = 3;

/** For a task that starts where its form is. */
export function staying(origin: Screen): Goal {
  return { origin, place: origin, steps: [], terms: [], want: { type: 'visit' }, isMet: () => true };
}

export function waysAmong(goals: readonly Goal[]): Goal[] {
  return goals.filter(
    ({ want, terms }) => want.type === 'visit' && terms.every(({ role }) => role === 'item' || role === 'section'),
  );
}

export function arrivalsBy(world: World, ways: readonly Goal[], seed: number): Arrival[] {
  return ways.flatMap((way) => {
    let episode: Episode | undefined = startEpisode(way.origin, seed);
    for (const { action } of way.steps) {
      const next: ReturnType<typeof advance> | undefined = episode && advance(world, episode, action);
      episode = next && 'rung' in next && !next.partial ? next.episode : undefined;
    }
    return episode ? [{ way, episode }] : [];
  });
}
