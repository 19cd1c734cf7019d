import path from 'node:path';
import { run } from '../src/api/run.js';
import { Renderer } from '../src/render/renderer.js';
import { Simulator } from '../src/sim/simulator.js';
import { isWorldFolder, openWorld } from '../src/world/store.js';
import type { World } from '../src/world/world.js';
import type { Figure } from './figure.js';
import { CheckerTrial } from './rewards-checkers.js';
import { ConsensusTrial } from './rewards-consensus.js';
import { resultsOf } from './worlds.js';
import { worldWithWrites } from './writes-worlds.js';

const TASKS = 500;

/** The sample shop, and a Gitea in which forms were sent. */
export async function writableWorlds(): Promise<World[]> {
  const [out, dir] = [resultsOf('shop'), path.join(resultsOf('shop'), 'world')];
  if (!isWorldFolder(dir)) await run([], { out, textOnly: true });
  return [openWorld(dir), await worldWithWrites('gitea')];
}

/** Android worlds come first, since they run out of tasks. The web's share what is missing evenly. */
export async function benchRewards(worlds: readonly World[]): Promise<Figure[]> {
  const [checkers, consensus] = [new CheckerTrial(), new ConsensusTrial()];
  const ordered = worlds.toSorted((a, b) => a.app.platform.localeCompare(b.app.platform));
  for (const [done, world] of ordered.entries()) {
    const simulator = new Simulator(world, new Renderer(world.assets));
    try {
      await checkers.run(simulator, Math.ceil((TASKS - checkers.tasks) / (ordered.length - done)));
      await consensus.run(simulator);
    } finally {
      await simulator.renderer.close();
    }
  }
  return [...checkers.figures(), ...consensus.figures()];
}
