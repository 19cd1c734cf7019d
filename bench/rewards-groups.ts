import { targetIdOf, type Action } from '../src/action/action.js';
import { groupBy, maxBy } from '../src/base/collections.js';
import type { Random } from '../src/base/random.js';
import { forkOf, type Fork } from '../src/reward/fork.js';
import { controlOf } from '../src/screen/controls.js';
import { isToggle } from '../src/screen/fields.js';
import type { LayoutElement } from '../src/screen/layout.js';
import { treeHash, type Screen } from '../src/screen/screen.js';
import { shownTexts } from '../src/screen/texts.js';
import { aimed } from '../src/sim/aim.js';
import { screenOf, startEpisode } from '../src/sim/episode.js';
import type { Simulator } from '../src/sim/simulator.js';

/** Eight forks, and for each the number of its true class. */
export interface Group {
  readonly forks: readonly Fork[];
  readonly truth: readonly number[];
}

/** Each has one true winner. */
const SHAPES = [
  [4, 2, 2],
  [3, 2, 2, 1],
  [4, 3, 1],
  [3, 2, 1, 1, 1],
  [5, 3],
];

interface Way {
  readonly element: LayoutElement;
  readonly to: Screen;
  /** What is known of the result without comparing screens. */
  readonly result: string;
}

/** A toggle flips itself, a link leads to the address that the site gave, and a tap to the screen that was recorded. */
async function waysFrom(simulator: Simulator, screen: Screen): Promise<Way[]> {
  const ways: Way[] = [];
  for (const element of (await simulator.renderer.layout(screen)).elements) {
    const control = element.point && controlOf(screen.root, element.id);
    if (!control || (screen.platform === 'web' && !isToggle(control) && !/^[^#]+$/.test(control.attrs.href ?? '')))
      continue;
    const step = await simulator.step(startEpisode(screen, 0), { type: 'click', target: { element: element.id } });
    const to = screenOf(step.episode);
    const place = screen.platform === 'web' ? to.url : treeHash(to.root);
    const isFlip = isToggle(control) && step.rung === 'rule';
    const isRecalled = step.rung === 'recall' && !isToggle(control) && step.episode.tabs.length === 1;
    if (!step.partial && (isFlip || isRecalled)) ways.push({ element, to, result: isFlip ? `${control.id}` : place });
  }
  return ways;
}

/** Two results with the same words may be one page at two addresses, so their truth is not known. */
function distinctResults(ways: readonly Way[]): Way[][] {
  const wordsOn = ([way]: Way[]): string =>
    /^\d+$/.test(way!.result) ? way!.result : shownTexts(way!.to.root).join(' ').replace(/\d/g, '');
  const classes = [...groupBy(ways, ({ result }) => result).values()];
  return [...groupBy(classes, wordsOn).values()].flatMap((alike) => alike.slice(0, 1));
}

/** The look-alikes come first: those of the kind of screen that most results have. */
function shaped<T>(simulator: Simulator, classes: T[][], shows: (member: T) => Screen, random: Random): T[][] {
  const kindOf = ([member]: T[]): unknown => simulator.world.clusterOf(shows(member!));
  const alike = maxBy(groupBy(random.shuffled(classes), kindOf).values(), ({ length }) => length) ?? [];
  const ordered = [...new Set([...alike.slice(0, 2), ...random.shuffled(classes)])];
  const shapes = SHAPES.filter(({ length }) => length <= ordered.length);
  const shape = shapes.length > 0 ? random.pick(shapes) : [];
  return shape.map((size, i) => Array.from({ length: size }, () => random.pick(ordered[i]!)));
}

function groupOf(members: readonly Fork[][], random: Random): Group {
  const all = random.shuffled(members.flatMap((forks, truth) => forks.map((fork) => ({ fork, truth }))));
  return { forks: all.map(({ fork }) => fork), truth: all.map(({ truth }) => truth) };
}

/** Clicks at random points of the controls of one screen, several of which may have one result. */
export async function clickGroup(simulator: Simulator, screen: Screen, random: Random): Promise<Group | undefined> {
  const layout = await simulator.renderer.layout(screen);
  const forkAt = async ({ element: { id, box, point } }: Way): Promise<Fork> => {
    const somewhere = { x: box.x + random.next() * box.width, y: box.y + random.next() * box.height };
    const hit = targetIdOf(aimed(screen, layout, { type: 'click', target: { point: somewhere } }) ?? { type: 'wait' });
    const isOnIt = hit !== undefined && controlOf(screen.root, hit) === controlOf(screen.root, id);
    const action: Action = { type: 'click', target: isOnIt && point ? { point: somewhere } : { element: id } };
    const step = await simulator.step(startEpisode(screen, 0), action);
    return forkOf(action, step, await simulator.observe(step.episode));
  };
  const members = shaped(simulator, distinctResults(await waysFrom(simulator, screen)), ({ to }) => to, random);
  const forks = await Promise.all(members.map((ways) => Promise.all(ways.map(forkAt))));
  return members.length > 0 ? groupOf(forks, random) : undefined;
}

/** Pages that the recorder loaded twice with no write between, so that equal results are separate captures. */
export async function revisitGroup(simulator: Simulator, random: Random): Promise<Group | undefined> {
  const { writes } = simulator.world;
  const pairs = (writes?.calm ?? []).map((pair) => pair.map((id) => writes!.screens.get(id)!));
  const byTitle = [...groupBy(pairs, ([first]) => first!.title).values()].map((some) => random.pick(some));
  const forkAt = async (screen: Screen): Promise<Fork> => {
    const observation = await simulator.observe(startEpisode(screen, 0));
    return { action: { type: 'goto', url: screen.url }, screen, observation, effects: [] };
  };
  const members = shaped(simulator, byTitle, (screen) => screen, random);
  const forks = await Promise.all(members.map((screens) => Promise.all(screens.map(forkAt))));
  return members.length > 0 ? groupOf(forks, random) : undefined;
}
