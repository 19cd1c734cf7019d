import { getOrAdd } from '../base/collections.js';
import { isElement, type ElementNode, type TreeNode } from './tree.js';

interface Numbered {
  readonly node: TreeNode;
  readonly number: number;
}

/**
 * Gives back trees in which equal subtrees are one object, across all the trees that it is given. Most of a page is also
 * on other pages, so this saves memory, and what is derived from a node is derived once.
 */
export function nodeSharer(): (root: ElementNode) => ElementNode {
  const known = new Map<string, Numbered>();
  const numbered = (key: string, make: () => TreeNode): Numbered =>
    getOrAdd(known, key, () => ({ node: make(), number: known.size }));
  const share = (node: TreeNode): Numbered => {
    if (!isElement(node)) return numbered(`${node.id}"${node.text}`, () => node);
    const inner = node.children.map(share);
    const key = `${node.id} ${inner.map(({ number }) => number).join()} ${node.tag} ${JSON.stringify(node.attrs)}`;
    return numbered(key, () => ({ ...node, children: inner.map((child) => child.node) }));
  };
  return (root) => share(root).node as ElementNode;
}
