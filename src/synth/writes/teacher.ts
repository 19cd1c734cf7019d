import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../base/collections.js';
import { createRandom, type Random } from '../../base/random.js';
import { advance } from '../../sim/advance.js';
import { screenOf, startEpisode, type Episode } from '../../sim/episode.js';
import type { Simulator } from '../../sim/simulator.js';
import type { World } from '../../world/world.js';
import { subjectOf } from '../../world/writes/form.js';
import { writesOf } from '../../world/writes/learn.js';
import type { Goal } from '../built-in/goal.js';
import { perform } from '../built-in/perform.js';
import { narrate } from '../built-in/wording/narrate.js';
import type { Language } from '../language.js';
import type { Draft } from '../teacher.js';
import { says } from '../../base/words.js';
import { aimOfWrites } from './aim.js';
import { canProbe, planDeed } from './deed.js';
import { WRITE_KINDS, type WriteKind } from './kinds.js';
import type { WriteTask } from './plan.js';
import { buttonsOn, finding, writingAgain, type Button, type Continued } from './sequels.js';
import { narrateWrites } from './wording/narrate.js';

/** A button, and a way to it that an instruction can name. */
interface Offer extends Button {
  readonly way: Goal;
  readonly episode: Episode;
}

/** How many tasks are tried for each write: texts never run out, while a button has only its items. */
const STOCK = { perForm: 5000, perButton: 3 };
const WAYS_PER_ITEM = 3;
const [CHAIN_SHARE, RECOVERY_SHARE] = [0.4, 0.2];

function arrivalBy(world: World, { origin, steps }: Goal, seed: number): Episode | undefined {
  let episode: Episode | undefined = startEpisode(origin, seed);
  for (const { action } of steps) {
    const next: ReturnType<typeof advance> | undefined = episode && advance(world, episode, action);
    episode = next && 'rung' in next && !next.partial ? next.episode : undefined;
  }
  return episode;
}

/** A button beside a set of tabs is there whichever is open. */
function endsOnTab({ way: { terms } }: Offer): boolean {
  const last = terms.at(-1);
  return last?.role === 'section' && last.form === 'tab';
}

function offersIn(world: World, goals: readonly Goal[], seed: number): Offer[][] {
  const starts = world.starts.flatMap((id) => world.screens.get(id) ?? []);
  const here = starts.map((origin): Goal => ({
    origin,
    place: origin,
    steps: [],
    terms: [],
    want: { type: 'visit' },
    isMet: () => true,
  }));
  const visits = goals.filter(
    ({ want, terms }) => want.type === 'visit' && terms.every(({ role }) => role === 'item' || role === 'section'),
  );
  const withButtons = new Set(
    [...new Set([...visits, ...here].map(({ place }) => place))].filter((place) => buttonsOn(world, place).length > 0),
  );
  const offers = [...visits, ...here].flatMap((way) => {
    const episode = withButtons.has(way.place) ? arrivalBy(world, way, seed) : undefined;
    return episode ? buttonsOn(world, screenOf(episode)).map((button) => ({ ...button, way, episode })) : [];
  });
  const planner = { world, random: createRandom(seed, 'offers') };
  const byItem = groupBy(offers, ({ write, episode, sender }) => {
    const { page, name } = subjectOf(screenOf(episode), sender);
    return `${write.id} ${page} ${name}`;
  });
  const sound = [...byItem.values()]
    .filter(([offer]) => offer && planDeed(planner, { steps: [], episode: offer.episode }, offer))
    .map((ways) => (ways.every(endsOnTab) ? ways : ways.filter((offer) => !endsOnTab(offer))))
    .flatMap((ways) => ways.sort((a, b) => a.way.steps.length - b.way.steps.length).slice(0, WAYS_PER_ITEM));
  return [...groupBy(sound, ({ write }) => write).values()];
}

function kindOf({ deed, sequels }: WriteTask): WriteKind {
  return deed.probes ? 'recovery' : sequels.length > 0 ? 'chain' : deed.type;
}

