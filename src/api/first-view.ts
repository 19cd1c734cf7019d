import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { DioramaError } from '../base/errors.js';
import { hashOf } from '../base/hash.js';
import { pageScript } from '../base/page-script.js';
import { findChromium } from '../render/find-chromium.js';
import { Renderer } from '../render/renderer.js';
import type { Observation } from '../screen/observation.js';
import { screenId, type Screen } from '../screen/screen.js';
import { screenOf } from '../sim/episode.js';
import { Simulator } from '../sim/simulator.js';
import { readWorldFile } from '../world/store.js';
import type { World } from '../world/world.js';

/** A world keeps its first screen ready-made, since starting a browser takes longer than all the rest of a launch. */

const FOLDER = 'first-view';

export interface FirstView {
  readonly observation: Observation;
  readonly png: Uint8Array;
}

/** Named for all that a view depends on, so that one made by another browser or version is never found. */
function fileFor(dir: string, screen: Screen): string {
  const browser = findChromium();
  const program = browser === undefined ? undefined : statSync(browser);
  const makers = [pageScript('render'), browser, program?.size, program?.mtimeMs];
  return path.join(dir, FOLDER, hashOf(JSON.stringify([screenId(screen), ...makers])));
}

export async function saveFirstView(world: World, dir: string): Promise<void> {
  const renderer = new Renderer(world.assets);
  try {
    const simulator = new Simulator(world, renderer);
    const episode = simulator.start(0);
    const [observation, png] = [await simulator.observe(episode), await renderer.screenshot(screenOf(episode))];
    const json = JSON.stringify({ observation, png: Buffer.from(png).toString('base64') });
    mkdirSync(path.join(dir, FOLDER), { recursive: true });
    writeFileSync(fileFor(dir, screenOf(episode)), json);
  } catch (error) {
    // A recording is not lost for want of a shortcut. Whatever renders the screen next will name the cause.
    if (!(error instanceof DioramaError)) throw error;
  } finally {
    await renderer.close();
  }
}

export function readFirstView(dir: string, screen: Screen): FirstView | undefined {
  const file = fileFor(dir, screen);
  if (!existsSync(file)) return undefined;
  const { observation, png } = readWorldFile(file, (bytes) => JSON.parse(bytes.toString()));
  return { observation, png: Buffer.from(png, 'base64') };
}
