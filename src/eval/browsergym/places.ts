import { required } from '../../base/errors.js';
import { areaOf, centerOf, intersection, type Box, type Point, type Size } from '../../screen/geometry.js';
import type { Report } from './report.js';

/** Where a node of the DOM is, in pixels of the screenshot, which are also those of BrowserGym's mouse. */
export interface Place {
  readonly bid: string | undefined;
  readonly box: Box;
  /** Null if none of it can be seen. */
  readonly point: Point | null;
}

const NOWHERE: Box = { x: 0, y: 0, width: 0, height: 0 };
/** BrowserGym rounds the visible share of an element to this, so a smaller share reads as none. */
const LEAST_SHARE = 0.01;

/** By Chromium's id of the node. */
export function placesIn({ documents, strings }: Report['dom_object'], screenshot: Size): Map<number, Place> {
  const places = new Map<number, Place>();
  // The first box is the window's. Some benchmarks, MiniWoB among them, enlarge their screenshots.
  const scale = screenshot.width / (documents[0]?.layout.bounds[0]?.[2] || screenshot.width);

  const visit = (index: number, origin: Point, window: Box | null): void => {
    const { nodes, layout, textBoxes, scrollOffsetX, scrollOffsetY } = required(documents[index], 'document');
    const boxAt = ([x = 0, y = 0, width = 0, height = 0]: readonly number[] = []): Box => ({
      x: origin.x + (x - scrollOffsetX) * scale,
      y: origin.y + (y - scrollOffsetY) * scale,
      width: width * scale,
      height: height * scale,
    });
    const seenOf = (box: Box): Box | null => window && intersection(box, window);
    const boxes = new Map(layout.nodeIndex.map((node, at) => [node, boxAt(layout.bounds[at])]));
    boxes.set(0, window ?? NOWHERE);
    // The middle of a text that wraps may lie beside its words.
    const lines = new Map<number | undefined, Box>();
    textBoxes.layoutIndex.forEach((at, line) => {
      const seen = seenOf(boxAt(textBoxes.bounds[line]));
      if (seen) lines.set(layout.nodeIndex[at], seen);
    });
    const frames = new Map(
      nodes.contentDocumentIndex.index.map((node, at) => [node, nodes.contentDocumentIndex.value[at]]),
    );
    const clipped = new Set<number | undefined>();

    nodes.backendNodeId.forEach((backendId, node) => {
      const attributes = (nodes.attributes[node] ?? []).map((at) => strings[at]);
      const attribute = (name: string): string | undefined =>
        attributes.find((_, at) => at % 2 === 1 && attributes[at - 1] === name);
      const box = boxes.get(node) ?? NOWHERE;
      const inWindow = seenOf(box);
      // Only the visible share knows of boxes that scroll. Text has none of its own, and follows its element.
      const share = attribute('browsergym_visibility_ratio');
      const isClipped =
        share === undefined
          ? clipped.has(nodes.parentIndex[node])
          : Number(share) === 0 && inWindow !== null && areaOf(inWindow) >= LEAST_SHARE * areaOf(box);
      if (isClipped) clipped.add(node);
      const seen = isClipped ? null : inWindow;
      places.set(backendId, { bid: attribute('bid'), box, point: seen && centerOf(lines.get(node) ?? seen) });
      const frame = frames.get(node);
      if (frame !== undefined) visit(frame, box, seen);
    });
  };
  visit(0, NOWHERE, { ...NOWHERE, ...screenshot });
  return places;
}
