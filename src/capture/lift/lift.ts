import { getOrAdd } from '../../base/collections.js';
import { hashOf } from '../../base/hash.js';
import type { OnProgress } from '../../base/progress.js';
import { assetUrl, type Asset, type AssetStore } from '../../screen/assets.js';
import type { Box, Size } from '../../screen/geometry.js';
import type { Redactor } from '../../screen/redact.js';
import type { Journal } from '../journal.js';
import { encodeEntry } from '../journal-entry.js';
import { isShown, viewsOf, type Capture } from './capture.js';
import type { Sighting } from './erasure.js';
import { screenOf, type Lifted, type Measured } from './markup.js';
import { mismatchTest } from './mismatch.js';
import { decode, encodePng, within, type Pixels } from './pixels.js';
import { PrivateText } from './private-text.js';
import { sceneOf, type Scene } from './scene.js';
import { sightingsIn, survey } from './survey.js';
import { flipsOf } from './toggles.js';
import { viewportOf } from './viewport.js';

export interface LiftOptions {
  readonly assets: AssetStore;
  readonly redactor: Redactor;
  readonly onProgress?: OnProgress | undefined;
  readonly journal?: Journal | undefined;
}

/** A window may hang over the edge a little, as a menu's shadow does. */
const OVERHANG = 1.1;

/**
 * Turns the captures of one app into screens that show the recorded pixels and can be repainted. They go in together
 * because each tells something about the others. A capture whose screenshot is unreadable, or does not show its views,
 * is left out.
 */
export async function liftCaptures(captures: readonly Capture[], options: LiftOptions): Promise<Map<Capture, Lifted>> {
  const viewports = new Map<string, Size>();
  const openScene = async ({ root, screenshot }: Capture): Promise<Scene | undefined> => {
    const pixels = await decode(screenshot).catch(() => undefined);
    if (!pixels || !fits(root.box, pixels)) return undefined;
    return sceneOf(
      root,
      pixels,
      getOrAdd(viewports, `${pixels.width}x${pixels.height}`, () => viewportOf(pixels, captures)),
    );
  };

  const privateText = new PrivateText(captures, options.redactor);
  const sightings = new Map<string, Sighting>();
  for (const capture of captures) {
    const hasPrivate = viewsOf(capture.root).some((view) => isShown(view) && privateText.hides(view, false));
    const scene = hasPrivate ? await openScene(capture) : undefined;
    for (const [key, sighting] of scene ? sightingsIn(scene, privateText) : []) sightings.set(key, sighting);
  }

  const { assets, journal } = options;
  const measure = async (capture: Capture): Promise<Measured | undefined> => {
    const scene = await openScene(capture);
    if (!scene) return undefined;
    const found = survey(scene, privateText, sightings.values());
    const shot = assetUrl(assets.put(await assetOf(capture, scene.pixels, found.isRetouched)));
    return { ...found, capture, viewport: scene.viewport, shot };
  };
  const edition = journal && editionOf(captures, privateText);
  const all: Measured[] = [];
  for (const [index, capture] of captures.entries()) {
    // The entry holds measures and retouched pixels. It only points at the views, whose words are not yet redacted.
    const [key, context] = [`${edition} ${index}`, { assets, known: [capture, ...viewsOf(capture.root)] }];
    const earlier = journal?.recall<Measured>(key, context);
    const measured = earlier ?? (await measure(capture));
    if (measured && !earlier) journal?.note(key, measured, context);
    if (measured) all.push(measured);
    options.onProgress?.({ stage: 'Importing', done: index + 1, total: captures.length });
  }

  const isMismatched = mismatchTest(all.map(({ agreement }) => agreement));
  const sound = all.filter(({ agreement }) => !isMismatched(agreement));
  const toggles = sound.flatMap(({ toggles, shot }) => toggles.map((toggle) => ({ ...toggle, shot })));
  const flips = flipsOf(
    toggles,
    sound.flatMap(({ textColors }) => textColors),
  );
  return new Map(sound.map((measured) => [measured.capture, screenOf(measured, privateText, flips)]));
}

/** A hash of all the input, since what is erased from one screenshot depends on the others. */
function editionOf(captures: readonly Capture[], privateText: PrivateText): string {
  const hashes = captures.map(({ url, root, screenshot }) => {
    const hidden = viewsOf(root).map((view) => privateText.hides(view, false));
    return hashOf(encodeEntry([url, root, hidden, hashOf(screenshot)], []));
  });
  return hashOf(hashes.join());
}

/** It does not if the device turned between the two being taken. */
function fits(window: Box, pixels: Pixels): boolean {
  const isInside =
    window.x + window.width <= OVERHANG * pixels.width && window.y + window.height <= OVERHANG * pixels.height;
  return isInside && within(pixels, window) !== null;
}

/** The recorded file itself where possible, since encoding takes longer than all the measuring. */
async function assetOf({ screenshot }: Capture, pixels: Pixels, isRetouched: boolean): Promise<Asset> {
  if (!isRetouched && (pixels.format === 'jpeg' || pixels.format === 'png')) {
    return { mediaType: `image/${pixels.format}`, bytes: screenshot };
  }
  return { mediaType: 'image/png', bytes: await encodePng(pixels) };
}
