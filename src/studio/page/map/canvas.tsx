import { select } from 'd3-selection';
import { zoom, zoomIdentity, zoomTransform, type D3ZoomEvent, type ZoomTransform } from 'd3-zoom';
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { required } from '../../../base/errors.js';
import type { Point, Size } from '../../../screen/geometry.js';
import type { MapEdge, MapNode, WorldEntry, WorldMap } from '../../protocol.js';
import { useShortcuts } from '../keys.js';
import { IconButton } from '../parts/controls.js';
import { screenUrl, Thumbnail } from '../parts/pictures.js';
import { linkWith } from '../route.js';
import { arrowBetween } from './arrows.js';
import { layOut } from './layout.js';

const CAPTION_HEIGHT = 44;
const GUTTER = 64;
const ZOOM_STEP = 1.4;
const PAN_STEP = 160;
/** Below this scale a thumbnail shows nothing, so none is drawn, and the map does not open there. */
const LEGIBLE = 0.3;
/** More are a haze. The rest then show only for the cluster that is pointed at. */
const MOST_EDGES = 600;

function cardFor({ width, height }: Size): Size {
  const across = width > height ? 224 : 140;
  return { width: across, height: Math.round((across * height) / width) + CAPTION_HEIGHT };
}

interface Props {
  readonly world: WorldEntry;
  readonly map: WorldMap;
  readonly chosen?: string;
  /** Undefined when nothing is searched for. */
  readonly found?: readonly MapNode[];
}

export function Canvas({ world, map, chosen, found }: Props): VNode {
  const [frame, sheet] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const [pointedAt, setPointedAt] = useState<string>();
  const card = cardFor(world.start.viewport);
  const { places, spine } = useMemo(() => layOut(map, (1.7 * (card.height + GUTTER)) / (card.width + GUTTER)), [map]);
  const centreOf = (id: string): Point => {
    const { x, y } = required(places.get(id), 'place');
    return { x: x * (card.width + GUTTER), y: y * (card.height + GUTTER) };
  };

  const zooming = useMemo(() => zoom<HTMLDivElement, unknown>().scaleExtent([0.03, 2.5]).clickDistance(4), []);
  const area = (): HTMLDivElement => required(frame.current, 'map');
  const show = (centre: Point, scale: number): void => {
    const middle = zoomIdentity.translate(area().clientWidth / 2, area().clientHeight / 2);
    zooming.transform(select(area()), middle.scale(scale).translate(-centre.x, -centre.y));
  };
  const fit = (nodes: readonly MapNode[], least = 0): void => {
    const centres = nodes.map(({ id }) => centreOf(id));
    const [xs, ys] = [centres.map(({ x }) => x), centres.map(({ y }) => y)];
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const across = area().clientWidth / (right - left + card.width + 2 * GUTTER);
    const scale = Math.min(1, across, area().clientHeight / (bottom - top + card.height + 3 * GUTTER));
    show({ x: (left + right) / 2, y: (top + bottom) / 2 }, Math.max(scale, least));
  };
  const reveal = (id: string): void => {
    const view = zoomTransform(area());
    const [x, y] = view.apply([centreOf(id).x, centreOf(id).y]);
    const [margin, { clientWidth, clientHeight }] = [(view.k * card.width) / 2, area()];
    const isInView = x > margin && y > margin && x < clientWidth - margin && y < clientHeight - margin;
    if (!isInView || view.k < LEGIBLE) show(centreOf(id), Math.max(view.k, 2 * LEGIBLE));
  };
  const scaleBy = (factor: number): void => zooming.scaleBy(select(area()), factor);

  useLayoutEffect(() => {
    const follow = ({ x, y, k }: ZoomTransform): void => {
      sheet.current?.style.setProperty('transform', `translate(${x}px, ${y}px) scale(${k})`);
      sheet.current?.toggleAttribute('data-far', k < LEGIBLE);
    };
    select(area()).call(zooming.on('zoom', (event: D3ZoomEvent<HTMLDivElement, unknown>) => follow(event.transform)));
    fit(map.nodes, LEGIBLE);
  }, [map]);
  useLayoutEffect(() => void (found?.length && fit(found)), [found]);
  useLayoutEffect(() => void (chosen && reveal(chosen)), [chosen]);
  useShortcuts([
    { keys: ['+', '-'], does: 'Zoom', run: (which) => scaleBy(which === 0 ? ZOOM_STEP : 1 / ZOOM_STEP) },
    { keys: ['0'], does: 'Show all', run: () => fit(map.nodes) },
    {
      keys: ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'],
      does: 'Pan',
      run(which) {
        const distance = ((which % 2 === 0 ? 1 : -1) * PAN_STEP) / zoomTransform(area()).k;
        zooming.translateBy(select(area()), which < 2 ? distance : 0, which < 2 ? 0 : distance);
      },
    },
  ]);

  // One path for each kind of edge: thousands of elements would make zooming stutter.
  const arrows = (kind: string, edges: readonly MapEdge[]): VNode => {
    const drawn = edges.map(({ from, to }) => arrowBetween(centreOf(from), centreOf(to), card));
    return (
      <g class={kind} data-edges={edges.length}>
        <path class="line" d={drawn.map(({ line }) => line).join('')} />
        <path class="head" d={drawn.map(({ head }) => head).join('')} />
      </g>
    );
  };
  const allEdges = useMemo(() => {
    const others = map.edges.length > MOST_EDGES ? [] : map.edges.filter((edge) => !spine.has(edge));
    return [arrows('other', others), arrows('spine', [...spine])];
  }, [map]);
  const cards = useMemo(() => {
    const lit = new Set(found ?? map.nodes);
    return map.nodes.map((node) => {
      const { id, members, isStart } = node;
      const [{ x, y }, first] = [centreOf(id), required(members[0], 'member')];
      const [left, top, width, height] = [x - card.width / 2, y - card.height / 2, card.width, card.height];
      return (
        <a
          key={id}
          class={lit.has(node) ? 'node' : 'node dim'}
          href={linkWith({ cluster: id, member: undefined, scroll: undefined })}
          aria-current={id === chosen}
          tabIndex={-1}
          style={{ left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` }}
          onPointerEnter={() => setPointedAt(id)}
          onPointerLeave={() => setPointedAt(undefined)}
        >
          <Thumbnail src={screenUrl(world, first, 'small')} size={world.start.viewport} />
          <strong class="clip">{first.title}</strong>
          <small class="clip">
            {id}
            {members.length > 1 && ` · ${members.length} screens`}
          </small>
          {isStart && <span class="start">Start</span>}
        </a>
      );
    });
  }, [map, found, chosen, location.hash]);

  const focus = pointedAt ?? chosen;
  const [entering, leaving] = [map.edges.filter(({ to }) => to === focus), map.edges.filter((e) => e.from === focus)];
  return (
    <>
      <div ref={frame} class="canvas" role="group" aria-label="Map of the world">
        <div ref={sheet} class="sheet">
          <svg aria-hidden="true">{allEdges}</svg>
          {cards}
          <svg aria-hidden="true">{[arrows('entering', entering), arrows('leaving', leaving)]}</svg>
        </div>
      </div>
      <div class="floating zoom">
        <IconButton icon="plus" label="Zoom in" onClick={() => scaleBy(ZOOM_STEP)} />
        <IconButton icon="minus" label="Zoom out" onClick={() => scaleBy(1 / ZOOM_STEP)} />
        <IconButton icon="maximize" label="Show all" onClick={() => fit(map.nodes)} />
      </div>
    </>
  );
}
