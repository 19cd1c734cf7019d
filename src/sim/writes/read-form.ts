import { isTextField } from '../../screen/fields.js';
import type { Screen } from '../../screen/screen.js';
import { shownTextSet } from '../../screen/texts.js';
import type { ElementNode } from '../../screen/tree.js';
import type { Effect } from '../../world/writes/effect.js';
import type { Entries } from '../../world/writes/evidence.js';
import { fitsKind, isClearlyWrong, kindOfField } from '../../world/writes/field-kind.js';
import { entryOf, fieldsSentBy, isAddedTo, servedEntry } from '../../world/writes/form.js';
import type { Rule } from '../../world/writes/generalize.js';
import type { LearnedWrite } from '../../world/writes/learned-write.js';

/** What a form holds, and how the recordings say that the app takes it. */
export type Reading = { readonly entries: Entries } & (
  | { readonly verdict: 'accepted' }
  /** Filled, but not in a way that was seen. */
  | { readonly verdict: 'unseen' }
  | { readonly verdict: 'blank' }
  | { readonly verdict: 'refused'; readonly rule: Rule }
);

/** A name that is taken may be refused, or made to differ. */
function isTaken(write: LearnedWrite, effects: readonly Effect[], key: string, value: string): boolean {
  const isListed = write.rules.pages.some(
    ({ variants }) => variants[0] && shownTextSet(variants[0].before.root).has(value),
  );
  return isListed || effects.some(({ fields }) => fields[key] === value);
}

export function readForm(
  write: LearnedWrite,
  screen: Screen,
  sender: ElementNode,
  effects: readonly Effect[],
): Reading {
  const { first, accepted, manner, refused, hasTexts, renames } = write;
  const recordedFields = fieldsSentBy(first.opened.root, first.sender);
  const [leading] = Object.keys(first.entries);
  const entries: Record<string, string | boolean> = {};
  const odd: string[] = [];
  for (const [key, field] of fieldsSentBy(screen.root, sender)) {
    const recorded = recordedFields.get(key);
    const [now, served] = [entryOf(screen, field), servedEntry(screen, field)];
    if (!recorded || !(key in first.entries)) {
      if (now === served || (recorded && now === entryOf(first.opened, recorded))) continue;
      entries[key] = now;
      odd.push(key);
    } else if (!isTextField(field)) {
      entries[key] = now;
      if (hasTexts && now !== first.entries[key]) odd.push(key);
    } else {
      const kind = kindOfField(first.opened.root, recorded);
      const kept = isAddedTo(first.opened, recorded) ? String(served) : '';
      const value = String(now).slice(String(now).startsWith(kept) ? kept.length : 0);
      entries[key] = value;
      const isLikeRecorded = fitsKind(kind, value) && !first.given.includes(key);
      const isKept = manner === 'sets' && value !== '' && now === served;
      const fits = isLikeRecorded || isKept || accepted.some((trial) => trial.entries[key] === value);
      const isName = key === renames || (manner === 'adds' && key === leading && kind !== 'prose');
      const clashes = isName && (isKept || isTaken(write, effects, key, value));
      // A text with markup is shown in pieces, which one text cannot stand in for.
      const old = manner === 'sets' && !isName && served !== entryOf(first.opened, recorded) ? String(served) : '';
      const replacesPieces = old !== '' && !fitsKind(kind, old.trim());
      if (!fits || clashes || replacesPieces || !String(now).startsWith(kept)) odd.push(key);
    }
  }
  if (odd.length === 0) return { entries, verdict: 'accepted' };

  const isWrong = (key: string, values: Entries): boolean => {
    const field = recordedFields.get(key);
    return !!field && isClearlyWrong(kindOfField(first.opened.root, field), String(values[key]));
  };
  const isEmpty = Object.values(entries).every((entry) => entry === '');
  const refusal = refused.find((trial) =>
    Object.keys(trial.entries).length === 0
      ? isEmpty
      : odd.every((key) => isWrong(key, trial.entries) && isWrong(key, entries)),
  );
  if (refusal) return { entries, verdict: 'refused', rule: write.errorOf(refusal) };
  return { entries, verdict: entries[leading ?? ''] === '' && manner !== 'sets' ? 'blank' : 'unseen' };
}
