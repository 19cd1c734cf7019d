import { chatFiles, trainingObstacle, type ChatMessage, type Sample } from './chat.js';
import type { Entry, Format } from './format.js';

/** OpenAI shrinks an image until its shorter side is at most 768 pixels. */
const MAX_PIXELS = 768 * 768;

function contentOf({ content }: ChatMessage, entry: Entry): string | object[] {
  if (content.every((part) => typeof part === 'string')) return content.join('');
  return content.map((part) => {
    if (typeof part === 'string') return { type: 'text', text: part };
    const url = `data:image/png;base64,${entry.readImage(part.image).toString('base64')}`;
    return { type: 'image_url', image_url: { url } };
  });
}

function row({ prompt, reply }: Sample, entry: Entry): object {
  const earlier = prompt.map((message) => ({
    role: message.role,
    content: contentOf(message, entry),
    ...(message.role === 'assistant' && { weight: 0 }),
  }));
  return { messages: [...earlier, { role: 'assistant', content: reply, weight: 1 }] };
}

export const openAiFormat: Format = {
  name: 'openai',
  files: [
    ...chatFiles(
      (sight) => `openai-${sight}.jsonl`,
      () => "One step a line in OpenAI's fine-tuning layout. Only the last turn has weight, and images are data URLs.",
      (sample, _, entry) => row(sample, entry),
    ),
    ...chatFiles(
      (sight) => `openai-${sight}-ids.jsonl`,
      (sight) => `The episode and step of each line of \`openai-${sight}.jsonl\`, whose layout has no place for them.`,
      ({ ids }) => ids,
    ),
  ],
  maxPixels: MAX_PIXELS,
  embedsImages: true,
  obstacle: trainingObstacle,
};
