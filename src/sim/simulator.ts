import { targetIdOf, targetOf, type Action } from '../action/action.js';
import { DioramaError } from '../base/errors.js';
import type { Renderer } from '../render/renderer.js';
import { alignTrees } from '../screen/align.js';
import { labelOf } from '../screen/controls.js';
import { clippedToPanes } from '../screen/imagined/clipping.js';
import { isImagined } from '../screen/imagined/marks.js';
import type { Layout } from '../screen/layout.js';
import type { Observation } from '../screen/observation.js';
import { observe } from '../screen/observe.js';
import type { Screen } from '../screen/screen.js';
import { lineage } from '../screen/tree.js';
import { sameState } from '../world/equivalence.js';
import { gestureOf, revealedSide, scrollVerb, type Gesture } from '../world/index/gesture.js';
import { examplesInCell } from '../world/index/grid.js';
import { indexOf, type Match } from '../world/index/transition-index.js';
import type { World } from '../world/world.js';
import { advance, type Settled, type Unsettled } from './advance.js';
import { aimed } from './aim.js';
import { DeltaRung } from './delta-rung.js';
import { edited, screenOf, startEpisode, visitOf, type Episode } from './episode.js';
import { Imagination } from './imagine/imagination.js';
import type { ImagineOptions } from './imagine/imaginer.js';
import { PerturbedRenderer, perturber } from './imagine/perturb.js';
import { withoutNotice } from './imagine/stack.js';
import { noticingRow, rememberingResult } from './memory.js';
import { movesFrom, type Interest, type Move } from './moves.js';
import { startScreen } from './navigation-rules.js';
import { actionsInView, verdictOn, type Verdict } from './oracle.js';
import { ScreenWriter, type WriterParts } from './screen-writer.js';
import { scrollableViews, scrolled, scrolledToFragment } from './scroll.js';
import { refused, taken, type Step } from './step.js';
import { notingWrite } from './writes/effects.js';

export interface SimulatorOptions extends ImagineOptions {
  /** With it, a model finishes deltas. Without, they hold carried values and recorded content only. */
  readonly writer?: WriterParts;
  /** The share of episodes in which the model writes fresh content where the recorded could be recalled. */
  readonly freshShare?: number;
  /** Looks up taps by grid cell alone, as AppDeltaWorld does. For comparisons. */
  readonly gridOnly?: boolean;
  /** Has the model make up what follows an unknown action. By default, only in a described world. Needs `writer`. */
  readonly imagine?: boolean;
  /** Shows every screen with its menus and margins moved about by this seed. */
  readonly layoutSeed?: number;
}

const FRESH_SHARE = 0.5;

/** A world that can be acted in. It holds no episode, so one simulator serves any number of them at once. */
export class Simulator {
  /** Lays out and draws screens as the agent sees them. */
  readonly renderer: Renderer;
  readonly #plainRenderer: Renderer;
  readonly #shown: (screen: Screen) => Screen;
  readonly #deltas: DeltaRung;
  readonly #imagination: Imagination | undefined;

