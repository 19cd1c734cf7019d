import { LRUCache } from 'lru-cache';
import { getOrAdd, groupBy } from '../../base/collections.js';
import { required } from '../../base/errors.js';
import { createRandom, type Random } from '../../base/random.js';
import { withCallPlace } from '../../model/call-place.js';
import { PRESETS, type Preset } from '../../sim/imagine/presets.js';
import { appOf } from '../../world/described.js';
import type { World } from '../../world/world.js';
import type { Draft, Teacher } from '../teacher.js';
import { Coverage, traceOf, type Trace } from './coverage.js';
import { Guide } from './guide.js';
import { filled, propose, type Control, type Proposal, type Steering } from './proposals.js';
import type { Setting } from './setting.js';
import type { Entrance, Slip, Stay } from './venue.js';
import { rejected, unworded, wrap } from './wrapper.js';

/** The most first controls that one call is asked for, in an app that no preset has a count for. */
const PROPOSALS = 8;
const EXAMPLES = 4;
const GROUPS_KEPT = 256;

/** Rollouts that begin alike share one proposal, and take its tasks in turn. */
interface Assignment {
  readonly seed: number;
  readonly turn: number;
  readonly group: { readonly seed: number; readonly steering: Steering };
}

interface Start {
  readonly index: number;
  readonly seed: number;
  readonly entrance: Entrance;
}

/** Episodes of different attempts and runs have different seeds, which their sampled calls are keyed by. */
export function episodeSeed(runSeed: number, index: number): number {
  return createRandom(runSeed, 'episode', index).below(2 ** 31);
}

/** Explores under step-wise task controls, and has each walk worded afterwards. With no `controls`, it has no goal. */
export function modelTeacher(world: World, setting: Setting, controls: boolean): Teacher<Assignment, Trace> {
  const { venue } = setting;
  // The longer chains of a phone include opening an app, which a recording of one app does without.
  const preset: Preset =
    PRESETS[world.described && venue.app.platform === 'android' ? 'ui-simulator-android' : 'ui-simulator-web'];
  const coverage = new Coverage(world, venue);
  const proposals = new LRUCache<number, Promise<Proposal[] | Slip>>({ max: GROUPS_KEPT });

  function assign(starts: readonly Start[]): [number, Assignment][] {
    const { seed, entrance } = required(starts[0], 'attempt');
    const random = createRandom(seed, 'steering');
    const wishes = starts.map(() => coverage.wish(random));
    const here = entrance.screen && appOf(world, entrance.screen);
    const routes = coverage.routes(random, entrance.routes?.() ?? []);
    const places = routes.length > 0 ? [] : coverage.places(random, (screen) => !here || appOf(world, screen) === here);
    const recorded = random.shuffled(world.tasks ?? []).slice(0, EXAMPLES);
    const examples = recorded.map(({ instruction }) => instruction);
    const group = { seed, steering: { wishes, routes, places, examples, avoid: coverage.latestInstructions() } };
    return starts.map((start, turn) => [start.index, { seed: start.seed, turn, group }]);
  }

  async function firstControl({ turn, group }: Assignment, stay: Stay, random: Random): Promise<Control | Slip> {
    // The call is the whole group's. Its members in other processes send the same request, and get the same reply.
    const proposed = (): Promise<Proposal[] | Slip> =>
      withCallPlace({}, () => propose(setting, stay, group.steering, group.seed));
    const tasks = await getOrAdd<number, Promise<Proposal[] | Slip>>(proposals, group.seed, proposed);
    return 'reason' in tasks ? tasks : filled(required(tasks[turn % tasks.length], 'task'), random);
  }

  async function demonstrate(assignment: Assignment, stay: Stay): Promise<Draft> {
    const { seed, turn, group } = assignment;
    const wish = group.steering.wishes[turn] ?? '';
    const random = createRandom(seed, 'plan');
    const [least, most] = preset.controlsPerRollout;
    const length = least + random.below(most - least + 1);
    const first = controls ? await firstControl(assignment, stay, random) : undefined;
    if (first && 'reason' in first) return rejected(unworded(setting, [], ''), first);
    const guide = new Guide(setting, stay, { first: first?.goal, length, wish, seed });
    const { steps, failure, goals } = await guide.walk();
    if (failure) return rejected(unworded(setting, steps, goals.join(' ')), failure);
    return wrap(setting, steps, { goals, isGeneral: first?.isGeneral, seed });
  }

  return {
    isFallible: true,
    traceOf: (trajectory) => traceOf(world, trajectory),
    plan(indices, kept) {
      for (const trace of kept) coverage.add(trace);
      const assigned: [number, Assignment][] = [];
      const starts = indices.map((index) => {
        const seed = episodeSeed(setting.seed, index);
        return { index, seed, entrance: venue.entrance(seed) };
      });
      for (const alike of groupBy(starts, ({ entrance }) => entrance.key).values()) {
        const screen = alike[0]?.entrance.screen;
        const app = screen && appOf(world, screen);
        const size = preset.apps.find(({ name }) => name === app?.name)?.controlsPerProposal ?? PROPOSALS;
        for (let from = 0; from < alike.length; from += size) assigned.push(...assign(alike.slice(from, from + size)));
      }
      return assigned.sort(([a], [b]) => a - b).map(([, assignment]) => assignment);
    },
    async attempt(_, assignment) {
      const stay = await venue.entrance(assignment.seed).enter();
      return demonstrate(assignment, stay).finally(() => stay.close());
    },
  };
}
