import { targetOf } from '../action/action.js';
import { hasChatMarkup } from '../action/dialects/chat-markup.js';
import type { PromptMessage } from '../action/dialects/dialect.js';
import { elementAt } from '../action/dialects/webarena.js';
import { memoize } from '../base/collections.js';
import { required } from '../base/errors.js';
import type { DataFile, Entry, Format } from './format.js';
import type { PrintedEpisode, PrintedStep } from './printed-episode.js';

/** What the formats of trainers have in common: one row for each step, with one turn to learn. */

/** The limit of Qwen's image processor where a model's own settings do not raise it. */
export const PROCESSOR_MAX_PIXELS = 1280 * 28 * 28;

export type Sight = 'text' | 'vision';

export interface ChatMessage {
  readonly role: PromptMessage['role'];
  readonly content: readonly (string | { readonly image: string })[];
}

export interface Sample {
  readonly prompt: readonly ChatMessage[];
  readonly reply: string;
  /** The paths of the prompt's images, in order. */
  readonly images: readonly string[];
  readonly ids: { readonly episode: string; readonly step: number; readonly origin: string };
}

const promptsOf = memoize(({ instruction, dialect, steps, source, systemPrompt }: Entry) =>
  steps.map((step, position) => {
    const situation = { instruction, observation: step.observation, history: steps.slice(0, position) };
    return {
      prompt: dialect.prompt({ ...situation, app: source.settings.app, systemPrompt }),
      reply: dialect.assistantTurn(step),
    };
  }),
);

/** Puts each step's image in its place, or leaves them all out. */
export function withImages(
  messages: readonly PromptMessage[],
  sight: Sight,
  imageOf: (step: number) => string,
): Pick<Sample, 'prompt' | 'images'> {
  const prompt = messages.map(({ role, content }) => ({
    role,
    content: content.flatMap((part): ChatMessage['content'] => {
      if (typeof part === 'string') return [part];
      return sight === 'text' ? [] : [{ image: imageOf(part.screenshot) }];
    }),
  }));
  const images = prompt.flatMap(({ content }) =>
    content.flatMap((part) => (typeof part === 'string' ? [] : part.image)),
  );
  return { prompt, images };
}

function samplesOf(entry: Entry, sight: Sight): Sample[] {
  if (sight === 'text' ? entry.dialect.frame : entry.images.includes(null)) return [];
  return promptsOf(entry).map(({ prompt: messages, reply }, step) => {
    const { prompt, images } = withImages(messages, sight, (shown) => required(entry.images[shown], 'screenshot'));
    return { prompt, reply, images, ids: { episode: entry.id, step, origin: entry.source.origin } };
  });
}

/** The prompt as plain texts, with a tag where each image goes. */
export function taggedPrompt({ prompt }: Pick<Sample, 'prompt'>): { role: string; content: string }[] {
  return prompt.map(({ role, content }) => ({
    role,
    content: content.map((part) => (typeof part === 'string' ? part : '<image>')).join(''),
  }));
}

/** Text and vision rows go in two files, since trainers take a set for one or the other. */
export function chatFiles(
  name: (sight: Sight) => string,
  usage: (sight: Sight) => string,
  row: (sample: Sample, sight: Sight, entry: Entry) => object,
): (DataFile & { sight: Sight })[] {
  return (['text', 'vision'] as const).map((sight) => ({
    sight,
    name: name(sight),
    usage: usage(sight),
    rows: (entry) => samplesOf(entry, sight).map((sample) => row(sample, sight, entry)),
  }));
}

/** Whether the dialect's prompt leaves out the step's target, or an answer that the screen holds. */
function isUnseen({ deed, observation }: PrintedStep, { dialect, instruction }: PrintedEpisode): boolean {
  const listed = dialect.shortlist?.(instruction, observation);
  if (!listed || deed.type === 'scroll' || deed.type === 'swipe') return false;
  const squeezed = (text: string): string => text.replace(/\s/g, '');
  if (deed.type === 'stop' && deed.answer !== '') {
    const holdsAnswer = ({ name }: { name: string }): boolean => squeezed(name).includes(squeezed(deed.answer));
    return observation.elements.some(holdsAnswer) && !listed.some(holdsAnswer);
  }
  const target = targetOf(deed);
  return target !== undefined && !listed.some(({ id }) => id === elementAt(target, observation)?.id);
}

export const trainingObstacle: NonNullable<Format['obstacle']> = (episode) => {
  // Escaping it there would teach the student to type something else.
  if (episode.steps.some(({ action }) => hasChatMarkup(action)))
    return 'an action holds text that would act as chat markup';
  // The student would learn to make things up.
  const isBlind = episode.steps.some((step) => isUnseen(step, episode));
  return isBlind ? `${episode.dialect.name} does not show a step's target or the answer` : undefined;
};
