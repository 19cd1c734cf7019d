import type { Action } from '../../action/action.js';
import { callPlace, withCallPlace } from '../../model/call-place.js';
import { stateKey } from '../../world/equivalence.js';
import { faultOfWalk } from '../filters.js';
import type { WalkFault } from '../teacher.js';
import type { TrajectoryStep } from '../trajectory.js';
import { actionInWords } from './screen-lines.js';
import type { Scene, Slip, Stay } from './venue.js';

/** As in UI-Simulator, the fourth failure abandons a rollout. */
const MAX_SLIPS = 4;

const EXPLANATIONS: Record<WalkFault, string> = {
  'blank screen': 'It leads to a blank screen.',
  'target not visible': 'That is not on the screen, or something covers it.',
  'action not expressible': 'That action cannot be performed as it is written.',
  'unchanged observation': 'It changes nothing.',
  'repeated action': 'It repeats the last action.',
  'too many scrolls': 'That is one scroll too many in a row.',
  loop: 'It goes round in a circle, to a screen that was already passed.',
  'answer not on screen': 'The answer has to be copied exactly from one text on this screen.',
};

export type Choice = Pick<TrajectoryStep, 'thought' | 'action' | 'summary'>;

export interface Turn {
  readonly scene: Scene;
  readonly steps: readonly TrajectoryStep[];
  /** What has gone wrong so far on this screen. */
  readonly slips: readonly Slip[];
}

/** Whoever picks the actions. A slip that is `final` ends the rollout at once. */
export type Actor = (turn: Turn) => Promise<Choice | (Slip & { readonly final?: true })>;

export interface Walk {
  /** They end in a stop, unless there is a failure. */
  readonly steps: readonly TrajectoryStep[];
  readonly failure?: Slip;
}

/** A state is the same however far it is scrolled, but a place is not. */
function placeOf({ screen, observation }: Scene): string {
  return JSON.stringify([stateKey(screen), screen.view.scroll, observation.tabs.current]);
}

const isCounted = ({ type }: Action): boolean => type !== 'scroll' && type !== 'stop';

export function actionsIn(steps: readonly TrajectoryStep[]): number {
  return steps.filter(({ action }) => isCounted(action)).length;
}

/** Takes the step if it is sound, and leaves no trace of it if not. */
async function attempt(
  stay: Stay,
  { scene, steps }: Turn,
  choice: Choice,
): Promise<TrajectoryStep | (Slip & { final?: true })> {
  const { action } = choice;
  const slip = (reason: Slip['reason'], why: string): Slip => ({
    reason,
    detail: `${actionInWords(action, scene)}: ${why}`,
  });
  const walk = [...steps, { ...scene, action }];
  const foreseen = faultOfWalk(walk);
  if (foreseen) return slip(foreseen, EXPLANATIONS[foreseen]);
  const result = await stay.step(action);
  const undone = async (failure: Slip): Promise<Slip & { final?: true }> =>
    (await stay.undo()) ? failure : { ...failure, final: true };
  if ('reason' in result) return undone(slip(result.reason, result.detail));
  if (action.type !== 'stop') {
    const next = await stay.scene();
    const isCircle = action.type !== 'back' && steps.some((step) => placeOf(step) === placeOf(next));
    const fault = faultOfWalk(walk, next.observation) ?? (isCircle ? 'loop' : undefined);
    if (fault) return undone(slip(fault, EXPLANATIONS[fault]));
  }
  return { ...scene, ...choice, rung: result.rung };
}

/** Lets an actor act until it stops. Only its own stop ends a walk well; scrolls do not count toward the limit. */
export async function rollOut(stay: Stay, actor: Actor, maxActions: number): Promise<Walk> {
  const steps: TrajectoryStep[] = [];
  let slips: Slip[] = [];
  for (let slipped = 0; steps.at(-1)?.action.type !== 'stop';) {
    const turn = { scene: await stay.scene(), steps, slips };
    const place = { ...callPlace(), step: steps.length };
    const choice = await withCallPlace(place, () => actor(turn));
    if ('action' in choice && choice.action.type !== 'stop' && actionsIn(steps) === maxActions) {
      return { steps, failure: { reason: 'step limit', detail: `It did not stop within ${maxActions} actions.` } };
    }
    const outcome = 'action' in choice ? await withCallPlace(place, () => attempt(stay, turn, choice)) : choice;
    if ('action' in outcome) {
      steps.push(outcome);
      slips = [];
    } else if (outcome.final || ++slipped === MAX_SLIPS) {
      return { steps, failure: { reason: outcome.reason, detail: outcome.detail } };
    } else slips.push(outcome);
  }
  return { steps };
}

export function slipsInWords({ slips }: Turn): string[] {
  const lines = slips.map(({ detail }) => `- ${detail}`);
  return lines.length > 0 ? [`Tried on this screen, and taken back:\n${lines.join('\n')}`] : [];
}
