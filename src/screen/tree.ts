import { memoize } from '../base/collections.js';

/** Unique within a screen, and kept by a node through an in-place change. Web observations print it. */
export type NodeId = number;

export interface TextNode {
  readonly id: NodeId;
  readonly text: string;
}

/**
 * An element of a script-free document. An open shadow root is a first child `<template shadowrootmode="open">`,
 * and a frame's document is the `<html>` child of its `<iframe>`, so that one walk sees everything.
 */
export interface ElementNode {
  readonly id: NodeId;
  readonly tag: string;
  readonly attrs: Readonly<Record<string, string>>;
  readonly children: readonly TreeNode[];
}

export type TreeNode = ElementNode | TextNode;

export function isElement(node: TreeNode): node is ElementNode {
  return (node as ElementNode).tag !== undefined;
}

/** The node and everything under it, in document order. */
export function nodesOf(root: TreeNode): TreeNode[] {
  const nodes: TreeNode[] = [];
  const visit = (node: TreeNode): void => {
    nodes.push(node);
    if (isElement(node)) node.children.forEach(visit);
  };
  visit(root);
  return nodes;
}

export function elementsOf(root: TreeNode): ElementNode[] {
  return nodesOf(root).filter(isElement);
}

export function isBlank(node: TreeNode): boolean {
  return !isElement(node) && node.text.trim() === '';
}

export function collapseSpace(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** All text under a node, whether or not it is displayed, with a space between the pieces. */
export function textOf(root: TreeNode): string {
  return collapseSpace(
    nodesOf(root)
      .map((node) => (isElement(node) ? '' : node.text))
      .join(' '),
  );
}

export interface TreeIndex {
  readonly nodes: ReadonlyMap<NodeId, TreeNode>;
  readonly parents: ReadonlyMap<NodeId, ElementNode>;
  /** Above every id in the tree. */
  readonly nextId: NodeId;
}

export const indexTree: (root: ElementNode) => TreeIndex = memoize((root) => {
  const nodes = new Map<NodeId, TreeNode>();
  const parents = new Map<NodeId, ElementNode>();
  let nextId = 0;
  for (const node of nodesOf(root)) {
    nodes.set(node.id, node);
    nextId = Math.max(nextId, node.id + 1);
    if (isElement(node)) for (const child of node.children) parents.set(child.id, node);
  }
  return { nodes, parents, nextId };
});

/** The element with this id (for a text node, the one that holds it), then its ancestors up to the root. */
export function lineage(root: ElementNode, id: NodeId): ElementNode[] {
  const { nodes, parents } = indexTree(root);
  const node = nodes.get(id);
  const line = node && isElement(node) ? [node] : [];
  for (let parent = parents.get(id); parent; parent = parents.get(parent.id)) line.push(parent);
  return line;
}

/** Rebuilds a tree from the leaves up. Untouched subtrees are shared with the original. */
export function rewriteTree(
  root: ElementNode,
  rewrite: (node: TreeNode) => TreeNode | readonly TreeNode[],
): ElementNode {
  const withNewChildren = (element: ElementNode): ElementNode => {
    const children = element.children.flatMap((child) => rewrite(isElement(child) ? withNewChildren(child) : child));
    const same = children.length === element.children.length && children.every((c, i) => c === element.children[i]);
    return same ? element : { ...element, children };
  };
  return withNewChildren(root);
}
