import type { CDPSession } from 'playwright-core';
import { printedProperties } from '../../src/eval/browsergym/page.js';
import type { Stage } from '../../src/render/stage.js';
import type { LayoutElement } from '../../src/screen/layout.js';
import { observe, printObservation } from '../../src/screen/observe.js';
import type { Screen } from '../../src/screen/screen.js';

/** Whether each node of the document has an area. The insides of native controls are not listed. */
async function areasIn(session: CDPSession): Promise<Map<number, boolean>> {
  const { documents } = await session.send('DOMSnapshot.captureSnapshot', { computedStyles: [] });
  const { nodes, layout } = documents[0]!;
  const areas = new Map(nodes.backendNodeId!.map((id) => [id, false]));
  layout.nodeIndex.forEach((node, index) => {
    const [, , width, height] = layout.bounds[index]!;
    if (width && height) areas.set(nodes.backendNodeId![node]!, true);
  });
  return areas;
}

/** Chromium's own accessibility tree, without the nodes that WebArena removes for having no area. */
async function chromiumElements(session: CDPSession): Promise<LayoutElement[]> {
  const { nodes } = await session.send('Accessibility.getFullAXTree');
  const areas = await areasIn(session);
  const byId = new Map(nodes.map((node) => [node.nodeId, node]));
  const elements: LayoutElement[] = [];
  const visit = (node: (typeof nodes)[number], depth: number, parentHasArea: boolean): void => {
    const role = String(node.role?.value);
    if (role === 'InlineTextBox' || role === 'MenuListPopup') return;
    const hasArea = areas.get(node.backendDOMNodeId ?? -1) ?? parentHasArea;
    const isKept = !node.ignored && hasArea && role !== 'LineBreak';
    if (isKept) {
      const properties = printedProperties(node);
      const box = { x: 0, y: 0, width: 0, height: 0 };
      elements.push({ id: 0, depth, role, name: node.name?.value ?? '', properties, box, point: null });
    }
    for (const id of node.childIds ?? []) if (byId.has(id)) visit(byId.get(id)!, depth + Number(isKept), hasArea);
  };
  visit(nodes[0]!, 0, true);
  return elements;
}

/** Leaves out what we show on purpose and WebArena does not: the content of frames and the options of closed selects. */
function withoutAdditions(elements: readonly LayoutElement[]): LayoutElement[] {
  let skipBelow = Infinity;
  return elements.filter(({ depth, role, properties }) => {
    if (depth > skipBelow) return false;
    skipBelow = role === 'Iframe' || (role === 'combobox' && properties.hasPopup === 'menu') ? depth : Infinity;
    return true;
  });
}

function linesOf(screen: Screen, elements: readonly LayoutElement[]): string[] {
  const unnumbered = withoutAdditions(elements).map((element) => ({ ...element, id: 0 }));
  const text = printObservation(observe(screen, { elements: unnumbered, scrollers: [] }), 'webarena');
  return text.replaceAll('[0] ', '').split('\n').slice(2);
}

/** The lines of a whole document without their ids: as we work them out, and from Chromium's tree of the same page. */
export async function bothTrees(stage: Stage, screen: Screen): Promise<{ ours: string[]; chromium: string[] }> {
  await stage.show(screen);
  const { elements } = await stage.layout(screen, 'document');
  const session = await stage.page.context().newCDPSession(stage.page);
  const chromium = linesOf(screen, await chromiumElements(session));
  await session.detach();
  return { ours: linesOf(screen, elements), chromium };
}
