import { targetIdOf, type Action } from '../../action/action.js';
import { maxBy } from '../../base/collections.js';
import type { ObservedElement } from '../../screen/observation.js';
import { sameWords, says, wordsOf } from '../../base/words.js';
import type { PastStep, View } from './policy.js';
import {
  answering,
  ENTER,
  hasFocus,
  quotesIn,
  shownIn,
  STOP,
  takesClicks,
  takesText,
  typing,
} from './valid-actions.js';

/** An agent that knows nothing of any app, and goes by the words that the instruction and the screen share. */

const FILLER = new Set(
  `a an the of in on at to for from by with under and or then after that is are it its me i you can please what which how many
  there does have show open go take bring pull up look see want need like d tell find page shown listed given 的 请 我 在 把 是 了`.split(
    /\s+/,
  ),
);
const QUESTION =
  /\b(?:what|which|who|when|where|how (?:many|much)|tell me|look up|report|find the)\b|多少|什么|哪|谁|几|告诉我/i;
const SEARCH = /search|搜索|查找/i;
const NUMBER = /\d+(?:[.,]\d+)*/;
/** The share of a label's words that the instruction must hold. */
const LEAST_SHARE = 0.6;
const MOST_SCROLLS = 2;
/** How many words before a quoted value may name its field. */
const FIELD_NAME_WORDS = 3;

export function asksSomething(instruction: string): boolean {
  return QUESTION.test(instruction.replace(/"[^"]*"/g, ''));
}

function stemsOf(text: string): string[] {
  return wordsOf(text)
    .filter((word) => !FILLER.has(word))
    .map((word) => word.replace(/(?<=\p{L}{3})(?:e?s|ed|e)$/u, ''));
}

/** The labels that it has clicked and the texts that it has typed. */
function usedIn(history: readonly PastStep[]): string[] {
  return history.flatMap(({ observation, action }) => {
    if (action?.type === 'type') return [action.text];
    const target = action && targetIdOf(action);
    const element = observation.elements.find(({ id }) => id === target);
    return element && !takesText(element) ? [element.name] : [];
  });
}

/** More for a label that is longer and more wholly in the instruction, whatever count it carries. */
function overlapOf(label: string, asked: readonly string[]): { count: number; share: number } {
  const stems = stemsOf(label).filter((stem) => asked.includes(stem) || !/^\d+$/.test(stem));
  const count = stems.filter((stem) => asked.includes(stem)).length;
  return { count, share: count / (stems.length || 1) };
}

/** A quoted text is typed if it follows the word "search", or the name of a field. */
function typingIn(view: View): Action | undefined {
  const { instruction, history } = view;
  const last = history.at(-1)?.action;
  const fields = shownIn(view).filter(takesText);
  const typed = history.flatMap(({ action }) => (action?.type === 'type' ? [action.text] : []));
  const quotes = quotesIn(instruction);
  const query = quotes.find(
    ({ at }) => SEARCH.test(instruction.slice(0, at)) && /(?:for|搜索|查找) ?$/.test(instruction.slice(0, at)),
  );
  if (last?.type === 'type' && last.text === query?.text && !last.submit) return ENTER;
  for (const { text, at } of quotes.filter((quote) => !typed.includes(quote.text))) {
    const isQuery = text === query?.text;
    const before = stemsOf(wordsOf(instruction.slice(0, at)).slice(-FIELD_NAME_WORDS).join(' '));
    const fit = ({ name, role, properties }: ObservedElement): number => {
      const label = `${name} ${properties.hint_text ?? ''}`;
      const isForSearch = role === 'searchbox' || SEARCH.test(label);
      return isQuery ? 1 + Number(isForSearch) : isForSearch ? 0 : overlapOf(label, before).count;
    };
    const field = maxBy(fields, (each) => fit(each) * (1 + Number(hasFocus(each)) / 10));
    if (field && fit(field) > 0) return typing(view, field, text, isQuery);
  }
  return undefined;
}

/** The control that best matches what the instruction says and no earlier step has dealt with. */
function clickIn(view: View, used: readonly string[]): Action | undefined {
  const quotes = quotesIn(view.instruction).map(({ text }) => text);
  const all = stemsOf(view.instruction);
  const spent = used.flatMap(stemsOf);
  const fresh = all.filter((stem) => !spent.includes(stem));
  const clicked = usedIn(view.history.filter(({ action }) => action?.type !== 'type'));
  const score = ({ name }: ObservedElement): number => {
    const { count, share } = overlapOf(name, all);
    const isQuoted = quotes.some((quote) => sameWords(quote, name));
    const isNews = isQuoted ? !clicked.includes(name) : overlapOf(name, fresh).count > 0;
    return isNews && share >= LEAST_SHARE ? count * share + Number(isQuoted) : 0;
  };
  const controls = shownIn(view).filter((element) => takesClicks(element, view) && !takesText(element));
  const best = maxBy(controls, score);
  return best && score(best) > 0 ? { type: 'click', target: { element: best.id } } : undefined;
}

/** The number in the text that best matches the question, or else the text after it. */
function answerIn(view: View, used: readonly string[]): string | undefined {
  const spent = used.flatMap(stemsOf);
  const asked = stemsOf(view.instruction).filter((stem) => !spent.includes(stem));
  const texts = shownIn(view).filter(({ name }) => /[\p{L}\p{N}]/u.test(name));
  const score = ({ name }: ObservedElement): number => overlapOf(name, asked).count * overlapOf(name, asked).share ** 2;
  const label = maxBy(texts, score);
  if (!label || overlapOf(label.name, asked).share < LEAST_SHARE) return undefined;
  return NUMBER.exec(label.name)?.[0] ?? texts[texts.indexOf(label) + 1]?.name;
}

export function byWordOverlap(view: View): Action {
  const { instruction, history } = view;
  const used = usedIn(history);
  const isQuestion = asksSomething(instruction);
  const seen = [...used, ...shownIn(view).map(({ name }) => name), ...view.observation.tabs.titles];
  const quotes = quotesIn(instruction);
  const isAllFound = quotes.every(({ text }) => seen.some((name) => says(name, text)));
  const isAllUsed = quotes.every(({ text }) => used.some((name) => says(name, text)));
  const answer = isQuestion ? answerIn(view, used) : undefined;
  if (answer && isAllUsed && history.length > 0) return answering(answer);
  const move = typingIn(view) ?? clickIn(view, used);
  if (move) return move;
  const scrolls = history.length - 1 - history.findLastIndex(({ action }) => action?.type !== 'scroll');
  const isMissing = !isAllFound || (isQuestion && !answer);
  if (isMissing && scrolls < MOST_SCROLLS) return { type: 'scroll', direction: 'down' };
  return answer ? answering(answer) : STOP;
}
