import { wordsIn } from '../../base/bm25.js';
import { groupBy, maxBy } from '../../base/collections.js';
import type { Observation } from '../../screen/observation.js';
import { readable, titleOf, type Labelled } from './compact-labels.js';

/** The few elements that the `compact` dialect shows. They depend on the instruction and the screen alone. */
export interface Shortlist {
  readonly controls: readonly Labelled[];
  readonly fields: readonly Labelled[];
  /** Texts that the instruction speaks of, each with what stands beside it. */
  readonly texts: readonly Labelled[];
  /** The first entry of the screen's main list, if the instruction may mean it. */
  readonly first: Labelled | undefined;
}

const [MOST_CONTROLS, LEAST_CONTROLS, MOST_OPENERS, MOST_FIELDS, MOST_TEXTS] = [6, 3, 2, 3, 2];
/** The share of a label that the instruction must hold. */
const LEAST_SHARE = 0.5;
/** "Sort" and "sorted" are one word, as are "issue" and "issues". */
const LEAST_STEM = 3;
const MOST_ENDING = 3;
const SPEAKS_OF_FIRST = /\b(first|top|latest|newest)\b|第一|最[上前新]|顶/i;

function isSameWord(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  return a === b || (short.length >= LEAST_STEM && long.length - short.length <= MOST_ENDING && long.startsWith(short));
}

/** How many of a label's letters are in words of the instruction, times their share of it. Counts are not held against it. */
function relevance(label: string, asked: readonly string[]): { score: number; share: number } {
  const letters = (words: readonly string[]): number => words.join('').length;
  const words = wordsIn(label).filter((word) => asked.includes(word) || !/^[\d.,]+$/.test(word));
  const found = letters(words.filter((word) => asked.some((other) => isSameWord(word, other))));
  const share = found / (letters(words) || 1);
  return { score: found * share, share };
}

/** Entries of a list start one below the other, and look alike. The main list is the one with most to read. */
function firstEntry(shown: readonly Labelled[]): Labelled | undefined {
  const named = shown.filter(({ kind, element }) => kind === 'control' && element.name.trim());
  const columns = groupBy(named, ({ element: { role, depth, box } }) => `${role} ${depth} ${box.x} ${box.height}`);
  const lists = [...columns.values()].filter((column) => column.length > 1);
  const weight = (list: Labelled[]): number =>
    list.reduce((sum, { element: { box } }) => sum + box.width * box.height, 0);
  return maxBy(lists, weight)?.[0];
}

const opensMore = ({ element: { role, properties } }: Labelled): boolean =>
  role === 'menu' || Boolean(properties.hasPopup) || properties.expanded === false;

/** A value follows its label, a count comes before its noun, and a column's value is in the row that is asked about. */
function withValue(text: Labelled, shown: readonly Labelled[], asked: readonly Labelled[]): Labelled[] {
  if (text.element.role === 'columnheader') {
    const column = shown.filter(({ element: { role, box } }) => role === 'cell' && box.x === text.element.box.x);
    const isLevel = ({ element: { box } }: Labelled, { element: { point } }: Labelled): boolean =>
      point !== null && point.y >= box.y && point.y < box.y + box.height;
    return [text, ...column.filter((cell) => asked.some((each) => isLevel(cell, each))).slice(0, 1)];
  }
  if (/\d/.test(text.label)) return [text];
  const position = shown.indexOf(text);
  const before = shown[position - 1];
  const count = before?.kind === 'text' && /^[\d.,]+$/.test(before.label) ? [before] : [];
  const after = shown.slice(position + 1).find(({ label }) => label !== text.label);
  return [...count, text, ...(after ? [after] : [])];
}

/** Those that hold at least this share of their label in the words asked, the most relevant first. */
function matching(some: readonly Labelled[], asked: readonly string[], leastShare: number): Labelled[] {
  return some
    .map((each) => ({ each, ...relevance(each.label, asked) }))
    .filter(({ share }) => share >= leastShare)
    .sort((a, b) => b.score - a.score)
    .map(({ each }) => each);
}

export function shortlistOf(instruction: string, observation: Observation): Shortlist {
  const shown = readable(observation);
  const asked = [...new Set(wordsIn(instruction))];
  const all = (wanted: Labelled['kind']): Labelled[] =>
    shown.filter(({ kind, ordinal }) => kind === wanted && ordinal === 1);
  const named = matching(all('control'), asked, LEAST_SHARE).slice(0, MOST_CONTROLS);
  const others = matching(all('control'), asked, 0).filter((each) => !named.includes(each));
  const controls = [
    ...named,
    ...others.filter(opensMore).slice(0, MOST_OPENERS),
    ...others.filter((each) => !opensMore(each)).slice(0, Math.max(0, LEAST_CONTROLS - named.length)),
  ];
  // The title already says what the screen is about, and its headings only repeat that.
  const title = wordsIn(titleOf(observation));
  const unsaid = asked.filter((word) => !title.includes(word));
  const mentioned = matching(all('text'), unsaid, LEAST_SHARE);
  const rows = [...named, ...mentioned];
  const texts = mentioned.slice(0, MOST_TEXTS).flatMap((text) => withValue(text, shown, rows));
  const inOrder = (some: readonly Labelled[]): Labelled[] => shown.filter((each) => some.includes(each));
  return {
    controls: inOrder(controls),
    fields: inOrder(matching(all('field'), asked, 0).slice(0, MOST_FIELDS)),
    texts: inOrder(texts),
    first: SPEAKS_OF_FIRST.test(instruction) ? firstEntry(shown) : undefined,
  };
}
