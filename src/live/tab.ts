import type { BrowserContext, Page } from 'playwright-core';
import { replacesText, selectsAll, targetOf, type Action } from '../action/action.js';
import { DioramaError, messageOf, required } from '../base/errors.js';
import type { Point } from '../screen/geometry.js';
import { withAllSelected } from '../screen/input.js';
import { withView, type Screen } from '../screen/screen.js';
import { collapseSpace, lineage, type NodeId } from '../screen/tree.js';
import { ask, orHung, UnusablePageError } from './ask.js';
import { capture, type Capture, type Darkroom } from './capture.js';
import { bootScript } from './guard.js';
import { dangerOfAction, isDropDown, sendInput, type Aimed } from './input.js';
import { SOCKET_BINDING } from './page/protocol.js';
import { refusalOf, type Permissions } from './request-policy.js';
import { resultOf, type LiveResult } from './result.js';
import { Session } from './session.js';
import { settle } from './settle.js';
import type { StorageState } from './sign-in.js';
import { Traffic, type Habits } from './traffic.js';

/** What the tabs of a site share. */
export interface SiteParts extends Darkroom {
  readonly permissions: Permissions;
  readonly pristine: StorageState;
  readonly habits: Habits;
  readonly retouch: (screen: Screen) => Screen;
  hasAnswered: boolean;
}

const NAVIGATION_TIMEOUT_MS = 30_000;
const SITE_IS_DOWN = /ERR_(?:CONNECTION_REFUSED|NAME_NOT_RESOLVED|INTERNET_DISCONNECTED|ADDRESS_UNREACHABLE)/;

/** One signed-in user's view of a site, with cookies and storage of its own. */
export class LiveTab {
  readonly #context: BrowserContext;
  readonly #site: SiteParts;
  readonly #traffic: Traffic;
  readonly #session: Session;
  #screen: Screen | undefined;
  #incident: string | undefined;

  static async open(context: BrowserContext, site: SiteParts): Promise<LiveTab> {
    const tab = new LiveTab(context, site);
    await context.exposeFunction(SOCKET_BINDING, (url: string, body: string | null) => {
      // A worker cannot wait for an answer, so its messages are always held back.
      const permissions = body === null ? { origins: site.permissions.origins } : site.permissions;
      const message = { method: 'MESSAGE', url, headers: {}, body: body ?? '', type: 'websocket' };
      return !tab.#traffic.note(message, false, permissions).refusal;
    });
    await context.addInitScript(bootScript());
    await context.newPage();
    return tab;
  }

