import { isNativeList } from '../../action/dialects/browsergym-tree.js';
import { required } from '../../base/errors.js';
import type { Size } from '../../screen/geometry.js';
import type { LayoutElement, PropertyValue } from '../../screen/layout.js';
import type { Observation } from '../../screen/observation.js';
import type { NodeId } from '../../screen/tree.js';
import { webArenaElements } from '../../screen/webarena.js';
import { placesIn, type Place } from './places.js';
import type { AxNode, Report } from './report.js';

/** A page of BrowserGym, as a world would show it. */
export interface GymPage {
  readonly observation: Observation;
  /** BrowserGym's names for the elements. Text has none. */
  readonly bids: ReadonlyMap<NodeId, string>;
}

/** WebArena's list of properties to leave out, and `url`, which its older Chromium does not report. */
const UNPRINTED = new Set('focusable editable readonly level settable multiline invalid url'.split(' '));
const WITHOUT_LINE = new Set(['LineBreak', 'MenuListPopup']);
/** A world shows their value, where Chromium shows the parts of the control. */
export const PICKERS = new Set(['Date', 'DateTime', 'InputTime']);

export function printedProperties(node: Pick<Partial<AxNode>, 'properties'>): Record<string, PropertyValue> {
  const printed = (node.properties ?? []).filter(({ name, value }) => !UNPRINTED.has(name) && 'value' in value);
  return Object.fromEntries(printed.map(({ name, value }) => [name, value.value as PropertyValue]));
}

/** Chromium reports nothing of a `<select>`'s open list, so the caller says which one the agent has opened. */
export function pageOf(report: Report, viewport: Size, openList?: string): GymPage {
  const places = placesIn(report.dom_object, viewport);
  const { nodes } = report.axtree_object;
  const byId = new Map(nodes.map((node) => [node.nodeId, node]));
  const elements: LayoutElement[] = [];
  const bids = new Map<NodeId, string>();
  // An element keeps its bid as its id where that is a number, as it is outside frames.
  let spareId = [...places.values()].reduce((most, { bid }) => Math.max(most, Number(bid) || 0), 0);

  const add = (
    line: Pick<LayoutElement, 'depth' | 'role' | 'name' | 'properties'>,
    { bid, box, point }: Place,
  ): void => {
    const id = bid && /^\d+$/.test(bid) ? Number(bid) : ++spareId;
    if (bid) bids.set(id, bid);
    elements.push({ ...line, id, box, point });
  };

  const visit = (node: AxNode, depth: number, around: Place, list?: 'open' | 'closed'): void => {
    const role = String(node.role?.value);
    if (role === 'InlineTextBox') return;
    // Options, and the insides of native controls, have no box of their own.
    const own = places.get(node.backendDOMNodeId ?? -1);
    const place = own && !list ? own : { ...around, bid: own?.bid };
    const line = { depth, role, name: String(node.name?.value ?? ''), properties: printedProperties(node) };
    const isChosen = line.properties.selected === true;
    const isShown = !node.ignored && !WITHOUT_LINE.has(role) && place.point !== null && (list !== 'closed' || isChosen);
    const state = isNativeList(line) ? (place.bid === openList ? 'open' : 'closed') : undefined;
    if (state) line.properties.expanded = state === 'open';
    // A world's main document always has the focus, and the document of a frame never has.
    if (role === 'RootWebArea') line.properties = depth === 0 ? { focused: true } : {};
    if (isShown) add(line, list === 'closed' ? { ...place, point: null } : place);
    if (isShown && PICKERS.has(role)) {
      const name = String(node.value?.value ?? '');
      return add({ depth: depth + 1, role: 'StaticText', name, properties: {} }, { ...place, bid: undefined });
    }
    if (role === 'option' && list) return;
    for (const child of node.childIds.flatMap((id) => byId.get(id) ?? [])) {
      visit(child, depth + Number(isShown), place, state ?? list);
    }
  };
  visit(required(nodes[0], 'root'), 0, { bid: undefined, box: { x: 0, y: 0, ...viewport }, point: { x: 0, y: 0 } });

  const tabs = { titles: report.open_pages_titles, current: report.active_page_index };
  return {
    observation: { platform: 'web', url: report.url, tabs, viewport, elements: webArenaElements(elements) },
    bids,
  };
}
