import type { Screen } from './screen.js';
import { elementsOf, isElement, type ElementNode } from './tree.js';

const INPUTS_WITHOUT_TEXT = new Set('button checkbox color file hidden image radio range reset submit'.split(' '));
const PICKERS = new Set(['date', 'time', 'datetime-local', 'month', 'week', 'color', 'range']);

export function inputType(element: ElementNode): string | undefined {
  return element.tag === 'input' ? (element.attrs.type?.toLowerCase() ?? 'text') : undefined;
}

export function isTextField(element: ElementNode): boolean {
  const type = inputType(element);
  return type ? !INPUTS_WITHOUT_TEXT.has(type) : element.tag === 'textarea' || 'data-editable' in element.attrs;
}

/** It takes keys in the order of the locale, and not as the text of its value. */
export function isPicker(element: ElementNode): boolean {
  return PICKERS.has(inputType(element) ?? '');
}

export function isToggle(element: ElementNode): boolean {
  const type = inputType(element);
  return type === 'checkbox' || type === 'radio' || 'data-checkable' in element.attrs;
}

export function fieldText(screen: Screen, field: ElementNode): string {
  const typed = screen.view.fields[field.id];
  if (typeof typed === 'string') return typed;
  if (field.tag === 'input') return field.attrs.value ?? '';
  return field.children.map((child) => (isElement(child) ? '' : child.text)).join('');
}

export function isChecked(screen: Screen, toggle: ElementNode): boolean {
  const set = screen.view.fields[toggle.id];
  return typeof set === 'boolean' ? set : 'checked' in toggle.attrs || 'data-checked' in toggle.attrs;
}

export function optionsOf(select: ElementNode): ElementNode[] {
  return elementsOf(select).filter((element) => element.tag === 'option');
}

export function chosenOption(screen: Screen, select: ElementNode): ElementNode | undefined {
  const options = optionsOf(select);
  return (
    options.find((option) => option.id === screen.view.fields[select.id]) ??
    options.findLast((option) => 'selected' in option.attrs) ??
    options.find((option) => !('disabled' in option.attrs))
  );
}

export function isField(element: ElementNode): boolean {
  return element.tag === 'select' || isTextField(element) || isToggle(element);
}

export function fieldsIn(scope: ElementNode): ElementNode[] {
  return elementsOf(scope).filter(isField);
}

/** A field's state in terms that compare across screens: its text, whether it is on, or its option's position. */
export function fieldValue(screen: Screen, field: ElementNode): string | boolean | number {
  if (isToggle(field)) return isChecked(screen, field);
  if (field.tag !== 'select') return fieldText(screen, field);
  const chosen = chosenOption(screen, field);
  return optionsOf(field).findIndex((option) => option === chosen);
}
