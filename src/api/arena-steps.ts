import { LRUCache } from 'lru-cache';
import type { Action } from '../action/action.js';
import { getOrAdd, memoize } from '../base/collections.js';
import { hashOf } from '../base/hash.js';
import { screenId, type Screen } from '../screen/screen.js';
import { screenOf, type Episode } from '../sim/episode.js';
import type { Simulator } from '../sim/simulator.js';
import type { Step } from '../sim/step.js';

const CACHE_BYTES = 96 * 2 ** 20;
/** Roughly what a step keeps alive, and what a new tree does with all that is worked out about it. */
const [STEP_BYTES, TREE_BYTES] = [4 * 2 ** 10, 256 * 2 ** 10];
/** An episode with a longer history seldom comes twice, and is slow to name. */
const MOST_VISITS = 64;

function isScreen(value: unknown): value is Screen {
  return typeof (value as Partial<Screen> | null)?.root === 'object';
}

/** Steps that were taken before from an equal episode. Episodes that go the same way also share their screens. */
export class StepCache {
  readonly #steps = new LRUCache<string, Step>({ maxSize: CACHE_BYTES });
  readonly #trees = new WeakMap<Screen['root'], number>();
  #treeCount = 0;

  constructor(private readonly simulator: Simulator) {}

  async step(episode: Episode, action: Action): Promise<Step> {
    if (episode.tabs.reduce((sum, { visits }) => sum + visits.length, 0) > MOST_VISITS) {
      return this.simulator.step(episode, action);
    }
    const key = this.#keyOf(episode) + JSON.stringify(action);
    const known = this.#steps.get(key);
    if (known) return known;
    const step = await this.simulator.step(episode, action);
    const twin = this.#steps.get(key);
    if (twin || step.failure) return twin ?? step;
    this.#steps.set(key, step, { size: this.#trees.has(screenOf(step.episode).root) ? STEP_BYTES : TREE_BYTES });
    return step;
  }

  readonly #keyOf = memoize((episode: Episode): string =>
    hashOf(JSON.stringify(episode, (_, value: unknown) => this.#named(value))),
  );

  #named(value: unknown): unknown {
    if (value instanceof Map) return [...value];
    if (!isScreen(value)) return value;
    // The simulator tells a recorded tree from an equal copy, so the key must too.
    return [screenId(value), getOrAdd(this.#trees, value.root, () => this.#treeCount++)];
  }
}
