import type { Random } from '../../base/random.js';
import { capitalized } from '../../base/words.js';
import type { ElementNode } from '../../screen/tree.js';
import { meetsMarkup } from './constraints.js';
import type { FieldKind } from './field-kind.js';
import { CHINESE_WORDS, ENGLISH_WORDS, type ValueWords } from './value-words.js';

const RESERVED_DOMAINS = ['example.com', 'example.org', 'example.net'];
const TRIES = 12;

function phrase(patterns: readonly string[], words: ValueWords, random: Random): string {
  const [thing, other] = random.shuffled(words.things);
  const name = random.pick(words.givenNames);
  const parts: Record<string, string | undefined> = {
    ...{ thing, other, name },
    ...{ quality: random.pick(words.qualities), deed: random.pick(words.deeds), time: random.pick(words.times) },
  };
  const text = random.pick(patterns).replace(/\{(\w+)\}/g, (_, part: string) => parts[part] ?? '');
  return capitalized(text);
}

export function fewWords(random: Random): string {
  return `${random.pick(ENGLISH_WORDS.qualities)} ${random.pick(ENGLISH_WORDS.things)}`;
}

function anyValue(kind: FieldKind, words: ValueWords, random: Random): string {
  const between = (low: number, high: number): number => low + random.below(high - low + 1);
  const two = (low: number, high: number): string => String(between(low, high)).padStart(2, '0');
  const latin = (part: keyof ValueWords): string => random.pick(ENGLISH_WORDS[part]).toLowerCase();
  const [given, family] = [random.pick(words.givenNames), random.pick(words.familyNames)];
  const isChinese = words === CHINESE_WORDS;
  const makers: Record<FieldKind, () => string> = {
    email: () => `${latin('givenNames')}.${latin('familyNames')}@${random.pick(RESERVED_DOMAINS)}`,
    url: () => `https://${latin('qualities')}.${random.pick(RESERVED_DOMAINS)}/${latin('things')}`,
    phone: () => `${random.pick([212, 312, 415, 503, 617])}-555-01${two(0, 99)}`,
    date: () => `${between(2031, 2034)}-${two(1, 12)}-${two(1, 28)}`,
    colour: () => `#${between(0x100000, 0xffffff).toString(16)}`,
    number: () => String(between(2, 12)),
    version: () => `v${between(2, 9)}.${between(0, 19)}.${between(0, 9)}`,
    person: () => (isChinese ? family + given : `${given} ${family}`),
    'given name': () => given,
    'family name': () => family,
    street: () =>
      isChinese
        ? `${random.pick(words.towns)}路${between(2, 240)}号`
        : `${between(2, 240)} ${family} ${random.pick(['Road', 'Street', 'Lane', 'Avenue'])}`,
    postcode: () => String(between(10_000, 99_999)),
    town: () => random.pick(words.towns),
    handle: () => `${latin('qualities')}-${latin('things')}`,
    title: () => phrase(words.titles, words, random),
    prose: () => phrase(words.sentences, words, random),
  };
  return makers[kind]();
}

/** A believable value that the field's markup accepts and that `isNew` does, if one can be found. */
export function valueFor(
  { field, kind }: { field: ElementNode; kind: FieldKind },
  language: string,
  random: Random,
  isNew: (value: string) => boolean,
): string | undefined {
  const words = language.startsWith('zh') ? CHINESE_WORDS : ENGLISH_WORDS;
  const values = Array.from({ length: TRIES }, () => anyValue(kind, words, random));
  return values.find((value) => meetsMarkup(field, value) && isNew(value));
}
