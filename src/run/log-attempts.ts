import { setImmediate } from 'node:timers/promises';
import type { Screen } from '../screen/screen.js';
import type { Attempt } from '../synth/trajectory.js';
import type { RunWriter, ScreenFacts } from './run-writer.js';

/** Enough to keep every page of the renderer busy, and few enough that their screenshots weigh little. */
const ATTEMPTS_IN_FLIGHT = 32;

export interface LogHooks extends ScreenFacts {
  screenshot(screen: Screen): Promise<Uint8Array>;
  onLogged?(attempt: Attempt): void;
  /** Told at once, so that the source of the attempts can stop spending. */
  onFailure?(error: unknown): void;
}

/** Appends attempts to a run log. Screenshots render while later attempts are made; the log keeps their order. */
export async function logAttempts(attempts: AsyncIterable<Attempt>, writer: RunWriter, hooks: LogHooks): Promise<void> {
  const screenshotsOf = async (attempt: Attempt): Promise<readonly Uint8Array[]> => {
    if (!attempt.kept || writer.settings.textOnly) return [];
    return attempt.screenshots ?? Promise.all(attempt.trajectory.steps.map(({ screen }) => hooks.screenshot(screen)));
  };
  const log = async (attempt: Attempt, previous: Promise<void> | undefined): Promise<void> => {
    const [screenshots] = await Promise.all([screenshotsOf(attempt), previous]);
    writer.append(attempt, screenshots, hooks);
    hooks.onLogged?.(attempt);
  };

  const inFlight: Promise<void>[] = [];
  try {
    for await (const attempt of attempts) {
      const logged = log(attempt, inFlight.at(-1));
      // A failure passes down the chain, and is thrown where the chain is awaited.
      logged.catch((error: unknown) => hooks.onFailure?.(error));
      if (inFlight.push(logged) > ATTEMPTS_IN_FLIGHT) await inFlight.shift();
      // Cached steps never wait, which would starve signal handlers and progress.
      await setImmediate();
    }
    await inFlight.at(-1);
  } finally {
    await Promise.allSettled(inFlight);
  }
}
