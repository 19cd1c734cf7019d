import { chatFiles, trainingObstacle, PROCESSOR_MAX_PIXELS, taggedPrompt, type Sight } from './chat.js';
import type { Format } from './format.js';

const usage = (
  sight: Sight,
): string => `One step a line. Only the last turn has \`loss\` set. \`--strict true\` makes a row that cannot be used an error, where ms-swift would drop it.
${sight === 'vision' ? 'To run from another folder, set `ROOT_IMAGE_DIR` to this one. Leave `MAX_PIXELS` and `--max_pixels` unset.\n' : ''}
\`\`\`sh
swift sft --model MODEL --dataset swift-${sight}.jsonl --strict true
\`\`\``;

export const swiftFormat: Format = {
  name: 'swift',
  files: chatFiles(
    (sight) => `swift-${sight}.jsonl`,
    usage,
    (sample, sight) => ({
      messages: [
        ...taggedPrompt(sample).map((message) =>
          message.role === 'assistant' ? { ...message, loss: false } : message,
        ),
        { role: 'assistant', content: sample.reply, loss: true },
      ],
      ...(sight === 'vision' && { images: sample.images }),
      ...sample.ids,
    }),
  ),
  maxPixels: PROCESSOR_MAX_PIXELS,
  obstacle: trainingObstacle,
};
