import { getOrAdd, memoize } from '../../base/collections.js';
import { AT_REST, type Screen } from '../../screen/screen.js';
import { addressOf } from '../../world/index/address.js';
import { indexOf } from '../../world/index/transition-index.js';
import type { World } from '../../world/world.js';
import type { Effect } from '../../world/writes/effect.js';
import type { Rule } from '../../world/writes/generalize.js';
import { writesOf } from '../../world/writes/learn.js';
import type { PageRule } from '../../world/writes/learned-write.js';
import { ITEM_PAGE, ITEM_PART, spelledOut } from '../../world/writes/symbols.js';
import { partThatDiffers, sameSubject, withPart } from '../../world/writes/trial.js';
import {
  applyRule,
  isOverwrittenBy,
  names,
  useOf,
  variantsFor,
  withSwitchesSet,
  type Occurrence,
} from './apply-rule.js';

function occurrenceAt(world: World, effects: readonly Effect[], place: number): Occurrence | undefined {
  const effect = effects[place];
  const write = effect?.learned && writesOf(world)[effect.learned.write];
  return (
    effect?.learned && write && { write, effect, bindings: effect.learned.bindings, earlier: effects.slice(0, place) }
  );
}

/** Where a rule's page is for this occurrence's item. */
export function addressFor({ page, isItemPage }: PageRule, { write, bindings }: Occurrence): string {
  return isItemPage ? withPart(page, write.firstItem[ITEM_PART] ?? '', bindings[ITEM_PART] ?? '') : page;
}

/** The address of a page that an effect brought into being. */
function createdPage(rule: Rule, occurrence: Occurrence): string | undefined {
  const [variant] = variantsFor(rule, occurrence);
  const use = variant && useOf(occurrence, variant);
  const url = use && spelledOut(variant.templateOf(variant.after.url), use.bindings, use.shift);
  return url ? addressOf(url)?.page : undefined;
}

/** One item's page that a write left alone speaks for its siblings, if they are items that writes are made on. */
function standIn(world: World, { write, bindings }: Occurrence, page: string, screen: Screen): PageRule | undefined {
  const cluster = world.clusterOf(screen);
  const isSibling = (other = ''): boolean => {
    const recorded = indexOf(world).pageAt(other);
    return (
      !!recorded &&
      world.clusterOf(recorded) === cluster &&
      (other === page || partThatDiffers(other, page) !== undefined)
    );
  };
  const isItem = writesOf(world).some(({ firstItem }) => firstItem[ITEM_PART] && isSibling(firstItem[ITEM_PAGE]));
  const itemPage = write.firstItem[ITEM_PAGE];
  const seen = cluster && isItem ? write.rules.pages.filter((rule) => isSibling(rule.page)) : [];
  if (seen.some((rule) => rule.page !== itemPage && !rule.isSteady)) return undefined;
  return seen.find((rule) => rule.isSteady && (rule.page === itemPage || page !== bindings[ITEM_PAGE]));
}

function affected(world: World, occurrence: Occurrence, page: string, screen: Screen): Screen | undefined {
  const { write, effect, bindings } = occurrence;
  const rules = write.rules.pages.filter((rule) => addressFor(rule, occurrence) === page);
  const rule = rules.find(({ isItemPage }) => isItemPage) ?? rules[0] ?? standIn(world, occurrence, page, screen);
  if (!rule?.isSteady) return rule && applyRule(rule, screen, occurrence);
  const isRecordedItem = sameSubject(effect.subject, write.first.subject);
  const namedRecordedItem = rule.variants.some(({ before }) => names(before, write.firstItem));
  return isRecordedItem || namedRecordedItem || !names(screen, bindings)
    ? withSwitchesSet(screen, occurrence)
    : undefined;
}

/** A new page was recorded whole, so it cannot show what other writes did to the things around its form. */
export function isUndisturbed(world: World, { write, effect, earlier }: Occurrence): boolean {
  const others = earlier.filter(({ learned }) => learned?.write !== write.id);
  if (others.length === 0) return true;
  const form = pageAfter(world, others, effect.subject.page);
  return !!form && form.root === indexOf(world).pageAt(effect.subject.page)?.root;
}

function workOut(world: World, effects: readonly Effect[], page: string): Screen | undefined {
  const occurrences = effects.map((_, place) => occurrenceAt(world, effects, place));
  const births = occurrences.map((it) => it?.write.rules.created.find((rule) => createdPage(rule, it) === page));
  const born = births.findLastIndex(Boolean);
  const [birth, rule] = [occurrences[born], births[born]];
  let screen = indexOf(world).pageAt(page);
  if (birth && rule) {
    const made = applyRule(rule, pageAfter(world, birth.earlier, birth.effect.subject.page), birth);
    screen = made && isUndisturbed(world, birth) ? { ...made, view: AT_REST } : undefined;
  }
  for (const [place, occurrence] of occurrences.entries()) {
    if (place <= born) continue;
    if (!occurrence || !screen) return undefined;
    const isOverwritten = occurrences
      .slice(place + 1)
      .some((later) => later && isOverwrittenBy(occurrence.effect, later));
    if (!isOverwritten) screen = affected(world, occurrence, page, screen);
  }
  return screen;
}

const pagesBy = memoize<readonly Effect[], Map<string, Screen | null>>(() => new Map());

/** The page at an address once these effects have happened. Undefined unless what each does to it is known. */
export function pageAfter(world: World, effects: readonly Effect[], page: string): Screen | undefined {
  if (effects.length === 0) return indexOf(world).pageAt(page);
  return getOrAdd(pagesBy(effects), `${world.id} ${page}`, () => workOut(world, effects, page) ?? null) ?? undefined;
}

/** The address of the page that the latest effect created, if it did. */
export function latestCreation(world: World, effects: readonly Effect[]): string | undefined {
  const occurrence = occurrenceAt(world, effects, effects.length - 1);
  const [own] = occurrence?.write.rules.created ?? [];
  return occurrence && own && createdPage(own, occurrence);
}
