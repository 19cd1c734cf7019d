import type { Action } from '../../action/action.js';
import { createRandom } from '../../base/random.js';
import type { Policy, View } from './policy.js';
import { answersIn, hasAnswered, movesIn, STOP } from './valid-actions.js';
import { asksSomething, byWordOverlap } from './word-overlap.js';

export type BaselineName = 'random' | 'word-overlap';

/** Each valid move is as likely as any other. If it stops and was asked something, it answers with some text in view. */
function atRandom(view: View): Action {
  const random = createRandom(view.seed, 'random agent');
  const move = random.pick(movesIn(view));
  const answers = move === STOP && asksSomething(view.instruction) ? answersIn(view) : [];
  return answers.length > 0 ? random.pick(answers) : move;
}

export function baselinePolicy(name: BaselineName): Policy {
  const choose = name === 'random' ? atRandom : byWordOverlap;
  return (view) => view.replyFor(hasAnswered(view) ? STOP : choose(view)) ?? view.replyFor(STOP) ?? '';
}
