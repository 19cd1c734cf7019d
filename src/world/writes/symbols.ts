import { collapseSpace } from '../../screen/tree.js';

/** The values of one write by name: what was entered, and what the screen said of its item. */
export type Bindings = Readonly<Record<string, string>>;

/** Names that start so are about the item, and the rest are field keys. */
export const ITEM = '@';
export const ITEM_NAME = '@name';
export const ITEM_PAGE = '@page';
/** The part of the item's address that tells it from its siblings. */
export const ITEM_PART = '@part';
/** Before a field's key: 1 if the item had a text there already, and 0 if not. */
export const ITEM_HAD = '@had ';

const slug = (value: string, gap: string): string =>
  value
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()
    .replaceAll(' ', gap);

const inQuery = (value: string): string => new URLSearchParams({ v: value }).toString().slice('v='.length);

export const isDate = (value: string): boolean => /^\d{4}-\d\d-\d\d$/.test(value);

/** The ways in which apps spell a value in text, addresses and ids. */
const SPELLINGS: readonly ((value: string) => string)[] = [
  (value) => value,
  (value) => inQuery(value).replaceAll('+', '%20'),
  inQuery,
  (value) => slug(value, '-').toLowerCase(),
  (value) => slug(value, '_').toLowerCase(),
  (value) => slug(value, '-'),
  (value) => value.toLowerCase(),
  (value) => value.toUpperCase(),
  ...['en-US', 'en-GB', 'de', 'zh'].flatMap((locale) =>
    (['medium', 'long', 'short'] as const).map((dateStyle) => (value: string) => {
      const date = isDate(value) ? new Date(value) : undefined;
      return date && !Number.isNaN(date.getTime())
        ? date.toLocaleDateString(locale, { dateStyle, timeZone: 'UTC' })
        : value;
    }),
  ),
];
const SYMBOL = /⟦(\d+|#)\|([^⟧]*)⟧/g;
/** Anything shorter turns up by chance, so it must be a text's whole. */
const DISTINCTIVE = 4;

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Returns a function that puts a symbol wherever a text has one of the values. */
export function symbolizer(bindings: Bindings): (text: string) => string {
  const [wholes, parts] = [new Map<string, string>(), new Map<string, string>()];
  for (const [name, value] of Object.entries(bindings)) {
    // An item's small numbers are far likelier to turn up by chance than as copies.
    if (name.startsWith(ITEM) && /^\d{1,3}$/.test(value)) continue;
    const isPart = value.length >= DISTINCTIVE && !/^@\d/.test(name);
    for (const [way, spell] of SPELLINGS.entries()) {
      const table = isPart ? parts : wholes;
      if ((isPart || way === 0) && spell(value) && !table.has(spell(value)))
        table.set(spell(value), `⟦${way}|${name}⟧`);
    }
  }
  const spellings = [...parts.keys()].sort((a, b) => b.length - a.length).map(escaped);
  const pattern = new RegExp(`(?<![A-Za-z\\d])(?:${spellings.join('|') || '(?!)'})(?![A-Za-z\\d])`, 'g');
  return (text) => {
    const whole = parts.has(collapseSpace(text)) ? undefined : wholes.get(collapseSpace(text));
    return whole
      ? text.replace(/\S(?:.*\S)?/s, () => whole)
      : text.replace(pattern, (found) => parts.get(found) ?? found);
  };
}

/** Marks the numbers of a text that went up by one in `next`, or down by one. Undefined unless that is all that differs. */
export function withSerials(text: string, next: string, step: 1 | -1): string | undefined {
  const pieces = (whole: string): string[] => whole.split(/(⟦[^⟧]*⟧|\d+)/);
  const [ours, theirs] = [pieces(text), pieces(next)];
  const marked = ours.map((piece, i) => {
    if (piece === theirs[i]) return piece;
    return /^(?:0|[1-9]\d*)$/.test(piece) && Number(theirs[i]) === Number(piece) + step ? `⟦#|${piece}⟧` : undefined;
  });
  return ours.length === theirs.length && !marked.includes(undefined) ? marked.join('') : undefined;
}

/** Undefined if a value is missing. Serial numbers move on by `shift`. */
export function spelledOut(template: string, bindings: Bindings, shift: number): string | undefined {
  let isWhole = true;
  const text = template.replace(SYMBOL, (_, way: string, name: string) => {
    if (way === '#') return String(Number(name) + shift);
    const value = Object.hasOwn(bindings, name) ? bindings[name] : undefined;
    isWhole &&= value !== undefined;
    return SPELLINGS[Number(way)]?.(value ?? '') ?? '';
  });
  return isWhole ? text : undefined;
}

/** Any symbol, or one for the value of this name. */
export function hasSymbol(template: string, name?: string): boolean {
  return template.includes(name === undefined ? '⟦' : `|${name}⟧`);
}

export function withoutSymbols(template: string): string {
  return template.replace(SYMBOL, '');
}
