import { targetOf, type Action, type Target } from '../../action/action.js';
import { descendantsOf, isNativeList } from '../../action/dialects/browsergym-tree.js';
import { browserGym } from '../../action/dialects/browsergym.js';
import { fail, type Failure } from '../../action/dialects/dialect.js';
import { toPlaywright } from '../../action/dialects/keys.js';
import { singleQuoted } from '../../action/dialects/python-call.js';
import { centerOf, type Point } from '../../screen/geometry.js';
import type { ObservedElement } from '../../screen/observation.js';
import { revealedSide } from '../../world/index/gesture.js';
import { PICKERS, type GymPage } from './page.js';

/** What does in BrowserGym that which an action does in a world. */
export interface Calls {
  readonly ok: true;
  readonly calls: readonly string[];
  /** The bid of the `<select>` whose list is open afterwards. */
  readonly openList?: string;
}

interface Aim {
  readonly element?: ObservedElement;
  readonly bid?: string;
  readonly point: Point;
}

const POINTING = {
  click: ['click', 'mouse_click'],
  double_click: ['dblclick', 'mouse_dblclick'],
  hover: ['hover', 'mouse_move'],
} as const;

function call(name: string, ...values: (string | number)[]): string {
  return `${name}(${values.map((value) => (typeof value === 'string' ? singleQuoted(value) : Math.round(value))).join(', ')})`;
}

const doing = (...calls: string[]): Calls => ({ ok: true, calls });

function aimAt(target: Target, { observation, bids }: GymPage): Aim | undefined {
  if ('point' in target) return target;
  const element = observation.elements.find(({ id }) => id === target.element);
  return element?.point ? { element, bid: bids.get(element.id), point: element.point } : undefined;
}

function pointing(type: keyof typeof POINTING, { bid, point }: Aim): string {
  const [byBid, byPlace] = POINTING[type];
  return bid === undefined ? call(byPlace, point.x, point.y) : call(byBid, bid);
}

/** A native list is no part of the page: it takes no clicks, and once open it would take the next one. */
function clicking(aim: Aim, { observation, bids }: GymPage): Calls {
  const { element, bid } = aim;
  if (element && bid && isNativeList(element)) {
    return { ...doing(call('focus', bid)), openList: element.properties.expanded ? undefined : bid };
  }
  const list = observation.elements
    .filter(isNativeList)
    .find((candidate) => element && descendantsOf(candidate, observation).includes(element));
  const listBid = list && bids.get(list.id);
  return doing(element && listBid ? call('select_option', listBid, element.name) : pointing('click', aim));
}

function typing({ text, clear }: Action & { type: 'type' }, aim: Aim | undefined): string[] {
  if (aim?.bid && (clear || PICKERS.has(aim.element?.role ?? ''))) return [call('fill', aim.bid, text)];
  const keys = clear ? ['Control+a', 'Delete'] : ['Control+End'];
  return [
    ...(aim ? [pointing('click', aim)] : []),
    ...keys.map((key) => call('keyboard_press', key)),
    call('keyboard_type', text),
  ];
}

function scrolling(action: Action & { type: 'scroll' | 'swipe' }, aim: Aim | undefined, page: GymPage): string {
  const { viewport } = page.observation;
  const { x, y } = aim?.point ?? centerOf({ x: 0, y: 0, ...viewport });
  const { width, height } = viewport;
  const by = { up: [0, -height], down: [0, height], left: [-width, 0], right: [width, 0] };
  return call('scroll_at', x, y, ...by[revealedSide(action)]);
}

export function callsFor(action: Action, page: GymPage): Calls | Failure {
  const target = targetOf(action);
  const aim = target && aimAt(target, page);
  if (target && !aim) return fail('the target is not on the screen');
  if (aim && action.type === 'click') return clicking(aim, page);
  if (aim && (action.type === 'double_click' || action.type === 'hover')) return doing(pointing(action.type, aim));
  switch (action.type) {
    case 'type':
      return doing(...typing(action, aim), ...(action.submit ? [call('keyboard_press', 'Enter')] : []));
    case 'press':
      return doing(call('keyboard_press', toPlaywright(action.keys)));
    case 'scroll':
    case 'swipe':
      return doing(scrolling(action, aim, page));
    default: {
      const printed = browserGym.print(action, page.observation);
      return printed.ok ? doing(printed.text) : printed;
    }
  }
}
