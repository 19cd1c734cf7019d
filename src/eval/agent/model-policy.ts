import { DioramaError } from '../../base/errors.js';
import type { ChatModel } from '../../model/model.js';
import type { Policy, View } from './policy.js';
import { answersIn, hasAnswered, movesIn, STOP } from './valid-actions.js';

export interface ModelPolicyOptions {
  /** The model can only choose among the replies that take a valid action. */
  readonly constrain?: boolean;
  /** Whether it is shown screenshots. By default, only if its dialect names places on them. */
  readonly vision?: boolean;
  readonly temperature?: number;
  readonly maxTokens?: number;
}

const MAX_TOKENS = 512;

export function validReplies(view: View): string[] {
  const actions = hasAnswered(view) ? [STOP] : [...movesIn(view), ...answersIn(view)];
  return [...new Set(actions.flatMap((action) => view.replyFor(action) ?? []))];
}

export function modelPolicy(model: ChatModel, options: ModelPolicyOptions): Policy {
  const { constrain, vision, temperature = 0, maxTokens = MAX_TOKENS } = options;
  return async (view) => {
    const { name, frame } = view.dialect;
    if (frame && vision === false) {
      throw new DioramaError(`An agent that speaks ${name} acts on screenshots.`, { remedy: 'Leave out --no-vision.' });
    }
    const choices = constrain ? validReplies(view) : undefined;
    const messages = await view.messages(vision ?? frame !== undefined);
    const reply = await model.say({ stage: 'policy', messages, temperature, maxTokens, seed: view.seed, choices });
    if (choices && !(reply.ok && choices.some((choice) => choice.trim() === reply.value.trim()))) {
      throw new DioramaError(`The model ${model.name} did not keep to the replies that it was given to choose from.`, {
        remedy:
          'Leave out --constrain, or use a checkpoint folder or a server with `structured_outputs`, such as vLLM.',
      });
    }
    // The report says why there was no action, so that a limit that is too low is not taken for a weak model.
    return reply.ok ? reply.value : `(${reply.reason})`;
  };
}
