import { groupBy, sum } from '../src/base/collections.js';
import { costOf, type ModelCall } from '../src/model/meter.js';
import type { LoggedStep } from '../src/run/run.js';
import { RunReader } from '../src/run/run-reader.js';
import type { Figure } from './figure.js';

const PRICES = { input: 0.15, output: 0.6 };
/** The length of UI-Simulator's web trajectories, at which its costs are given. */
const ACTIONS = 3.3;
const IMAGINING = ['overview', 'retrieve', 'draft', 'structure'];

interface Totals {
  readonly world: 'recorded' | 'described';
  /** Each request once, whether it was bought in this run or replayed from the cache. */
  readonly calls: readonly ModelCall[];
  /** The steps of each kept rollout, without its stop. Questions that reuse a walk are not counted. */
  readonly walks: readonly (readonly LoggedStep[])[];
  readonly questions: number;
  readonly rejected: number;
}

function totalsOf(dir: string): Totals {
  const run = new RunReader(dir);
  try {
    const kept = run.keptAttempts().map((attempt) => run.trajectory(attempt));
    const families = groupBy(kept, ({ family, id }) => family ?? id);
    return {
      world: run.settings.described ? 'described' : 'recorded',
      calls: [...new Map(run.calls().map((call) => [call.key, call])).values()],
      walks: [...families.values()].map(([first]) => first!.steps.slice(0, -1)),
      questions: kept.length - families.size,
      rejected: run.rejections().filter(({ family }) => !families.has(family ?? '')).length,
    };
  } finally {
    run.close();
  }
}

function figuresOf(world: string, runs: readonly Totals[]): Figure[] {
  const calls = runs.flatMap((run) => run.calls).filter(({ stage }) => stage !== 'question');
  const walks = runs.flatMap((run) => run.walks);
  const actions = walks.flat().length / walks.length;
  const cost = sum(calls.map(({ tokens }) => costOf(tokens, PRICES)!)) / walks.length;
  const changes = walks.flat().filter(({ rung }) => rung !== 'rule');
  const made = changes.filter(({ rung }) => rung === 'delta' || rung === 'imagine');
  const isRecorded = world === 'recorded';
  const figures: Figure[] = [
    { name: 'kept rollouts', value: walks.length, unit: '' },
    { name: 'questions made of them', value: sum(runs.map(({ questions }) => questions)), unit: '' },
    {
      name: 'share of rollouts kept',
      value: walks.length / (walks.length + sum(runs.map(({ rejected }) => rejected))),
      ...{ unit: '', baseline: 0.1, target: 'at least 0.7' },
    },
    { name: 'share of screen changes that were made, not recalled', value: made.length / changes.length, unit: '' },
    { name: 'actions per kept rollout (n)', value: actions, unit: '' },
    {
      name: 'calls per kept rollout',
      ...{ value: calls.length / walks.length, unit: '', baseline: 8 * actions + 4 },
      ...(isRecorded && { target: `at most 3n + 2 = ${(3 * actions + 2).toFixed(1)}` }),
    },
    { name: 'cost per kept rollout', value: cost, unit: 'USD' },
    {
      name: `the same, scaled to ${ACTIONS} actions`,
      ...{ value: (cost * ACTIONS) / actions, unit: 'USD', baseline: isRecorded ? 0.039 : 0.026 },
      target: `at most ${isRecorded ? 0.004 : 0.008}`,
    },
  ];
  return figures.map((figure) => ({ ...figure, name: `${world}: ${figure.name}` }));
}

/** From the runs of a model teacher. Rejected rollouts count in every cost. */
export function benchCost(dirs: readonly string[]): Figure[] {
  const runs = dirs.map(totalsOf);
  const imagining = runs.flatMap(({ calls }) => calls).filter(({ stage }) => IMAGINING.includes(stage));
  const screens = imagining.filter(({ stage }) => stage === 'structure').length;
  // Overviews that led to no new screen count too, so this is an upper bound.
  const perScreen = sum(imagining.map(({ tokens }) => tokens.output)) / screens;
  return [
    ...[...groupBy(runs, ({ world }) => world)].flatMap(([world, alike]) => figuresOf(world, alike)),
    ...(screens > 0
      ? [
          {
            name: 'output per imagined screen',
            value: perScreen,
            unit: 'tokens',
            baseline: 7335,
            target: 'at most 1500',
          },
        ]
      : []),
  ];
}
