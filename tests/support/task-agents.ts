import { targetIdOf, type Action } from '../../src/action/action.js';
import { getOrAdd } from '../../src/base/collections.js';
import type { Random } from '../../src/base/random.js';
import { says } from '../../src/base/words.js';
import { makeTask } from '../../src/reward/make-task.js';
import { advanceTask, beginTask, scoreOf, type Progress, type Score } from '../../src/reward/progress.js';
import { startOf, type Task } from '../../src/reward/task.js';
import { fieldsIn, isToggle } from '../../src/screen/fields.js';
import { treeHash, type Screen } from '../../src/screen/screen.js';
import { shownTexts } from '../../src/screen/texts.js';
import { lineage } from '../../src/screen/tree.js';
import { advance } from '../../src/sim/advance.js';
import { screenOf, startEpisode, type Episode } from '../../src/sim/episode.js';
import type { Move } from '../../src/sim/moves.js';
import { actionsInView } from '../../src/sim/oracle.js';
import type { Simulator } from '../../src/sim/simulator.js';
import { synthesize, type SynthesisOptions } from '../../src/synth/synthesize.js';
import { stateKey } from '../../src/world/equivalence.js';

/** A task, with the screens that its teacher acted on. */
export interface Taught {
  readonly task: Task;
  readonly screens: readonly Screen[];
  /** The stretch of steps for which any other way would do: after what must be visited, and before any form. */
  readonly leg: readonly [from: number, to: number];
}

export async function taughtTasks(
  simulator: Simulator,
  options: SynthesisOptions,
): Promise<{ taught: Taught[]; leftOut: string[] }> {
  const [taught, leftOut]: [Taught[], string[]] = [[], []];
  for await (const attempt of synthesize(simulator, options)) {
    if (!attempt.kept) continue;
    const { aim, effects = [], ...trajectory } = attempt.trajectory;
    if (!aim || 'unchecked' in aim) throw new Error('The built-in teacher knows what it aims at');
    const made = makeTask({ ...trajectory, id: `${attempt.index}`, world: simulator.world.id, aim, effects });
    const stages = aim.stages.filter(({ at }) => at <= (aim.writes[0] ?? Infinity));
    const from = trajectory.kind === 'sequence' ? stages.find(({ role }) => role === 'asked')?.at : 0;
    const leg = [from ?? 0, stages.findLast(({ role }) => role !== 'asked')?.at ?? 0] as const;
    const screens = trajectory.steps.map(({ screen }) => screen);
    if (made.ok) taught.push({ task: { ...made.task, split: 'train' }, screens, leg });
    else leftOut.push(`${made.reason}: ${trajectory.instruction}`);
  }
  return { taught, leftOut };
}

/** An episode with its checker. Unknown and partial steps do not end it, so that the checker alone has to judge. */
export class Player {
  episode: Episode;
  progress: Progress;

  constructor(
    private readonly simulator: Simulator,
    task: Task,
  ) {
    this.episode = startOf(simulator.world, task);
    this.progress = beginTask(task, screenOf(this.episode));
  }

  /** Actions from the world's own moves are taken wherever their targets are, as if they had been scrolled to. */
  async take(actions: readonly Action[], { needsSight = true } = {}): Promise<Score> {
    for (const action of actions) {
      const known = needsSight ? undefined : advance(this.simulator.world, this.episode, action);
      const step = known && 'rung' in known && !known.write ? known : await this.simulator.step(this.episode, action);
      if (step.refusal) continue;
      const { effects } = (this.episode = step.episode);
      this.progress = advanceTask(this.progress, { action, screen: screenOf(this.episode), effects });
    }
    return scoreOf(this.progress);
  }
}

export const actionsOf = ({ solution }: Task): Action[] => solution.map(({ action }) => action);
export const stop = (answer = ''): Action => ({ type: 'stop', answer, feasible: true });

const [STOP_CHANCE, MOST_STEPS] = [0.2, 15];

