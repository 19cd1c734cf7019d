import { hashOf } from '../../base/hash.js';
import { formOf, isDisabled, isSubmitter, labelOf } from '../../screen/controls.js';
import { chosenOption, fieldText, isChecked, isField, isTextField, isToggle } from '../../screen/fields.js';
import { rowOf } from '../../screen/rows.js';
import { withView, type Screen } from '../../screen/screen.js';
import { shownNodes, shownTexts } from '../../screen/texts.js';
import { elementsOf, isElement, lineage, textOf, type ElementNode, type NodeId } from '../../screen/tree.js';
import { addressOf } from '../index/address.js';
import { pathOf } from '../index/target-key.js';
import { isName } from './field-kind.js';
import { CREATES } from './traced.js';

export function shownElementsOf(scope: ElementNode): ElementNode[] {
  return shownNodes(scope).filter(isElement);
}

/** The button behind a gesture's control, which for Enter or a default button is the form. */
export function senderOf(control: ElementNode): ElementNode | undefined {
  return control.tag === 'form' ? elementsOf(control).find(isSubmitter) : control;
}

/** The fields that a user can set and that a button sends, by key. */
export function fieldsSentBy(root: ElementNode, sender: ElementNode): Map<string, ElementNode> {
  const form = isSubmitter(sender) ? formOf(root, sender) : undefined;
  const fields = (form ? shownElementsOf(form) : []).filter(
    (field) => isField(field) && !('readonly' in field.attrs) && !isDisabled(root, field),
  );
  const keyed = new Map<string, ElementNode>();
  for (const field of fields) {
    const name = field.attrs.name || field.attrs.placeholder || field.tag;
    keyed.set(keyed.has(name) ? `${name} ${keyed.size}` : name, field);
  }
  return keyed;
}

export function entryOf(screen: Screen, field: ElementNode): string | boolean {
  if (isToggle(field)) return isChecked(screen, field);
  const option = field.tag === 'select' && chosenOption(screen, field);
  return option ? textOf(option) : fieldText(screen, field);
}

/** What the page came with, before the user or a script set anything. */
export function servedEntry(screen: Screen, field: ElementNode): string | boolean {
  return entryOf(withView(screen, { fields: {} }), field);
}

/** A text of several lines is added to, as a page or a note is, and anything else is replaced. */
export function isAddedTo(screen: Screen, field: ElementNode): boolean {
  return field.tag === 'textarea' && String(servedEntry(screen, field)).trim().includes('\n');
}

/** Shared by the buttons that do the same thing, on this page or for another item. */
export function writeKey(root: ElementNode, sender: ElementNode): string {
  const texts = [...fieldsSentBy(root, sender)].filter(([, field]) => isTextField(field)).map(([key]) => key);
  return hashOf(JSON.stringify([pathOf(root, sender.id), labelOf(sender).replace(/[\d\s]+/g, ' '), texts]));
}

/** What a write is about: the item that its form edits, the row that its button is in, or else the page. */
export interface Subject {
  readonly page: string;
  readonly name: string;
  readonly scope: ElementNode;
  /** The key of the field that holds the name, in a form for editing an item. */
  readonly nameKey?: string;
  /** The keys of the text fields that came with a text. */
  readonly prefilled: readonly string[];
}

export function firstWords(element: ElementNode): string | undefined {
  return shownTexts(element).find((text) => /\p{L}{2}/u.test(text));
}

/** The row around a button, if it is about an item of its own and not just one of a toolbar's or a form's lines. */
function itemRow(root: ElementNode, sender: ElementNode): ElementNode | undefined {
  const form = formOf(root, sender);
  if (fieldsSentBy(root, sender).size > 0) return undefined;
  for (let at = rowOf(root, sender.id); at; at = rowOf(root, at.list.id)) {
    const { row, list } = at;
    const hasTwin = (other: ElementNode): boolean =>
      shownElementsOf(other).some((button) => button.tag === sender.tag && labelOf(button) === labelOf(sender));
    const isAlike = list.children.filter(isElement).filter((other) => other.tag === row.tag && shownTexts(other)[0]);
    const isNamed = firstWords(row) !== undefined && !labelOf(sender).includes(firstWords(row) ?? '');
    if (row !== form && isNamed && isAlike.every(hasTwin)) return row;
  }
  return undefined;
}

/** A site's own name is often a heading too. */
function isInBanner(root: ElementNode, id: NodeId): boolean {
  const tags = lineage(root, id).map(({ tag, attrs }) => attrs.role ?? tag);
  return (tags.includes('header') || tags.includes('banner')) && !tags.includes('main') && !tags.includes('article');
}

export function subjectOf(screen: Screen, sender: ElementNode): Subject {
  const { root, url, title } = screen;
  const page = addressOf(url)?.page ?? url;
  const texts = [...fieldsSentBy(root, sender)].filter(([, field]) => isTextField(field));
  const served = (field: ElementNode): string => String(servedEntry(screen, field)).trim();
  const prefilled = texts.filter(([, field]) => served(field) !== '').map(([key]) => key);
  const [[nameKey, leading] = []] = texts;
  if (leading && served(leading) !== '' && isName(root, leading) && !CREATES.test(labelOf(sender))) {
    return { page, name: served(leading), scope: root, nameKey, prefilled };
  }
  const row = itemRow(root, sender);
  const heading = row ?? shownElementsOf(root).find(({ tag, id }) => tag === 'h1' && !isInBanner(root, id));
  return { page, name: (heading && firstWords(heading)) ?? title, scope: row ?? root, prefilled };
}
