import { LRUCache } from 'lru-cache';
import { getOrAdd } from './collections.js';

/**
 * Lower-case words and numbers. Each Chinese character is a word, so that a phrase splits the same way inside any text.
 * BM25's `wordsIn` follows a dictionary, which ranks better but splits by context.
 */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{M}\p{N}])+/gu) ?? [];
}

/** Planning compares the same few thousand labels and headings over and over. */
const spellings = new LRUCache<string, string>({
  maxSize: 4_000_000,
  sizeCalculation: (spelling, text) => 1 + spelling.length + text.length,
});

function spellingOf(text: string): string {
  return getOrAdd<string, string>(spellings, text, () => wordsOf(text).join(' '));
}

/** Whether the phrase's words occur in the text, whole and in a row, whatever their case and punctuation. */
export function says(text: string, phrase: string): boolean {
  const wanted = spellingOf(phrase);
  return wanted !== '' && ` ${spellingOf(text)} `.includes(` ${wanted} `);
}

export function sameWords(a: string, b: string): boolean {
  return spellingOf(a) === spellingOf(b);
}

export function sharesWord(a: string, b: string): boolean {
  const words = new Set(wordsOf(a));
  return wordsOf(b).some((word) => words.has(word));
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
