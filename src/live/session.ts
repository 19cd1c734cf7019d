import type { BrowserContext, Page } from 'playwright-core';
import { isSecretName } from '../screen/redact-secrets.js';
import { ask } from './ask.js';
import type { StorageState } from './sign-in.js';

/** Keeps a tab's cookies and storage, and puts them back as they were at sign-in without losing the HTTP cache. */
export class Session {
  readonly #context: BrowserContext;
  /** Shared by a site's tabs. */
  readonly #pristine: StorageState;
  readonly #visited = new Set<string>();

  constructor(context: BrowserContext, pristine: StorageState) {
    this.#context = context;
    this.#pristine = pristine;
    context.on('request', (request) => {
      if (request.isNavigationRequest()) this.#visited.add(new URL(request.url()).origin);
    });
  }

  async reset(page: Page, origins: readonly string[]): Promise<void> {
    const visited = origins.filter((origin) => this.#visited.has(origin));
    this.#visited.clear();
    if (visited.length === 0) return;
    const { origin } = new URL(page.url());
    const entries = this.#pristine.origins.find((stored) => stored.origin === origin)?.localStorage ?? [];
    const restored = await ask(page, 'restoreStorage', entries).catch(() => undefined);
    if (restored?.usesDatabase === false && visited.every((other) => other === origin)) {
      await this.#context.clearCookies();
      await this.#context.addCookies(this.#pristine.cookies);
    } else {
      await page.goto('about:blank');
      await this.#context.setStorageState(this.#pristine);
    }
  }

  /** What `work` stores becomes part of what every tab returns to. What the site had stored before that does not. */
  async keepChangesBy(work: () => Promise<unknown>): Promise<void> {
    const before = await this.#context.storageState();
    await work();
    const after = await this.#context.storageState();
    const pristine = this.#pristine;
    pristine.cookies = withChanges(pristine.cookies, before.cookies, after.cookies);
    for (const { origin, localStorage } of after.origins) {
      const isHere = (stored: { origin: string }): boolean => stored.origin === origin;
      const kept = pristine.origins.find(isHere) ?? { origin, localStorage: [] };
      kept.localStorage = withChanges(kept.localStorage, before.origins.find(isHere)?.localStorage ?? [], localStorage);
      if (!pristine.origins.includes(kept)) pristine.origins.push(kept);
    }
  }

  /** A refresh may have retired the tokens that were signed in with, so their new values are the ones to return to. */
  async keepRefreshedTokens(): Promise<void> {
    const now = await this.#context.storageState();
    for (const cookie of this.#pristine.cookies) {
      const fresh = now.cookies.find((other) => isSame(other, cookie));
      if (fresh && (fresh.httpOnly || holdsToken(fresh))) Object.assign(cookie, fresh);
    }
    for (const { origin, localStorage } of this.#pristine.origins) {
      const stored = now.origins.find((other) => other.origin === origin)?.localStorage ?? [];
      for (const entry of localStorage.filter(holdsToken))
        Object.assign(
          entry,
          stored.find(({ name }) => name === entry.name),
        );
    }
  }
}

interface Stored {
  readonly name: string;
  readonly value: string;
  readonly domain?: string;
  readonly path?: string;
}

function isSame(a: Stored, b: Stored): boolean {
  return a.name === b.name && a.domain === b.domain && a.path === b.path;
}

function withChanges<T extends Stored>(
  kept: readonly T[],
  before: readonly Stored[],
  after: readonly NoInfer<T>[],
): T[] {
  const changed = after.filter((now) => !before.some((was) => isSame(was, now) && was.value === now.value));
  return [...kept.filter((old) => !changed.some((now) => isSame(old, now))), ...changed];
}

function holdsToken({ name, value }: Stored): boolean {
  return isSecretName(name) || /token|^eyJ/i.test(value);
}
