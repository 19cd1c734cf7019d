import { alignTrees } from '../../screen/align.js';
import { findContacts } from '../../screen/redact-contacts.js';
import type { Screen } from '../../screen/screen.js';
import { indexTree, isElement, nodesOf, textOf } from '../../screen/tree.js';

/** Stand-ins are numbered by first appearance, so a recording and a later visit give one person different ones. */

function replacingContacts(text: string, replace: (contact: string, kind: string) => string): string {
  return findContacts(text).reduceRight(
    (rest, { kind, start, end }) => rest.slice(0, start) + replace(text.slice(start, end), kind) + rest.slice(end),
    text,
  );
}

export function withoutStandIns(text: string): string {
  return replacingContacts(text, (_, kind) => `(${kind})`);
}

function contactsIn(text: string): string[] {
  return findContacts(text).map(({ start, end }) => text.slice(start, end));
}

function counterpartOf(standIn: string, expected: Screen, real: Screen): string | undefined {
  const node = nodesOf(expected.root).find((it) => !isElement(it) && it.text.includes(standIn));
  const twin = node && indexTree(real.root).nodes.get(alignTrees(expected.root, real.root).get(node.id) ?? NaN);
  return twin && contactsIn(textOf(twin))[contactsIn(textOf(node)).indexOf(standIn)];
}

/** A stand-in that is typed was read somewhere, and the real page has its own for the same person in that place. */
export function withRealStandIns(
  text: string,
  sightings: readonly { expected: Screen; result: { screen: Screen } }[],
): string {
  return replacingContacts(text, (standIn) => {
    const found = sightings.map(({ expected, result }) => counterpartOf(standIn, expected, result.screen));
    return found.find(Boolean) ?? standIn;
  });
}
