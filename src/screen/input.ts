import { formOf } from './controls.js';
import { fieldsIn, fieldText, inputType, isChecked, isPicker, isTextField } from './fields.js';
import { withView, type Screen } from './screen.js';
import { indexTree, isElement, lineage, rewriteTree, type ElementNode } from './tree.js';

export function withText(screen: Screen, field: ElementNode, text: string, clear: boolean): Screen {
  const limit = Number(field.attrs.maxlength ?? Infinity);
  const whole = (clear ? '' : enteredText(screen, field)) + text;
  const typed = limit >= 0 ? whole.slice(0, limit) : whole;
  return withView(screen, { focus: field.id, openSelect: null, fields: { ...screen.view.fields, [field.id]: typed } });
}

/** Android reports an empty field's hint as its text. */
export function enteredText(screen: Screen, field: ElementNode): string {
  const text = fieldText(screen, field);
  return screen.platform === 'android' && text === field.attrs.placeholder ? '' : text;
}

function isRadio(toggle: ElementNode): boolean {
  return inputType(toggle) === 'radio' || ('data-checkable' in toggle.attrs && /Radio/.test(toggle.attrs.class ?? ''));
}

function radioGroup(root: ElementNode, radio: ElementNode): ElementNode[] {
  if (radio.tag === 'input') {
    const { name } = radio.attrs;
    return fieldsIn(formOf(root, radio) ?? root).filter((other) => isRadio(other) && name && other.attrs.name === name);
  }
  const groups = lineage(root, radio.id).map((scope) => fieldsIn(scope).filter(isRadio));
  return groups.find((group) => group.length > 1) ?? [];
}

export function withToggled(screen: Screen, toggle: ElementNode): Screen {
  const others = isRadio(toggle) ? radioGroup(screen.root, toggle).filter((other) => isChecked(screen, other)) : [];
  const fields = {
    ...screen.view.fields,
    ...Object.fromEntries(others.map((other) => [other.id, false])),
    [toggle.id]: isRadio(toggle) || !isChecked(screen, toggle),
  };
  return withView(screen, {
    fields,
    openSelect: null,
    focus: screen.platform === 'web' ? toggle.id : screen.view.focus,
  });
}

export function selectOf(root: ElementNode, option: ElementNode): ElementNode | undefined {
  return option.tag === 'option' ? lineage(root, option.id).find(({ tag }) => tag === 'select') : undefined;
}

export function withChosen(screen: Screen, select: ElementNode, option: ElementNode): Screen {
  const fields = { ...screen.view.fields, [select.id]: option.id };
  return withView(withListClosed(screen), { fields, focus: select.id });
}

/** An open select's list scrolls under the select's id, and opens at the chosen option the next time. */
export function withListClosed(screen: Screen): Screen {
  const scroll = Object.entries(screen.view.scroll).filter(([id]) => Number(id) !== screen.view.openSelect);
  return withView(screen, { openSelect: null, scroll: Object.fromEntries(scroll) });
}

/** Opens or closes the `<details>` that a summary heads. */
export function withDisclosureToggled(screen: Screen, summary: ElementNode): Screen {
  const details = indexTree(screen.root).parents.get(summary.id);
  if (details?.tag !== 'details') return screen;
  const { open, ...closed } = details.attrs;
  const unhidden = (child: ElementNode): ElementNode['attrs'] =>
    Object.fromEntries(Object.entries(child.attrs).filter(([name]) => name !== 'data-diorama-hidden'));
  const toggled: ElementNode = {
    ...details,
    attrs: open === undefined ? { ...closed, open: '' } : closed,
    children: details.children.map((child) =>
      isElement(child) && open === undefined ? { ...child, attrs: unhidden(child) } : child,
    ),
  };
  const root = rewriteTree(screen.root, (node) => (node.id === details.id ? toggled : node));
  return withView({ ...screen, root }, { focus: summary.id, openSelect: null });
}

export function focusedElement(screen: Screen): ElementNode | undefined {
  return screen.view.focus === null ? undefined : lineage(screen.root, screen.view.focus)[0];
}

/** Whether keys can select a field's text, and so replace it. */
export function isSelectable({ platform }: Screen, field: ElementNode | undefined): field is ElementNode {
  return platform === 'web' && !!field && isTextField(field) && !isPicker(field);
}

export function withAllSelected(screen: Screen): Screen {
  const field = focusedElement(screen);
  return isSelectable(screen, field) && fieldText(screen, field) !== '' ? withView(screen, { selected: true }) : screen;
}
