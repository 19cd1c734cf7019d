import type { CDPSession, Page } from 'playwright-core';
import { required } from '../base/errors.js';
import { pageScript } from '../base/page-script.js';
import type { AssetSource } from '../screen/assets.js';
import type { Layout } from '../screen/layout.js';
import { elementsOf } from '../screen/tree.js';
import { type Screen, treeHash } from '../screen/screen.js';
import { AssetServer, BLANK_PAGE_URL } from './asset-server.js';
import { launchBrowser } from './browser.js';
import type { Extent, PageApi } from './page/main.js';
import { TreeEncoder } from './tree-codec.js';
import { TIME_LIMIT_MS, watched } from './watch.js';

/** A page that is used for ever runs out of memory. */
const MAX_TREES = 1000;
const MAX_BYTES = 128 * 2 ** 20;
const PNG = { format: 'png', optimizeForSpeed: true } as const;

const SWITCHES = [
  // Nothing may leave, even what request interception does not see.
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--no-proxy-server',
  // A frame is drawn whole, so that it does not depend on the one before.
  '--run-all-compositor-stages-before-draw',
  '--disable-partial-raster',
  '--disable-checker-imaging',
  '--disable-threaded-animation',
  '--disable-gpu',
  // Still pictures. This replaces Playwright's switch of the same name, so it repeats that there is a mouse.
  '--blink-settings=imageAnimationPolicy=2,primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4',
  // Frames are drawn only for screenshots, where that is supported.
  ...(process.platform === 'darwin' ? [] : ['--enable-begin-frame-control']),
];

/** What is fixed for the life of a page. Screens with the same shape can share one. */
export function shapeOf({ viewport, phone = false, quirks = false, root }: Screen): string {
  // Chromium never forgets a viewport tag that it has seen.
  const tags = phone ? elementsOf(root).filter(({ tag, attrs }) => tag === 'meta' && attrs.name === 'viewport') : [];
  return JSON.stringify([viewport.width, viewport.height, phone, quirks, tags.map(({ attrs }) => attrs.content)]);
}

/**
 * One warm Chromium page, which shows one screen at a time.
 * It has a browser to itself, because two pages that are asked for frames at once crash the one that they share.
 */
export class Stage {
  readonly shape: string;
  readonly page: Page;
  readonly #session: CDPSession;
  readonly #server: AssetServer;
  readonly #encoder = new TreeEncoder();
  #apiId = '';
  #drawsOnRequest = false;
  #trees = 0;
  #tree: string | undefined;
  #view: string | undefined;

  private constructor(shape: string, page: Page, session: CDPSession, server: AssetServer) {
    this.shape = shape;
    this.page = page;
    this.#session = session;
    this.#server = server;
  }

  static async open(assets: AssetSource, screen: Screen): Promise<Stage> {
    const browser = await launchBrowser(SWITCHES);
    const { viewport, phone = false } = screen;
    try {
      const page = await browser.newPage({
        viewport,
        isMobile: phone,
        hasTouch: phone,
        locale: 'en-US',
        timezoneId: 'UTC',
      });
      // Later calls then fail at once, where they would wait for ever.
      page.once('crash', () => void browser.close());
      return await watched(page, Stage.#prepare(page, assets, screen), TIME_LIMIT_MS);
    } catch (error) {
      await browser.close();
      throw error;
    }
  }

  static async #prepare(page: Page, assets: AssetSource, screen: Screen): Promise<Stage> {
    const session = await page.context().newCDPSession(page);
    const server = new AssetServer(session, assets, `${screen.quirks ? '' : '<!doctype html>'}<html>`);
    await server.start();
    await page.goto(BLANK_PAGE_URL);
    const stage = new Stage(shapeOf(screen), page, session, server);
    const { result } = await session.send('Runtime.evaluate', { expression: `${pageScript('render')};diorama` });
    stage.#apiId = required(result.objectId, 'page script');
    // Only the headless shell has this command.
    stage.#drawsOnRequest = await session.send('HeadlessExperimental.beginFrame').then(
      () => true,
      () => false,
    );
    return stage;
  }

  get isWorn(): boolean {
    return this.#trees >= MAX_TREES || this.#server.servedBytes + this.#encoder.sentBytes >= MAX_BYTES;
  }

  holds(screen: Screen): boolean {
    return this.#tree === treeHash(screen.root);
  }

  /** Changes only what differs from the last screen, and returns once its stylesheets, fonts and pictures are in. */
  async show(screen: Screen): Promise<void> {
    const view = JSON.stringify(screen.view);
    let tree = this.holds(screen) ? null : this.#encoder.encode(screen.root);
    if (!tree && view === this.#view) return;
    if (tree) this.#trees++;
    [this.#tree, this.#view] = [treeHash(screen.root), view];
    // Whatever arrives can ask for more, and can move what is scrolled.
    while (!(await this.#call('show', screen.view, tree)) || this.#server.isLoading) {
      tree = null;
      await this.#server.idle();
    }
  }

  layout(screen: Screen, extent: Extent): Promise<Layout> {
    if (screen.platform === 'android') return this.#call('layOutViews');
    return this.#call('layOutPage', { title: screen.title, extent });
  }

  async screenshot(): Promise<Uint8Array> {
    if (!this.#drawsOnRequest) {
      return Buffer.from((await this.#session.send('Page.captureScreenshot', PNG)).data, 'base64');
    }
    for (;;) {
      // A new page has nothing to show for its first few frames.
      const { screenshotData } = await this.#session.send('HeadlessExperimental.beginFrame', { screenshot: PNG });
      if (screenshotData) return Buffer.from(screenshotData, 'base64');
    }
  }

  async close(): Promise<void> {
    await this.page.context().browser()?.close();
  }

  /** Values cross as JSON text, which is several times faster than the protocol's own serialisation. */
  async #call<Name extends keyof PageApi>(
    name: Name,
    ...args: Parameters<PageApi[Name]>
  ): Promise<Awaited<ReturnType<PageApi[Name]>>> {
    const { result, exceptionDetails } = await this.#session.send('Runtime.callFunctionOn', {
      objectId: this.#apiId,
      functionDeclaration:
        'async function (name, json) { return JSON.stringify(await this[name](...JSON.parse(json))) }',
      arguments: [{ value: name }, { value: JSON.stringify(args) }],
      awaitPromise: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
    return JSON.parse(result.value);
  }
}
