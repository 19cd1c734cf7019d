import type { Direction } from '../../action/action.js';
import type { Point } from '../../screen/geometry.js';
import type { NodeId } from '../../screen/tree.js';
import { hoverRulesIn, type HoverRule } from '../hover-rules.js';
import { Activity } from './activity.js';
import { aim, elementOf } from './aim.js';
import { intercept, newTraces } from './hooks.js';
import { holdsHiddenControl } from './marks.js';
import { NodeIds } from './node-ids.js';
import { excessOf } from './excess.js';
import type { Calm, RawSnapshot } from './protocol.js';
import { parentOf, Scrolling } from './scrolling.js';
import { Walker } from './walker.js';

function focusedElement(): Element | undefined {
  let focused = document.activeElement;
  for (;;) {
    const inner = (focused?.shadowRoot ?? (focused as HTMLIFrameElement | null)?.contentDocument)?.activeElement;
    if (!inner)
      return !focused || (focused.localName === 'body' && !focused.matches(':read-write')) ? undefined : focused;
    focused = inner;
  }
}

function announceChange(field: Element): void {
  for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}

function storedEntries(): [string, string][] {
  return origin.startsWith('http') ? [localStorage, sessionStorage].flatMap(Object.entries) : [];
}

/** What the process can ask of a live page. */
export class LivePage {
  readonly traces = newTraces();
  readonly activity = new Activity();
  readonly #scrolling = new Scrolling();
  readonly #onceHidden = new WeakSet<Element>();
  #ids = new NodeIds();
  #last: { readonly url: URL; readonly visits: number } | undefined;
  #visits = 0;

