import { targetIdOf } from '../src/action/action.js';
import { maxBy, mean, overlap } from '../src/base/collections.js';
import { predict, situationsIn, visibleElements, type Situation } from '../src/eval/predict.js';
import { Renderer } from '../src/render/renderer.js';
import type { Screen } from '../src/screen/screen.js';
import { screenOf } from '../src/sim/episode.js';
import { Simulator } from '../src/sim/simulator.js';
import { paperClusters } from '../src/world/cluster/paper.js';
import { sameState } from '../src/world/equivalence.js';
import { textLikeness } from '../src/world/index/example.js';
import { cellOf } from '../src/world/index/grid.js';
import type { RecordedTransition } from '../src/world/recording.js';
import { buildWorld, type World } from '../src/world/world.js';
import type { Figure } from './figure.js';

const FOLDS = 5;

export interface Scored {
  readonly situation: Situation;
  readonly predicted: Screen;
  readonly rung: string;
  readonly ours: number;
  /** The paper's index over its own clusters, and over ours. The baseline is whichever does better on an app. */
  readonly paper: readonly [number, number];
  readonly wrongKind: boolean;
}

const keyOf = ({ from, action, to }: RecordedTransition): string => JSON.stringify([from, action, to]);

/** The world less some transitions, and less the screens that only they show. */
function without(world: World, heldOut: ReadonlySet<string>): World {
  const transitions = world.transitions.filter((transition) => !heldOut.has(keyOf(transition)));
  const shown = new Set([...world.starts.slice(0, 1), ...transitions.flatMap(({ from, to }) => [from, to])]);
  const screens = new Map([...world.screens].filter(([id]) => shown.has(id)));
  return buildWorld({ ...world, transitions, screens, starts: world.starts.filter((id) => shown.has(id)) });
}

/** The paper's index: the outcome of the nearest recorded tap in the same cluster and grid cell, else no change. */
async function paperPrediction(world: World, renderer: Renderer, { transition, episode }: Situation): Promise<Screen> {
  const here = screenOf(episode);
  const cell = await cellOf(renderer, here, targetIdOf(transition.action));
  const inCell: { from: Screen; to: Screen }[] = [];
  for (const { from: id, action, to } of world.transitions) {
    const from = world.screens.get(id)!;
    if (action.type !== transition.action.type || world.clusterOf(from) !== world.clusterOf(here)) continue;
    if ((await cellOf(renderer, from, targetIdOf(action))) === cell) inCell.push({ from, to: world.screens.get(to)! });
  }
  return maxBy(inCell, ({ from }) => textLikeness(from, here))?.to ?? here;
}

/** Every distinct tap that changes the screen, predicted with a fifth of the taps held out. */
async function scoreTaps(whole: World, renderer: Renderer): Promise<Scored[]> {
  const taps = whole.transitions.filter(({ action }) => action.type === 'click' || action.type === 'long_press');
  const distinct = [...new Set(taps.map(keyOf))];
  const textsOf = async (screen: Screen): Promise<Set<string>> =>
    new Set((await visibleElements(renderer, screen)).map(({ name }) => name));
  const scored: Scored[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const heldOut = new Set(distinct.filter((_, i) => i % FOLDS === fold));
    const world = without(whole, heldOut);
    const papers = buildWorld(world, paperClusters(world.screens));
    const simulator = new Simulator(world, renderer);
    for (const situation of situationsIn(whole, world)) {
      const { transition, truth } = situation;
      if (!heldOut.delete(keyOf(transition)) || sameState(screenOf(situation.episode), truth)) continue;
      const { screen: predicted, step } = await predict(simulator, situation);
      const wanted = await textsOf(truth);
      const byPaper = async (clustered: World): Promise<number> =>
        overlap(wanted, await textsOf(await paperPrediction(clustered, renderer, situation)));
      scored.push({
        ...{ situation, predicted, rung: step.rung },
        ours: overlap(wanted, await textsOf(predicted)),
        paper: [await byPaper(papers), await byPaper(world)],
        wrongKind: whole.clusterOf(predicted) !== whole.clusterOf(truth),
      });
    }
  }
  return scored;
}

export async function benchNextScreen(worlds: Record<string, World>): Promise<Figure[]> {
  const figures: Figure[] = [];
  const means: Record<string, { ours: number; paper: number }[]> = { android: [], web: [] };
  for (const [name, world] of Object.entries(worlds)) {
    const renderer = new Renderer(world.assets);
    const scored = await scoreTaps(world, renderer).finally(() => renderer.close());
    if (scored.length === 0) continue;
    const answered = scored.filter(({ rung }) => rung !== 'refuse');
    const ours = mean(scored.map((tap) => tap.ours));
    const paper = Math.max(mean(scored.map((tap) => tap.paper[0])), mean(scored.map((tap) => tap.paper[1])));
    means[world.app.platform]!.push({ ours, paper });
    const wrong = answered.filter(({ wrongKind }) => wrongKind).length;
    figures.push(
      { name: `${name}: next-screen text F1 over ${scored.length} taps`, value: ours, unit: '', baseline: paper },
      { name: `${name}: refused`, value: 100 * (1 - answered.length / scored.length), unit: '%' },
      {
        name: `${name}: wrong kind, of ${answered.length}`,
        value: (100 * wrong) / (answered.length || 1),
        unit: '%',
        target: '≤ 10',
      },
    );
  }
  for (const [platform, apps] of Object.entries(means).filter(([, list]) => list.length > 0)) {
    const [value, baseline] = [mean(apps.map((app) => app.ours)), mean(apps.map((app) => app.paper))];
    figures.push({ name: `next-screen text F1, mean of ${platform} apps`, value, unit: '', baseline, target: '+0.07' });
  }
  return figures;
}