/** It picks evenly among the controls in view, scrolling and going back, and answers with a text on its last screen. */
export async function playRandomly(simulator: Simulator, task: Task, random: Random): Promise<Score> {
  const player = new Player(simulator, task);
  for (let steps = 0; steps < MOST_STEPS && random.next() >= STOP_CHANCE; steps++) {
    const screen = screenOf(player.episode);
    const controls = actionsInView(screen, await simulator.renderer.layout(screen));
    await player.take([random.pick<Action>([...controls, { type: 'scroll', direction: 'down' }, { type: 'back' }])]);
  }
  return player.take([stop(random.pick(['', ...shownTexts(screenOf(player.episode).root)]))]);
}

/** Another text of the page, a slip of one character, a list of guesses that holds the answer, and the whole page. */
export function wrongAnswers({ task, screens }: Taught, random: Random): string[] {
  const { answer } = task.check;
  const texts = shownTexts(screens.at(-1)!.root);
  if (answer === undefined) return [];
  const other = (): string => random.pick(texts.filter((text) => /[\p{L}\p{N}]/u.test(text) && !says(text, answer)));
  const slip = /\d/.test(answer) ? answer.replace(/\d/, (digit) => `${(Number(digit) + 1) % 10}`) : `x${answer}`;
  return [other(), slip, random.shuffled([answer, slip, other()]).join(', '), texts.join(' ')];
}

/** The task's own actions, once for each text that they type, with another text in its place. */
export function withWrongValues(task: Task, textsTyped: readonly string[], random: Random): Action[][] {
  const actions = actionsOf(task);
  return actions.flatMap((action, i) => {
    if (action.type !== 'type') return [];
    const others = textsTyped.filter((text) => !says(task.instruction, text));
    return [`${action.text}s`, ...random.shuffled(others).slice(0, 1)].map((text) =>
      actions.with(i, { ...action, text }),
    );
  });
}

const MOST_STATES = 150;

/** Searches a world for paths. It knows states by `stateKey`, which the checkers do not use. */
export class Pathfinder {
  readonly #moves = new Map<string, Move[]>();

  constructor(private readonly simulator: Simulator) {}

  movesFrom(screen: Screen): Move[] {
    return getOrAdd(this.#moves, `${stateKey(screen)} ${treeHash(screen.root)}`, () =>
      this.simulator.moves(startEpisode(screen, 0)).filter(({ write, episode }) => !write && episode.tabs.length === 1),
    );
  }

  /** The shortest way over the task's leg that sets out for a state which the teacher's does not have. */
  otherWay({ screens, leg: [from, to] }: Taught): Action[] | undefined {
    const [start, goal] = [screens[from]!, stateKey(screens[to]!)];
    const taught = new Set(screens.slice(from, to + 1).map(stateKey));
    const queue = [{ screen: start, actions: [] as Action[] }];
    const seen = new Set([stateKey(start)]);
    for (const { screen, actions } of queue) {
      if (to <= from || queue.findIndex((entry) => entry.screen === screen) > MOST_STATES) return undefined;
      for (const move of this.movesFrom(screen)) {
        const [next, way] = [screenOf(move.episode), [...actions, ...move.actions]];
        const key = stateKey(next);
        if (seen.has(key) || (actions.length === 0 && taught.has(key)) || flips(screen, move)) continue;
        if (key === goal) return way;
        seen.add(key);
        queue.push({ screen: next, actions: way });
      }
    }
    return undefined;
  }
}

/** Flipping an Android switch on the way is a side effect. */
function flips({ root, platform }: Screen, { actions }: Move): boolean {
  const targets = actions.flatMap((action) => lineage(root, targetIdOf(action) ?? NaN).slice(0, 1));
  return platform === 'android' && targets.some((target) => fieldsIn(target).some(isToggle));
}

/** Undefined if the world has no other way, or the rest of the teacher's steps do not fit where it arrives. */
export async function playOtherWay(
  simulator: Simulator,
  pathfinder: Pathfinder,
  taught: Taught,
): Promise<Score | undefined> {
  const { task, screens, leg } = taught;
  const [way, actions, player] = [pathfinder.otherWay(taught), actionsOf(task), new Player(simulator, task)];
  if (!way) return undefined;
  await player.take(actions.slice(0, leg[0]));
  await player.take(way, { needsSight: false });
  const score = await player.take(actions.slice(leg[1]));
  return stateKey(screenOf(player.episode)) === stateKey(screens.at(-1)!) ? score : undefined;
}
