import { getEventListeners } from 'node:events';
import { constants } from 'node:os';
import { printable } from './summaries.js';

/** Under `npm start` one Ctrl-C arrives twice: from the terminal, and passed on by npm. */
const ECHO_MS = 1000;

const stop = new AbortController();
let exitCode: number | undefined;

/**
 * Aborted by Ctrl-C, SIGTERM or SIGHUP. While anything listens to it, the process is left to end by itself;
 * otherwise, and at a second Ctrl-C, it exits at once.
 */
const stopSignal: AbortSignal = stop.signal;

/** For commands that run until they are stopped. */
export function untilStopped(): Promise<void> {
  return new Promise((resolve) => stopSignal.addEventListener('abort', () => resolve(), { once: true }));
}

/** A library function whose last argument, its options, also takes the signal and a way to tell the user things. */
export function stoppable<Result>(perform: (...inputs: never[]) => Result): (...inputs: never[]) => Result {
  const onNotice = (notice: string): void => console.error(`\n${printable(notice)}`);
  return (...inputs) => {
    const options = { ...(inputs.at(-1) as object | undefined), signal: stopSignal, onNotice };
    return perform(...inputs.with(-1, options as never));
  };
}

/** What a shell expects of a command that a signal cut short. Undefined if none came. */
export function stoppedExitCode(): number | undefined {
  return exitCode;
}

export function handleSignals(): void {
  let firstAt: number | undefined;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      exitCode ??= 128 + constants.signals[signal];
      if (firstAt !== undefined && performance.now() - firstAt < ECHO_MS) return;
      if (firstAt === undefined && getEventListeners(stopSignal, 'abort').length > 0) {
        firstAt = performance.now();
        console.error('\nStopping. Press Ctrl-C again to stop at once.');
        return stop.abort();
      }
      console.error('\nStopped.');
      // Exiting, unlike dying of the signal, runs the handlers that remove half-written folders and end the browser.
      process.exit(exitCode);
    });
  }
}
