import { availableParallelism } from 'node:os';
import type { Action } from '../action/action.js';
import type { Dialect } from '../action/dialects/dialect.js';
import { dialectFor } from '../action/dialects/dialects.js';
import { getOrAdd } from '../base/collections.js';
import { DioramaError } from '../base/errors.js';
import { PROCESSOR_MAX_PIXELS, withImages } from '../export/chat.js';
import { trlMessages, type TrlMessage } from '../export/trl.js';
import type { Models } from '../model/models.js';
import { advanceTask, beginTask } from '../reward/progress.js';
import { readTaskSet, tasksFor } from '../reward/task-set.js';
import { startOf, type Task } from '../reward/task.js';
import type { Observation } from '../screen/observation.js';
import { screenOf } from '../sim/episode.js';
import type { Simulator } from '../sim/simulator.js';
import { isWorldFolder, openWorld } from '../world/store.js';
import type { World } from '../world/world.js';
import { arenaSchema, MOST_STEPS, type ArenaOptions } from './arena-options.js';
import { counted, failureOf, outcomeOf, type Play } from './arena-play.js';
import { StepCache } from './arena-steps.js';
import { TaskList, type TaskChoice } from './arena-tasks.js';
import { Views, type Client } from './arena-views.js';
import { indexInSlices } from './arena-warm-up.js';
import { DEFAULTS } from './defaults.js';
import { hear, promptOf } from './dialogue.js';
import { readFirstView } from './first-view.js';
import { modelsFor } from './model-options.js';
import { openSimulator } from './open-simulator.js';
import { checkOptions } from './options.js';
import { partOf } from './part-of.js';
import { readSystemPrompt } from './system-prompt.js';

const MAX_DEFAULT_CONCURRENCY = 8;

export interface Opening extends TaskChoice {
  /** An instruction in place of a task. Nothing checks it. */
  readonly goal?: string;
  readonly dialect?: string;
}

export interface Wants {
  /** By default, if the dialect names places on it. */
  readonly screenshot?: boolean;
  readonly prompt?: boolean;
}

export interface View {
  readonly observation: Observation;
  readonly text: string;
  /** Images are PNGs in base64. */
  readonly screenshot: string | null;
  /** As in a row of the `trl` export. Null if there is no goal. */
  readonly prompt: readonly TrlMessage[] | null;
  readonly images: readonly string[] | null;
}

/** A world with its tasks, for any number of agents at once. It holds no episode: each call takes a `Play`. */
export class Arena {
  readonly world: World;
  readonly tasks: TaskList;
  readonly models: Models;
  readonly simulator: Simulator;
  readonly #views: Views;
  readonly #steps: StepCache;
  readonly #options: ArenaOptions;
  readonly #systemPrompt: string | undefined;
  readonly #dialects = new Map<string | undefined, Dialect>();
  readonly #closing = new AbortController();
  #warm: Promise<void> | undefined;

  /** Opens the world in a folder. Close it afterwards. */
  constructor(folder: string, options: ArenaOptions = {}) {
    checkOptions(arenaSchema, options);
    const { tasks, onUnknown, concurrency = Math.min(availableParallelism(), MAX_DEFAULT_CONCURRENCY) } = options;
    if (onUnknown === 'imagine' && !options.model && !options.simulatorModel) {
      throw new DioramaError('--on-unknown imagine needs a model.', { remedy: 'Name one with --model.' });
    }
    const dir = partOf(folder, 'world', isWorldFolder);
    this.#options = options;
    this.world = openWorld(dir, { lazily: true });
    this.dialect();
    this.#systemPrompt = readSystemPrompt(options);
    this.tasks = new TaskList(tasks === undefined ? [] : tasksFor(readTaskSet(tasks), this.world));
    this.models = modelsFor(options);
    this.simulator = openSimulator(this.world, this.models, {
      concurrency,
      ...(onUnknown === 'imagine' && { imagine: true }),
      // A task's check names what the recorded screens show, so a model may not rewrite them.
      ...(tasks !== undefined && { freshShare: 0 }),
    });
    this.#steps = new StepCache(this.simulator);
    this.#views = new Views(this.simulator, concurrency);
    const first = screenOf(this.simulator.start(0));
    const ready = readFirstView(dir, first);
    if (ready) this.#views.know(first, ready);
  }

