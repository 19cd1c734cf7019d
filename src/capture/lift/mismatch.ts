import { median } from '../../base/collections.js';
import type { View } from './capture.js';

/** How many texts a hierarchy says are on the screen, and how many of them were found in its screenshot. */
export interface Agreement {
  readonly claimed: number;
  readonly found: number;
}

const FEWEST_TEXTS = 4;
/** A few texts seem to be found by chance in any picture. */
const MOST_FOUND = 0.25;
const USUALLY_FOUND = 0.6;

export function agreementOf(shown: readonly View[], isFound: (view: View) => boolean): Agreement {
  // A switch does not draw its ON or OFF, nor a launcher the names under its lowest icons.
  const texts = shown.filter(
    ({ text, description, flags }) => /[\p{L}\p{N}]/u.test(text) && text !== description && !flags.has('checkable'),
  );
  return { claimed: texts.length, found: texts.filter(isFound).length };
}

/**
 * Recorders take the screenshot a moment after the hierarchy, by when another screen may be showing. This tells such a
 * pair by its texts, unless the app's script or lettering is one that is seldom found at all.
 */
export function mismatchTest(all: readonly Agreement[]): (agreement: Agreement) => boolean {
  const isTelling = ({ claimed }: Agreement): boolean => claimed >= FEWEST_TEXTS;
  const shareOf = ({ claimed, found }: Agreement): number => found / claimed;
  const canRead = median(all.filter(isTelling).map(shareOf)) >= USUALLY_FOUND;
  return (agreement) => canRead && isTelling(agreement) && shareOf(agreement) <= MOST_FOUND;
}
