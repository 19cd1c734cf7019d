import { groupBy } from '../../base/collections.js';
import { isField } from '../../screen/fields.js';
import { rowOf } from '../../screen/rows.js';
import type { Screen } from '../../screen/screen.js';
import { ownText, shownNodes } from '../../screen/texts.js';
import { lineage } from '../../screen/tree.js';
import { screenOf, tabOf } from '../../sim/episode.js';
import { latestCreation, pageAfter } from '../../sim/writes/pages.js';
import { addressOf, linkAddress } from '../../world/index/address.js';
import type { World } from '../../world/world.js';
import { shownElementsOf } from '../../world/writes/form.js';
import { isSayable } from '../built-in/labels.js';
import { isInNavigation } from '../built-in/page.js';
import { buttonsAt, buttonsOn, OPENS_EDITOR, type Button } from './buttons.js';
import { planDeed } from './deed.js';
import type { Plan, Sequel, WriteStep } from './plan.js';
import { clicking, extended, type Planner } from './steps.js';

export interface Continued {
  readonly plan: Plan;
  readonly sequels: readonly Sequel[];
}

const WALKS = 6;

/** The links whose page is known after the plan's effects, and whose label names no other. */
function linksFrom(world: World, { episode }: Plan): { step: WriteStep; page: string; to: Screen }[] {
  const screen = screenOf(episode);
  const links = shownElementsOf(screen.root).flatMap((link) => {
    const address = linkAddress(screen, link);
    if (!address || address.fragment || link.attrs.target === '_blank') return [];
    return [{ page: address.page, step: clicking(screen, link, isInNavigation(screen.root, link.id) ? 'go' : 'open') }];
  });
  const seen = tabOf(episode).visits.map((visit) => visit.screen.root);
  return [...groupBy(links, ({ step }) => step.label).values()].flatMap(([link, ...namesakes]) => {
    const isClear =
      link &&
      isSayable(link.step.label) &&
      !OPENS_EDITOR.test(link.step.label) &&
      namesakes.every(({ page }) => page === link.page);
    const to = isClear && link.page !== addressOf(screen.url)?.page && pageAfter(world, episode.effects, link.page);
    return to && !seen.includes(to.root) ? [{ ...link, to }] : [];
  });
}

function followed(world: World, { plan, sequels }: Continued, step: WriteStep): Continued | undefined {
  const next = extended(world, plan, [step]);
  return next && { plan: next, sequels: [...sequels, { type: step.role === 'go' ? 'go' : 'open', label: step.label }] };
}

function isListedOn({ root }: Screen, name: string): boolean {
  const texts = shownNodes(root).filter((node) => ownText(node) === name);
  return texts.some(({ id }) => rowOf(root, id) && !lineage(root, id).some(isField));
}

function nameOfNewItem({ episode }: Plan): string | undefined {
  const effect = episode.effects.at(-1);
  const [name] = Object.values(effect?.fields ?? {});
  return effect?.type === 'create' && typeof name === 'string' ? name : undefined;
}

function withDeed(planner: Planner, at: Continued | undefined, buttons: readonly Button[]): Continued | undefined {
  const done = at && buttons.length > 0 ? planDeed(planner, at.plan, planner.random.pick(buttons)) : undefined;
  return at && done && { plan: done.plan, sequels: [...at.sequels, { type: 'do', deed: done.deed }] };
}

/** Opens the item that was just made, or goes to a list that shows it. */
export function finding({ world, random }: Planner, from: Continued): Continued | undefined {
  const [{ effects }, name] = [from.plan.episode, nameOfNewItem(from.plan)];
  if (name === undefined) return undefined;
  const links = linksFrom(world, from.plan);
  const own = links.find(({ page }) => page === latestCreation(world, effects));
  const isShown = tabOf(from.plan.episode).visits.some(({ screen }) => addressOf(screen.url)?.page === own?.page);
  if (own && !isShown) return followed(world, from, own.step);
  const lists = links.filter((link) => link !== own && isListedOn(link.to, name));
  const there = lists.length > 0 ? followed(world, from, random.pick(lists).step) : undefined;
  return there && { ...there, sequels: [...there.sequels, { type: 'see', label: name }] };
}

/** Edits the item that was just made: from here, from its own page, or from a list that shows it. */
export function editing(planner: Planner, from: Continued): Continued | undefined {
  const { world, random } = planner;
  const name = nameOfNewItem(from.plan);
  if (name === undefined) return undefined;
  const links = linksFrom(world, from.plan).filter(({ step, to }) => step.label === name || isListedOn(to, name));
  for (const link of [undefined, ...random.shuffled(links)]) {
    const at = link ? followed(world, from, link.step) : from;
    const buttons = at ? buttonsAt(world, at.plan.episode) : [];
    const edits = buttons.filter(({ subject }) => subject.nameKey !== undefined && subject.name === name);
    for (const edit of random.shuffled(edits)) {
      const edited = withDeed(planner, at, [edit]);
      if (edited) return edited;
    }
  }
  return undefined;
}

/** Nobody is asked to undo what they have just done, or to do it over. */
function makesSense({ episode }: Plan, { write, subject: { name } }: Button): boolean {
  return episode.effects.every(({ subject, fields, learned }) => {
    const isAboutIt = subject.name === name || Object.values(fields).includes(name);
    if (learned?.write === write.id) return write.manner === 'adds' && (!isAboutIt || Object.keys(fields).length > 0);
    return !(isAboutIt && (write.type === 'delete' || (write.type === 'create' && !write.hasValues)));
  });
}

/** One more write, here or up to two links away. */
export function writingAgain(planner: Planner, from: Continued): Continued | undefined {
  const { world, random } = planner;
  const near = new Set(linksFrom(world, from.plan).map(({ page }) => page));
  // Nobody goes elsewhere just to press a button that has nothing to do with what they were doing.
  const isWorthGoingTo = ({ write }: Button): boolean =>
    write.hasValues || from.plan.episode.effects.some(({ learned }) => learned?.write === write.id);
  // A site's menu may offer to create all sorts of things, from every page.
  const isAtHand = ({ write, opener }: Button): boolean => !opener || write.type !== 'create';
  for (let walk = 0; walk < WALKS; walk++) {
    const length = random.below(3);
    let at: Continued | undefined = from;
    for (let hop = 1; at && hop <= length; hop++) {
      const links: ReturnType<typeof linksFrom> = linksFrom(world, at.plan)
        .filter(({ page }) => hop === 1 || !near.has(page))
        .filter(({ to }) => hop < length || buttonsOn(world, to).some(isWorthGoingTo));
      at = links.length > 0 ? followed(world, at, random.pick(links).step) : undefined;
    }
    const plan = at?.plan;
    const offered = !plan
      ? []
      : length === 0
        ? buttonsAt(world, plan.episode).filter(isAtHand)
        : buttonsOn(world, screenOf(plan.episode));
    const buttons = offered.filter(
      (button) => plan && makesSense(plan, button) && (length === 0 || isWorthGoingTo(button)),
    );
    const done = withDeed(planner, at, buttons);
    if (done) return done;
  }
  return undefined;
}
