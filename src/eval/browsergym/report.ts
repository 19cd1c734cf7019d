import { z } from 'zod';

const numbers = z.array(z.number());
const value = z.object({ value: z.unknown().optional() });

/** What `Accessibility.getFullAXTree` says of a node. */
const axNode = z.object({
  nodeId: z.string(),
  ignored: z.boolean(),
  role: value.optional(),
  name: value.optional(),
  value: value.optional(),
  properties: z.array(z.object({ name: z.string(), value })).default([]),
  childIds: z.array(z.string()).default([]),
  backendDOMNodeId: z.number().optional(),
});

/** What `DOMSnapshot.captureSnapshot` says of a document. Texts are positions in the snapshot's strings. */
const domDocument = z.object({
  nodes: z.object({
    parentIndex: numbers,
    backendNodeId: numbers,
    attributes: z.array(numbers),
    contentDocumentIndex: z.object({ index: numbers, value: numbers }),
  }),
  layout: z.object({ nodeIndex: numbers, bounds: z.array(numbers) }),
  textBoxes: z.object({ layoutIndex: numbers, bounds: z.array(numbers) }),
  scrollOffsetX: z.number(),
  scrollOffsetY: z.number(),
});

/** One of BrowserGym's observations, under its own names. The screenshot is a PNG in base64. */
export const reportSchema = z.object({
  goal: z.string(),
  url: z.string(),
  open_pages_titles: z.array(z.string()),
  active_page_index: z.int(),
  /** Empty at the start of an episode. */
  last_action: z.string(),
  screenshot: z.string(),
  axtree_object: z.object({ nodes: z.array(axNode).min(1) }),
  dom_object: z.object({ documents: z.array(domDocument).min(1), strings: z.array(z.string()) }),
});

export type Report = z.infer<typeof reportSchema>;
export type AxNode = z.infer<typeof axNode>;
