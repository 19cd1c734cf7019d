import { mean } from '../../base/collections.js';
import type { Lettering } from '../../screen/android/facts.js';
import { moved } from '../../screen/android/patch.js';
import { intersection, type Box } from '../../screen/geometry.js';
import { buriedViews } from './burial.js';
import type { View } from './capture.js';
import { containerFactsOf, type ContainerFacts } from './containers.js';
import { erase, privateArea, Sighting } from './erasure.js';
import { isHint, letteringsOf, plainLettering, readingsOf, type Reading } from './lettering.js';
import { agreementOf, type Agreement } from './mismatch.js';
import { brightnessOf, colorsIn, type Color } from './pixels.js';
import type { PrivateText } from './private-text.js';
import type { Scene } from './scene.js';
import { toggleOf, type Toggle } from './toggles.js';

/** All that is learned from one screenshot. */
export interface Survey {
  readonly letterings: ReadonlyMap<View, Lettering>;
  readonly containers: ReadonlyMap<View, ContainerFacts>;
  readonly buried: ReadonlySet<View>;
  readonly toggles: readonly Toggle[];
  /** The fields that are empty and show their hint. */
  readonly hinting: ReadonlySet<View>;
  readonly textColors: readonly Color[];
  /** The mean brightness of the window, from 0 to 255. */
  readonly tone: number;
  /** Private text was erased from the scene's pixels. */
  readonly isRetouched: boolean;
  readonly agreement: Agreement;
}

function showsHint(view: View, reading: Reading | undefined): boolean {
  return view.flags.has('editable') && reading !== undefined && view.text !== '' && isHint(reading);
}

function privateAreas(scene: Scene, readings: ReadonlyMap<View, Reading>, text: PrivateText): Map<View, Box> {
  const hiding = scene.shown.filter((view) => text.hides(view, showsHint(view, readings.get(view))));
  return new Map(
    hiding.flatMap((view) => {
      const area = privateArea(scene.pixels, view, readings.get(view));
      return area ? [[view, area] as const] : [];
    }),
  );
}

/** By a key that is equal for the same text in the same place. */
export function sightingsIn(scene: Scene, text: PrivateText): [string, Sighting][] {
  return Array.from(privateAreas(scene, readingsOf(scene), text), ([view, area]) => [
    JSON.stringify([view.text, view.description, area]),
    new Sighting(scene.pixels, area),
  ]);
}

/** Measures a scene, and then erases what is private from its pixels. Painting sets the stand-ins in their place. */
export function survey(scene: Scene, text: PrivateText, sightings: Iterable<Sighting>): Survey {
  const { pixels, root } = scene;
  const readings = readingsOf(scene);
  const letterings = letteringsOf(scene, readings);
  const buried = buriedViews(scene, (view) => letterings.has(view));
  for (const view of buried) for (const found of [readings, letterings]) found.delete(view);
  const shown = scene.shown.filter((view) => !buried.has(view));
  const inks = new Map(Array.from(readings, ([view, { fit }]) => [view, fit.ink]));
  const containers = containerFactsOf({ ...scene, shown }, inks);
  const toggles = shown
    .filter(({ flags }) => flags.has('checkable'))
    .flatMap((view) => toggleOf(scene, view, readings.get(view)) ?? []);
  const hinting = new Set(shown.filter((view) => showsHint(view, readings.get(view))));
  const tone = Math.round(mean(colorsIn(pixels, root.box).map(brightnessOf)));
  for (const view of shown.filter((field) => field.flags.has('editable') && !letterings.has(field))) {
    const plain = !view.text || text.isPassword(view) ? plainLettering(scene, view) : undefined;
    if (plain) letterings.set(view, plain);
  }

  const areas = privateAreas(scene, readings, text);
  const panel = containers.get(root)?.panel;
  const strays = [...sightings].flatMap((sighting) => sighting.partsIn(pixels, panel && moved(panel, root.box)));
  for (const [view, area] of areas) {
    // Text that was not found may lie under a drawer or another page, whose own text has to stay.
    const over = readings.has(view)
      ? []
      : [...inks].filter(([other, ink]) => !areas.has(other) && intersection(ink, area));
    erase(
      pixels,
      area,
      over.map(([, ink]) => ink),
    );
    const lettering = letterings.get(view) ?? (over.length === 0 ? plainLettering(scene, view) : undefined);
    if (lettering) letterings.set(view, { ...lettering, erased: true });
  }
  for (const stray of strays) {
    erase(pixels, stray);
    for (const [view, lettering] of letterings) {
      if (intersection(moved(lettering.ink, view.box), stray)) letterings.set(view, { ...lettering, erased: true });
    }
  }
  const textColors = Array.from(readings.values(), ({ stroke }) => stroke.color);
  return {
    textColors,
    letterings,
    buried,
    containers,
    toggles,
    hinting,
    tone,
    isRetouched: areas.size + strays.length > 0,
    agreement: agreementOf(shown, (view) => readings.has(view)),
  };
}
