import type { Action } from '../../action/action.js';
import type { Rung } from '../../action/env.js';
import { screenOf, startEpisode, type Episode } from '../../sim/episode.js';
import type { Simulator } from '../../sim/simulator.js';
import { centerOf } from '../../screen/geometry.js';
import type { LayoutElement } from '../../screen/layout.js';
import type { Observation, ObservedElement } from '../../screen/observation.js';
import type { Screen } from '../../screen/screen.js';
import { lineage, type NodeId } from '../../screen/tree.js';
import { MAX_SCROLLS_IN_A_ROW } from '../filters.js';
import type { Rejection } from '../teacher.js';
import type { Fact, Goal, PlannedStep } from './goal.js';

/** A step as it was really taken, before it is put into words. */
export interface Act {
  readonly screen: Screen;
  readonly observation: Observation;
  readonly action: Action;
  readonly rung: Rung;
  /** The index of the planned step that it takes or scrolls toward. One past the last for reading and stopping. */
  readonly toward: number;
  readonly target?: ObservedElement;
  /** How many the episode had before it. */
  readonly effects: number;
}

/** Carries out a plan in the simulator, seeing only what an agent would. */
class Performance {
  readonly acts: Act[] = [];
  episode: Episode;
  #toward = 0;

  constructor(
    readonly simulator: Simulator,
    readonly goal: Goal,
    seed: number,
  ) {
    this.episode = startEpisode(goal.origin, seed);
  }

  async run(): Promise<Rejection | undefined> {
    const { steps, want, isMet } = this.goal;
    for (const step of steps) {
      const failure = await this.#follow(step);
      if (failure) return failure;
      this.#toward++;
    }
    if (!isMet(screenOf(this.episode))) return 'goal not reached';
    const fact = want.type === 'read' ? want.fact : undefined;
    const failure = fact && (await this.#bringToRead(fact));
    return failure ?? this.#take({ type: 'stop', answer: fact?.value ?? '', feasible: true });
  }

  async #follow({ action, aims }: PlannedStep): Promise<Rejection | undefined> {
    if (aims.length === 0) return this.#take(action);
    const find = async (): Promise<ObservedElement | undefined> => {
      const { elements } = await this.simulator.observe(this.episode);
      return aims.flatMap((aim) => elements.filter(({ id, point }) => id === aim && point))[0];
    };
    const failure = await this.#scrollUntil(async () => (await find()) !== undefined, aims);
    const target = await find();
    return !target || failure ? failure : this.#take({ ...action, target: { element: target.id } } as Action, target);
  }

  async #bringToRead({ nodes, form }: Fact): Promise<Rejection | undefined> {
    const seen = async (): Promise<(LayoutElement | undefined)[]> => {
      const screen = screenOf(this.episode);
      const { elements } = await this.simulator.renderer.layout(screen);
      return nodes.map((id) => showing(screen, elements, id));
    };
    const failure = await this.#scrollUntil(async () => (await seen()).every((e) => e?.point), nodes.toReversed());
    if (failure) return failure === 'target not visible' ? 'answer not on screen' : failure;
    const [title, value] = await seen();
    const isBelow = title && value && value.box.y >= centerOf(title.box).y;
    return form === 'subtitle' && !isBelow ? 'answer not on screen' : undefined;
  }

  /** Android scrolls only as it was recorded to, and those scrolls are in the plan already. */
  async #scrollUntil(isInView: () => Promise<boolean>, nodes: readonly NodeId[]): Promise<Rejection | undefined> {
    let lastDirection: string | undefined;
    for (let scrolls = 0; !(await isInView()); scrolls++) {
      const screen = screenOf(this.episode);
      if (screen.platform === 'android') return 'target not visible';
      const { elements } = await this.simulator.renderer.survey(screen);
      const heights = nodes.flatMap((id) => showing(screen, elements, id) ?? []).map(({ box }) => centerOf(box).y);
      const y = heights.find((height) => height < 0 || height >= screen.viewport.height) ?? 0;
      const direction = y < 0 ? 'up' : y >= screen.viewport.height ? 'down' : undefined;
      if (!direction || direction !== (lastDirection ??= direction)) return 'target not visible';
      if (scrolls === MAX_SCROLLS_IN_A_ROW) return 'too many scrolls';
      const failure = await this.#take({ type: 'scroll', direction });
      if (failure) return failure;
    }
    return undefined;
  }

  async #take(action: Action, target?: ObservedElement): Promise<Rejection | undefined> {
    const [screen, observation] = [screenOf(this.episode), await this.simulator.observe(this.episode)];
    const { episode, rung, partial } = await this.simulator.step(this.episode, action);
    this.acts.push({
      screen,
      observation,
      action,
      rung,
      toward: this.#toward,
      target,
      effects: this.episode.effects.length,
    });
    this.episode = episode;
    return rung === 'refuse' ? 'refused step' : partial ? 'partial step' : undefined;
  }
}

/** The line for a node. An Android text has none of its own, but its view has. */
function showing(screen: Screen, elements: readonly LayoutElement[], node: NodeId): LayoutElement | undefined {
  const wanted = screen.platform === 'android' ? lineage(screen.root, node)[0]?.id : node;
  return elements.find(({ id }) => id === wanted);
}

export async function perform(
  simulator: Simulator,
  goal: Goal,
  seed: number,
): Promise<{ acts: readonly Act[]; failure?: Rejection; episode: Episode }> {
  const performance = new Performance(simulator, goal, seed);
  return { failure: await performance.run(), acts: performance.acts, episode: performance.episode };
}
