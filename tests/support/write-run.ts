import { logAttempts, type LogHooks } from '../../src/run/log-attempts.js';
import type { RunSettings } from '../../src/run/run.js';
import { RunWriter } from '../../src/run/run-writer.js';
import type { Attempt } from '../../src/synth/trajectory.js';

export async function writeRun(
  attempts: AsyncIterable<Attempt>,
  dir: string,
  settings: RunSettings,
  hooks: LogHooks,
): Promise<void> {
  const writer = new RunWriter(dir, settings);
  await logAttempts(attempts, writer, hooks).finally(() => writer.close({ state: 'finished', reason: null }));
}
