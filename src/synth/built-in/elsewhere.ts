import { isDeepStrictEqual } from 'node:util';
import type { Random } from '../../base/random.js';
import { screenId, type Screen } from '../../screen/screen.js';
import { screenOf, startEpisode } from '../../sim/episode.js';
import type { Simulator } from '../../sim/simulator.js';
import { sameKind, sameState } from '../../world/equivalence.js';
import { says } from '../../base/words.js';
import type { Goal, PlannedStep } from './goal.js';
import { controlsByLabel, isInNavigation, viewTexts } from './page.js';
import { clickStep, elementAimedAt } from './steps.js';
import { SIGN_IN } from './vocabulary.js';

/** Enough to vary the first observation, and few enough to find their moves quickly. */
const OTHER_PAGES = 40;
const MAX_SEQUENCE_STEPS = 6;

interface Outpost {
  /** The goal of going there. */
  readonly arrival: Goal;
  readonly page: Screen;
  readonly text: string;
  /** By its site-wide link to where the recording began. */
  readonly wayHome?: PlannedStep;
}

function outpostAt(simulator: Simulator, home: Screen, arrival: Goal): Outpost {
  const page = arrival.place;
  const link = simulator
    .moves(startEpisode(page, 0))
    .filter(({ actions, episode }) => actions.length === 1 && sameState(screenOf(episode), home))
    .flatMap(({ actions }) => elementAimedAt(page, actions[0]) ?? [])
    .find(({ tag, id }) => tag === 'a' && isInNavigation(page.root, id));
  const way = link && clickStep(page, link, 'home', link.attrs['aria-label']);
  return { arrival, page, text: `${page.url}\n${viewTexts(page).join('\n')}`, wayHome: way?.label ? way : undefined };
}

/** The goal's steps from a page that offers no short cut to it, and on which its instruction cannot be misread. */
function stepsFrom({ page, text, wayHome }: Outpost, { origin, steps, terms }: Goal): PlannedStep[] | undefined {
  const [first, ...later] = steps;
  const href = elementAimedAt(origin, first?.action)?.attrs.href;
  const items = terms.filter(({ role }) => role === 'item');
  if (!first || href === undefined || href === page.url || items.some(({ label }) => says(text, label)))
    return undefined;
  const controls = controlsByLabel(page.root);
  const namesakes = controls.get(first.label);
  // A goal without an item is about the page that it starts on, unless the very same link is here too.
  if (!namesakes) return wayHome && items.length > 0 ? [wayHome, ...steps] : undefined;
  const [link] = namesakes;
  const isSameLink = link && namesakes.every(({ attrs }) => attrs.href === href);
  const isAllAhead =
    later.length > 0 &&
    later
      .slice(0, Math.max(1, later.findIndex(({ purpose }) => purpose === 'item') + 1))
      .every(({ label }) => !controls.has(label));
  return isSameLink && isAllAhead ? [clickStep(page, link, first.purpose, first.label), ...later] : undefined;
}

/** The goal as the second half of a task whose first half leaves the agent on the outpost. */
function sequel(outpost: Outpost, goal: Goal): Goal | undefined {
  const { arrival } = outpost;
  const steps = stepsFrom(outpost, goal);
  const labels = new Set(arrival.steps.map(({ label }) => label));
  if ([...labels].some((label) => SIGN_IN.test(label))) return undefined;
  // Passing the start or a section for the second time would be a loop.
  const isFresh = steps?.every(({ label, purpose }) => purpose !== 'home' && !labels.has(label));
  // People look at one thing and then another like it. They do not search, or open a thing's history, only to walk away.
  const isLook = arrival.terms.at(-1)?.role === 'item' && arrival.terms.every(({ role }) => role !== 'search');
  const hasSubjects = isLook && goal.terms.some(({ role }) => role === 'item') && sameKind(arrival.place, goal.place);
  if (!steps || !isFresh || !hasSubjects || arrival.steps.length + steps.length > MAX_SEQUENCE_STEPS) return undefined;
  return { ...goal, origin: arrival.origin, steps: [...arrival.steps, ...steps], prelude: arrival };
}

/** Each goal at most twice more: starting on an unrelated page of the site, and after being sent to one. */
export function fromElsewhere(simulator: Simulator, goals: readonly Goal[], random: Random): Goal[] {
  const visits = goals.filter(({ want, origin, place }) => want.type === 'visit' && place.url !== origin.url);
  const shortest = new Map(visits.toReversed().map((goal) => [goal.place.url, goal]));
  const arrivals = random.shuffled([...shortest.values()]).slice(0, OTHER_PAGES);
  const home = screenOf(simulator.start(0));
  const outposts = arrivals.map((arrival) => outpostAt(simulator, home, arrival));
  const firstOf = (adapt: (outpost: Outpost) => Goal | undefined): Goal[] => {
    for (const outpost of random.shuffled(outposts)) {
      const goal = adapt(outpost);
      if (goal) return [goal];
    }
    return [];
  };
  return goals
    .filter(({ origin }) => origin === home)
    .flatMap((goal) => [
      ...firstOf((outpost) => {
        const steps = stepsFrom(outpost, goal);
        // A link in a shared header often has one id on every page, which would make the actions the same.
        const isNew = steps && !isDeepStrictEqual(steps[0]?.action, goal.steps[0]?.action);
        // A task has to be begun again from its start's id.
        return isNew && simulator.world.screens.has(screenId(outpost.page))
          ? { ...goal, origin: outpost.page, steps }
          : undefined;
      }),
      ...firstOf((outpost) => sequel(outpost, goal)),
    ]);
}
