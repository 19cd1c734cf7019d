import { groupBy, memoize } from '../../base/collections.js';
import { createRandom, type Random } from '../../base/random.js';
import type { Screen } from '../../screen/screen.js';
import { startEpisode } from '../../sim/episode.js';
import type { World } from '../../world/world.js';
import { writesOf } from '../../world/writes/learn.js';
import type { Goal } from '../built-in/goal.js';
import { buttonsAt, itemOf, type Button } from './buttons.js';
import { mishapsOf, planDeed } from './deed.js';
import { draws, type WriteKind } from './kinds.js';
import type { Source, WriteTask } from './plan.js';
import { editing, finding, writingAgain, type Continued } from './sequels.js';
import type { Planner } from './steps.js';
import { arrivalsBy, staying, WAYS_PER_ITEM, waysAmong, type Arrival } from './ways.js';

type Offer = Button & Arrival;

/** A new value may have no known place in a list, which says nothing of the next. */
const TRIES = 3;

/** A button beside a set of tabs is there whichever is open. */
function endsOnTab({ way: { terms } }: Offer): boolean {
  const last = terms.at(-1);
  return last?.role === 'section' && last.form === 'tab';
}

/** A link to a form that the first page has too belongs to no page, so going to one first would be a detour. */
function withoutDetours(offers: readonly Offer[]): Offer[] {
  const isDirect = ({ way }: Offer): boolean => way.steps.length === 0;
  const atHand = new Set(offers.filter(isDirect).flatMap(({ opener }) => opener?.label ?? []));
  return offers.filter((offer) => isDirect(offer) || !offer.opener || !atHand.has(offer.opener.label));
}

function offersIn(world: World, goals: readonly Goal[], seed: number): Offer[] {
  const starts = world.starts.flatMap((id) => world.screens.get(id) ?? []);
  const hasButtons = memoize((place: Screen) => buttonsAt(world, startEpisode(place, seed)).length > 0);
  const ways = [...waysAmong(goals), ...starts.map(staying)].filter(({ place }) => hasButtons(place));
  const offers = arrivalsBy(world, ways, seed).flatMap((arrival) =>
    buttonsAt(world, arrival.episode).map((button) => ({ ...button, ...arrival })),
  );
  const planner = { world, random: createRandom(seed, 'offers') };
  const isSound = (offer: Offer): boolean =>
    Array.from({ length: offer.write.hasValues ? TRIES : 1 }).some(() =>
      planDeed(planner, { steps: [], episode: offer.episode }, offer),
    );
  const lengthOf = ({ way, opener }: Offer): number => way.steps.length + (opener ? 1 : 0);
  return [...groupBy(offers, itemOf).values()]
    .map(withoutDetours)
    .map((ways) => (ways.every(endsOnTab) ? ways : ways.filter((offer) => !endsOnTab(offer))))
    .map((ways) => ways.sort((a, b) => lengthOf(a) - lengthOf(b)))
    .flatMap((ways) => ways.slice(0, ways[0]?.write.hasValues ? WAYS_PER_ITEM : 1))
    .filter(isSound);
}

function continued(planner: Planner, from: Continued): Continued {
  const { random } = planner;
  const edited = random.next() < 0.5 ? editing(planner, from) : undefined;
  if (edited) return edited;
  const found = random.next() < 0.5 ? finding(planner, from) : undefined;
  const stops = found && (found.sequels.at(-1)?.type === 'see' || random.next() < 0.5);
  return (stops ? found : writingAgain(planner, found ?? from)) ?? found ?? finding(planner, from) ?? from;
}

function taskFrom(
  world: World,
  offer: Offer,
  wanted: readonly WriteKind[],
  random: Random,
): [Goal, WriteTask] | undefined {
  const [planner, mishaps] = [{ world, random }, mishapsOf(offer.write)];
  const mishap =
    mishaps.length > 0 && draws('recovery', offer.write.type, wanted, random) ? random.pick(mishaps) : undefined;
  const first = planDeed(planner, { steps: [], episode: offer.episode }, offer, mishap);
  if (!first) return undefined;
  const begun = { plan: first.plan, sequels: [] };
  const { plan, sequels } =
    !mishap && draws('chain', offer.write.type, wanted, random) ? continued(planner, begun) : begun;
  return [offer.way, { ...plan, sequels, deed: first.deed, terms: offer.way.terms }];
}

/** One for each form or button that was recorded and that a way leads to. */
export function webSources(world: World, goals: readonly Goal[], wanted: readonly WriteKind[], seed: number): Source[] {
  const offers = writesOf(world).length > 0 ? offersIn(world, goals, seed) : [];
  return [...groupBy(offers, ({ write }) => write)].map(([{ hasValues, hasTexts }, ofWrite]) => ({
    isTyped: hasTexts,
    // A form of switches can be set in several ways.
    makers: Array.from({ length: hasValues && !hasTexts ? 4 : 1 }).flatMap(() =>
      ofWrite.map((offer) => (random: Random) => taskFrom(world, offer, wanted, random)),
    ),
  }));
}
