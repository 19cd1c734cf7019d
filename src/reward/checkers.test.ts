import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { notesWorld } from '../../tests/support/notes-world.js';
import { siteWorld, trackerSite } from '../../tests/support/small-worlds.js';
import {
  actionsOf,
  Pathfinder,
  Player,
  playOtherWay,
  playRandomly,
  stop,
  taughtTasks,
  withWrongValues,
  wrongAnswers,
  type Taught,
} from '../../tests/support/task-agents.js';
import { mean } from '../base/collections.js';
import { createRandom } from '../base/random.js';
import { Renderer } from '../render/renderer.js';
import { AssetStore } from '../screen/assets.js';
import { Simulator } from '../sim/simulator.js';

const renderer = new Renderer(new AssetStore(), { concurrency: 1 });
afterAll(() => renderer.close());

describe.each([
  ['reading', () => siteWorld(trackerSite())],
  ['writing', notesWorld],
])('tasks of %s', (_, makeWorld) => {
  const simulator = new Simulator(makeWorld(), renderer);
  let all: Taught[];
  beforeAll(async () => {
    const { taught, leftOut } = await taughtTasks(simulator, { episodes: 16, seed: 0 });
    expect(leftOut).toEqual([]);
    all = taught;
  });

  it('pass their own steps, and fail stopping at once, a wrong answer and a wrong value', async () => {
    await fc.assert(
      fc.asyncProperty(fc.nat(all.length - 1), fc.nat(), async (which, seed) => {
        const [taught, random] = [all[which]!, createRandom(seed)];
        const { task } = taught;
        const own = actionsOf(task);
        const answers = wrongAnswers(taught, random).map((answer) => own.with(-1, stop(answer)));
        expect(await new Player(simulator, task).take(own)).toMatchObject({ success: 1, sideEffects: 0 });
        for (const actions of [own.slice(-1), ...answers, ...withWrongValues(task, [], random)]) {
          expect((await new Player(simulator, task).take(actions)).success).toBe(0);
        }
      }),
      { numRuns: 30 },
    );
  });

  it('pass other paths, and seldom a random agent', async () => {
    const pathfinder = new Pathfinder(simulator);
    const others = await Promise.all(all.map((taught) => playOtherWay(simulator, pathfinder, taught)));
    expect(new Set(others.flatMap((score) => (score ? [score.success] : [])))).toEqual(new Set([1]));
    const scores = await Promise.all(all.map(({ task }) => playRandomly(simulator, task, createRandom(task.id))));
    // These worlds are so small that chance does find its way now and then.
    expect(mean(scores.map(({ success }) => success ?? 0))).toBeLessThan(0.15);
  });
});
