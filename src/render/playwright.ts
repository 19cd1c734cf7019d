import { createRequire } from 'node:module';
import type { BrowserType } from 'playwright-core';

/** Loaded on first need, since that takes over half a second and much work needs no browser. */
export function playwrightChromium(): BrowserType {
  return (createRequire(import.meta.url)('playwright-core') as { chromium: BrowserType }).chromium;
}
