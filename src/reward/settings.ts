import { fieldsIn, isToggle } from '../screen/fields.js';
import type { Screen } from '../screen/screen.js';
import { isSearchBox } from '../screen/search-box.js';
import { typeOf } from '../world/cluster/names.js';
import type { Gesture } from '../world/index/gesture.js';
import { addressShown, isAt } from './place.js';
import { readingOf, textOfLine, valuesOn, type Value } from './reading.js';
import type { Setting } from './task.js';

/** A field's value, or the text below a line, which is how Android shows a choice that was made in a dialog. */
function valueOn(screen: Screen, name: string): string | undefined {
  const { lines } = readingOf(screen);
  const below = lines.includes(name) ? lines[lines.indexOf(name) + 1] : undefined;
  return valuesOn(screen).get(name) ?? (below && textOfLine(below));
}

/** Undefined on a screen that does not show the setting. */
export function isSet({ place, asked }: Setting, screen: Screen): boolean | undefined {
  const values = isAt(place, screen) ? asked.map(({ name }) => valueOn(screen, name)) : [undefined];
  return values.includes(undefined) ? undefined : asked.every(({ value }, i) => value === values[i]);
}

/** How many of the form's other fields were changed. */
export function strayEdits({ place, others }: Setting, screen: Screen): number {
  if (!isAt(place, screen)) return 0;
  return others.filter(({ name, value }) => (valuesOn(screen).get(name) ?? value) !== value).length;
}

export function settingsOn(screen: Screen): Value[] {
  return [...readingOf(screen).fields]
    .filter(([, field]) => !isSearchBox(screen.root, field))
    .map(([name]) => ({ name, value: valuesOn(screen).get(name) ?? '' }));
}

/** The Android switch that a tap flipped. It takes effect at once, and leaves no typed effect. */
export function switchFlipped({ verb, screen, control }: Gesture, after: Screen): string | undefined {
  if (screen.platform !== 'android' || verb !== 'click' || !control) return undefined;
  const switches = fieldsIn(control).filter((field) => isToggle(field) && /Switch|Toggle/.test(typeOf(field)));
  const flipped = [...readingOf(screen).fields].find(([name, field]) => {
    const now = switches.includes(field) ? valuesOn(after).get(name) : undefined;
    return now !== undefined && now !== valuesOn(screen).get(name);
  });
  return flipped && `${addressShown(screen)} ${flipped[0]}`;
}
