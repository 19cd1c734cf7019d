import { chatFiles, trainingObstacle, PROCESSOR_MAX_PIXELS, taggedPrompt, type Sample, type Sight } from './chat.js';
import type { Format } from './format.js';

const INTRODUCTION = `One step a line, as a conversational prompt and completion for TRL's \`SFTTrainer\`, which takes the loss on the completion only.
Set \`max_length=None\`: the default of 1,024 tokens would cut the completion off most rows.`;

const LOADERS = {
  text: `from datasets import load_dataset

text = load_dataset("json", data_files="trl-text.jsonl", split="train")`,
  vision: `import os
from datasets import Image, Sequence, load_dataset

folder = os.path.abspath(".")  # where this card is
vision = load_dataset("json", data_files=f"{folder}/trl-vision.jsonl", split="train")
vision = vision.map(lambda row: {"images": [f"{folder}/{path}" for path in row["images"]]})
vision = vision.cast_column("images", Sequence(Image()))`,
};

export interface TrlMessage {
  readonly role: string;
  readonly content: string | readonly ({ type: 'text'; text: string } | { type: 'image' })[];
}

export function trlMessages(prompt: Sample['prompt'], sight: Sight): TrlMessage[] {
  if (sight === 'text') return taggedPrompt({ prompt });
  // Every message is a list of parts, since a column of Arrow has one type.
  return prompt.map(({ role, content }) => ({
    role,
    content: content.map((part) => (typeof part === 'string' ? { type: 'text', text: part } : { type: 'image' })),
  }));
}

function row(sample: Sample, sight: Sight): object {
  const { prompt, reply, images, ids } = sample;
  return {
    prompt: trlMessages(prompt, sight),
    completion: trlMessages([{ role: 'assistant', content: [reply] }], sight),
    // No `images` key, not even an empty one: TRL would take the set for a vision set.
    ...(sight === 'vision' && { images }),
    ...ids,
  };
}

export const trlFormat: Format = {
  name: 'trl',
  files: chatFiles(
    (sight) => `trl-${sight}.jsonl`,
    (sight) => `${INTRODUCTION}\n\n\`\`\`python\n${LOADERS[sight]}\n\`\`\``,
    // A checkpoint remembers the dialect that it was trained in.
    (sample, sight, { dialect }) => ({ ...row(sample, sight), dialect: dialect.name }),
  ),
  maxPixels: PROCESSOR_MAX_PIXELS,
  obstacle: trainingObstacle,
};
