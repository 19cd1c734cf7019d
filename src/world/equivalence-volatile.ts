import { isToggle } from '../screen/fields.js';
import { type ElementNode, isElement } from '../screen/tree.js';
import { wordsNaming } from './cluster/names.js';

const LANGUAGES = 'en zh zh-Hant ja ko de fr es pt it nl ru uk pl tr ar hi id vi'.split(' ');
const UNITS = ['second', 'minute', 'hour', 'day', 'week', 'month', 'year'] as const;
/** Between them these reach every plural form of the languages above. */
const AMOUNTS = [1, 2, 3, 5, 11, 21];
const ENGLISH_AGO =
  /\b(?:(?:about|over|almost|less than) )?(?:\d+|an?|a few) ?(?:s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?|months?|years?) ago\b|\bjust now\b|刚刚/;
/** A UUID, or 128 bits in hex. A commit's hash is longer, and is content. */
const TOKEN = /\b[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}\b/gi;
const TIME_WITH_SECONDS = /\b\d{1,2}:\d\d:\d\d\b/g;
const VOLATILE_PARAMETER = /^(?:_|utm_\w+|\w*(?:token|csrf|nonce|sessid|sessionid|sectok)|sid|cb|ts|timestamp)$/i;
const CLOCK =
  /\b(?:clock|chronometer|timer|stopwatch|countdown|elapsed|current time|time (?:now|ago|left|remaining)|remaining time)\b/;
/** Digits with no price and no words but short ones, such as "10:42 PM" or "4m 59s". */
const READING = /^(?![^]*(?:\p{L}{3}|\p{Sc}))\D*\d/u;
/** How long the server took to make the page. */
const DURATION = /\d ?ms\b|\d\.\d+ ?s(?:ec(?:ond)?s?)?\b/;
const SET_TIME = /\b(?:alarms?|picker|setup|schedule|reminder)\b/;

let relativeTime: RegExp | undefined;

/** Matches "3 minutes ago" in the wording that Intl knows for each language. */
function relativeTimePattern(): RegExp {
  const phrases = LANGUAGES.flatMap((language) => {
    const format = new Intl.RelativeTimeFormat(language, { numberingSystem: 'latn' } as Intl.RelativeTimeFormatOptions);
    return UNITS.flatMap((unit) => AMOUNTS.map((amount) => format.format(-amount, unit)));
  });
  const patterns = new Set(phrases.map((phrase) => phrase.replace(/\d+/, '\\d{1,4} ?').replace(/\s(?!\?)/g, ' ?')));
  return new RegExp([ENGLISH_AGO.source, ...[...patterns].sort((a, b) => b.length - a.length)].join('|'), 'gi');
}

/** The text without the pieces that change by themselves. */
export function steadyText(text: string): string {
  // The long pattern is slow, and most text has nothing that it could match.
  if (!/\d|ago|now|刚|قبل/i.test(text)) return text;
  relativeTime ??= relativeTimePattern();
  return text.replace(relativeTime, '⟨ago⟩').replace(TIME_WITH_SECONDS, '⟨time⟩').replace(TOKEN, '⟨token⟩');
}

/** The address without session ids, tokens, tracking, or a fragment that only scrolls. */
export function steadyAddress(address: string): string {
  const [resource = '', fragment = ''] = address.replace(/;jsessionid=[^?#]*/i, '').split('#');
  const [path, query] = resource.split('?');
  const parameters = [...new URLSearchParams(query)].filter(([name]) => !VOLATILE_PARAMETER.test(name));
  const route = /^[/!]|=/.test(fragment) ? `#${fragment}` : '';
  return `${path}?${new URLSearchParams(parameters.sort()).toString()}${route}`;
}

/** An element whose whole text is worked out from the time of day. */
export function isRelativeTime({ tag }: ElementNode): boolean {
  return tag === 'relative-time' || tag === 'time-ago';
}

/** Whether a text is a time that runs by itself, unlike one that someone set. `line` holds it, from the root down. */
export function showsRunningTime(text: string, line: readonly ElementNode[]): boolean {
  if (DURATION.test(text) && line.some((element) => /\b(?:footer|contentinfo)\b/.test(wordsNaming(element))))
    return true;
  if (!READING.test(text)) return false;
  const near = line.slice(-3).filter(({ tag }) => tag !== 'body');
  // A bare number might be anything, unless its own element is called a clock.
  const named = /\d:\d/.test(text) ? near : near.slice(-1);
  return (
    named.some((element) => CLOCK.test(wordsNaming(element))) &&
    !line.some((element) => SET_TIME.test(wordsNaming(element))) &&
    !line.at(-2)?.children.some((sibling) => isElement(sibling) && isToggle(sibling))
  );
}
