import { memoize } from '../../base/collections.js';
import { formOf } from '../../screen/controls.js';
import { isTextField } from '../../screen/fields.js';
import type { Screen } from '../../screen/screen.js';
import type { ElementNode } from '../../screen/tree.js';
import type { World } from '../world.js';
import { noiseIn } from './diff.js';
import { fieldsSentBy, shownElementsOf, subjectOf, writeKey, type Subject } from './form.js';
import type { Setting } from './generalize.js';
import { LearnedWrite } from './learned-write.js';
import { ITEM_PART } from './symbols.js';
import { trialOf, withPart, type Trial } from './trial.js';

/** Shorter values are no sign of which submission a text came from. */
const TELLING = 8;

function typedIn({ opened, sender, entries }: Trial): string[] {
  const keys = [...fieldsSentBy(opened.root, sender)].filter(([, field]) => isTextField(field)).map(([key]) => key);
  return keys.map((key) => String(entries[key] ?? '')).filter((text) => text.length >= TELLING);
}

/** Some buttons post a form only to open another. */
function onlyOpensForm(write: LearnedWrite): boolean {
  const fieldsOn = (screen: Screen | undefined): number =>
    screen ? shownElementsOf(screen.root).filter(isTextField).length : 0;
  const { opened, stages } = write.first;
  const asksMore = !write.hasValues && fieldsOn(stages.at(-1)?.to) > fieldsOn(opened);
  return asksMore && write.rules.pages.every(({ isSteady }) => isSteady);
}

/** A write's id is its place in this list. */
export const writesOf: (world: World) => readonly LearnedWrite[] = memoize(({ writes: evidence }) => {
  if (!evidence) return [];
  const trials = evidence.writes.map((submissions) => submissions.map((submission) => trialOf(evidence, submission)));
  let known: Pick<Setting, 'noise' | 'entered'> | undefined;
  const shared = (): NonNullable<typeof known> =>
    (known ??= { noise: noiseIn(evidence.screens, evidence.calm), entered: trials.flat().flatMap(typedIn) });
  const writes: LearnedWrite[] = [];
  for (const ofOne of trials) {
    const first = ofOne.find(({ refused }) => !refused);
    const write = first && new LearnedWrite(writes.length, first, ofOne, shared);
    if (write && !onlyOpensForm(write)) writes.push(write);
  }
  return writes;
});

function sends({ first, keys }: LearnedWrite, { root }: Screen, button: ElementNode): boolean {
  return button.tag === first.sender.tag && keys.includes(writeKey(root, button));
}

/** The buttons on a screen that make a write, for whatever item. */
export function sendersOf(write: LearnedWrite, screen: Screen): ElementNode[] {
  return shownElementsOf(screen.root).filter((button) => sends(write, screen, button));
}

function showsErrorOf({ refused }: LearnedWrite, screen: Screen): boolean {
  return refused.some(({ stages: [stage] }) => stage?.to.url === screen.url && stage.to.url !== stage.from.url);
}

/** A form that came back with an error is still about what it was about, whatever its address now and its fields hold. */
export function subjectFor(write: LearnedWrite, screen: Screen, button: ElementNode): Subject {
  const [recorded, subject] = [write.first.subject, subjectOf(screen, button)];
  const isRefilled = subject.page === recorded.page && subject.nameKey !== undefined && recorded.nameKey === undefined;
  return isRefilled || showsErrorOf(write, screen) ? recorded : subject;
}

/** Without what may be an item's number or name. */
function destinationOf({ root }: Screen, button: ElementNode, part = ''): string {
  const segments = URL.parse(formOf(root, button)?.attrs.action ?? '')?.pathname.split('/') ?? [];
  return segments.map((segment) => (segment === part || /\d/.test(segment) ? '' : segment)).join('/');
}

/**
 * The writes that a button may make: on the page where they were recorded, or on a sibling like those that were tried.
 * There are several if its form was tried with different fields, such as an item's name and then its description.
 */
export function learnedWritesAt(world: World, screen: Screen, button: ElementNode): LearnedWrite[] {
  const writes = writesOf(world).filter((write) => sends(write, screen, button));
  if (writes.length === 0) return [];
  const subject = subjectOf(screen, button);
  const isHome = (write: LearnedWrite): boolean =>
    write.first.subject.page === subject.page || showsErrorOf(write, screen);
  const isSibling = (write: LearnedWrite): boolean => {
    const [recorded = '', part = ''] = [write.firstItem, write.bindingsFor(subject, {})].map((item) => item[ITEM_PART]);
    return withPart(write.first.subject.page, recorded, part) === subject.page;
  };
  // A script may use one dialog both to add an item and to edit one.
  const goesToSamePlace = (write: LearnedWrite): boolean =>
    !write.hasTexts ||
    showsErrorOf(write, screen) ||
    destinationOf(write.first.opened, write.first.sender, write.firstItem[ITEM_PART]) ===
      destinationOf(screen, button, write.bindingsFor(subject, {})[ITEM_PART]);
  const homes = writes.filter(isHome);
  return (homes.length > 0 ? homes : writes.filter(isSibling)).filter(goesToSamePlace);
}