  private constructor(context: BrowserContext, site: SiteParts) {
    this.#context = context;
    this.#site = site;
    this.#traffic = new Traffic(context, site.permissions, site.habits);
    this.#session = new Session(context, site.pristine);
    context.on('page', (page) => {
      page.on('download', () => (this.#incident = 'it downloads a file'));
      page.on('filechooser', () => (this.#incident = 'it asks for a file'));
    });
    context.on('dialog', (dialog) => {
      const isLeaving = dialog.type() === 'beforeunload';
      const question = collapseSpace(dialog.message());
      const agrees = dialog.type() === 'confirm' && site.permissions.allowWrites && site.permissions.allowDeletes;
      if (!isLeaving && !agrees) this.#incident ??= `it opens a browser dialog: ${question}`;
      (isLeaving || agrees ? dialog.accept() : dialog.dismiss()).catch(() => undefined);
    });
  }

  /** Opens an address, as a redacted screen has it, with cookies and storage as they were at sign-in. */
  async load(url: string): Promise<LiveResult> {
    const [page = await this.#context.newPage(), ...popups] = this.#context.pages();
    await Promise.all(popups.map((popup) => popup.close()));
    await this.#session.reset(page, this.#site.permissions.origins);
    // Otherwise a fragment would only scroll the page that is there.
    if (url.includes('#')) await page.goto('about:blank');
    await page.mouse.move(-1, -1);
    return this.#step(undefined, () => this.#goto(url));
  }

  /** Aims by the ids of the last screen that this tab returned. */
  async perform(action: Action): Promise<LiveResult> {
    const screen = required(this.#screen, 'screen to act on');
    const target = targetOf(action);
    const id = target && ('element' in target ? target.element : await this.elementAt(target.point));
    const aimed: Aimed = { id, line: id === undefined ? [] : lineage(screen.root, id) };
    const refusal = refusalOf(dangerOfAction(screen, action, id), this.#site.permissions);
    if (refusal)
      return {
        screen,
        navigated: false,
        newDocument: false,
        newTab: false,
        blocked: [`the control ${refusal}`],
        background: [],
        wrote: false,
        triedToWrite: refusal === 'deletes',
      };
    const result = await this.#step(action, () => {
      if (action.type === 'goto') return this.#goto(action.url);
      const restored =
        action.type === 'type'
          ? { ...action, text: this.#site.redactor.typed(action.text), clear: replacesText(action, screen) }
          : action;
      return orHung(sendInput(this.#page(), restored, aimed, this.#site.phone));
    });
    if (selectsAll(action)) return { ...result, screen: (this.#screen = withAllSelected(result.screen)) };
    const [element] = aimed.line;
    const opensList = action.type === 'click' && isDropDown(element) && result.screen.view.focus === element?.id;
    if (!opensList || result.navigated || screen.view.openSelect === element?.id) return result;
    this.#screen = withView(result.screen, { openSelect: result.screen.view.focus });
    return { ...result, screen: this.#screen };
  }

  /** What the action stores in the browser is kept by all later loads, in every tab that is opened afterwards. */
  async performForGood(action: Action): Promise<void> {
    await this.#session.keepChangesBy(() => this.perform(action));
  }

  /** The element at a pixel of the last screen that this tab returned. */
  elementAt(point: Point): Promise<NodeId | undefined> {
    return ask(this.#page(), 'idAt', point);
  }

  /** Without a cookie or storage, a site can remember nothing about its visitor. */
  async storesAnything(): Promise<boolean> {
    const { cookies, origins } = await this.#context.storageState();
    return cookies.length + origins.length > 0;
  }

  async close(): Promise<void> {
    await this.#context.close();
  }

  /** The newest page that is still open. */
  #page(): Page {
    return required(this.#context.pages().at(-1), 'open page');
  }

  async #goto(address: string): Promise<string | undefined> {
    const url = this.#site.redactor.restore(address);
    if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) return 'it is not a web address';
    try {
      await this.#page().goto(url, { waitUntil: 'commit', timeout: NAVIGATION_TIMEOUT_MS });
      this.#site.hasAnswered = true;
      return undefined;
    } catch (cause) {
      if (/Download is starting/.test(messageOf(cause))) return 'it downloads a file';
      const reason = /ERR_\w+|Timeout/.exec(messageOf(cause))?.[0];
      if (!reason) throw cause;
      if (reason === 'ERR_ABORTED' || (this.#site.hasAnswered && !SITE_IS_DOWN.test(reason)))
        return `no page came (${reason})`;
      throw new DioramaError(`Could not reach ${this.#site.redactor.url(url)} (${reason}).`, {
        remedy: 'Check the address, and that the site is running and opens in a browser on this machine.',
      });
    }
  }

  async #step(action: Action | undefined, act: () => Promise<string | undefined>): Promise<LiveResult> {
    const opener = this.#page();
    const before = this.#screen;
    this.#incident = undefined;
    this.#traffic.begin({ isPrompted: action !== undefined });
    let failure: string | undefined;
    let taken: Capture;
    try {
      failure = await act();
      if (!(await this.#settle(action !== undefined))) failure ??= 'the page did not finish loading';
      taken = await this.#capture(action?.type === 'hover');
    } catch (error) {
      if (!(error instanceof UnusablePageError) && !/crashed|has been closed|Missing open page/.test(messageOf(error)))
        throw error;
      await Promise.all(this.#context.pages().map((page) => page.close()));
      failure = error instanceof UnusablePageError ? error.message : 'the page closed or crashed';
      taken = await capture(await this.#context.newPage(), this.#site, false);
    }
    const { sent, status, failed } = this.#traffic;
    this.#traffic.finish();
    if (sent.some(({ isAdmitted }) => isAdmitted)) await this.#session.keepRefreshedTokens();
    taken = { ...taken, screen: this.#site.retouch(taken.screen) };
    this.#screen = taken.screen;
    const newTab = action !== undefined && this.#page() !== opener && !opener.isClosed();
    failure ??= action && this.#incident;
    return resultOf({ action, before, taken, sent, status, failed, failure, newTab }, this.#site);
  }

  async #settle(hasPointer: boolean): Promise<boolean> {
    const page = (): Page => this.#page();
    if (!(await settle(page, this.#traffic))) return false;
    // A popup whose address was refused stays blank.
    if (this.#context.pages().length > 1 && !page().url().startsWith('http')) await page().close();
    if (!hasPointer || !(await ask(page(), 'isNewPage').catch(() => true))) return true;
    // A page should be the same screen whatever was clicked to reach it.
    await page().mouse.move(-1, -1);
    return settle(page, this.#traffic);
  }

  /** A page may go elsewhere on a long timer at the very moment that it is read. */
  async #capture(hovering: boolean): Promise<Capture> {
    try {
      return await capture(this.#page(), this.#site, hovering);
    } catch (error) {
      if (!/context was destroyed|navigat/i.test(messageOf(error))) throw error;
      await this.#settle(false);
      return capture(this.#page(), this.#site, hovering);
    }
  }
}
