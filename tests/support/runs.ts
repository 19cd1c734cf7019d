import { Readable } from 'node:stream';
import type { Action } from '../../src/action/action.js';
import type { Observation } from '../../src/screen/observation.js';
import { parseHtml } from '../../src/screen/parse-html.js';
import { AT_REST, type Screen } from '../../src/screen/screen.js';
import type { Attempt, Trajectory } from '../../src/synth/trajectory.js';
import { webObservation } from './observations.js';
import { scratchFolder } from './scratch-folder.js';
import { writeRun } from './write-run.js';

export const CLICK: Action = { type: 'click', target: { element: 5 } };
export const STOP: Action = { type: 'stop', answer: '', feasible: true };

/** Step n has a screen titled `screen n`, the thought `thought n` and the summary `summary n`. */
export function trajectoryOf(
  instruction: string,
  actions: Action[],
  observation: Observation = webObservation(),
): Trajectory {
  const { platform, url, viewport } = observation;
  const steps = actions.map((action, n) => ({
    screen: { platform, url, viewport, title: `screen ${n}`, root: parseHtml(''), view: AT_REST },
    ...{ observation, action, thought: `thought ${n}`, summary: `summary ${n}`, rung: 'recall' as const },
  }));
  return { instruction, kind: 'navigate', wording: 'template', language: 'en', steps };
}

export function allKept(...trajectories: Trajectory[]): Attempt[] {
  return trajectories.map((trajectory, index) => ({ index, kept: true, trajectory }));
}

/** Logs the attempts as a run and returns its folder. By default a screenshot's bytes are its screen's title. */
export async function loggedRun(
  attempts: Attempt[],
  options: { textOnly?: boolean; screenshot?: (screen: Screen) => Promise<Uint8Array> } = {},
): Promise<string> {
  const { textOnly = false, screenshot = async ({ title }) => Buffer.from(title) } = options;
  const platform = attempts[0]?.trajectory?.steps[0]?.screen.platform ?? 'web';
  const app = { platform, id: 'shop.test', name: '<b>Shop</b>', language: 'en' };
  const dir = scratchFolder();
  await writeRun(
    Readable.from(attempts),
    dir,
    { worldId: 'w', app, episodes: attempts.length, seed: 0, textOnly },
    { screenshot },
  );
  return dir;
}
