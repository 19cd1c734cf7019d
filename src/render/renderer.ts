import { availableParallelism } from 'node:os';
import { LRUCache } from 'lru-cache';
import { memoize } from '../base/collections.js';
import { paintedTree } from '../screen/android/paint.js';
import type { AssetSource } from '../screen/assets.js';
import type { Layout } from '../screen/layout.js';
import { AT_REST, type Screen, screenId } from '../screen/screen.js';
import { describeViews } from './android-layout.js';
import type { Extent } from './page/main.js';
import { StagePool } from './stage-pool.js';
import { TIME_LIMIT_MS } from './watch.js';

const CACHE_BYTES = 128 * 2 ** 20;
/** Roughly what a layout element takes in memory, besides its name. */
const ELEMENT_BYTES = 300;
const MAX_DEFAULT_CONCURRENCY = 4;

export interface RendererOptions {
  /** How many screens are rendered at once. It never changes a result. */
  readonly concurrency?: number;
}

/** Holds results by key, and lets callers who ask for the same one at the same time share the work. */
function resultCache<T extends object>(bytesOf: (value: T) => number): LRUCache<string, T, () => Promise<T>> {
  return new LRUCache<string, T, () => Promise<T>>({
    maxSize: CACHE_BYTES,
    sizeCalculation: bytesOf,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context: compute }) => compute(),
  });
}

/** On Android, fields and focus are painted into the tree. */
const shownAs = memoize((screen: Screen): Screen =>
  screen.platform === 'android'
    ? { ...screen, root: paintedTree(screen), view: { ...AT_REST, scroll: screen.view.scroll } }
    : screen,
);

/** Lays screens out and draws them. Results are cached by content and shared, so do not change them. */
export class Renderer {
  readonly #pool: StagePool;
  readonly #screenshots = resultCache<Uint8Array>((png) => png.byteLength);
  readonly #layouts = resultCache<Layout>(({ elements }) =>
    elements.reduce((bytes, { name }) => bytes + ELEMENT_BYTES + 2 * name.length, ELEMENT_BYTES),
  );

  constructor(assets: AssetSource, options: RendererOptions = {}) {
    const concurrency = options.concurrency ?? Math.min(availableParallelism(), MAX_DEFAULT_CONCURRENCY);
    this.#pool = new StagePool(assets, concurrency, TIME_LIMIT_MS);
  }

  /** What meets the viewport. */
  layout(screen: Screen): Promise<Layout> {
    return this.#layOut(screen, 'viewport');
  }

  /** The whole document, on screen or not, with the options of closed selects. */
  survey(screen: Screen): Promise<Layout> {
    return this.#layOut(screen, 'document');
  }

  /** A PNG of the viewport. */
  screenshot(screen: Screen): Promise<Uint8Array> {
    const context = (): Promise<Uint8Array> => this.#pool.use(shownAs(screen), (stage) => stage.screenshot());
    return this.#screenshots.forceFetch(screenId(screen), { context });
  }

  close(): Promise<void> {
    return this.#pool.close();
  }

  #layOut(screen: Screen, extent: Extent): Promise<Layout> {
    const isAndroid = screen.platform === 'android';
    const context = async (): Promise<Layout> => {
      const shown = shownAs(screen);
      const layout = await this.#pool.use(shown, (stage) => stage.layout(shown, extent));
      return isAndroid ? describeViews(screen, layout) : layout;
    };
    return this.#layouts.forceFetch(screenId(screen) + (isAndroid ? '' : extent), { context });
  }
}
