import { getOrAdd, memoize } from '../base/collections.js';
import { hashOf } from '../base/hash.js';
import { sameWords, says } from '../base/words.js';
import type { Screen } from '../screen/screen.js';
import { CURRENT, mayBeRedacted, plainAddress, readingOf, textOfLine, valuesOn } from './reading.js';

/** Somewhere in an app, described so that it is known again by any path, in the simulation or on the real site. */
export interface Place {
  /** Null for a page that the task itself creates, whose address the app chooses. */
  readonly address: string | null;
  /** A screen with this hash is the place whatever its address, since one page often has several. */
  readonly content: string | null;
  /** Lines that are all there, in this order. */
  readonly shows: readonly string[];
  readonly lacks: readonly string[];
  /** Lines of which a good share is there. They tell it from an error page, and allow for content that drifts. */
  readonly resembles: readonly string[];
}

const MOST_LINES = 60;
const [SAMPLE, LINES_PER_LABEL] = [24, 4];
/** An address says most of where a web page is, and an Android activity little. */
const RESEMBLANCE = { web: 1 / 3, android: 0.6 };

interface View {
  readonly address: string;
  readonly content: string;
  /** What the fields hold, as lines. */
  readonly values: readonly string[];
}

const viewOf = memoize((screen: Screen): View => {
  const filled = [...valuesOn(screen)].filter(([, value]) => value !== '');
  const values = filled.map(
    ([name, value]) => `field ${name.replaceAll(':', '')}: ${value.toLowerCase().slice(0, 200)}`,
  );
  const content = hashOf(JSON.stringify([screen.title, readingOf(screen).content, values]));
  return { address: plainAddress(screen.url), content, values };
});

export function addressShown(screen: Screen): string {
  return viewOf(screen).address;
}

function isSubsequence(wanted: readonly string[], lines: readonly string[]): boolean {
  let at = 0;
  return wanted.every((line) => (at = lines.indexOf(line, at) + 1) > 0);
}

/** Two sort orders can happen to show the same list. A parameter that holds a path only says where the visitor came from. */
function contradicts(address: string, other: string): boolean {
  const parametersOf = (text: string): URLSearchParams => new URLSearchParams(text.split('?')[1]);
  const theirs = parametersOf(other);
  return [...parametersOf(address)].some(
    ([name, value]) => !value.includes('/') && theirs.has(name) && !theirs.getAll(name).includes(value),
  );
}

function matches({ address, content, shows, lacks, resembles }: Place, screen: Screen): boolean {
  const [view, { all, lines, shown }] = [viewOf(screen), readingOf(screen)];
  if (view.content === content && !contradicts(address ?? '', view.address)) return true;
  return (
    (address === null || address === view.address) &&
    resembles.filter((line) => shown.has(line)).length >= RESEMBLANCE[screen.platform] * resembles.length &&
    isSubsequence(shows, shows.length > 0 ? [...all, ...view.values] : []) &&
    !lacks.some((line) => lines.includes(line))
  );
}

const verdicts = memoize<Place, WeakMap<Screen, boolean>>(() => new WeakMap());

export function isAt(place: Place, screen: Screen): boolean {
  return getOrAdd(verdicts(place), screen, () => matches(place, screen));
}

/** Evenly spread. */
export function sampleOf(lines: readonly string[]): string[] {
  const distinct = [...new Set(lines)];
  const stride = Math.ceil(distinct.length / SAMPLE);
  return distinct.filter((_, i) => i % stride === 0);
}

export function linesGained(before: Screen, after: Screen): string[] {
  return readingOf(after).lines.filter((line) => !readingOf(before).shown.has(line));
}

/** A menu that is all there is to a screen, as on Android, is its content. */
function linesOf(screen: Screen): string[] {
  const { lines, all } = readingOf(screen);
  return [...(lines.length > 0 ? lines : all), ...viewOf(screen).values];
}

function linesNaming(screen: Screen, label: string): string[] {
  const saying = linesOf(screen).filter((line) => says(textOfLine(line), label));
  const exact = saying.filter((line) => sameWords(textOfLine(line), label));
  return (exact.length > 0 ? exact : saying).slice(0, LINES_PER_LABEL);
}

/** The lines that are new, those that follow another than they did, and the rest of a list that was filtered or sorted. */
function linesChanged(before: Screen, after: Screen): string[] {
  const pairsOf = (lines: readonly string[]): string[] => lines.map((line, i) => `${lines[i - 1]}\n${line}`);
  const holderOf = (line: string): string => line.slice(0, line.indexOf(': '));
  const [earlier, lines] = [linesOf(before), linesOf(after)];
  const [known, knownPairs, pairs] = [new Set(earlier), new Set(pairsOf(earlier)), pairsOf(lines)];
  const moved = lines.filter((line, i) => known.has(line) && !knownPairs.has(pairs[i] ?? ''));
  const lost = linesGained(after, before);
  const rows = new Set((lost.length > 0 || moved.length < 2 ? lost : moved).map(holderOf));
  const kept = after.platform === 'web' ? lines.filter((line) => rows.has(holderOf(line))) : [];
  const telling = [...lines.filter((line) => !known.has(line)), ...moved, ...kept];
  return [...new Set(telling)].slice(0, MOST_LINES);
}

function inOrderOf(screen: Screen, marks: readonly string[]): string[] {
  return [...new Set(linesOf(screen))].filter((line) => marks.includes(line) && !mayBeRedacted(line));
}

/** Wherever the address and these names are, however the fields are set. */
export function placeNamed(screen: Screen, labels: readonly string[]): Place {
  const marks = labels.flatMap((label) => linesNaming(screen, label)).filter((line) => !line.startsWith('field '));
  return { address: addressShown(screen), content: null, shows: inOrderOf(screen, marks), lacks: [], resembles: [] };
}

export interface Arrival {
  readonly screen: Screen;
  /** The screens before it, in order. */
  readonly passed: readonly Screen[];
  /** What the instruction calls it, and the things around it, from the outermost inward. */
  readonly labels: readonly string[];
  /** The task created it. */
  readonly isNew?: boolean;
}

/** The least that tells a screen from those on the way to it. */
export function placeOf({ screen, passed, labels, isNew }: Arrival): Place {
  const { address, content } = viewOf(screen);
  const isWeb = screen.platform === 'web';
  const elsewhere = passed.findLastIndex((earlier) => addressShown(earlier) !== address);
  const lastPage = passed[elsewhere];
  // A web page may name the pages before it only because they were visited.
  const names = isWeb ? labels.slice(-1).filter((label) => isNew || !says(address, label)) : labels;
  const tabs = isWeb
    ? []
    : linesOf(screen).filter((line) => line.startsWith(`${CURRENT}: `) && /\p{L}/u.test(textOfLine(line)));
  const marks = [...names.flatMap((label) => linesNaming(screen, label)), ...tabs];
  const resembles = sampleOf(isWeb && lastPage ? linesGained(lastPage, screen) : readingOf(screen).all);
  const place = { address: isNew ? null : address, content, shows: inOrderOf(screen, marks), lacks: [], resembles };

  const others = passed.filter((earlier) => viewOf(earlier).content !== content);
  const asLoaded = isWeb ? passed[elsewhere + 1] : undefined;
  const rival = asLoaded && others.includes(asLoaded) ? asLoaded : others.findLast((other) => matches(place, other));
  if (!rival) return place;
  const shows = inOrderOf(screen, [...marks, ...linesChanged(rival, screen)]);
  return { ...place, shows, lacks: [...new Set(linesGained(screen, rival))].slice(0, MOST_LINES) };
}
