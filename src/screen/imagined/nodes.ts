import { indexTree, isElement, type ElementNode, type NodeId, type TextNode, type TreeNode } from '../tree.js';

const UNNUMBERED = -1;

export type Attrs = Readonly<Record<string, string | false | undefined>>;
type Child = TreeNode | string | false | undefined;

export function text(words: string): TextNode {
  return { id: UNNUMBERED, text: words };
}

/** An element that has no id yet. Attributes and children that are false or undefined are left out. */
export function element(tag: string, attrs: Attrs = {}, ...children: readonly Child[]): ElementNode {
  const given = Object.entries(attrs).filter((entry): entry is [string, string] => typeof entry[1] === 'string');
  const nodes = children.flatMap((child) => (!child ? [] : typeof child === 'string' ? text(child) : child));
  return { id: UNNUMBERED, tag, attrs: Object.fromEntries(given), children: nodes };
}

/** Gives ids to the nodes that have none, in document order and above all others. */
export function numbered(root: ElementNode): ElementNode {
  let nextId = indexTree(root).nextId;
  const idOf = ({ id }: TreeNode): NodeId => (id === UNNUMBERED ? nextId++ : id);
  const visit = (node: ElementNode): ElementNode => ({
    ...node,
    id: idOf(node),
    children: node.children.map((child) => (isElement(child) ? visit(child) : { ...child, id: idOf(child) })),
  });
  return visit(root);
}

export function hasTag(node: TreeNode | undefined, ...tags: readonly string[]): boolean {
  return !!node && isElement(node) && tags.includes(node.tag);
}

export function bodyOf(root: ElementNode): ElementNode {
  return root.children.filter(isElement).find(({ tag }) => tag === 'body') ?? root;
}

/** The document with other children in its body. New nodes get ids. */
export function withBody(root: ElementNode, children: readonly TreeNode[]): ElementNode {
  const body = bodyOf(root);
  return numbered({
    ...root,
    children: root.children.map((child) => (child === body ? { ...body, children } : child)),
  });
}
