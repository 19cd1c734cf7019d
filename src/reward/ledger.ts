import type { Screen } from '../screen/screen.js';
import type { Effect } from '../world/writes/effect.js';
import { mayBeRedacted } from './reading.js';
import {
  confirms,
  holds,
  isSameChange,
  mayBeSameChange,
  sameButton,
  withChange,
  type Change,
  type Press,
  type Write,
} from './write.js';

/** What an episode has done to the app's data. */
export interface Ledger {
  /** In a simulation: how many effects it has had, and what they come to. */
  readonly effects: number;
  readonly changes: readonly Change[];
  /** On the real site: the task's writes that the screens confirmed. */
  readonly confirmed: readonly Write[];
  /** One whose form was sent as it should be, and the requests since, such as for a preview. */
  readonly awaited?: { readonly write: Write; readonly requests: number };
  /** Requests that sent the task's form with other values, which the app may have refused. */
  readonly misfilled: number;
  readonly unexplained: number;
}

export const BLANK_LEDGER: Ledger = { effects: 0, changes: [], confirmed: [], misfilled: 0, unexplained: 0 };

export function withEffects(ledger: Ledger, effects: readonly Effect[], from: Screen): Ledger {
  if (effects.length === ledger.effects) return ledger;
  const changes = effects.slice(ledger.effects).reduce((net, effect) => withChange(net, effect, from), ledger.changes);
  return { ...ledger, effects: effects.length, changes };
}

/** A press on the real site. `wrote` is whether it sent a request for a change, if that is known. */
export function withPress(
  ledger: Ledger,
  wanted: readonly Write[],
  { press, screen, wrote }: { press: Press; screen: Screen; wrote: boolean | undefined },
): Ledger {
  const aimed = wanted.filter((write) => !ledger.confirmed.includes(write) && sameButton(write, press));
  const sent = aimed.find(({ form }) => holds(press.fields, form));
  const mayHold = ({ fields }: Write): boolean =>
    holds(
      press.fields,
      fields.filter(({ value }) => !mayBeRedacted(value)),
    );
  if (!sent && aimed.length > 0 && !aimed.some(mayHold)) {
    const unexplained = ledger.unexplained + (ledger.awaited?.requests ?? 0);
    return { ...ledger, awaited: undefined, unexplained, misfilled: ledger.misfilled + Number(wrote ?? true) };
  }
  const write = sent ?? ledger.awaited?.write;
  if (!write) return { ...ledger, unexplained: ledger.unexplained + Number(wrote ?? aimed.length > 0) };
  // Starting over leaves the earlier requests unexplained.
  const [earlier, hasWritten] = [ledger.awaited?.requests ?? 0, wrote ?? true];
  const unexplained = ledger.unexplained + (sent ? earlier : 0);
  if (hasWritten && confirms(write, screen)) {
    return { ...ledger, unexplained, awaited: undefined, confirmed: [...ledger.confirmed, write] };
  }
  return { ...ledger, unexplained, awaited: { write, requests: (sent ? 0 : earlier) + Number(hasWritten) } };
}

export interface Balance {
  /** How many of the wanted writes were made. */
  readonly made: number;
  /** Others may have been. */
  readonly isUnsure: boolean;
  readonly sideEffects: number | null;
}

export function balanceOf(ledger: Ledger, wanted: readonly Write[]): Balance {
  const { changes } = ledger;
  const matched: Change[] = [];
  const missing = wanted.filter((write) => {
    // Order matters only among the changes to one thing.
    const latest = changes.findLastIndex((change) => matched.includes(change) && change.subject === write.subject);
    const match = changes.find((change, i) => i > latest && !matched.includes(change) && isSameChange(write, change));
    if (match) matched.push(match);
    return !match && !ledger.confirmed.includes(write);
  });
  const spare = changes.filter((change) => !matched.includes(change));
  const doubtful = spare.filter((change) => missing.some((write) => mayBeSameChange(write, change)));
  const isUnsure = doubtful.length + ledger.unexplained + (ledger.awaited?.requests ?? 0) > 0;
  const surplus = spare.length - Math.min(doubtful.length, missing.length);
  const isClean = !isUnsure && ledger.misfilled === 0;
  return { made: wanted.length - missing.length, isUnsure, sideEffects: surplus > 0 || isClean ? surplus : null };
}
