import { type DefaultTreeAdapterTypes as Parsed, defaultTreeAdapter as parsed, parse } from 'parse5';
import { DioramaError, required } from '../base/errors.js';
import { MAX_DEPTH, MAX_DOCUMENT_CHARACTERS, MAX_ELEMENTS, TOO_DEEP, TOO_LONG, TOO_MANY } from './limits.js';
import type { ElementNode, TreeNode } from './tree.js';

const SCRIPTED_TAGS = new Set(['script', 'noscript']);

function refuse(fault: string): never {
  throw new DioramaError(`The HTML ${fault}.`, {
    remedy: 'Check that it is one page, and look for tags that are never closed.',
  });
}

/** Counts as it goes, since the parser's time grows with the square of the nesting. */
function parseWithinLimits(html: string): Parsed.Document {
  if (html.length > MAX_DOCUMENT_CHARACTERS) refuse(TOO_LONG);
  let [open, elements] = [0, 0];
  const treeAdapter: typeof parsed = {
    ...parsed,
    createElement: (...args) => (++elements > MAX_ELEMENTS ? refuse(TOO_MANY) : parsed.createElement(...args)),
    onItemPush: () => ++open > MAX_DEPTH && refuse(TOO_DEEP),
    onItemPop: () => open--,
  };
  return parse(html, { treeAdapter });
}

/** The `<html>` element of a document or fragment, without scripts or comments. Ids count from 0 in document order. */
export function parseHtml(html: string): ElementNode {
  let nextId = 0;
  const convertElement = (element: Parsed.Element, depth: number): ElementNode => {
    // Misnested tags can make a tree deeper than the parser's stack ever was.
    if (depth > MAX_DEPTH) refuse(TOO_DEEP);
    const id = nextId++;
    const attrs = element.attrs
      .filter(({ name, value }) => !isScripted(name, value))
      .map(({ prefix, name, value }) => [prefix ? `${prefix}:${name}` : name, value] as const);
    const children = childrenOf(element).flatMap((child): TreeNode[] => {
      if (parsed.isTextNode(child)) return [{ id: nextId++, text: child.value }];
      return parsed.isElementNode(child) && !SCRIPTED_TAGS.has(child.tagName) ? [convertElement(child, depth + 1)] : [];
    });
    return { id, tag: element.tagName, attrs: Object.fromEntries(attrs), children };
  };
  const root = parseWithinLimits(html).childNodes.find((node) => parsed.isElementNode(node));
  return convertElement(required(root, 'html element'), 0);
}

function childrenOf(element: Parsed.Element): Parsed.ChildNode[] {
  return 'content' in element ? (element as Parsed.Template).content.childNodes : element.childNodes;
}

function isScripted(name: string, value: string): boolean {
  // Browsers skip blanks and control characters when they read an address's scheme.
  return name.startsWith('on') || name === 'srcdoc' || /^javascript:/i.test(value.replace(/[\s\p{Cc}]/gu, ''));
}