  dialect(name = this.#options.dialect): Dialect {
    const { maxPixels = PROCESSOR_MAX_PIXELS } = this.#options;
    return getOrAdd(this.#dialects, name, () => dialectFor(this.world.app.platform, name, maxPixels));
  }

  start(opening: Opening = {}): Play {
    const { goal, seed = 0 } = opening;
    if (goal !== undefined && opening.task !== undefined) {
      throw new DioramaError('Both a task and a goal were given.', { remedy: 'Give one: a task brings its own goal.' });
    }
    const task = goal === undefined ? this.tasks.choose(opening) : undefined;
    const begun = task ? startOf(this.world, task) : this.simulator.start(seed);
    // From here on only a model reads the seed, so without one, episodes of all seeds can share their steps.
    const episode = this.models.simulator ? begun : { ...begun, seed: 0 };
    const instruction = task?.instruction ?? goal ?? null;
    const { app } = this.world;
    const dialect = this.dialect(opening.dialect);
    return {
      ...{ episode, seed: begun.seed, task, screens: [], steps: 0 },
      dialogue: {
        dialect,
        instruction,
        language: task?.language ?? app.language,
        app,
        systemPrompt: this.#systemPrompt,
        turns: [],
      },
      progress: task && beginTask(task, screenOf(episode)),
      maxSteps: this.#options.maxSteps ?? (instruction === null ? MOST_STEPS : stepsAllowedFor(task)),
    };
  }

  /** Takes a bare action in the play's dialect, or an agent's whole reply. */
  async step(play: Play, reply: string, client?: Client): Promise<Play> {
    assertGoesOn(play);
    const { observation } = await this.#views.sight(play.episode, client);
    const { dialogue, parsed, endsNextTurn } = hear(play.dialogue, reply, observation);
    const screens = dialogue.instruction === null ? play.screens : [...play.screens, screenOf(play.episode)];
    const heard = { ...play, dialogue, screens };
    if (!parsed.ok) {
      const error = `The action cannot be read: ${parsed.reason}.`;
      return counted(heard, { rung: 'refuse', mistake: 'unparsable', error });
    }
    return endsNextTurn ? counted(heard, { rung: 'rule', action: parsed.action }) : this.act(heard, parsed.action);
  }

  /** Takes an action for an agent that keeps its own history. */
  async act(play: Play, action: Action): Promise<Play> {
    assertGoesOn(play);
    await this.warmUp();
    const step = await this.#steps.step(play.episode, action).catch(failureOf);
    if (!('episode' in step)) return counted(play, step);
    const [last, { episode }] = [{ ...outcomeOf(step), action }, step];
    if (last.mistake) return counted(play, last);
    // A failure may not recur, so passing over it could leave two forks on different screens.
    if (last.ignorance && last.ignorance !== 'failure' && this.#options.onUnknown === 'noop') {
      return counted(play, last, false);
    }
    if (last.ignorance) return counted({ ...play, episode }, last);
    if (!play.progress) return counted({ ...play, episode }, last);
    const aimed = (await this.simulator.aim(play.episode, action)) ?? action;
    const seen = { action: aimed, screen: screenOf(episode), effects: episode.effects };
    return counted({ ...play, episode, progress: advanceTask(play.progress, seen) }, last);
  }

  async view({ episode, dialogue, screens }: Play, wants: Wants = {}, client?: Client): Promise<View> {
    const { dialect, instruction } = dialogue;
    const pictureOf = (step: number): Promise<string> =>
      this.#views.picture(screens[step] ?? screenOf(episode), dialect, client);
    const screenshot = (wants.screenshot ?? dialect.frame) ? await pictureOf(screens.length) : null;
    const sight = await this.#views.sight(episode, client);
    const view = { observation: sight.observation, text: sight.text(dialect), screenshot, prompt: null, images: null };
    if (!wants.prompt || instruction === null) return view;

    const medium = screenshot || dialect.frame ? 'vision' : 'text';
    const { prompt, images: steps } = withImages(promptOf(dialogue, sight.observation), medium, String);
    const images = await Promise.all(steps.map((step) => pictureOf(Number(step))));
    return { ...view, prompt: trlMessages(prompt, medium), images };
  }

  /** Starts the browser and builds the index side by side, on first need. */
  warmUp(): Promise<void> {
    if (this.#warm) return this.#warm;
    // If the browser cannot start, the step that needs it will say so.
    this.simulator.observe(this.simulator.start(0)).catch(() => undefined);
    return (this.#warm = indexInSlices(this.world, this.#closing.signal));
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all([this.simulator.renderer.close(), this.models.close()]);
  }
}

/** A dialect can take three turns for one of the teacher's steps. */
function stepsAllowedFor(task: Task | undefined): number {
  return Math.max(DEFAULTS.maxSteps, 4 * (task?.solution.length ?? 0));
}

export class EpisodeOver extends DioramaError {}

export function assertGoesOn({ ending }: Play): void {
  if (ending) throw new EpisodeOver('The episode is over.', { remedy: 'Reset it, or restore a snapshot.' });
}
