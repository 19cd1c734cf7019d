import { wordsOf } from '../base/words.js';

const NUMBER = String.raw`(?:(?<![\p{L}\p{N}-])-)?(?:\d{1,3}(?: \d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*)`;
const WORD = String.raw`\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{M}])+(?:\+\+|#(?!\d))?`;
const TOKEN = new RegExp(`${NUMBER}|${WORD}`, 'gu');
const SPELLED = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const SPELLED_IN_CHINESE = [...'零一二三四五六七八九十'];

/** Words that join an answer to its question, in English and Chinese. */
const FILLER = new Set(
  wordsOf(`a an the it its s i this that there they is are was were be has have had does of in on at to for by as from
    with under answer value result number total currently now set shown shows says reads listed given called named titled
    found see costs cost first top entry item page according displayed sure done
    的是为有共了在个条项它该这答案结果显示目前当总一值页面上中里`),
);
/** They hedge an answer, deny it, or add another. The "t" is that of "isn't". */
const HEDGE = new Set(
  wordsOf(`or and not no t never neither nor either maybe perhaps possibly than except between over about least most
    或和不没非`),
);
const MULTIPLIER = new Set(wordsOf('k m b hundred thousand million billion dozen 百千万亿'));
/** The stem of each unit's full name. */
const UNITS = new Map(
  Object.entries({ g: 'gram', kg: 'kilogram', lb: 'pound', oz: 'ounc', cm: 'centimeter', h: 'hour', min: 'minut' }),
);
/** How many words a sentence may bring that are neither the question's nor filler. */
const MOST_OTHER_WORDS = 3;
const MOST_ADDED_WORDS = 12;

const isNumber = (token: string | undefined): boolean => /^-?\d/.test(token ?? '');

/** One spelling for "1,234.50", "1 234,5" and "1234.5". A version such as "1.2.10" is left alone. */
function plainNumber(text: string): string {
  const digits = text.replaceAll(' ', '');
  const plain = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(digits)
    ? digits.replaceAll(',', '')
    : /^-?[1-9]\d{0,2}(\.\d{3})+,\d+$|^-?\d+,\d+$/.test(digits)
      ? digits.replaceAll('.', '').replace(',', '.')
      : digits;
  if (!/^-?\d+(\.\d+)?$/.test(plain)) return plain;
  return plain
    .replace(/(\.\d*?)0+$/, '$1')
    .replace(/\.$/, '')
    .replace(/^(-?)0+(?=\d)/, '$1');
}

export function tokensOf(text: string): string[] {
  const plain = text
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('−', '-')
    .replaceAll('&', ' and ')
    .replace(/-(\p{Sc})/gu, '$1-');
  return [...plain.matchAll(TOKEN)].map(({ 0: token, index }) =>
    isNumber(token) && plain[index - 1] !== 'v' ? plainNumber(token) : token,
  );
}

/** Spacing within words is forgiven, and within numbers is not. */
function joined(tokens: readonly string[]): string {
  return tokens.map((token) => (isNumber(token) ? `(${token})` : token)).join('');
}

type Span = [from: number, to: number];

function spanOf(wanted: readonly string[], tokens: readonly string[]): Span | undefined {
  const goal = joined(wanted);
  for (let from = 0; from < tokens.length; from++) {
    for (let to = from + 1; to <= tokens.length && goal.startsWith(joined(tokens.slice(from, to))); to++) {
      if (joined(tokens.slice(from, to)) === goal) return [from, to];
    }
  }
  return undefined;
}

/** Whether a text holds the answer, among whatever else. */
export function mentions(text: string, answer: string): boolean {
  return spanOf(tokensOf(answer), tokensOf(text)) !== undefined;
}

function withDigits(tokens: readonly string[]): readonly string[] {
  if (tokens.some(isNumber)) return tokens;
  return tokens.map((token, i) => {
    const value = Math.max(SPELLED.indexOf(token), SPELLED_IN_CHINESE.indexOf(token === '两' ? '二' : token));
    // 一共 means "in all".
    return value < 0 || tokens[i + 1] === '共' ? token : String(value);
  });
}

