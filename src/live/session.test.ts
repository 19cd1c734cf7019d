import type { BrowserContext } from 'playwright-core';
import { expect, it } from 'vitest';
import { Session } from './session.js';
import type { StorageState } from './sign-in.js';

const COOKIE = {
  name: 'sid',
  domain: 'site.test',
  expires: -1,
  httpOnly: true,
  secure: false,
  sameSite: 'Lax',
} as const;

function stateWith(values: Record<string, string>): StorageState {
  return { cookies: Object.entries(values).map(([path, value]) => ({ ...COOKIE, path, value })), origins: [] };
}

it.each(['keepRefreshedTokens', 'keepChangesBy'] as const)('%s tells cookies apart by their path', async (keep) => {
  const pristine = stateWith({ '/app': 'a', '/admin': 'b' });
  const refreshed = stateWith({ '/app': 'a', '/admin': 'c' });
  let now = keep === 'keepChangesBy' ? structuredClone(pristine) : refreshed;
  const context = { on: () => undefined, storageState: async () => now } as unknown as BrowserContext;
  await new Session(context, pristine)[keep](async () => (now = refreshed));
  expect(pristine).toEqual(refreshed);
});
