import { setImmediate } from 'node:timers/promises';
import { stateKey } from '../world/equivalence.js';
import { exampleOf } from '../world/index/example.js';
import { indexOf } from '../world/index/transition-index.js';
import { spreadOver } from '../world/template/peers.js';
import type { World } from '../world/world.js';

/**
 * The first template and the first step need something of every screen, which takes seconds in a large world. All of it
 * is remembered, so it is worked out here a piece at a time, and other requests are answered in between.
 */
export async function warmUp(world: World, signal: AbortSignal): Promise<void> {
  const pause = (): Promise<void> => setImmediate(undefined, { signal });
  for (const transition of world.transitions) {
    const { gesture, to } = exampleOf(world, transition);
    for (const screen of [gesture.screen, to]) {
      stateKey(screen);
      world.clusterOf(screen);
    }
    await pause();
  }
  for (const { members } of world.clusters) {
    const first = world.screens.get(members[0] ?? '');
    if (first) spreadOver([first], first);
    await pause();
  }
  indexOf(world);
}
