import { MAX_DEPTH, MAX_DOCUMENT_CHARACTERS, MAX_ELEMENTS, TOO_DEEP, TOO_LONG, TOO_MANY } from '../../screen/limits.js';

/** Their text is left out of a snapshot, or stored apart from it. */
const UNCOUNTED = new Set(['script', 'style', 'noscript']);

/** The limit that a page passes, if any, counting its shadow roots and frames. Scripts can build what no parser would. */
export function excessOf(document: Document): string | undefined {
  let [elements, characters] = [0, 0];
  const within = (parent: Node | null | undefined, depth: number): string | undefined => {
    for (let node = parent?.firstChild; node; node = node.nextSibling) {
      if (node.nodeType === Node.TEXT_NODE && (characters += (node as Text).length) > MAX_DOCUMENT_CHARACTERS) {
        return TOO_LONG;
      }
      if (node.nodeType !== Node.ELEMENT_NODE) continue;
      if (++elements > MAX_ELEMENTS) return TOO_MANY;
      if (depth > MAX_DEPTH) return TOO_DEEP;
      const { localName, shadowRoot, contentDocument } = node as HTMLIFrameElement;
      if (UNCOUNTED.has(localName)) continue;
      const excess = within(node, depth + 1) ?? within(shadowRoot, depth + 1) ?? within(contentDocument, depth + 1);
      if (excess) return excess;
    }
    return undefined;
  };
  return within(document, 0);
}
