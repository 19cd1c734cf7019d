import { targetOf, type Action } from '../action/action.js';
import { maxBy } from '../base/collections.js';
import { controlOf, isControl } from '../screen/controls.js';
import { areaOf, centerOf, contains, type Point } from '../screen/geometry.js';
import type { Layout, LayoutElement } from '../screen/layout.js';
import type { Screen } from '../screen/screen.js';
import { indexTree, lineage, type NodeId } from '../screen/tree.js';

/** The action aimed at an element that can be reached now; undefined if its target is not on the screen or is covered. */
export function aimed(screen: Screen, layout: Layout, action: Action): Action | undefined {
  const target = targetOf(action);
  if (!target || !('target' in action)) return action;
  const reachable = layout.elements.filter((element) => element.point !== null);
  const element =
    'point' in target ? elementAt(screen, reachable, target.point) : struck(screen, reachable, target.element);
  // A bullet or a field's typed text has no node of its own, and stands for the element that holds it.
  const above = element ? layout.elements.slice(0, layout.elements.indexOf(element) + 1) : [];
  const { nodes } = indexTree(screen.root);
  const holder = above.findLast(
    (line) => nodes.has(line.id) && (line === element || line.depth < (element?.depth ?? 0)),
  );
  return holder && { ...action, target: { element: holder.id } };
}

/** A click on a plain element, such as a table cell, lands on the link that fills its middle. */
function struck(screen: Screen, elements: readonly LayoutElement[], id: NodeId): LayoutElement | undefined {
  const named = elements.find((element) => element.id === id);
  if (!named || screen.platform !== 'web' || lineage(screen.root, id).some(isControl)) return named;
  const inner = elementAt(screen, elements, centerOf(named.box));
  const line = inner ? lineage(screen.root, inner.id) : [];
  return line.some(isControl) && line.some((element) => element.id === id) ? inner : named;
}

function elementAt(screen: Screen, elements: readonly LayoutElement[], point: Point): LayoutElement | undefined {
  if (!contains({ x: 0, y: 0, ...screen.viewport }, point)) return undefined;
  const under = elements.filter(({ box }) => contains(box, point)).reverse();
  if (screen.platform === 'android') return touched(screen, under);
  const options = screen.view.openSelect === null ? [] : under.filter(({ role }) => role === 'option');
  return options[0] ?? maxBy(under, ({ box }) => -areaOf(box));
}

/** A touch falls through views that take none, and reaches a control only if no other within it takes it. */
function touched({ root }: Screen, topFirst: readonly LayoutElement[]): LayoutElement | undefined {
  const controls = topFirst.map(({ id }) => controlOf(root, id));
  const around = new Set(controls.flatMap((control) => (control ? lineage(root, control.id).slice(1) : [])));
  return topFirst[controls.findIndex((control) => control && !around.has(control))] ?? topFirst[0];
}
