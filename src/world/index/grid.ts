import { targetIdOf } from '../../action/action.js';
import type { Renderer } from '../../render/renderer.js';
import { centerOf } from '../../screen/geometry.js';
import type { Screen } from '../../screen/screen.js';
import { lineage, type NodeId } from '../../screen/tree.js';
import type { Example } from './example.js';
import type { Gesture } from './gesture.js';
import type { TransitionIndex } from './transition-index.js';

const [COLUMNS, ROWS] = [6, 12];

/** The cell of AppDeltaWorld's grid that a node's centre is in. Rows go on below the fold. */
export async function cellOf(renderer: Renderer, screen: Screen, id: NodeId | undefined): Promise<string | undefined> {
  if (id === undefined) return undefined;
  const boxes = new Map((await renderer.survey(screen)).elements.map((element) => [element.id, element.box]));
  const box = [id, ...lineage(screen.root, id).map((element) => element.id)].map((n) => boxes.get(n)).find(Boolean);
  if (!box) return undefined;
  const { x, y } = centerOf(box);
  const { width, height } = screen.viewport;
  const scrolled = screen.view.scroll[screen.root.id]?.y ?? 0;
  return `${Math.floor((x / width) * COLUMNS)},${Math.floor(((y + scrolled) / height) * ROWS)}`;
}

/** Examples of the same gesture in the same cell, on a screen of the same kind. */
export async function examplesInCell(
  index: TransitionIndex,
  renderer: Renderer,
  gesture: Gesture,
  struck: NodeId | undefined,
): Promise<Example[]> {
  const candidates = index.from(gesture.screen).filter((example) => example.gesture.verb === gesture.verb);
  if (candidates.length === 0) return [];
  const cell = await cellOf(renderer, gesture.screen, struck);
  const found: Example[] = [];
  // One at a time, or a single step could put hundreds of layouts ahead of every other episode's.
  for (const example of candidates) {
    const other = await cellOf(renderer, example.gesture.screen, targetIdOf(example.transition.action));
    if (other === cell) found.push(example);
  }
  return found;
}
