import type { ActionType } from '../../action/action.js';
import { maxBy } from '../../base/collections.js';
import { required } from '../../base/errors.js';
import type { Random } from '../../base/random.js';
import type { Screen } from '../../screen/screen.js';
import { shownTexts } from '../../screen/texts.js';
import type { World } from '../../world/world.js';
import type { Trajectory } from '../trajectory.js';
import type { Route } from './routes.js';
import type { Venue } from './venue.js';

/** Something that a run should hold examples of. */
interface Aspect {
  /** Completes "a task that …". */
  readonly wish: string;
  /** How much of it is wanted, beside the others. */
  readonly weight: number;
  isIn(trajectory: Trajectory): boolean;
  isPossibleAt?(venue: Venue): boolean;
}

const takes =
  (type: ActionType): Aspect['isIn'] =>
  ({ steps }) =>
    steps.some(({ action }) => action.type === type);
const isOfKind =
  (...kinds: string[]): Aspect['isIn'] =>
  ({ kind }) =>
    kinds.includes(kind);
const isAndroid = ({ app }: Venue): boolean => app.platform === 'android';

const ASPECTS: readonly Aspect[] = [
  { wish: 'types something, such as a search', weight: 4, isIn: takes('type') },
  { wish: 'asks for a fact that the app shows', weight: 2, isIn: isOfKind('look-up') },
  { wish: 'filters or sorts a list', weight: 2, isIn: isOfKind('filter') },
  { wish: 'changes a setting or some data', weight: 3, isIn: isOfKind('setting', 'form', 'command') },
  { wish: 'needs something that is only found by scrolling', weight: 2, isIn: takes('scroll') },
  {
    wish: 'has a condition with a second choice ("if X is not so, take Y"), so that one goes back',
    weight: 1,
    isIn: takes('back'),
  },
  { wish: 'sounds reasonable, but that the app will show to be impossible', weight: 1, isIn: isOfKind('infeasible') },
  { wish: 'swipes sideways through pages or tabs', weight: 1, isIn: takes('swipe'), isPossibleAt: isAndroid },
  {
    wish: 'starts something slow, such as a download, and waits for it',
    weight: 1,
    isIn: takes('wait'),
    isPossibleAt: (venue) => isAndroid(venue) && venue.isOpenEnded,
  },
];

/** A wish counts a little even when it was not met, or one that an app cannot meet would crowd out the rest. */
const ASKING = 0.5;
/** So does a place that was pointed out, since what came of that is known only many attempts later. */
const POINTING = 0.25;
const ROUTES_TOLD = 20;
const PLACES_TOLD = 12;
const INSTRUCTIONS_TOLD = 10;
const LONGEST_PLACE = 60;

/** What one trajectory covers. */
export interface Trace {
  readonly instruction: string;
  /** Positions among the aspects. */
  readonly aspects: readonly number[];
  /** The kinds of screen by id, with an empty one for those that the world lacks. */
  readonly clusters: readonly string[];
}

const kindOf = (world: World, screen: Screen): string => world.clusterOf(screen)?.id ?? '';

export function traceOf(world: World, trajectory: Trajectory): Trace {
  return {
    instruction: trajectory.instruction,
    aspects: ASPECTS.flatMap((aspect, position) => (aspect.isIn(trajectory) ? position : [])),
    clusters: [...new Set(trajectory.steps.map(({ screen }) => kindOf(world, screen)))],
  };
}

/** What the kept trajectories have covered so far. */
export class Coverage {
  readonly #aspects: Map<Aspect, number>;
  readonly #visits = new Map<string, number>();
  #instructions: string[] = [];

  constructor(
    private readonly world: World,
    venue: Venue,
  ) {
    this.#aspects = new Map(ASPECTS.filter((it) => it.isPossibleAt?.(venue) ?? true).map((it) => [it, 0]));
  }

  add({ instruction, aspects, clusters }: Trace): void {
    for (const [aspect, count] of this.#aspects) {
      if (aspects.includes(ASPECTS.indexOf(aspect))) this.#aspects.set(aspect, count + 1);
    }
    this.#count(clusters, 1);
    this.#instructions = [...this.#instructions, instruction].slice(-INSTRUCTIONS_TOLD);
  }

  /** What one more task should do. Asking counts, so that the tasks of a wave differ. */
  wish(random: Random): string {
    const scarcest = maxBy(random.shuffled([...this.#aspects]), ([{ weight }, count]) => -count / weight);
    const [aspect, count] = required(scarcest, 'aspect');
    this.#aspects.set(aspect, count + ASKING);
    return aspect.wish;
  }

  /** Those of the routes that lead to the least visited kinds of screen. */
  routes(random: Random, routes: readonly Route[]): string[] {
    const scarcest = random.shuffled(routes).sort((a, b) => this.#visitsTo(a.end) - this.#visitsTo(b.end));
    const told = scarcest.slice(0, ROUTES_TOLD);
    this.#pointOut(told.map(({ end }) => end));
    return told.map(({ words }) => words);
  }

  /** The least visited kinds of screen, each by the title or the first words of one screen. */
  places(random: Random, isAtHand: (screen: Screen) => boolean): string[] {
    const told = random
      .shuffled(this.world.clusters)
      .flatMap(({ members }) => this.world.screens.get(random.pick(members)) ?? [])
      .filter(isAtHand)
      .sort((a, b) => this.#visitsTo(a) - this.#visitsTo(b))
      .slice(0, PLACES_TOLD);
    this.#pointOut(told);
    const names = told.map(({ platform, title, root }) => (platform === 'web' && title) || shownTexts(root).join(' '));
    return [...new Set(names.map((name) => name.slice(0, LONGEST_PLACE)).filter(Boolean))];
  }

  latestInstructions(): readonly string[] {
    return this.#instructions;
  }

  #visitsTo(screen: Screen): number {
    return this.#visits.get(kindOf(this.world, screen)) ?? 0;
  }

  #pointOut(screens: readonly Screen[]): void {
    this.#count(new Set(screens.map((screen) => kindOf(this.world, screen))), POINTING);
  }

  #count(kinds: Iterable<string>, visits: number): void {
    for (const kind of kinds) this.#visits.set(kind, (this.#visits.get(kind) ?? 0) + visits);
  }
}
