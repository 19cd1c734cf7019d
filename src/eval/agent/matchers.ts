import { isDeepStrictEqual } from 'node:util';
import { distance as editDistance } from 'fastest-levenshtein';
import { targetOf, type Action, type Target } from '../../action/action.js';
import { centerOf, contains, type Box, type Point } from '../../screen/geometry.js';
import type { Observation, ObservedElement } from '../../screen/observation.js';
import { collapseSpace } from '../../screen/tree.js';
import { revealedSide } from '../../world/index/gesture.js';
import type { MatcherName } from './matcher-names.js';

/** Whether the agent's action has the right arguments. It is asked only of two actions of one type. */
type Matcher = (given: Action, wanted: Action, observation: Observation) => boolean;

const TAPS: readonly string[] = ['click', 'double_click', 'long_press', 'hover'];

/** Dialects differ in whether they name a swipe or the scroll that it causes. */
export function typeOf({ type }: Action): string {
  return type === 'swipe' ? 'scroll' : type;
}

function elementOf(target: Target | undefined, { elements }: Observation): ObservedElement | undefined {
  return target && 'element' in target ? elements.find(({ id }) => id === target.element) : undefined;
}

function pointOf(target: Target | undefined, observation: Observation): Point | undefined {
  if (target && 'point' in target) return target.point;
  const element = elementOf(target, observation);
  return element && (element.point ?? centerOf(element.box));
}

function grown({ x, y, width, height }: Box, factor: number): Box {
  const margin = (factor - 1) / 2;
  return { x: x - margin * width, y: y - margin * height, width: factor * width, height: factor * height };
}

/** It names the wanted element, or lands in that element's box, which may be grown. */
function hits(given: Action, wanted: Action, observation: Observation, growth = 1): boolean {
  const [element, point] = [elementOf(targetOf(wanted), observation), pointOf(targetOf(given), observation)];
  if (!element) return isDeepStrictEqual(targetOf(given), targetOf(wanted));
  return (
    element === elementOf(targetOf(given), observation) || (!!point && contains(grown(element.box, growth), point))
  );
}

/** As a share of the screen's sides. */
function isNear(given: Action, wanted: Action, observation: Observation, reach: number): boolean {
  const [a, b] = [given, wanted].map((action) => pointOf(targetOf(action), observation));
  const { width, height } = observation.viewport;
  return !!a && !!b && Math.hypot((a.x - b.x) / width, (a.y - b.y) / height) <= reach;
}

function sideOf(action: Action): string | undefined {
  return 'direction' in action ? revealedSide(action) : undefined;
}

/** Typing with no target goes to the field that has the focus. */
function isSameField(given: Action, wanted: Action, observation: Observation): boolean {
  const focused = observation.elements.findLast(({ properties }) => properties.focused ?? properties.is_focused);
  const aimed = (action: Action): Action =>
    targetOf(action) || !focused ? action : ({ ...action, target: { element: focused.id } } as Action);
  return hits(aimed(given), aimed(wanted), observation);
}

const strict: Matcher = (given, wanted, observation) => {
  if (TAPS.includes(wanted.type)) return hits(given, wanted, observation);
  if (sideOf(wanted)) return sideOf(given) === sideOf(wanted);
  if (given.type === 'type' && wanted.type === 'type') {
    const isSameTyping = given.text === wanted.text && given.submit === wanted.submit && given.clear === wanted.clear;
    return isSameTyping && isSameField(given, wanted, observation);
  }
  if (given.type === 'stop' && wanted.type === 'stop') {
    const [said, right] = [given, wanted].map(({ answer }) => collapseSpace(answer).toLowerCase());
    return given.feasible === wanted.feasible && said === right;
  }
  if (given.type === 'press' && wanted.type === 'press') return given.keys.toLowerCase() === wanted.keys.toLowerCase();
  return isDeepStrictEqual(given, wanted);
};

/** Whether a stop gives up, and which key is pressed, are types of their own in the published matchers. */
function isSameSubtype(given: Action, wanted: Action, observation: Observation): boolean {
  if (given.type === 'stop' && wanted.type === 'stop') return given.feasible === wanted.feasible;
  return wanted.type !== 'press' || strict(given, wanted, observation);
}

const aitw: Matcher = (given, wanted, observation) => {
  const isVertical = (action: Action): boolean => ['up', 'down'].includes(sideOf(action) ?? '');
  if (sideOf(wanted)) return isVertical(given) === isVertical(wanted);
  if (!TAPS.includes(wanted.type)) return isSameSubtype(given, wanted, observation);
  const { elements, platform } = observation;
  const points = [given, wanted].map((action) => pointOf(targetOf(action), observation));
  // Its boxes are those of texts and icons, never of what holds them.
  const leaves = elements.filter(({ depth, properties }, i) =>
    platform === 'web' ? (elements[i + 1]?.depth ?? 0) <= depth : !properties.is_scrollable,
  );
  const shareBox = leaves.some(({ box }) => points.every((point) => point && contains(grown(box, 2.4), point)));
  return shareBox || isNear(given, wanted, observation, 0.14);
};

function isLikeText(given: string, wanted: string): boolean {
  if (given.includes(wanted) || wanted.includes(given)) return true;
  return 1 - editDistance(given, wanted) / Math.max(given.length, wanted.length) >= 0.5;
}

function odyssey(reach: number, growth: number): Matcher {
  return (given, wanted, observation) => {
    if (sideOf(wanted)) return sideOf(given) === sideOf(wanted);
    if (given.type === 'type' && wanted.type === 'type') return isLikeText(given.text, wanted.text);
    if (!TAPS.includes(wanted.type)) return isSameSubtype(given, wanted, observation);
    return hits(given, wanted, observation, growth) || isNear(given, wanted, observation, reach);
  };
}

const MATCHERS: Readonly<Record<MatcherName, Matcher>> = {
  strict,
  aitw,
  'gui-odyssey': odyssey(0.14, 1),
  'ui-s1': odyssey(0.04, 1.2),
};

export function matches(matcher: MatcherName, given: Action, wanted: Action, observation: Observation): boolean {
  return typeOf(given) === typeOf(wanted) && MATCHERS[matcher](given, wanted, observation);
}
