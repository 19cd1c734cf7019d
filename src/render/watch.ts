import type { Page } from 'playwright-core';

/** Hundreds of times what a screen takes, and half of what an OpenEnv client waits. */
export const TIME_LIMIT_MS = 30_000;

/** The result of work on a page, unless the page is lost or hangs first: protocol calls would then never return. */
export async function watched<T>(page: Page, work: Promise<T>, timeLimitMs: number): Promise<T> {
  let fail: (error: Error) => void = () => undefined;
  const failure = new Promise<never>((_, reject) => (fail = reject));
  const onLoss = (): void => fail(new Error('the browser crashed.'));
  // If this process was the busy one, the answer is already waiting to be read.
  const onExpiry = (): unknown => setImmediate(() => fail(new Error(`it took more than ${timeLimitMs / 1000} s.`)));
  const timer = setTimeout(onExpiry, timeLimitMs);
  page.on('crash', onLoss).on('close', onLoss);
  try {
    return await Promise.race([work, failure]);
  } finally {
    clearTimeout(timer);
    page.off('crash', onLoss).off('close', onLoss);
  }
}
