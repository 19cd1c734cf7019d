import { chatFiles, trainingObstacle, taggedPrompt, type Sight } from './chat.js';
import { fileNameFor, type Format, type Written } from './format.js';

const DEFAULT_MAX_PIXELS = 768 * 768;

const TEXT_STUDENT = ['Qwen/Qwen2.5-7B-Instruct', 'qwen'];
const VISION_STUDENT = ['Qwen/Qwen2.5-VL-7B-Instruct', 'qwen2_vl'];
/** The model that speaks a dialect, and LLaMA-Factory's template for it. */
const STUDENTS: Readonly<Partial<Record<string, string[]>>> = {
  'qwen3-vl': ['Qwen/Qwen3-VL-8B-Instruct', 'qwen3_vl_nothink'],
  'gui-owl': ['mPLUG/GUI-Owl-7B', 'qwen2_vl'],
  'ui-tars-1.0': ['ByteDance-Seed/UI-TARS-7B-DPO', 'qwen2_vl'],
  'ui-tars-1.5': ['ByteDance-Seed/UI-TARS-1.5-7B', 'qwen2_vl'],
  autoglm: ['zai-org/AutoGLM-Phone-9B', 'glm4v'],
};

const TAGS = {
  ...{ role_tag: 'role', content_tag: 'content' },
  ...{ user_tag: 'user', assistant_tag: 'assistant', system_tag: 'system' },
};

const usage = (
  sight: Sight,
): string => `One step a line in the ShareGPT layout, registered in \`dataset_info.json\`. In a config of your own, keep
\`mask_history: true\`, so that only the last turn is learned, and a high \`cutoff_len\`: the default of 2,048 tokens cuts most rows.

\`\`\`sh
llamafactory-cli train llamafactory-${sight}.yaml
\`\`\``;

const FILES = chatFiles(
  (sight) => `llamafactory-${sight}.jsonl`,
  usage,
  (sample, sight) => ({
    messages: [...taggedPrompt(sample), { role: 'assistant', content: sample.reply }],
    ...(sight === 'vision' && { images: sample.images }),
    ...sample.ids,
  }),
);

const datasetName = (file: string): string => file.replace('llamafactory', 'diorama').replace('.jsonl', '');

function config(sight: Sight, train: string, validation: string | undefined, { dialect, maxPixels }: Written): string {
  const [model, template] = sight === 'text' ? TEXT_STUDENT : (STUDENTS[dialect] ?? VISION_STUDENT);
  const settings = {
    ...{ model_name_or_path: model, template, stage: 'sft', do_train: true, finetuning_type: 'lora' },
    ...{ dataset_dir: '.', dataset: datasetName(train), mask_history: true, cutoff_len: 131072 },
    ...(sight === 'vision' && { image_max_pixels: maxPixels }),
    ...(validation && { eval_dataset: datasetName(validation), eval_strategy: 'epoch', per_device_eval_batch_size: 1 }),
    ...{ per_device_train_batch_size: 1, gradient_accumulation_steps: 8, learning_rate: 0.0001, num_train_epochs: 2 },
    ...{ bf16: true, output_dir: 'student' },
  };
  return Object.entries(settings)
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
    .join('');
}

function companions(written: Written): Record<string, string> {
  const info: Record<string, object> = {};
  const configs: Record<string, string> = {};
  for (const file of FILES) {
    const names = [file.name, fileNameFor(file, 'validation')].filter((name) => written.files.has(name));
    const columns = { messages: 'messages', ...(file.sight === 'vision' && { images: 'images' }) };
    for (const name of names)
      info[datasetName(name)] = { file_name: name, formatting: 'sharegpt', columns, tags: TAGS };
    if (names[0] === file.name)
      configs[`llamafactory-${file.sight}.yaml`] = config(file.sight, file.name, names[1], written);
  }
  return { 'dataset_info.json': `${JSON.stringify(info, null, 2)}\n`, ...configs };
}

export const llamaFactoryFormat: Format = {
  name: 'llamafactory',
  files: FILES,
  maxPixels: DEFAULT_MAX_PIXELS,
  obstacle: trainingObstacle,
  companions,
};
