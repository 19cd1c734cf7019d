import { getOrAdd, groupBy } from '../../base/collections.js';
import { required } from '../../base/errors.js';
import type { Simulator } from '../../sim/simulator.js';
import { shownTexts } from '../../screen/texts.js';
import type { Screen, ScreenId } from '../../screen/screen.js';
import { sameState, stateKey } from '../../world/equivalence.js';
import { says } from '../../base/words.js';
import { explore, type Exploration } from './explore.js';
import { factsOn, firstEntryOf } from './facts.js';
import { actionCount, type Fact, type Goal } from './goal.js';
import { isNumber } from './labels.js';
import { isObstacle } from './page.js';
import { endOf, placeOf, termsOf, type Route } from './route.js';
import { settingGoals } from './settings.js';

function goalAt(route: Route, want: Goal['want']): Goal {
  const { origin, steps } = route;
  const isMet = (screen: Screen): boolean => sameState(screen, endOf(route));
  return { origin, steps, terms: termsOf(route), want, place: placeOf(route), isMet };
}

/** A number turns up anywhere by chance, so it counts as seen only beside its label. */
function isShown(fact: Fact, screen: Screen): boolean {
  if (!isNumber(fact.value)) return shownTexts(screen.root).some((text) => says(text, fact.value));
  return factsOn(screen).some(({ label, value }) => label === fact.label && value === fact.value);
}

function lookUps(route: Route): Goal[] {
  const terms = termsOf(route);
  const last = terms.at(-1)?.role;
  const isListing = last === 'section' ? /s$/.test(terms.at(-1)?.label ?? '') : last !== undefined && last !== 'item';
  const first = isListing ? firstEntryOf(endOf(route)) : undefined;
  const facts = factsOn(endOf(route)).filter((fact) => !route.passed.some((screen) => isShown(fact, screen)));
  // The number of releases is on the tab that leads to them.
  const stem = (label = ''): string => label.toLowerCase().replace(/e?s$|e$/, '');
  const isGivenAway = ({ label, row, value }: Fact): boolean =>
    (isNumber(value) && stem(label) === stem(terms.at(-1)?.label)) ||
    [label, row ?? '', ...terms.map((term) => term.label)].some((said) => says(said, value));
  return [...(last === 'sort' ? [] : facts), ...(first ? [first] : [])]
    .filter((fact) => !isGivenAway(fact))
    .map((fact) => goalAt(route, { type: 'read', fact }));
}

function goalsOn(route: Route): Goal[] {
  const purpose = route.steps.at(-1)?.purpose;
  if (route.menu || purpose === 'paging') return [];
  const hasArrived = route.anchors.length > 0 && purpose !== 'scroll';
  const questions = actionCount(route) > 0 ? lookUps(route) : [];
  return [...(hasArrived ? [goalAt(route, { type: 'visit' })] : []), ...questions, ...settingGoals(route)];
}

/** What an instruction says, before it is put into words. */
function gistOf({ terms, want }: Pick<Goal, 'terms' | 'want'>): string {
  const wanted = want.type === 'read' ? [want.fact.label, want.fact.row] : want;
  return JSON.stringify([terms.map((term) => [term.label, 'group' in term && term.group]), wanted]).toLowerCase();
}

/** Goals that would be worded alike are all dropped, unless they are at the same place. */
function unambiguous(goals: readonly Goal[]): Goal[] {
  return [...groupBy(goals, gistOf).values()].flatMap(([goal, ...alike]) =>
    goal && alike.every(({ place }) => sameState(place, goal.place)) ? [goal] : [],
  );
}

function goalsIn({ routes, deeds }: Exploration): Goal[] {
  const saved = new Set(deeds.filter(({ want }) => want.type === 'set').map(({ place }) => place));
  const isNeedlessDraft = ({ want, place }: Goal): boolean =>
    want.type === 'set' && want.saving === 'draft' && saved.has(place);
  const keyOf = ({ sheet, label }: Fact): string => `${sheet} ${label}`;
  const facts = groupBy(
    routes.flatMap((route) => factsOn(endOf(route))),
    keyOf,
  );
  // A label is what stays from page to page while the text beside it changes.
  const isGuess = ({ want }: Goal): boolean =>
    want.type === 'read' &&
    want.fact.sheet !== undefined &&
    !facts.get(keyOf(want.fact))?.some(({ value }) => value !== want.fact.value);
  return unambiguous([...deeds, ...routes.flatMap(goalsOn).filter((goal) => !isNeedlessDraft(goal) && !isGuess(goal))]);
}

/** Equal for two goals that differ only in where they start. An Android route grows longer with the distance. */
function essenceOf({ terms, want, origin }: Goal): string {
  return gistOf({ terms: origin.platform === 'web' ? terms : want.type === 'visit' ? terms.slice(-1) : [], want });
}

/** Every goal that the world supports and that can be put into words. It renders nothing. */
export function findGoals(simulator: Simulator, seed: number): Goal[] {
  const { app, screens, starts, transitions } = simulator.world;
  const screenAt = (id: ScreenId): Screen => required(screens.get(id), `screen ${id}`);
  const foreign = new Set(simulator.world.foreign.map((id) => stateKey(screenAt(id))));
  const reached = new Set<string>();
  const goals = new Map<string, Goal>();
  const startFrom = (id: ScreenId, searchFirst: boolean): void => {
    const origin = screenAt(id);
    if (foreign.has(stateKey(origin)) || isObstacle(origin, 'sign in')) return;
    const found = explore(simulator, origin, seed, {
      foreign,
      explored: searchFirst ? new Set() : reached,
      searchFirst,
    });
    for (const route of found.routes) reached.add(stateKey(endOf(route)));
    for (const goal of goalsIn(found)) getOrAdd(goals, essenceOf(goal), () => goal);
  };
  // A trace has gaps, and taps on things that have no label, so what lies beyond them needs a start of its own.
  for (const id of new Set([...starts, ...(app.platform === 'android' ? screens.keys() : [])])) startFrom(id, false);
  // A search's result may be known only from the page on which it was typed.
  for (const { from, action, to } of app.platform === 'web' ? transitions : []) {
    if (action.type === 'type' && action.submit && !reached.has(stateKey(screenAt(to)))) startFrom(from, true);
  }
  return [...goals.values()];
}
