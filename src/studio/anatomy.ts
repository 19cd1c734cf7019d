import { targetIdOf } from '../action/action.js';
import { controlOf, labelOf } from '../screen/controls.js';
import type { Box } from '../screen/geometry.js';
import type { Layout } from '../screen/layout.js';
import { indexTree, isElement, nodesOf, type ElementNode, type NodeId } from '../screen/tree.js';
import { screenOf, type Episode } from '../sim/episode.js';
import type { Simulator } from '../sim/simulator.js';
import { targetKeys } from '../world/index/target-key.js';
import type { Template } from '../world/template/template.js';
import type { World } from '../world/world.js';
import type { Control, TemplatePart } from './protocol.js';
import { counted } from './words.js';

function around(boxes: readonly Box[]): Box[] {
  if (boxes.length === 0) return [];
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  return [{ x, y, width: right - x, height: Math.max(...boxes.map((box) => box.y + box.height)) - y }];
}

/** A template's slots and lists, and where they can be seen in a layout of its screen. */
export function partsOf({ screen, slots, lists }: Template, layout: Layout): TemplatePart[] {
  const boxes = new Map(layout.elements.filter(({ point }) => point).map(({ id, box }) => [id, box]));
  const { nodes, parents } = indexTree(screen.root);
  // Not every node is laid out: a wrapper is where its content is, and Android's text where its view is.
  const boxOf = (id: NodeId): Box[] => {
    const node = nodes.get(id);
    const own = boxes.get(id) ?? (node && !isElement(node) ? boxes.get(parents.get(id)?.id ?? NaN) : undefined);
    return own ? [own] : around((node ? nodesOf(node) : []).flatMap((inner) => boxes.get(inner.id) ?? []));
  };
  return [
    ...slots.map(({ key, value, node, place }): TemplatePart => {
      return { kind: 'slot', key, value: value || `(${place})`, boxes: place === 'title' ? [] : boxOf(node) };
    }),
    ...lists.map(({ key, kind, rows, own }): TemplatePart => {
      const borrowed = rows.length > own ? `, and ${rows.length - own} from other members` : '';
      const value = counted(own, kind === 'rows' ? 'row' : 'block') + borrowed;
      return { kind: 'list', key, value, boxes: rows.slice(0, own).flatMap(({ root }) => boxOf(root.id)) };
    }),
  ];
}

/** Why the recording left controls alone on screens of this kind, by each control's identity. */
function reasonsIn(world: World, members: readonly string[]): Map<string, string> {
  return new Map(
    world.unexplored.flatMap(({ screen, element, reason }) => {
      const root = members.includes(screen) ? world.screens.get(screen)?.root : undefined;
      const control = root && controlOf(root, element);
      return control ? [[targetKeys(root, control).identity, reason] as const] : [];
    }),
  );
}

function nameOf(control: ElementNode): string {
  return labelOf(control) || (control.attrs.id?.split('/').at(-1) ?? '') || 'no label';
}

/** Each control in view, with what the world knows of it. */
export async function controlsIn(simulator: Simulator, episode: Episode): Promise<Control[]> {
  const { world, renderer } = simulator;
  const screen = screenOf(episode);
  const elements = new Map((await renderer.layout(screen)).elements.map((element) => [element.id, element]));
  const reasons = reasonsIn(world, world.clusterOf(screen)?.members ?? []);
  return (await simulator.oracle(episode)).flatMap(({ action, support, leadsTo, outcome }) => {
    const element = elements.get(targetIdOf(action) ?? NaN);
    const control = element && controlOf(screen.root, element.id);
    if (!control || action.type === 'long_press') return [];
    return {
      ...{ action, support, box: element.box, label: element.name.trim() || nameOf(control) },
      leadsTo: outcome === 'edit' ? [] : leadsTo,
      reason: support === 'unknown' ? reasons.get(targetKeys(screen.root, control).identity) : undefined,
    };
  });
}
