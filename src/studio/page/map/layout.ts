import { forceCollide, forceLink, forceSimulation, forceX, forceY } from 'd3-force';
import { hierarchy, tree } from 'd3-hierarchy';
import { groupBy } from '../../../base/collections.js';
import type { Point } from '../../../screen/geometry.js';
import type { MapEdge, WorldMap } from '../../protocol.js';

const TICKS = 80;

export interface MapLayout {
  /** In cells of a grid like a brick wall's, where every other row is shifted by a half. No two share a cell. */
  readonly places: ReadonlyMap<string, Point>;
  /** The edges by which each cluster is first reached from the start. */
  readonly spine: ReadonlySet<MapEdge>;
}

interface Branch {
  readonly id: string;
  readonly children: Branch[];
}

/** Breadth first from the start. What cannot be reached from there hangs on the root, with no edge. */
function spanningTree({ nodes, edges }: WorldMap): { root: Branch | undefined; spine: Set<MapEdge> } {
  const leaving = groupBy(edges, ({ from }) => from);
  const [seen, spine] = [new Set<string>(), new Set<MapEdge>()];
  let root: Branch | undefined;
  for (const { id } of nodes.toSorted((a, b) => Number(b.isStart) - Number(a.isStart))) {
    if (seen.has(id)) continue;
    seen.add(id);
    const top: Branch = { id, children: [] };
    root?.children.push(top);
    root ??= top;
    const queue = [top];
    for (const branch of queue) {
      for (const edge of leaving.get(branch.id) ?? []) {
        if (seen.has(edge.to)) continue;
        const child: Branch = { id: edge.to, children: [] };
        seen.add(edge.to);
        spine.add(edge);
        branch.children.push(child);
        queue.push(child);
      }
    }
  }
  return { root, spine };
}

function nearestFreeCell({ x, y }: Point, taken: Set<string>): Point {
  for (let reach = 1; ; reach++) {
    const offsets = Array.from({ length: 2 * reach + 1 }, (_, i) => i - reach);
    const distance = (cell: Point): number => Math.hypot(cell.x - x, cell.y - y);
    const [cell] = offsets
      .map((down) => Math.round(y) + down)
      .flatMap((row) => offsets.map((across) => ({ x: Math.round(x) + across + Math.abs(row % 2) / 2, y: row })))
      .filter((each) => !taken.has(`${each.x} ${each.y}`))
      .sort((a, b) => distance(a) - distance(b));
    if (!cell) continue;
    taken.add(`${cell.x} ${cell.y}`);
    return cell;
  }
}

/**
 * Lays out the spanning tree alone: a navigation bar joins every page to every other, which no layout untangles.
 * `stretch` is how many times more columns than rows are wanted.
 */
export function layOut(map: WorldMap, stretch: number): MapLayout {
  const { root, spine } = spanningTree(map);
  if (!root) return { places: new Map(), spine };
  const radial = tree<Branch>().size([2 * Math.PI, Math.sqrt(map.nodes.length)])(hierarchy(root));
  const bodies = radial.descendants().map(({ data, x: angle, y: radius }) => ({
    ...{ id: data.id, x: radius * Math.cos(angle) * Math.sqrt(stretch) },
    y: (radius * Math.sin(angle)) / Math.sqrt(stretch),
  }));
  const links = [...spine].map(({ from, to }) => ({ source: from, target: to }));
  const pull = 0.45 / Math.sqrt(bodies.length);
  forceSimulation(bodies)
    .force(
      'links',
      forceLink<(typeof bodies)[number], (typeof links)[number]>(links)
        .id(({ id }) => id)
        .distance(1.2)
        .strength(0.15),
    )
    .force('room', forceCollide(0.62).iterations(2))
    .force('across', forceX().strength(pull / stretch))
    .force('down', forceY().strength(pull * stretch))
    .alphaDecay(3 / TICKS)
    .stop()
    .tick(TICKS);
  const taken = new Set<string>();
  return { places: new Map(bodies.map((body) => [body.id, nearestFreeCell(body, taken)])), spine };
}
