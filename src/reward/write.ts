import { sameWords } from '../base/words.js';
import { labelOf } from '../screen/controls.js';
import type { Screen } from '../screen/screen.js';
import { collapseSpace } from '../screen/tree.js';
import type { Gesture } from '../world/index/gesture.js';
import type { Effect } from '../world/writes/effect.js';
import { entryOf, fieldsSentBy, isAddedTo, senderOf, servedEntry, subjectOf } from '../world/writes/form.js';
import { ITEM_PAGE } from '../world/writes/symbols.js';
import { plainAddress, readingOf, type Value } from './reading.js';

/** A button, what it was pressed on, and values. */
export interface Press {
  readonly command: string;
  /** The name of the row or page. */
  readonly subject: string;
  /** The page's address, and a row's own. Empty for an item that the task itself creates. */
  readonly pages: readonly string[];
  readonly fields: readonly Value[];
}

/** An effect in terms that compare across paths, hosts and ports. */
export interface Change extends Press {
  readonly type: Effect['type'];
}

/** A change that a task asks for, with what shows it on the real site, where effects are unknown. */
export interface Write extends Change {
  /** All that the form held when it was sent. */
  readonly form: readonly Value[];
  /** Lines of the result, with their digits masked. At least half must show. */
  readonly brings: readonly string[];
  readonly removes: readonly string[];
}

const valueOf = (name: string, value: string | boolean): Value => ({ name, value: collapseSpace(String(value)) });

export const masked = (line: string): string => line.replace(/\d+/g, '0');

function changeOf({ type, command, subject, fields, learned }: Effect): Change {
  const pages = [learned?.bindings[ITEM_PAGE] ?? subject.page, subject.page].map(plainAddress);
  const values = Object.entries(fields).map(([name, value]) => valueOf(name, value));
  return { type, command, subject: subject.name, pages: [...new Set(pages)], fields: values };
}

/** What a gesture would send, as far as the screen tells. Of a text that is added to, only the addition counts. */
export function pressOf({ verb, screen, control }: Gesture): Press | undefined {
  const sender = control && ['submit', 'click', 'choose'].includes(verb) && senderOf(control);
  if (!sender) return undefined;
  const { name, page } = subjectOf(screen, sender);
  const fields = [...fieldsSentBy(screen.root, sender)].map(([key, field]) => {
    const [entry, served] = [String(entryOf(screen, field)), String(servedEntry(screen, field))];
    return valueOf(key, isAddedTo(screen, field) && entry.startsWith(served) ? entry.slice(served.length) : entry);
  });
  return { command: labelOf(sender), subject: name, pages: [plainAddress(page)], fields };
}

/** A count on a button is no part of its name. */
export function sameCommand(a: string, b: string): boolean {
  return sameWords(a.replace(/\d/g, ''), b.replace(/\d/g, ''));
}

export function sameButton(wanted: Press, made: Press): boolean {
  const isThere = wanted.pages.length === 0 || wanted.pages.some((page) => made.pages.includes(page));
  return isThere && sameCommand(wanted.command, made.command) && sameWords(wanted.subject, made.subject);
}

export function holds(values: readonly Value[], wanted: readonly Value[]): boolean {
  return wanted.every(({ name, value }) => values.some((other) => other.name === name && other.value === value));
}

function sameValues(a: readonly Value[], b: readonly Value[]): boolean {
  const filled = (values: readonly Value[]): Value[] => values.filter(({ value }) => value !== '');
  return holds(a, filled(b)) && holds(b, filled(a));
}

export function isSameChange(wanted: Change, made: Change): boolean {
  return sameButton(wanted, made) && sameValues(wanted.fields, made.fields);
}

/** A button in a header is on all of an item's pages, but a page below another may also be an item of its own. */
export function mayBeSameChange(wanted: Change, made: Change): boolean {
  const [a = '', b = ''] = [wanted.pages[0], made.pages[0]].map((page) => page?.split('?')[0]);
  const isKin = a !== '' && (a.startsWith(`${b}/`) || b.startsWith(`${a}/`));
  return isKin && sameCommand(wanted.command, made.command) && sameValues(wanted.fields, made.fields);
}

/** The net changes once an effect is made from a screen. A form that is saved again overwrites its earlier values. */
export function withChange(changes: readonly Change[], effect: Effect, from: Screen): readonly Change[] {
  const change = changeOf(effect);
  const appends = [...readingOf(from).fields.values()].some((field) => isAddedTo(from, field));
  const overwrites = change.type === 'update' && change.fields.length > 0 && !appends;
  const earlier = overwrites
    ? changes.find((other) => other.type === 'update' && sameButton(other, change))
    : undefined;
  if (!earlier) return [...changes, change];
  const kept = earlier.fields.filter(({ name }) => !change.fields.some((field) => field.name === name));
  return changes.map((other) => (other === earlier ? { ...change, fields: [...kept, ...change.fields] } : other));
}

/** Whether a screen shows that the app took a write. Never, if the simulation showed no sign of it. */
export function confirms({ brings, removes }: Write, screen: Screen): boolean {
  const { shown, all } = readingOf(screen);
  const lines = new Set(all.map(masked));
  const isBrought = 2 * brings.filter((line) => lines.has(line)).length >= brings.length;
  return brings.length + removes.length > 0 && isBrought && !removes.some((line) => shown.has(line));
}