  constructor(
    readonly world: World,
    renderer: Renderer,
    private readonly options: SimulatorOptions = {},
  ) {
    const { writer: parts, layoutSeed, imagine = !!(parts && world.described) } = options;
    if (imagine && !parts) {
      throw new DioramaError('Imagining needs a model.', { remedy: 'Name one with --model, or leave out --imagine.' });
    }
    this.#plainRenderer = renderer;
    this.#shown = layoutSeed === undefined ? (screen) => screen : perturber(layoutSeed);
    this.renderer = layoutSeed === undefined ? renderer : new PerturbedRenderer(renderer, this.#shown);
    const writer = parts && new ScreenWriter(world, renderer, parts);
    this.#deltas = new DeltaRung(world, writer, options.freshShare ?? FRESH_SHARE);
    this.#imagination = imagine && writer ? new Imagination(world, renderer, writer, parts, options) : undefined;
  }

  start(seed: number): Episode {
    return startEpisode(startScreen(this.world, seed), seed);
  }

  async step(episode: Episode, action: Action): Promise<Step> {
    const reachable = await this.aim(episode, action);
    if (!reachable || episode.done) return refused(episode, 'absent');
    // A notice lasts until the next action.
    const quiet = reachable.type === 'stop' ? episode : withoutNotice(episode);
    const scrolls = reachable.type === 'scroll' || reachable.type === 'swipe';
    const step = await (scrolls ? this.#scroll(quiet, reachable) : this.#act(quiet, reachable));
    return step.rung === 'refuse' ? { ...step, episode } : step;
  }

  /** The action aimed at the element that it would strike; undefined if it would strike none. */
  async aim(episode: Episode, action: Action): Promise<Action | undefined> {
    const screen = screenOf(episode);
    return targetOf(action) ? aimed(screen, await this.#layout(screen), action) : action;
  }

  async observe(episode: Episode): Promise<Observation> {
    const screen = screenOf(episode);
    const titles = episode.tabs.map((tab) => visitOf(episode, tab).screen.title);
    return observe(this.#shown(screen), await this.#layout(screen), { titles, current: episode.currentTab });
  }

  /** Everything whose result is known exactly, in view or not. */
  moves(episode: Episode, isOfInterest?: Interest): Move[] {
    return movesFrom(this.world, episode, isOfInterest);
  }

  /** What is known of each control in view. */
  async oracle(episode: Episode): Promise<Verdict[]> {
    const screen = screenOf(episode);
    const actions = actionsInView(screen, await this.renderer.layout(screen));
    return Promise.all(
      actions.map(async (action) => verdictOn(this.world, episode, action, await this.#lookUp(episode, action))),
    );
  }

  async #layout(screen: Screen): Promise<Layout> {
    return clippedToPanes(screen, await this.renderer.layout(screen));
  }

  async #act(episode: Episode, action: Action): Promise<Step> {
    const gesture = gestureOf(screenOf(episode), action);
    const ordinary = async (): Promise<Step> => {
      const result = await this.#lookUp(episode, action);
      return 'rung' in result
        ? this.#deltas.refreshed(episode, gesture, await this.#atFragment(result))
        : this.#deltas.step(episode, result.gesture, result.match);
    };
    const step = notingWrite(
      episode,
      gesture,
      await (this.#imagination?.step(episode, action, ordinary) ?? ordinary()),
    );
    return this.options.writer && step.rung !== 'refuse'
      ? { ...step, episode: noticingRow(step.episode, gesture) }
      : step;
  }

  async #lookUp(episode: Episode, action: Action): Promise<Settled | Unsettled> {
    const byGrid = this.options.gridOnly && (action.type === 'click' || action.type === 'long_press');
    const result = byGrid
      ? { gesture: gestureOf(screenOf(episode), action), match: undefined }
      : advance(this.world, episode, action);
    if ('rung' in result || result.match) return result;
    return { ...result, match: await this.#inCell(result.gesture, action) };
  }

  async #inCell(gesture: Gesture, action: Action): Promise<Match | undefined> {
    const index = indexOf(this.world);
    const examples = await examplesInCell(index, this.#plainRenderer, gesture, targetIdOf(action));
    // Two controls with different words are different controls, even in one place.
    const wordsOn = ({ control }: Gesture): string => (control && !this.options.gridOnly ? labelOf(control) : '');
    const alike = examples.filter((example) => wordsOn(example.gesture) === wordsOn(gesture));
    return index.weigh(
      'grid',
      alike.filter(({ outcome }) => outcome !== 'nothing'),
      gesture,
    );
  }

  async #atFragment({ fragment, ...step }: Settled): Promise<Step> {
    if (!fragment) return step;
    const screen = screenOf(step.episode);
    const moved = scrolledToFragment(screen, await this.renderer.survey(screen), fragment);
    return { ...step, episode: edited(step.episode, moved) };
  }

  async #scroll(episode: Episode, action: Action & { type: 'scroll' | 'swipe' }): Promise<Step> {
    const screen = screenOf(episode);
    const layout = await this.renderer.layout(screen);
    const side = revealedSide(action);
    if (screen.platform === 'web' || isImagined(screen)) {
      return taken('rule', edited(episode, scrolled(screen, layout, side, targetIdOf(action))));
    }
    const views = action.target ? [] : scrollableViews(screen, layout);
    const tries = [...views.map((element) => ({ ...action, target: { element } })), action];
    const known = tries.find((attempt) => {
      const result = advance(this.world, episode, attempt);
      return 'rung' in result && result.rung !== 'refuse';
    });
    const chosen = known ?? tries[0] ?? action;
    const step = await this.#act(episode, chosen);
    const after = screenOf(step.episode);
    const { control } = gestureOf(screen, chosen);
    const pane = control && lineage(after.root, alignTrees(screen.root, after.root).get(control.id) ?? NaN)[0];
    if (!pane || sameState(screen, after)) return step;
    const undoing = { verb: scrollVerb(side, true), screen: after, control: pane };
    return { ...step, episode: rememberingResult(step.episode, undoing, true, visitOf(episode)) };
  }
}
