import { setImmediate } from 'node:timers/promises';
import { exampleOf } from '../world/index/example.js';
import { targetKeys } from '../world/index/target-key.js';
import { indexOf } from '../world/index/transition-index.js';
import type { World } from '../world/world.js';

/** Builds the index a transition at a time. Left to the first step, it would hold up every client for seconds. */
export async function indexInSlices(world: World, signal: AbortSignal): Promise<void> {
  for (const transition of world.transitions) {
    if (signal.aborted) return;
    // What these work out is remembered for each tree, and is nearly all of the index's work.
    const { screen, control } = exampleOf(world, transition).gesture;
    if (control) targetKeys(screen.root, control);
    await setImmediate();
  }
  indexOf(world);
}
