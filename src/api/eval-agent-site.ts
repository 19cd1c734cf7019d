import { targetOf, type Action } from '../action/action.js';
import { DioramaError, required } from '../base/errors.js';
import { looksSignedOut } from '../capture/crawl/sign-in.js';
import { whyNotAPage } from '../capture/crawl/verdict.js';
import { runResetCommand } from '../capture/writes/reset.js';
import { episodeOf, type Game, type LiveEpisode, type Move } from '../eval/agent/live.js';
import { inTabs, openRealSite, type RealTab } from '../eval/real-site.js';
import { Renderer } from '../render/renderer.js';
import { advanceTask, beginTask, scoreOf, type Progress } from '../reward/progress.js';
import type { Task } from '../reward/task.js';
import { AssetStore } from '../screen/assets.js';
import type { Observation } from '../screen/observation.js';
import { observe } from '../screen/observe.js';
import { findContacts } from '../screen/redact-contacts.js';
import type { Screen } from '../screen/screen.js';
import { aimed } from '../sim/aim.js';
import { screenOf } from '../sim/episode.js';
import { firstScreen } from '../sim/navigation-rules.js';
import type { Play } from './arena-play.js';
import type { Arena } from './arena.js';
import { hear, type Dialogue } from './dialogue.js';
import type { AgentOptions } from './eval-agent-options.js';
import { sceneOf } from './eval-agent-scene.js';

const TABS = 3;

/** A task on the real site, with the prompt, the step limit and the checker that it has in its world. */
class SiteGame implements Game {
  wrote = false;
  #dialogue: Dialogue;
  #progress: Progress;
  readonly #screens: Screen[] = [];
  /** How far back the episode's own history goes. Beyond it lie the pages of the tab's earlier tasks. */
  #depth = 0;

  constructor(
    private readonly play: Play,
    private screen: Screen,
    private readonly tab: RealTab,
    private readonly renderer: Renderer,
  ) {
    this.#dialogue = play.dialogue;
    this.#progress = beginTask(required(play.task, 'task'), screen);
  }

  async look(): ReturnType<Game['look']> {
    const screens = [...this.#screens, this.screen];
    const screenshotOf = (step: number): Promise<Uint8Array> =>
      this.renderer.screenshot(required(screens[step], 'screen'));
    return sceneOf(this.#dialogue, await this.#observe(), screenshotOf);
  }

  async act(reply: string): Promise<Move> {
    const { dialogue, parsed, endsNextTurn } = hear(this.#dialogue, reply, await this.#observe());
    this.#dialogue = dialogue;
    this.#screens.push(this.screen);
    const move: Move = !parsed.ok
      ? { mistake: 'unparsable', error: `The action cannot be read: ${parsed.reason}.` }
      : { action: parsed.action, ...(!endsNextTurn && (await this.#take(parsed.action))) };
    const isOver = this.#progress.stop !== undefined || this.#screens.length >= this.play.maxSteps;
    return isOver ? { verdict: scoreOf(this.#progress), ...move } : move;
  }

  async #observe(): Promise<Observation> {
    return observe(this.screen, await this.renderer.layout(this.screen));
  }

  async #take(given: Action): Promise<Move> {
    const action = aimed(this.screen, await this.renderer.layout(this.screen), given);
    if (!action) return { mistake: 'absent', error: 'The target is not on the screen, or is covered.' };
    if (action.type === 'back' && this.#depth === 0) return { mistake: 'inert', error: 'There is no earlier page.' };
    if (action.type === 'stop') {
      this.#progress = advanceTask(this.#progress, { action, screen: this.screen });
      return {};
    }
    const result = await this.tab.perform('point' in (targetOf(given) ?? {}) ? given : action);
    const why = result.failure ?? result.blocked[0];
    if (!result.screen.url.startsWith('http')) return { error: why, verdict: 'the page closed or crashed' };
    if (result.screen.url !== this.screen.url) this.#depth += action.type === 'back' ? -1 : 1;
    this.screen = result.screen;
    this.wrote ||= result.wrote;
    // A write that only the guard stopped counts against the agent as it would have had it gone through.
    const wrote = result.wrote || result.triedToWrite;
    this.#progress = advanceTask(this.#progress, { action, screen: result.screen, wrote });
    // Typing works without the suggestions that it may ask for.
    const isDone = why === undefined || (action.type === 'type' && !action.submit && !result.failure);
    return isDone ? {} : { mistake: 'refused', error: `It was not done: ${why}.` };
  }
}

function whyUntried({ check }: Task, { allowWrites, allowDeletes }: AgentOptions): string | undefined {
  if (check.writes.length > 0 && !allowWrites) return 'it changes data, which takes --allow-writes';
  if (check.writes.some(({ type }) => type === 'delete') && !allowDeletes)
    return 'it deletes, which takes --allow-deletes';
  return findContacts(check.answer ?? '').length > 0 ? 'its answer was redacted' : undefined;
}

/**
 * Tasks that only read go first and side by side, behind a guard that lets no write through, so that no agent can change
 * what another is about to see.
 */
export async function playOnSite(
  arena: Arena,
  tasks: readonly Task[],
  options: AgentOptions & { readonly url: string },
  playOut: (task: Task, game: Game) => Promise<LiveEpisode>,
): Promise<LiveEpisode[]> {
  const { world } = arena;
  if (world.app.platform !== 'web' || world.described) {
    throw new DioramaError('This world was not recorded from a site.', { remedy: 'Leave out --url.' });
  }
  const { url, auth: authFile, allowRequest: allowRequests, allowDeletes, resetCommand, concurrency = TABS } = options;
  const { viewport, phone } = firstScreen(world);
  const assets = new AssetStore();
  const renderer = new Renderer(assets);
  const settings = { url, recordedAt: world.app.id, assets, viewport, phone, authFile, allowRequests, allowDeletes };
  const episodes = new Map<Task, LiveEpisode>();

  const attempt = async (tab: RealTab, task: Task): Promise<void> => {
    const play = arena.start({ task: task.id });
    const start = await tab.load(task.url);
    if (looksSignedOut(start.screen) && !looksSignedOut(screenOf(play.episode))) {
      throw new DioramaError(`${url} asks to sign in, and the world was recorded signed in.`, {
        remedy: 'Sign in, save the storage state, and give it with --auth FILE.',
      });
    }
    const problem = whyNotAPage(start);
    if (problem) return void episodes.set(task, episodeOf(task, `its first page cannot be opened: ${problem}`));
    const game = new SiteGame(play, start.screen, tab, renderer);
    episodes.set(task, await playOut(task, game));
    if (game.wrote && resetCommand) await runResetCommand(resetCommand);
  };
  try {
    for (const allowWrites of [false, true]) {
      const some = tasks.filter((task) => !whyUntried(task, options) && task.check.writes.length > 0 === allowWrites);
      if (some.length === 0) continue;
      const site = await openRealSite({ ...settings, allowWrites });
      await inTabs(site, allowWrites ? 1 : concurrency, some, attempt)
        .then(site.check)
        .finally(site.close);
    }
  } finally {
    await renderer.close();
  }
  return tasks.map((task) => episodes.get(task) ?? episodeOf(task, required(whyUntried(task, options), 'reason')));
}
