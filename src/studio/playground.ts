import { diffArrays } from 'diff';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { targetIdOf, type Action } from '../action/action.js';
import type { Dialect } from '../action/dialects/dialect.js';
import { dialectFor } from '../action/dialects/dialects.js';
import { DioramaError } from '../base/errors.js';
import { hashOf } from '../base/hash.js';
import { controlOf, labelOf } from '../screen/controls.js';
import { isTextField } from '../screen/fields.js';
import { enteredText, focusedElement } from '../screen/input.js';
import type { Observation } from '../screen/observation.js';
import type { Screen } from '../screen/screen.js';
import { shownTexts } from '../screen/texts.js';
import type { NodeId } from '../screen/tree.js';
import { aimed } from '../sim/aim.js';
import { screenOf, startEpisode, type Episode } from '../sim/episode.js';
import type { Simulator } from '../sim/simulator.js';
import type { Step } from '../sim/step.js';
import { gestureOf } from '../world/index/gesture.js';
import { observationView, printedAction } from './agent-words.js';
import { controlsIn } from './anatomy.js';
import type { Change, Control, Move, PlayedStep, PlayState, ScreenCard } from './protocol.js';
import type { PlayRequest } from './requests.js';
import type { StepCalls } from './step-calls.js';

const STEPS_KEPT = 2000;
const LONGEST_DIFF = 400;

interface Played {
  readonly episode: Episode;
  readonly step: PlayedStep;
  readonly clicked?: NodeId;
}

/** Two texts with little in common are slow to align, and are shown one after the other. */
function changesBetween(before: readonly string[], after: readonly string[]): Change[] {
  const parts = diffArrays([...before], [...after], { maxEditLength: LONGEST_DIFF });
  if (!parts) return [{ removed: before, added: after }];
  return parts.flatMap(({ added, removed, value }) =>
    added || removed ? { removed: removed ? value : [], added: added ? value : [] } : [],
  );
}

/** What is to be read on a screen, with the state of its controls. */
function linesOf({ elements }: Observation): string[] {
  return elements.flatMap(({ name, properties }) => {
    const states = ['focused', 'checked', 'expanded', 'selected'].filter((key) => String(properties[key]) === 'true');
    return name.trim() || states.length > 0 ? [[name.trim(), ...states.map((state) => `(${state})`)].join(' ')] : [];
  });
}

/** A click may land on a link's text or a row's margin, which an agent would name by the link or by the row's label. */
function asAgentsAim(action: Action, { root }: Screen, { elements }: Observation): Action {
  const id = targetIdOf(action);
  if (action.type !== 'click' || id === undefined || elements.some((element) => element.id === id)) return action;
  const control = controlOf(root, id);
  const standIn = control && elements.find((element) => controlOf(root, element.id) === control);
  return standIn ? { ...action, target: { element: standIn.id } } : action;
}

function titleOf(action: Action, screen: Screen, { elements }: Observation): string {
  const id = targetIdOf(action);
  const control = id === undefined ? undefined : controlOf(screen.root, id);
  const name = elements.find((element) => element.id === id)?.name || (control && labelOf(control));
  const what = action.type === 'type' ? action.text : 'direction' in action ? undefined : name;
  return [action.type.replace('_', ' '), 'direction' in action && action.direction, what && `“${what}”`]
    .filter(Boolean)
    .join(' ');
}

/** Plays a list of moves. Steps are remembered by all that led to them, so undoing and forking repeat no work. */
export class Playground {
  readonly #dialect: Dialect;
  readonly #played = new LRUCache<string, Played>({ max: STEPS_KEPT });
  /** So that two requests for one step share it. */
  readonly #inTurn = pLimit(1);

  constructor(
    private readonly simulator: Simulator,
    /** Absent if no model takes part. */
    private readonly modelCalls: StepCalls | undefined,
    private readonly host: { cardFor(screen: Screen): ScreenCard; warm(): Promise<void> },
  ) {
    this.#dialect = dialectFor(simulator.world.app.platform);
  }

