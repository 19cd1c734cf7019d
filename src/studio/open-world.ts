import { LRUCache } from 'lru-cache';
import { openSimulator } from '../api/open-simulator.js';
import { DioramaError } from '../base/errors.js';
import type { Models } from '../model/models.js';
import { screenId, type Screen, type ScreenId } from '../screen/screen.js';
import { startEpisode } from '../sim/episode.js';
import { scrolled } from '../sim/scroll.js';
import type { Simulator } from '../sim/simulator.js';
import { templateFor } from '../world/templates.js';
import type { World } from '../world/world.js';
import { controlsIn, partsOf } from './anatomy.js';
import { Playground } from './playground.js';
import type { MemberView, ScreenCard } from './protocol.js';
import type { StepCalls } from './step-calls.js';
import { warmUp } from './warm-up.js';
import { cardOf } from './world-map.js';

/** One for thumbnails, and one for what the user is waiting on. Each is a browser. */
const RENDERED_AT_ONCE = 2;
const SCREENS_KEPT = 500;

/** A world with its simulator, and the screens that have been made from it. */
export class OpenWorld {
  readonly playground: Playground;
  readonly #simulator: Simulator;
  readonly #closed = new AbortController();
  #warm: Promise<void> | undefined;
  readonly #made = new LRUCache<ScreenId, Screen>({ max: SCREENS_KEPT });

  constructor(
    readonly world: World,
    models: Models,
    calls: StepCalls,
    imagine: boolean | undefined,
  ) {
    this.#simulator = openSimulator(world, models, { imagine, concurrency: RENDERED_AT_ONCE });
    this.playground = new Playground(this.#simulator, models.simulator && calls, {
      cardFor: (screen) => this.#cardFor(screen),
      warm: () => this.warm(),
    });
  }

  warm(): Promise<void> {
    return (this.#warm ??= warmUp(this.world, this.#closed.signal));
  }

  screenshot(id: ScreenId): Promise<Uint8Array> {
    return this.#simulator.renderer.screenshot(this.#screen(id));
  }

  /** A recorded screen, after so many scrolls down. On Android, what lies further down is another member. */
  async member(id: ScreenId, scrolls: number): Promise<MemberView> {
    const { renderer } = this.#simulator;
    const recorded = this.#screen(id);
    const below = async (screen: Screen): Promise<Screen> =>
      screen.platform === 'web' ? scrolled(screen, await renderer.layout(screen), 'down', undefined) : screen;
    await Promise.all([this.warm(), renderer.layout(recorded)]);
    let screen = recorded;
    for (let i = 0; i < scrolls; i++) screen = await below(screen);
    return {
      screen: this.#cardFor(screen),
      goesOn: screenId(await below(screen)) !== screenId(screen),
      parts: partsOf(templateFor(this.world, recorded), await renderer.layout(screen)),
      controls: await controlsIn(this.#simulator, startEpisode(screen, 0)),
    };
  }

  close(): Promise<void> {
    this.#closed.abort();
    return this.#simulator.renderer.close();
  }

  #cardFor(screen: Screen): ScreenCard {
    this.#made.set(screenId(screen), screen);
    return cardOf(screenId(screen), screen);
  }

  #screen(id: ScreenId): Screen {
    const screen = this.#made.get(id) ?? this.world.screens.get(id);
    if (screen) return screen;
    throw new DioramaError(`This world has no screen ${id}.`, {
      remedy: 'It may have been built again. Reload the page.',
    });
  }
}
