import { isAndroidView } from './align-likeness.js';
import { inputType, isField } from './fields.js';
import { shownTexts } from './texts.js';
import { elementsOf, lineage, type ElementNode, type NodeId } from './tree.js';

const CONTROL_TAGS = new Set(['button', 'input', 'label', 'option', 'summary']);
const CONTROL_ROLES = new Set(
  'button checkbox combobox link menuitem menuitemcheckbox menuitemradio option radio switch tab treeitem'.split(' '),
);
const CONTROL_MARKS = ['data-diorama-clickable', 'data-clickable', 'data-long-clickable'];
const ACTIVE_CLASS = /(^|[\s_-])(active|selected|current)($|\s)/i;
/** These take a tap on behalf of whichever row is under the finger. */
const ADAPTER_VIEW = /(List|Grid|Recycler)View$/;

export function isControl(element: ElementNode): boolean {
  const { tag, attrs } = element;
  return (
    CONTROL_TAGS.has(tag) ||
    isField(element) ||
    (tag === 'a' && 'href' in attrs) ||
    CONTROL_ROLES.has(attrs.role ?? '') ||
    CONTROL_MARKS.some((mark) => mark in attrs)
  );
}

/** What a click on a node acts on: itself or the nearest ancestor that takes clicks. */
export function controlOf(root: ElementNode, id: NodeId): ElementNode | undefined {
  const line = lineage(root, id);
  return line.find((element, i) => {
    const parent = line[i + 1];
    return isControl(element) || (parent && isAndroidView(parent) && ADAPTER_VIEW.test(parent.attrs.class ?? ''));
  });
}

export function isDisabled(root: ElementNode, control: ElementNode): boolean {
  return (
    'data-disabled' in control.attrs ||
    control.attrs['aria-disabled'] === 'true' ||
    lineage(root, control.id).some(({ tag, attrs }) => 'disabled' in attrs && tag !== 'a' && tag !== 'div')
  );
}

/** Marked as the tab, page or choice that is showing. */
export function isActive({ attrs }: ElementNode): boolean {
  const isCurrent = (attrs['aria-current'] ?? 'false') !== 'false' || attrs['aria-selected'] === 'true';
  return isCurrent || 'data-selected' in attrs || ACTIVE_CLASS.test(attrs.class ?? '');
}

/** What an element says, without asking the renderer: enough to tell controls apart, not its accessible name. */
export function labelOf(element: ElementNode): string {
  const { attrs } = element;
  const said = isField(element) && element.tag !== 'div' ? '' : shownTexts(element).join(' ');
  const isButton = ['submit', 'button', 'reset', 'radio'].includes(inputType(element) ?? '');
  return said || (isButton && attrs.value) || attrs['aria-label'] || attrs.title || attrs.placeholder || '';
}

function elementWithId(root: ElementNode, id: string): ElementNode | undefined {
  return elementsOf(root).find((element) => element.attrs.id === id);
}

/** The field that a `<label>` stands for. */
export function labelledField(root: ElementNode, label: ElementNode): ElementNode | undefined {
  if (label.tag !== 'label') return undefined;
  return label.attrs.for === undefined ? elementsOf(label).find(isField) : elementWithId(root, label.attrs.for);
}

export function formOf(root: ElementNode, element: ElementNode): ElementNode | undefined {
  const { form } = element.attrs;
  return form ? elementWithId(root, form) : lineage(root, element.id).find(({ tag }) => tag === 'form');
}

export function isSubmitter(element: ElementNode): boolean {
  if (element.tag === 'button') return (element.attrs.type ?? 'submit') === 'submit';
  return inputType(element) === 'submit' || inputType(element) === 'image';
}

/** The element that an address's `#fragment` names. */
export function anchorOf(root: ElementNode, fragment: string): ElementNode | undefined {
  const names = (text: string | undefined): boolean => !!text && (text === fragment || encodeURI(text) === fragment);
  return elementsOf(root).find(({ tag, attrs }) => names(attrs.id) || (tag === 'a' && names(attrs.name)));
}
