import type { Action } from '../src/action/action.js';
import { getOrAdd, mean } from '../src/base/collections.js';
import { createRandom } from '../src/base/random.js';
import type { Score } from '../src/reward/progress.js';
import { screenOf } from '../src/sim/episode.js';
import type { Simulator } from '../src/sim/simulator.js';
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
} from '../tests/support/task-agents.js';
import type { Figure } from './figure.js';

const TARGETS: Record<string, string | undefined> = {
  'its own steps': '100%',
  'another path, found by search': '100%',
  'its own steps, and the answer in a sentence': '100%',
  'a random agent': 'under 2%',
  'a random agent, on Android alone': undefined,
  'stopping at once': 'under 2%',
  'stopping at once with the right answer': 'under 2%',
  'the right path with a wrong answer': 'under 2%',
  'the right path with a wrong typed value': 'under 2%',
  'the right path, and then a link to a page with another title': 'under 2%',
};

/** Has each kind of agent play tasks, and counts how often the checkers pass it. */
export class CheckerTrial {
  readonly #passes = new Map<string, boolean[]>();
  readonly #counts = { web: 0, android: 0, writes: 0, leftOut: 0 };

  get tasks(): number {
    return this.#counts.web + this.#counts.android;
  }

  async run(simulator: Simulator, episodes: number): Promise<void> {
    const { taught, leftOut } = await taughtTasks(simulator, { episodes, seed: 1 });
    this.#counts[simulator.world.app.platform] += taught.length;
    this.#counts.writes += taught.filter(({ task }) => task.check.writes.length > 0).length;
    this.#counts.leftOut += leftOut.length;
    const typed = taught.flatMap(({ task }) => actionsOf(task).flatMap((it) => (it.type === 'type' ? it.text : [])));
    const pathfinder = new Pathfinder(simulator);
    for (const each of taught) await this.#play(simulator, pathfinder, each, typed);
  }

  async #play(simulator: Simulator, pathfinder: Pathfinder, taught: Taught, typed: readonly string[]): Promise<void> {
    const { task, screens } = taught;
    const [random, own, { answer, end }] = [createRandom('checkers', task.world, task.id), actionsOf(task), task.check];
    const note = (agent: string, score: Score | undefined): void => {
      if (score) getOrAdd(this.#passes, agent, () => []).push(score.success === 1);
    };
    const play = (actions: readonly Action[]): Promise<Score> => new Player(simulator, task).take(actions);
    note('its own steps', await play(own));
    note('another path, found by search', await playOtherWay(simulator, pathfinder, taught));
    const byChance = await playRandomly(simulator, task, random);
    note('a random agent', byChance);
    if (simulator.world.app.platform === 'android') note('a random agent, on Android alone', byChance);
    note('stopping at once', await play([stop()]));
    if (answer !== undefined) {
      note(
        'its own steps, and the answer in a sentence',
        await play(own.with(-1, stop(`It is "${answer.toUpperCase()}".`))),
      );
      note('stopping at once with the right answer', await play([stop(answer)]));
    }
    for (const wrong of wrongAnswers(taught, random)) {
      note('the right path with a wrong answer', await play(own.with(-1, stop(wrong))));
    }
    for (const actions of withWrongValues(task, typed, random)) {
      note('the right path with a wrong typed value', await play(actions));
    }
    const last = screens.at(-1)!;
    const exits = end ? pathfinder.movesFrom(last).filter(({ episode }) => screenOf(episode).title !== last.title) : [];
    if (exits.length === 0) return;
    const player = new Player(simulator, task);
    await player.take(own.slice(0, -1));
    const score = await player.take([...random.pick(exits).actions, stop()], { needsSight: false });
    note('the right path, and then a link to a page with another title', score);
  }

  figures(): Figure[] {
    const { web, android, writes, leftOut } = this.#counts;
    const made = `Tasks (${web} web, ${android} Android, ${writes} with writes; ${leftOut} more left out)`;
    const shares = Object.entries(TARGETS).map(([agent, target]): Figure => {
      const passes = (this.#passes.get(agent) ?? []).map(Number);
      return { name: `Passed: ${agent} (${passes.length} episodes)`, value: 100 * mean(passes), unit: '%', target };
    });
    return [{ name: made, value: this.tasks, unit: '', target: '500' }, ...shares];
  }
}
