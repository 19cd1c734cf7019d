import { targetIdOf, type Action } from '../../action/action.js';
import { required } from '../../base/errors.js';
import type { LiveResult } from '../../live/site.js';
import type { Renderer } from '../../render/renderer.js';
import type { Observation } from '../../screen/observation.js';
import { observe } from '../../screen/observe.js';
import type { Screen } from '../../screen/screen.js';
import { actionInWords } from '../../synth/model/screen-lines.js';
import type { RealTab } from '../real-site.js';
import { addressFault, answerFault, changeFault, endFault, explained, waypointFault, type Pair } from './compare.js';
import { findTarget } from './find-target.js';
import { differenceOf, historiesOn, isEmpty, linesOf, restlessPlaces, type Aside } from './lines.js';
import type { Fault, ReplayedStep } from './report.js';
import { withRealStandIns } from './stand-ins.js';

/** A step as it was simulated. */
export interface Expected {
  readonly screen: Screen;
  readonly observation: Observation;
  readonly thought: string;
  readonly action: Action;
}

/** A real screen, beside the simulated one that stood for it. */
export interface Sighting {
  readonly expected: Screen;
  readonly result: LiveResult;
  readonly differs: boolean;
  /** What was to be done on it, and what was: the same, aimed by the real screen's ids. */
  readonly planned: Action;
  action?: Action;
}

export interface Replay {
  readonly steps: readonly ReplayedStep[];
  readonly sightings: readonly Sighting[];
  readonly fault: Fault | undefined;
  readonly wrote: boolean;
}

export interface Stage {
  readonly tab: RealTab;
  /** Draws the real screens. */
  readonly renderer: Renderer;
  /** Earlier trajectories have changed the site, and it was not reset. */
  readonly afterWrites: boolean;
}

const LINES_KEPT = 20;

/** Performs one trajectory. Only its first screen is opened by address. */
class Replayer {
  readonly steps: ReplayedStep[] = [];
  readonly sightings: Sighting[] = [];
  /** The screens on which the first write was made. */
  beforeWrite: Pair | undefined;
  readonly #aside: Aside;

  constructor(
    private readonly instruction: string,
    private readonly plan: readonly Expected[],
    private readonly stage: Stage,
  ) {
    this.#aside = new Set(plan.flatMap(({ screen }) => historiesOn(screen)));
  }

  async run(): Promise<Fault | undefined> {
    const { tab, afterWrites } = this.stage;
    let result = await tab.load(required(this.plan[0], 'first step').screen.url);
    let status: number | undefined;
    for (const step of this.plan) {
      const real = result.screen;
      const pair = this.#pair(step, real, this.#aside);
      const { missing, extra } = differenceOf(pair.expected, pair.real);
      const difference = { missing: missing.slice(0, LINES_KEPT), extra: extra.slice(0, LINES_KEPT) };
      const differs = !isEmpty(difference) || addressFault(step.screen, real, false) !== undefined;
      const sighting: Sighting = { expected: step.screen, result, differs, planned: step.action };
      this.sightings.push(sighting);
      this.steps.push({ action: actionInWords(step.action, step), url: real.url, ...difference });
      status = result.status ?? status;

      const isRenumbered = afterWrites && this.beforeWrite !== undefined;
      const said = `${this.instruction} ${step.thought}`;
      const next =
        this.#troubleWith(result) ??
        addressFault(step.screen, real, isRenumbered) ??
        (step.action.type === 'stop'
          ? await this.#endFault(step, step.action.answer, real, pair)
          : ((afterWrites ? undefined : waypointFault(pair, { missing, extra }, said)) ??
            (await this.#aim(step, real))));
      if (!next) return undefined;
      if ('cause' in next) return explained(next, step.screen, real, status);
      result = await tab.perform((sighting.action = next));
      if (result.wrote) this.beforeWrite ??= pair;
    }
    return undefined;
  }

  #pair({ screen }: Expected, real: Screen, aside: Aside): Pair {
    return { url: screen.url, expected: linesOf(screen, aside), real: linesOf(real, aside) };
  }

  #troubleWith({ failure, blocked: [blocked] }: LiveResult): Fault | undefined {
    const previous = this.steps.at(-2)?.action;
    // Typing works without the suggestions that it may ask for.
    const taken = this.sightings.at(-2)?.planned;
    const onlyTyped = taken?.type === 'type' && !taken.submit;
    if (blocked && previous && !onlyTyped) return { cause: 'request blocked', detail: `${previous}: ${blocked}.` };
    return failure ? { cause: 'action failed', detail: `${previous ?? 'Opening the start'}: ${failure}.` } : undefined;
  }

  async #aim({ screen, observation, action }: Expected, real: Screen): Promise<Action | Fault> {
    const { renderer, afterWrites } = this.stage;
    const done = action.type === 'type' ? { ...action, text: withRealStandIns(action.text, this.sightings) } : action;
    const id = targetIdOf(action);
    if (id === undefined) return done;
    const target = required(
      observation.elements.find((element) => element.id === id),
      'target in its observation',
    );
    const seen = { screen, elements: observation.elements };
    const inView = observe(real, await renderer.layout(real)).elements.filter(({ point }) => point);
    const visible = findTarget(target, seen, { screen: real, elements: inView }, this.#aside);
    const found =
      visible ??
      findTarget(target, seen, { screen: real, elements: (await renderer.survey(real)).elements }, this.#aside);
    const name = `${target.role} ${JSON.stringify(target.name)}`;
    if (!found) return { cause: 'target missing', detail: `The real page has no such ${name}.` };
    // Rows that earlier writes added may have pushed it down, and it is then scrolled to.
    if (!visible && !afterWrites)
      return { cause: 'target out of view', detail: `The ${name} is hidden or off screen.` };
    return { ...done, target: { element: found.id } } as Action;
  }

  async #endFault(step: Expected, answer: string, real: Screen, pair: Pair): Promise<Fault | undefined> {
    const { tab, renderer, afterWrites } = this.stage;
    const wrong = answer && answerFault(answer, step.observation, observe(real, await renderer.layout(real)));
    if (wrong) return wrong;
    if (afterWrites && this.beforeWrite) return changeFault(this.beforeWrite, pair);
    if (isEmpty(differenceOf(pair.expected, pair.real))) return undefined;
    const [first, second] = [await tab.load(real.url), await tab.load(real.url)];
    const calm = this.#pair(step, real, new Set([...this.#aside, ...restlessPlaces(first.screen, second.screen)]));
    return endFault(differenceOf(calm.expected, calm.real));
  }
}

export async function replay(instruction: string, plan: readonly Expected[], stage: Stage): Promise<Replay> {
  const replayer = new Replayer(instruction, plan, stage);
  const fault = await replayer.run();
  return { steps: replayer.steps, sightings: replayer.sightings, fault, wrote: replayer.beforeWrite !== undefined };
}
