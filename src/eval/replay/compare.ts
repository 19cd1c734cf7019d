import { countBy, overlap } from '../../base/collections.js';
import { says, wordsOf } from '../../base/words.js';
import { looksSignedOut } from '../../capture/crawl/sign-in.js';
import type { Observation } from '../../screen/observation.js';
import type { Screen } from '../../screen/screen.js';
import { steadyAddress } from '../../world/equivalence-volatile.js';
import { isEmpty, steady, withoutNumbers, type Difference } from './lines.js';
import type { Fault } from './report.js';
import { withoutStandIns } from './stand-ins.js';

/** A simulated screen and the real one, each as lines. */
export interface Pair {
  readonly url: string;
  readonly expected: readonly string[];
  readonly real: readonly string[];
}

const QUOTED = { lines: 3, characters: 80 };
/** A screen on the way that shares less than this with the simulated one is another screen. */
const SAME_SCREEN = 0.5;

function quoted(lines: readonly string[]): string {
  const some = lines.slice(0, QUOTED.lines).map((line) => JSON.stringify(line.slice(0, QUOTED.characters)));
  return some.join(', ') + (lines.length > some.length ? ` and ${lines.length - some.length} more` : '');
}

function inWords({ missing, extra }: Difference): string {
  const parts = [missing.length > 0 && `lacks ${quoted(missing)}`, extra.length > 0 && `has ${quoted(extra)}`];
  return `The real page ${parts.filter(Boolean).join(', and ')}.`;
}

/** After other writes, what a trajectory creates gets another number than it did in the simulation. */
export function addressFault(expected: Screen, real: Screen, isRenumbered: boolean): Fault | undefined {
  const [wanted, reached] = [expected, real].map(({ url }) => {
    const address = steadyAddress(steady(url));
    return isRenumbered ? withoutNumbers(address) : address;
  });
  if (wanted === reached) return undefined;
  return { cause: 'other page', detail: `It is at ${real.url}, and the simulation was at ${expected.url}.` };
}

/** A screen on the way may differ in what the task does not concern. `said` is the instruction and the step's thought. */
export function waypointFault({ expected, real }: Pair, difference: Difference, said: string): Fault | undefined {
  if (isEmpty(difference)) return undefined;
  const [shown, quotes] = [real.join(' '), Array.from(said.matchAll(/["“]([^"”]+)["”]/g), ([, quote = '']) => quote)];
  const lost = difference.missing.filter(
    (line) => quotes.some((quote) => steady(quote) === line) && !says(shown, line),
  );
  if (lost.length > 0) return { cause: 'screen differs', detail: inWords({ missing: lost, extra: [] }) };
  const isOther = overlap(new Set(expected), new Set(real)) < SAME_SCREEN;
  return isOther ? { cause: 'screen differs', detail: inWords(difference) } : undefined;
}

/** An answer is taken literally, even if it is a date. One that the simulation did not show either cannot be checked. */
export function answerFault(answer: string, expected: Observation, real: Observation): Fault | undefined {
  const shows = ({ elements }: Observation): boolean =>
    says(elements.map(({ name }) => withoutStandIns(name)).join(' '), withoutStandIns(answer));
  if (!shows(expected) || shows(real)) return undefined;
  return { cause: 'answer differs', detail: `The real screen does not show ${quoted([answer])}.` };
}

export function endFault(difference: Difference): Fault | undefined {
  return isEmpty(difference) ? undefined : { cause: 'end differs', detail: inWords(difference) };
}

/** Whether the line's words all occur in the other, in order: an earlier write may have added to the same text. */
function isWithin(line: string, other: string): boolean {
  const words = wordsOf(other);
  let at = 0;
  return wordsOf(line).every((word) => (at = words.indexOf(word, at) + 1) > 0);
}

/**
 * For a site that other writes have changed, where whole pages cannot agree: what the write brought in the simulation
 * must be on the real page, and what it took away must have gone. Counts and serial numbers are not compared.
 */
export function changeFault(before: Pair, after: Pair): Fault | undefined {
  const counted = (lines: readonly string[]): Map<string, number> => countBy(lines, withoutNumbers);
  const [was, is] = [counted(before.expected), counted(after.expected)];
  const [reallyWas, reallyIs] = [counted(before.real), counted(after.real)];
  const missing = after.expected.filter((line) => {
    const plain = withoutNumbers(line);
    return !was.has(plain) && !reallyIs.has(plain) && ![...reallyIs.keys()].some((other) => isWithin(plain, other));
  });
  const extra = (before.url === after.url ? before.expected : []).filter((line) => {
    const plain = withoutNumbers(line);
    const count = (counts: Map<string, number>): number => counts.get(plain) ?? 0;
    return count(is) < count(was) && count(reallyIs) >= Math.max(1, count(reallyWas));
  });
  return endFault({ missing, extra });
}

/** Where a plain reason lies behind a fault, that is its cause. */
export function explained(fault: Fault, expected: Screen, real: Screen, status = 0): Fault {
  if (looksSignedOut(real) && !looksSignedOut(expected)) {
    return { cause: 'signed out', detail: `${real.url} asks to sign in. Give --auth FILE.` };
  }
  return status >= 400 ? { cause: 'error page', detail: `${real.url} answered ${status}.` } : fault;
}
