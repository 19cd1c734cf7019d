import { Option, type Command } from 'commander';
import type { TrainSummary } from '../../api/train.js';
import { mean } from '../../base/collections.js';
import { DEFAULT_RECIPE, FULL_LEARNING_RATE, PRESETS } from '../../learn/presets.js';
import { defineCommand } from '../define-command.js';
import { numeric } from '../options.js';
import { counted, section, shortPath } from '../summaries.js';

export function recipeOptions(): Option[] {
  const { epochs, batchSize, learningRate, loraRank } = DEFAULT_RECIPE;
  const rates = `${learningRate.toExponential()}, or ${FULL_LEARNING_RATE.toExponential()} without LoRA`;
  return [
    new Option('--preset <name>', `a model with its settings: ${Object.keys(PRESETS).join(', ')}`),
    numeric('--epochs <n>', `passes over the rows (default: ${epochs})`),
    numeric('--batch-size <n>', `rows to a step, over all processes (default: ${batchSize})`),
    new Option('--learning-rate <x>', `at its peak (default: ${rates})`).argParser((text) => Number(text) || text),
    numeric('--lora-rank <n>', `0 trains every weight (default: ${loraRank})`),
    numeric('--top-layers <n>', 'adapt only so many layers from the top, which is faster (default: all)'),
    numeric('--seed <n>', "for the rows' order and LoRA's first values (default: 0)"),
  ];
}

export function hardwareOptions(): Option[] {
  return [
    new Option('--device <name>', "cpu or gpu (default: gpu if NVIDIA's driver is installed)"),
    numeric('--processes <n>', 'on each machine (default: one for each GPU, or one)'),
    numeric('--machines <n>', 'how many machines run this command together'),
    numeric('--machine-rank <n>', 'which of them this is, from 0'),
    new Option('--main-address <host:port>', 'where they meet, on the machine with rank 0'),
    new Option('--accelerate-config <file>', 'from `accelerate config`, as for FSDP or DeepSpeed'),
  ];
}

function describeTraining(summary: TrainSummary): string {
  const { dir, files, hasWeights, recipe, rows, dialect, result, validation } = summary;
  const { losses, tokens, longestRow, batchSize, processes, device, resumedAt } = result;
  const tenth = Math.ceil(losses.length / 10);
  const [first, last] = [losses.slice(0, tenth), losses.slice(-tenth)].map((some) => mean(some).toFixed(3));
  return section('Model', dir, [
    `${recipe.model}, trained on ${files.map(shortPath).join(', ')}`,
    `${counted(rows, 'row')} with ${tokens} tokens, none cut; the longest has ${longestRow}`,
    `${counted(losses.length, 'step')} of ${counted(batchSize, 'row')}, in ${counted(processes, 'process', 'processes')} on ${device}${resumedAt ? `, resumed at step ${resumedAt}` : ''}`,
    `Loss: ${first} in the first tenth, ${last} in the last${validation ? `, ${validation.loss.toFixed(3)} on ${counted(validation.rows, 'held-out row')}` : ''}`,
    hasWeights
      ? `Use it with --model ${shortPath(dir)}${dialect ? `, in the dialect ${dialect}` : ''}.`
      : 'The model is on the machine with rank 0.',
  ]);
}

export function trainCommand(): Command {
  return defineCommand({
    name: 'train',
    description: 'fine-tune an agent or the world model; repeat the command to resume',
    arguments: [['<dataset...>', 'one or more exports, or their .jsonl files']],
    out: 'the folder for the trained model',
    options: {
      Training: [
        new Option('--model <name>', 'the model to start from: a name on the Hugging Face hub, or a folder'),
        new Option('--learn <what>', 'text, vision or world-model (default: the first that the dataset has)'),
        ...recipeOptions(),
        new Option('--no-validate', 'do not score the held-out rows at the end'),
      ],
      Hardware: hardwareOptions(),
    },
    load: async () => (await import('../../api/train.js')).train,
    describe: describeTraining,
  });
}
