import type { Action } from '../../action/action.js';
import type { ObservedElement } from '../../screen/observation.js';
import { collapseSpace } from '../../screen/tree.js';
import type { View } from './policy.js';

const CONTROL_ROLE =
  /^(?:link|button|checkbox|radio|switch|tab|option|combobox|listbox|menu|menuitem\w*|treeitem|DisclosureTriangle\w*)$/;
const FIELD_ROLE = /^(?:textbox|searchbox|spinbutton)$/;
const QUOTED = /"([^"]+)"|“([^”]+)”|「([^」]+)」/g;
const LONGEST_ANSWER = 120;

export const STOP: Action = { type: 'stop', answer: '', feasible: true };
export const ENTER: Action = { type: 'press', keys: 'Enter' };

/** What the prompt shows, and is neither covered nor off screen. */
export function shownIn({ dialect, instruction, observation }: View): ObservedElement[] {
  const shown = dialect.shortlist?.(instruction, observation) ?? observation.elements;
  return shown.filter(({ point, role }) => point && role !== 'RootWebArea' && role !== 'ListMarker');
}

export function takesText({ role, properties }: ObservedElement): boolean {
  return FIELD_ROLE.test(role) || !!properties.is_editable || (role === 'combobox' && properties.hasPopup !== 'menu');
}

/** Android lists the texts of a row and not the row that takes the tap, so any named view there may be tapped. */
export function takesClicks(element: ObservedElement, { observation }: View): boolean {
  const { role, name, properties } = element;
  if (properties.disabled) return false;
  return observation.platform === 'android' ? !!(name || properties.is_clickable) : CONTROL_ROLE.test(role);
}

export const hasFocus = ({ properties }: ObservedElement): boolean => !!(properties.focused ?? properties.is_focused);

/** The texts that an instruction puts in quotation marks, with where each begins. */
export function quotesIn(instruction: string): { text: string; at: number }[] {
  return Array.from(instruction.matchAll(QUOTED), (match) => ({ text: match.slice(1).join(''), at: match.index }));
}

/** The nearest that the dialect comes to typing in one action, which may be only to focus the field. */
export function typing(view: View, field: ObservedElement, text: string, submit: boolean): Action {
  const target = { element: field.id };
  const aims = hasFocus(field) ? [{ target }, {}] : [{ target }];
  const ways = [submit, false].flatMap((submit) =>
    aims.flatMap((aim) => [false, true].map((clear): Action => ({ type: 'type', ...aim, text, submit, clear }))),
  );
  return ways.find((action) => view.dialect.print(action, view.observation).ok) ?? { type: 'click', target };
}

export function answering(answer: string): Action {
  return { type: 'stop', answer: collapseSpace(answer), feasible: true };
}

/** Each text in view, and the number in each that has one. */
export function answersIn(view: View): Action[] {
  const texts = shownIn(view)
    .map(({ name }) => name.trim())
    .filter((name) => /[\p{L}\p{N}]/u.test(name) && name.length <= LONGEST_ANSWER);
  const numbers = texts.flatMap((text) => /\d+(?:[.,]\d+)*/.exec(text) ?? []);
  return [...new Set([...texts, ...numbers])].map(answering);
}

/** What can be done here, answers apart: use a control, type something that the instruction quotes, move, or stop. */
export function movesIn(view: View): Action[] {
  const shown = shownIn(view);
  const fields = shown.filter(takesText);
  const quotes = quotesIn(view.instruction);
  const moves: Action[] = [
    ...shown
      .filter((element) => takesClicks(element, view) && !takesText(element))
      .map(({ id }): Action => ({ type: 'click', target: { element: id } })),
    ...fields.flatMap((field) =>
      quotes.flatMap(({ text }) => [true, false].map((submit) => typing(view, field, text, submit))),
    ),
    ...(fields.some(hasFocus) ? [ENTER] : []),
    { type: 'scroll', direction: 'down' },
    ...(view.history.length > 0 ? [{ type: 'scroll', direction: 'up' } as const, { type: 'back' } as const] : []),
    STOP,
  ];
  const distinct = new Map(moves.map((move) => [JSON.stringify(move), move]));
  return [...distinct.values()].filter((move) => view.dialect.print(move, view.observation).ok);
}

/** Where an answer takes two turns, it has been given and only the stop is left. */
export function hasAnswered({ history }: View): boolean {
  return history.at(-1)?.action?.type === 'stop';
}