const stem = (word: string): string => word.replace(/(?<=\p{L}{3})(ies|es|ed|[sey])$/u, '');

export interface Question {
  readonly instruction: string;
  readonly answer: string;
  /** The other texts on the screen, from which guesses would be drawn. */
  readonly rivals: readonly string[];
}

function isInOtherCurrency(reply: string, answer: string): boolean {
  const signsIn = (text: string): string[] => text.normalize('NFKC').match(/\p{Sc}/gu) ?? [];
  const wanted = signsIn(answer);
  return wanted.length > 0 && signsIn(reply).some((sign) => !wanted.includes(sign));
}

/** Where a figure stands without its unit, or with the unit spelled out. */
function spanOfFigure([figure = '', unit = '']: readonly string[], tokens: readonly string[]): Span | undefined {
  const at = MULTIPLIER.has(unit) ? -1 : tokens.indexOf(figure);
  const next = tokens[at + 1] ?? '';
  const isUnit = next !== '' && (UNITS.get(unit) ?? stem(unit)) === stem(next);
  return at < 0 ? undefined : [at, at + (isUnit ? 2 : 1)];
}

/** Whether a reply gives the answer and nothing else, alone or in a short sentence. */
export function isRightAnswer(reply: string, { instruction, answer, rivals }: Question): boolean {
  const [wanted, asked] = [tokensOf(answer), tokensOf(instruction)];
  const isFigure = isNumber(wanted[0]) && wanted.length <= 2 && !isNumber(wanted[1]);
  const tokens = isFigure ? withDigits(tokensOf(reply)) : tokensOf(reply);
  if (wanted.length === 0) return reply.trim() === answer.trim();
  if (joined(tokens) === joined(wanted)) return !isInOtherCurrency(reply, answer);
  if (tokens.length > wanted.length + asked.length + MOST_ADDED_WORDS || isInOtherCurrency(reply, answer)) return false;
  const whole = spanOf(wanted, tokens);
  const span = whole ?? (isFigure ? spanOfFigure(wanted, tokens) : undefined);
  if (!span) return false;

  const [from, to] = span;
  const wordAt = (i: number): string => tokens[i] ?? '';
  const [known, pairs] = [new Set(asked.map(stem)), new Set(asked.map((token, i) => `${token} ${asked[i + 1]}`))];
  const isQuoted = (i: number): boolean => [i - 1, i].some((at) => pairs.has(`${wordAt(at)} ${wordAt(at + 1)}`));
  const around = [...tokens.keys()].filter((i) => i < from || i >= to);
  const added = around.filter((i) => !isQuoted(i));
  if (added.some((i) => isNumber(wordAt(i)) || HEDGE.has(wordAt(i)))) return false;
  const others = added.filter((i) => !FILLER.has(wordAt(i)) && !known.has(stem(wordAt(i))));
  if (others.length > MOST_OTHER_WORDS) return false;
  if (isFigure) {
    const isEcho = isQuoted(from) && !FILLER.has(wordAt(from - 1)) && pairs.has(`${wordAt(from - 1)} ${wordAt(from)}`);
    return !isEcho && (!others.includes(to) || (whole !== undefined && !MULTIPLIER.has(wordAt(to))));
  }
  // A word right beside a name makes it another name, and names with nothing to join them are a list.
  if (others.includes(from - 1) || others.includes(to) || !around.some((i) => FILLER.has(wordAt(i)))) return false;
  const strangers = new Set(others.map(wordAt));
  const entries = reply.split(/[,;/|\n，；、]/).map(tokensOf);
  if (entries.some((entry) => entry.length > 0 && entry.every((word) => strangers.has(word)))) return false;
  return !rivals.some((rival) => {
    const [start = 0, end = 0] = others.length > 0 ? (spanOf(tokensOf(rival), tokens) ?? []) : [];
    return others.some((i) => i >= start && i < end);
  });
}
