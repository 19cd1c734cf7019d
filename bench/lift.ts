import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy, mean } from '../src/base/collections.js';
import { droidbot } from '../src/capture/droidbot/import.js';
import { readStates } from '../src/capture/droidbot/states.js';
import { Skipped } from '../src/capture/importer/importer.js';
import { colorAt, decode, distance, type Pixels } from '../src/capture/lift/pixels.js';
import { Renderer } from '../src/render/renderer.js';
import { factsOf } from '../src/screen/android/facts.js';
import { hasFlag } from '../src/screen/android/view.js';
import { fieldText } from '../src/screen/fields.js';
import { areaOf } from '../src/screen/geometry.js';
import type { Screen } from '../src/screen/screen.js';
import { elementsOf } from '../src/screen/tree.js';
import { viewsOf } from '../src/capture/lift/capture.js';
import { isAndroidView } from '../src/screen/align-likeness.js';
import type { Figure } from './figure.js';

/** Any difference at all counts. */
function differingShare(simulated: Pixels, recorded: Pixels): number {
  let differing = 0;
  for (let y = 0; y < simulated.height; y++) {
    for (let x = 0; x < simulated.width; x++) {
      if (distance(colorAt(simulated, x, y), colorAt(recorded, x, y)) > 0) differing++;
    }
  }
  return differing / areaOf(simulated);
}

/** For each view that shows words, whether the lift learned how to set others. */
function repaintable(screen: Screen): number[] {
  return elementsOf(screen.root).flatMap((view) => {
    const facts = factsOf(view);
    const isDrawn = facts && !facts.buried && !facts.otherText && areaOf(facts.box) > 0 && !hasFlag(view, 'invisible');
    return isDrawn && /[\p{L}\p{N}]/u.test(fieldText(screen, view)) ? Number(facts.lettering !== undefined) : [];
  });
}

/** Imports each DroidBot app, renders every screen untouched, and compares it with the recorded screenshot. */
export async function benchLift(dataDir: string): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const app of readdirSync(join(dataDir, 'droidbot'))) {
    const folder = join(dataDir, 'droidbot', app);
    const started = performance.now();
    const recording = await droidbot.read(folder);
    const screens = [...recording.screens.values()];
    const importTime = (performance.now() - started) / screens.length;

    const saved = await readStates(join(folder, 'states'), new Skipped());
    const states = [...groupBy(saved, ({ hash }) => hash).values()].map(([first]) => first);
    const renderer = new Renderer(recording.assets);
    const shares: number[] = [];
    try {
      for (const screen of screens) {
        // They are in one order, but the import leaves some states out.
        const views = elementsOf(screen.root).filter(isAndroidView).length;
        const at = states.findIndex((state) => viewsOf(state!.root!).length === views);
        if (at < 0) throw new Error(`The screens of ${app} cannot be paired with its screenshots`);
        const state = states.splice(0, at + 1).at(-1)!;
        const simulated = await decode(await renderer.screenshot(screen));
        shares.push(differingShare(simulated, await decode(await state.screenshot())));
      }
    } finally {
      await renderer.close();
    }
    figures.push(
      { name: `${app}: import time per screen`, value: importTime, unit: 'ms' },
      {
        name: `${app}: pixels that differ from the recording`,
        value: 100 * mean(shares),
        unit: '%',
        target: '0 unless redacted',
      },
      {
        name: `${app}: screens with any such pixel, of ${screens.length}`,
        value: shares.filter(Boolean).length,
        unit: 'screens',
      },
      { name: `${app}: shown texts that can be repainted`, value: 100 * mean(screens.flatMap(repaintable)), unit: '%' },
    );
  }
  return figures;
}
