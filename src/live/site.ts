import type { Browser } from 'playwright-core';
import { launchBrowser } from '../render/browser.js';
import type { AssetStore } from '../screen/assets.js';
import type { Size } from '../screen/geometry.js';
import { Redactor } from '../screen/redact.js';
import type { Screen } from '../screen/screen.js';
import { AssetKeeper } from './asset-keeper.js';
import { guardRequests } from './guard.js';
import type { Permissions } from './request-policy.js';
import { Resources } from './resources.js';
import { learnStored, readStorageState } from './sign-in.js';
import { LiveTab, type SiteParts } from './tab.js';

export type { LiveResult } from './result.js';
export type { LiveTab } from './tab.js';

export interface LiveSiteOptions extends Permissions {
  /** Receives the stylesheets, fonts and pictures that the screens refer to. */
  readonly assets: AssetStore;
  readonly viewport: Size;
  readonly phone?: boolean;
  /** A Playwright storage-state file. */
  readonly authFile?: string;
  /** Give two sites the same one, and their stand-ins agree. */
  readonly redactor?: Redactor;
  /** Every screen passes through it. It may take nodes out, and must leave the others their ids. */
  readonly retouch?: (screen: Screen) => Screen;
}

const PHONE_AGENT =
  'Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/VERSION Mobile Safari/537.36';

/** A real site, in a browser of its own that can send nothing the guard has not passed. */
export class LiveSite {
  readonly #browser: Browser;
  readonly #parts: SiteParts;

  static async open(options: LiveSiteOptions): Promise<LiveSite> {
    const {
      assets,
      viewport,
      phone = false,
      authFile,
      redactor = new Redactor(),
      retouch = (screen) => screen,
    } = options;
    const permissions = { ...options, origins: options.origins.map((origin) => new URL(origin).origin) };
    const pristine = authFile === undefined ? { cookies: [], origins: [] } : readStorageState(authFile);
    for (const { name, value } of [...pristine.cookies, ...pristine.origins.flatMap((it) => it.localStorage)]) {
      learnStored(redactor, name, value, !/[a-z_]Id$|_id$/.test(name));
    }
    const resources = new Resources(permissions);
    const browser = await launchBrowser(['--disable-smooth-scrolling']);
    await guardRequests(browser, permissions, resources);
    const keeper = new AssetKeeper(assets, redactor);
    const habits = { unprompted: new Set<string>(), endless: new Set<string>(), failing: new Set<string>() };
    return new LiveSite(browser, {
      permissions,
      pristine,
      redactor,
      resources,
      keeper,
      habits,
      viewport,
      phone,
      retouch,
      hasAnswered: false,
    });
  }

  private constructor(browser: Browser, parts: SiteParts) {
    this.#browser = browser;
    this.#parts = parts;
  }

  async newTab(): Promise<LiveTab> {
    const { viewport, phone, pristine } = this.#parts;
    const context = await this.#browser.newContext({
      viewport,
      storageState: pristine,
      serviceWorkers: 'block',
      acceptDownloads: false,
      ...(phone && {
        isMobile: true,
        hasTouch: true,
        userAgent: PHONE_AGENT.replace('VERSION', this.#browser.version()),
      }),
    });
    // A worker whose script the guard has rewritten needs this to reach a local site. Older browsers neither know nor need it.
    await context.grantPermissions(['local-network-access']).catch(() => undefined);
    return LiveTab.open(context, this.#parts);
  }

  async close(): Promise<void> {
    // Pages first, so that the guard is still there for what they send as they go.
    await Promise.all(this.#browser.contexts().map((context) => context.close()));
    await this.#browser.close();
  }
}
