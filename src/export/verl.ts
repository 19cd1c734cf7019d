import { required } from '../base/errors.js';
import { chatFiles, trainingObstacle, PROCESSOR_MAX_PIXELS, taggedPrompt, type Sample, type Sight } from './chat.js';
import type { Entry, Format } from './format.js';
import { targetBox } from './printed-episode.js';
import { parquetSink, type Shape } from './sinks.js';

const usage = (
  sight: Sight,
): string => `One step a row for verl's RL trainers: \`data.train_files=verl-${sight}.parquet\`. Raise \`data.max_prompt_length\`, or verl drops or refuses the longer rows.
Give it a reward function of your own for the \`data_source\` \`diorama\`. \`reward_model.ground_truth\` is the action, \`extra_info.reply\` the whole turn,
and \`extra_info.target_box\` the target's left, top, right and bottom in the action's coordinates, if it has any.`;

const COLUMNS: Record<string, Shape> = {
  data_source: 'string',
  prompt: [{ role: 'string', content: 'string' }],
  ability: 'string',
  reward_model: { style: 'string', ground_truth: 'string' },
  extra_info: {
    ...{ split: 'string', index: 'int', episode: 'string', step: 'int', origin: 'string' },
    ...{ dialect: 'string', reply: 'string', target_box: ['float'] },
  },
};

function row(sample: Sample, entry: Entry): { extra_info: object } & Record<string, unknown> {
  const { split, dialect } = entry;
  const step = required(entry.steps[sample.ids.step], 'step');
  return {
    data_source: 'diorama',
    prompt: taggedPrompt(sample),
    images: sample.images.map((path) => ({ bytes: entry.readImage(path) })),
    ability: 'gui',
    reward_model: { style: 'rule', ground_truth: step.action },
    extra_info: {
      split,
      ...sample.ids,
      dialect: dialect.name,
      reply: sample.reply,
      target_box: targetBox(step, dialect),
    },
  };
}

export const verlFormat: Format = {
  name: 'verl',
  files: chatFiles(
    (sight) => `verl-${sight}.parquet`,
    usage,
    (sample, _, entry) => row(sample, entry),
  ).map((file) => ({
    ...file,
    open(path) {
      const sink = parquetSink(path, file.sight === 'vision' ? { ...COLUMNS, images: [{ bytes: 'bytes' }] } : COLUMNS);
      let index = 0;
      const numbered = (each: ReturnType<typeof row>): object => ({
        ...each,
        extra_info: { ...each.extra_info, index: index++ },
      });
      return { ...sink, write: (rows) => sink.write((rows as ReturnType<typeof row>[]).map(numbered)) };
    },
  })),
  maxPixels: PROCESSOR_MAX_PIXELS,
  embedsImages: true,
  obstacle: trainingObstacle,
};
