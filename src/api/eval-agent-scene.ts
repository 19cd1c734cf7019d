import type { Action } from '../action/action.js';
import type { PromptPart } from '../action/dialects/dialect.js';
import { resizePng } from '../base/resize-png.js';
import type { Scene } from '../eval/agent/policy.js';
import { stepWords } from '../export/step-words.js';
import type { Message, Part } from '../model/model.js';
import type { Observation } from '../screen/observation.js';
import { promptOf, type Dialogue } from './dialogue.js';

/** What an agent is shown at the next step of a dialogue. `screenshotOf` takes the number of a step, up to this one. */
export function sceneOf(
  dialogue: Dialogue,
  observation: Observation,
  screenshotOf: (step: number) => Promise<Uint8Array>,
): Scene {
  const { dialect, instruction, language } = dialogue;
  const filled = async (part: PromptPart): Promise<Part> => {
    if (typeof part === 'string') return part;
    const [png, size] = [await screenshotOf(part.screenshot), dialect.frame?.imageSize(observation.viewport)];
    return { png: size ? await resizePng(png, size) : png };
  };
  const messages = (withScreenshots: boolean): Promise<Message[]> =>
    Promise.all(
      promptOf(dialogue, observation).map(async ({ role, content }) => {
        const texts = content.filter((part) => typeof part === 'string');
        const hasImage = withScreenshots && texts.length < content.length;
        return { role, content: hasImage ? await Promise.all(content.map(filled)) : texts.join('') };
      }),
    );
  const replyFor = (action: Action): string | undefined => {
    const printed = dialect.print(action, observation);
    if (!printed.ok) return undefined;
    return dialect.assistantTurn({ ...stepWords({ action, observation }, language), action: printed.text });
  };
  return { instruction: instruction ?? '', observation, dialect, messages, replyFor };
}