function taskFrom(world: World, offer: Offer, wanted: readonly WriteKind[], random: Random): WriteTask | undefined {
  const planner = { world, random };
  const isPlainWanted = wanted.includes(offer.write.type);
  const draws = (kind: WriteKind, share: number): boolean =>
    wanted.includes(kind) && (random.next() < share || !isPlainWanted);
  const probes = canProbe(offer.write) && draws('recovery', RECOVERY_SHARE);
  const first = planDeed(planner, { steps: [], episode: offer.episode }, { ...offer, probes });
  if (!first) return undefined;
  let whole: Continued = { plan: first.plan, sequels: [] };
  if (!probes && draws('chain', CHAIN_SHARE)) {
    const found = random.next() < 0.5 ? finding(planner, whole) : undefined;
    const stops = found && (found.sequels.at(-1)?.type === 'see' || random.next() < 0.5);
    whole = (stops ? found : writingAgain(planner, found ?? whole)) ?? found ?? finding(planner, whole) ?? whole;
  }
  const task = {
    ...whole.plan,
    sequels: whole.sequels,
    deed: first.deed,
    terms: offer.way.terms,
  };
  return wanted.includes(kindOf(task)) ? task : undefined;
}

/** Every write in turn, so that each beginning of the series has them all. */
function* tasksFrom(
  world: World,
  goals: readonly Goal[],
  kinds: readonly WriteKind[],
  seed: number,
): Generator<[Goal, WriteTask], undefined> {
  let pools = offersIn(world, goals, seed).map((offers) => {
    const hasValues = offers[0]?.write.hasValues;
    const hasTexts = offers[0]?.write.hasTexts;
    const stock = hasTexts ? STOCK.perForm : STOCK.perButton * offers.length * (hasValues ? 4 : 1);
    return { offers: createRandom(seed, 'order').shuffled(offers), stock, misses: 0 };
  });
  for (let round = 0; pools.length > 0; round++) {
    for (const pool of pools) {
      const offer = pool.offers[round % pool.offers.length];
      const task = offer && taskFrom(world, offer, kinds, createRandom(seed, 'write', offer.write.id, round));
      pool.misses = task ? 0 : pool.misses + 1;
      if (offer && task) yield [offer.way, task];
    }
    pools = pools.filter(({ stock, misses, offers }) => round + 1 < stock && misses < 2 * offers.length + 4);
  }
}

async function carriedOut(
  simulator: Simulator,
  way: Goal,
  task: WriteTask,
  language: Language,
  seed: number,
  random: Random,
): Promise<Draft> {
  const whole: Goal = { ...way, steps: [...way.steps, ...task.steps], isMet: () => true };
  const { acts, failure, episode } = await perform(simulator, whole, seed);
  const onTheWay = acts.filter(({ toward }) => toward < way.steps.length);
  const rest = acts.slice(onTheWay.length).map((act) => ({ ...act, toward: act.toward - way.steps.length }));
  const { instruction, steps } = narrateWrites(task, rest, language, random);
  const seeing = task.sequels.find((sequel) => sequel.type === 'see');
  const isSeen = !seeing || acts.at(-1)?.observation.elements.some(({ name }) => says(name, seeing.label));
  const isDone = isSeen && isDeepStrictEqual(episode.effects, task.episode.effects);
  return {
    trajectory: {
      ...{ instruction, kind: kindOf(task), wording: 'template', language, effects: episode.effects },
      aim: failure ? undefined : aimOfWrites(way, task, acts, seed),
      steps: [...narrate(way, onTheWay, language, random).steps, ...steps],
    },
    failure: failure ?? (isDone ? undefined : 'goal not reached'),
  };
}

/**
 * Tasks that change things, from the writes that a world has learned. `goals` supply the ways to their forms.
 * Each call plans the next task, and returns the means to carry it out, or undefined if there is none left.
 */
export function writeTasks(
  simulator: Simulator,
  goals: readonly Goal[],
  { seed, language, kinds }: { seed: number; language: Language; kinds?: readonly string[] },
): () => (() => Promise<Draft>) | undefined {
  const wanted = WRITE_KINDS.filter((kind) => kinds?.includes(kind) ?? true);
  const tasks =
    wanted.length > 0 && writesOf(simulator.world).length > 0
      ? tasksFrom(simulator.world, goals, wanted, seed)
      : undefined;
  let count = 0;
  return () => {
    const next = tasks?.next().value;
    const random = createRandom(seed, 'write wording', count++);
    return next && (() => carriedOut(simulator, ...next, language, seed, random));
  };
}