  async state(request: PlayRequest): Promise<PlayState> {
    const { steps, episode, clicked } = await this.#play(request);
    const screen = screenOf(episode);
    const observation = await this.simulator.observe(episode);
    // Drawn now, so that the picture arrives with the text.
    await this.simulator.renderer.screenshot(screen);
    const focused = focusedElement(screen);
    const shown = observation.elements.find(({ id, point }) => id === focused?.id && point);
    const field = focused && shown && isTextField(focused) && !episode.done ? focused : undefined;
    return {
      ...{ steps, screen: this.host.cardFor(screen), tabs: observation.tabs, done: episode.done },
      ...{ observation: observationView(observation), dialect: this.#dialect.name },
      cluster: this.simulator.world.clusterOf(screen)?.id,
      field: field &&
        shown && {
          element: field.id,
          box: shown.box,
          text: enteredText(screen, field),
          wasClicked: field.id === clicked,
        },
    };
  }

  async controls(request: PlayRequest): Promise<Control[]> {
    await this.host.warm();
    return controlsIn(this.simulator, (await this.#play(request)).episode);
  }

  #start({ start, seed }: PlayRequest): Episode {
    if (start === undefined) return this.simulator.start(seed);
    const screen = this.simulator.world.screens.get(start);
    if (screen) return startEpisode(screen, seed);
    throw new DioramaError('This world does not have the screen that the link starts on.', {
      remedy: 'It may have been built again. Choose Play above to start afresh.',
    });
  }

  /** Anyone can make a link, so opening one never calls a model unless the player then allows it. */
  #play(request: PlayRequest): Promise<Omit<Played, 'step'> & { steps: PlayedStep[] }> {
    const { seed, start, moves, at, maySpend } = request;
    return this.#inTurn(async () => {
      const first = this.#start(request);
      const line: Played[] = [];
      let key = JSON.stringify([seed, start]);
      for (const move of moves) {
        key = hashOf(key + JSON.stringify(move));
        const known = this.#played.get(key);
        if (!known && this.modelCalls && !maySpend) break;
        const played = known ?? (await this.#take(line.at(-1)?.episode ?? first, move));
        this.#played.set(key, played);
        line.push(played);
      }
      return { episode: first, ...line.slice(0, at).at(-1), steps: line.map(({ step }) => step) };
    });
  }

  #actionOf(move: Move, observation: Observation): Action {
    if (typeof move !== 'string') return move;
    const parsed = this.#dialect.parse(move, observation);
    if (parsed.ok) return parsed.action;
    throw new DioramaError(`That is no action in the ${this.#dialect.name} dialect: ${parsed.reason}.`, {
      remedy: 'Write it as an agent would, with a number from the observation.',
    });
  }

  async #take(before: Episode, move: Move): Promise<Played> {
    const { simulator } = this;
    const [screen, observation] = [screenOf(before), await simulator.observe(before)];
    const action = this.#actionOf(move, observation);
    await this.host.warm();
    const startedAt = performance.now();
    const step = (): Promise<Step> => simulator.step(before, action);
    const { value, calls } = this.modelCalls ? await this.modelCalls.during(step) : { value: await step(), calls: [] };
    const milliseconds = performance.now() - startedAt;
    const { episode, rung, refusal, partial, failure, base } = value;
    const struck = aimed(screen, await simulator.renderer.layout(screen), action) ?? action;
    const meant = asAgentsAim(struck, screen, observation);
    const delta = base
      ? changesBetween(shownTexts(base.root), shownTexts(screenOf(episode).root))
      : changesBetween(linesOf(observation), linesOf(await simulator.observe(episode)));
    const words = { title: titleOf(meant, screen, observation), action: printedAction(meant, observation) };
    const clicked = meant.type === 'click' ? gestureOf(screen, meant).control?.id : undefined;
    return { episode, clicked, step: { ...words, rung, refusal, partial, failure, delta, calls, milliseconds } };
  }
}