  constructor() {
    intercept(History.prototype, 'pushState', (call, args) => (this.#visits++, call(...args)));
    addEventListener('popstate', () => this.#visits++);
    addEventListener('hashchange', () => this.#scrolling.forget());
  }

  calm(limitMs: number): Promise<Calm> {
    return this.activity.calm(limitMs);
  }

  /** Whether this is another page than at the last snapshot. A fragment, or a query that is rewritten in place, is not. */
  isNewPage(): boolean {
    if (!this.#last) return true;
    const { url, visits } = this.#last;
    const routeOf = ({ pathname, hash }: URL | Location): string => pathname + (/^#!?\/[^?]*/.exec(hash)?.[0] ?? '');
    return routeOf(url) !== routeOf(location) || (url.search !== location.search && visits !== this.#visits);
  }

  /** As JSON, which crosses to the process much faster than an object. Or else the limit that it passes. */
  snapshot(options: { hovering: boolean; hoverRules: Record<string, HoverRule[]> }): string | { excess: string } {
    const excess = excessOf(document);
    if (excess) return { excess };
    const isNewPage = this.isNewPage();
    const isNewDocument = !this.#last;
    if (isNewPage) this.#ids = new NodeIds();
    this.#last = { url: new URL(location.href), visits: this.#visits };
    this.#keepAnimatedStyles();
    const ids = this.#ids;
    const walker = new Walker({ traces: this.traces, ids, scrolling: this.#scrolling, onceHidden: this.#onceHidden });
    const root = walker.document(document);
    const openers = this.#hoverOpeners(options.hoverRules);
    const showsHover = options.hovering || (walker.revealedUnderPointer && !isNewPage);
    for (const [element, { attrs }] of walker.copies) {
      if (showsHover && element.matches(':hover')) attrs['data-diorama-hovered'] = '';
      if (openers.has(element)) attrs['data-diorama-hover'] = '';
    }
    const focused = focusedElement();
    const focus = (focused && walker.copies.get(focused)?.id) ?? null;
    return JSON.stringify({
      url: location.href,
      baseUrl: document.baseURI,
      title: document.title,
      contentType: document.contentType,
      quirks: document.compatMode === 'BackCompat',
      isNewPage,
      isNewDocument,
      root,
      view: { scroll: walker.scroll, focus, fields: walker.fields, openSelect: null },
      storage: storedEntries(),
      stored: walker.stored,
      passwords: walker.passwords,
    } satisfies RawSnapshot);
  }

  /** In the pixels that a mouse is moved by, which differ from the layout's on a phone that has zoomed out. */
  aim(id: NodeId): Point | null {
    const node = this.#ids.node(id);
    const point = node?.isConnected ? aim(node, this.#scrolling) : null;
    return point && { x: point.x - (visualViewport?.offsetLeft ?? 0), y: point.y - (visualViewport?.offsetTop ?? 0) };
  }

  /** The element at a point of the screen as it was last shown. */
  idAt({ x, y }: Point): NodeId | undefined {
    this.#scrolling.undo();
    let hit = document.elementFromPoint(x, y);
    for (let outer; hit?.shadowRoot && hit !== outer;) [outer, hit] = [hit, hit.shadowRoot.elementFromPoint(x, y)];
    return hit ? this.#ids.of(hit) : undefined;
  }

  focus(id: NodeId): void {
    (this.#ids.node(id) as HTMLElement | undefined)?.focus({ preventScroll: true });
  }

  /** A select's list is drawn outside the page, where no click can be sent. */
  choose(id: NodeId): boolean {
    const option = this.#ids.node(id) as HTMLOptionElement | undefined;
    const select = option?.closest('select');
    if (!option?.isConnected || !select || select.disabled || option.disabled) return false;
    select.focus({ preventScroll: true });
    if (option.selected) return true;
    option.selected = true;
    announceChange(select);
    return true;
  }

  setValue(id: NodeId, value: string): void {
    const input = this.#ids.node(id) as HTMLInputElement;
    input.focus({ preventScroll: true });
    // Past any setter that a framework has put on the element, which would take the change for its own.
    Reflect.set(Object.getPrototypeOf(input), 'value', value, input);
    announceChange(input);
  }

  travel(steps: number): void {
    this.activity.hold();
    history.go(steps);
  }

  /** By one view's length, within the nearest box that can move that way. */
  scroll({ id, direction }: { id: NodeId | undefined; direction: Direction }): void {
    this.#scrolling.undo();
    const sign = direction === 'up' || direction === 'left' ? -1 : 1;
    const isVertical = direction === 'up' || direction === 'down';
    const moves = (box: Element): boolean => {
      const [left, top] = [box.scrollLeft, box.scrollTop];
      const step = isVertical ? { top: sign * box.clientHeight } : { left: sign * box.clientWidth };
      box.scrollBy({ ...step, behavior: 'instant' });
      return box.scrollLeft !== left || box.scrollTop !== top;
    };
    const node = id === undefined ? undefined : this.#ids.node(id);
    if (!node && document.scrollingElement && moves(document.scrollingElement)) return;
    let box = node ? elementOf(node) : document.elementFromPoint(innerWidth / 2, innerHeight / 2);
    for (; box; box = parentOf(box)) {
      const canScroll =
        /auto|scroll/.test(getComputedStyle(box).overflow) || box === box.ownerDocument.scrollingElement;
      if (canScroll && moves(box)) return;
    }
  }

  async blob(url: string): Promise<string | undefined> {
    const blob = this.traces.blobs.get(url);
    if (!blob) return undefined;
    const reader = new FileReader();
    await new Promise((resolve) => ((reader.onloadend = resolve), reader.readAsDataURL(blob)));
    return reader.result as string;
  }

  /** Puts storage back as it was, and stops this page from writing to it again as it is left. */
  async restoreStorage(entries: readonly { name: string; value: string }[]): Promise<{ usesDatabase: boolean }> {
    const usesDatabase = (await indexedDB.databases()).length > 0;
    localStorage.clear();
    sessionStorage.clear();
    for (const { name, value } of entries) localStorage.setItem(name, value);
    for (const name of ['setItem', 'removeItem', 'clear'] as const) intercept(Storage.prototype, name, () => undefined);
    Object.defineProperty(document, 'cookie', { value: '', writable: true });
    return { usesDatabase };
  }

  /** The end state of an animation made by a script is in no stylesheet. */
  #keepAnimatedStyles(): void {
    for (const animation of document.getAnimations()) {
      const effect = animation.effect as KeyframeEffect;
      const isScripted = !(animation instanceof CSSAnimation || animation instanceof CSSTransition);
      if (
        isScripted &&
        animation.playState === 'finished' &&
        !effect.pseudoElement &&
        effect.target?.checkVisibility()
      ) {
        animation.commitStyles();
      }
    }
  }

  #hoverOpeners(rules: Record<string, HoverRule[]>): Set<Element> {
    const openers = new Set<Element>();
    for (const sheet of document.styleSheets) {
      const pairs = sheet.href ? rules[sheet.href] : hoverRulesIn(sheet.ownerNode?.textContent ?? '');
      for (const [opener, revealed] of pairs ?? []) {
        if (!CSS.supports(`selector(${opener}${revealed})`) || !CSS.supports(`selector(${opener})`)) continue;
        for (const element of document.querySelectorAll(opener + revealed)) {
          const host = element.parentElement?.closest(opener) ?? element.previousElementSibling?.closest(opener);
          if (host?.checkVisibility() && holdsHiddenControl(element)) openers.add(host);
        }
      }
    }
    return openers;
  }
}
