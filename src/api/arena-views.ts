import { LRUCache } from 'lru-cache';
import type { Dialect } from '../action/dialects/dialect.js';
import { getOrAdd } from '../base/collections.js';
import { FairQueue } from '../base/fair-queue.js';
import { resizePng } from '../base/resize-png.js';
import type { Observation, Tabs } from '../screen/observation.js';
import { screenId, type Screen } from '../screen/screen.js';
import { screenOf, visitOf, type Episode } from '../sim/episode.js';
import type { Simulator } from '../sim/simulator.js';
import type { FirstView } from './first-view.js';

const [SIGHT_BYTES, PICTURE_BYTES] = [48 * 2 ** 20, 64 * 2 ** 20];
/** Roughly what an element takes, with its line of text. */
const ELEMENT_BYTES = 800;

/** Whose turn a render waits for. Any value will do that is the same for one client. */
export type Client = unknown;

export class Sight {
  readonly #texts = new Map<Dialect, string>();

  constructor(readonly observation: Observation) {}

  text(dialect: Dialect): string {
    return getOrAdd(this.#texts, dialect, () => dialect.observationText(this.observation));
  }
}

function sightKey(screen: Screen, { titles, current }: Tabs): string {
  return `${screenId(screen)} ${current} ${JSON.stringify(titles)}`;
}

/**
 * Observations and screenshots for many episodes. What is cached never queues, text never queues behind screenshots,
 * and clients take turns at the rest.
 */
export class Views {
  readonly #simulator: Simulator;
  readonly #layouts: FairQueue;
  readonly #drawings: FairQueue;
  readonly #ready = new Map<string, Uint8Array>();
  readonly #sights = new LRUCache<string, Sight>({
    maxSize: SIGHT_BYTES,
    sizeCalculation: ({ observation }) => (observation.elements.length + 1) * ELEMENT_BYTES,
  });
  readonly #pictures = new LRUCache<string, string>({
    maxSize: PICTURE_BYTES,
    sizeCalculation: (base64) => base64.length,
  });

  constructor(simulator: Simulator, concurrency: number) {
    this.#simulator = simulator;
    this.#layouts = new FairQueue(concurrency);
    this.#drawings = new FairQueue(concurrency);
  }

  know(screen: Screen, { observation, png }: FirstView): void {
    this.#sights.set(sightKey(screen, observation.tabs), new Sight(observation));
    this.#ready.set(screenId(screen), png);
  }

  async sight(episode: Episode, client: Client): Promise<Sight> {
    return this.#sights.get(this.#keyOf(episode)) ?? this.#layouts.run(client, () => this.#observe(episode));
  }

  /** A PNG in base64, at the size in which the dialect names places. */
  async picture(screen: Screen, { frame }: Dialect, client: Client): Promise<string> {
    const size = frame?.imageSize(screen.viewport);
    const key = `${screenId(screen)} ${size?.width}x${size?.height}`;
    const encoded = async (png: Uint8Array): Promise<string> => {
      const base64 = Buffer.from(size ? await resizePng(png, size) : png).toString('base64');
      this.#pictures.set(key, base64);
      return base64;
    };
    const draw = async (): Promise<string> => {
      const { renderer } = this.#simulator;
      // The layout is needed next, and costs little while the page is up.
      await renderer.layout(screen);
      return encoded(await renderer.screenshot(screen));
    };
    const ready = this.#ready.get(screenId(screen));
    return (
      this.#pictures.get(key) ??
      (ready ? encoded(ready) : this.#drawings.run(client, async () => this.#pictures.get(key) ?? draw()))
    );
  }

  #keyOf(episode: Episode): string {
    const titles = episode.tabs.map((tab) => visitOf(episode, tab).screen.title);
    return sightKey(screenOf(episode), { titles, current: episode.currentTab });
  }

  async #observe(episode: Episode): Promise<Sight> {
    const observation = await this.#simulator.observe(episode);
    return getOrAdd<string, Sight>(this.#sights, this.#keyOf(episode), () => new Sight(observation));
  }
}
