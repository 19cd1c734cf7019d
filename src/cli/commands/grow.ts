import path from 'node:path';
import { Option, type Command } from 'commander';
import { GROW } from '../../api/defaults.js';
import type { GrowSummary } from '../../api/grow.js';
import type { Stand } from '../../learn/grow/report.js';
import { defineCommand } from '../define-command.js';
import { modelOptions } from '../model-options.js';
import { decimal, numeric } from '../options.js';
import { counted, section, shortPath } from '../summaries.js';
import { exportOptions } from './export.js';
import { synthOptions } from './synth.js';
import { hardwareOptions, recipeOptions } from './train.js';

function describeStand({ trajectories, loss, actionMatch }: Stand): string {
  const match = actionMatch === null ? '' : `, action match ${Math.round(100 * actionMatch)}%`;
  return `${counted(trajectories, 'trajectory', 'trajectories')}, loss ${loss.toFixed(3)}${match}`;
}

function describeGrowth({ dir, requested, test, rounds, plain, spent }: GrowSummary): string {
  const first = rounds[0]?.trajectories ?? 0;
  const student = rounds.at(-1)?.student ?? dir;
  return section('Grow', dir, [
    ...(first < requested ? [`The world has tasks for a first round of ${first}, not ${requested}.`] : []),
    `Measured on ${counted(test.trajectories, 'held-out trajectory', 'held-out trajectories')} with ${counted(test.steps, 'step')}`,
    ...rounds.map(
      (round) =>
        `Round ${round.round} (${round.fresh} fresh, ${counted(round.variants, 'variant')}, ${round.replayed} replayed): ${describeStand(round)}`,
    ),
    ...plain.slice(1).map((stand) => `Plain scaling: ${describeStand(stand)}`),
    ...(spent.tokens > 0 ? [`Models: ${spent.tokens} tokens${spent.cost ? `, $${spent.cost.toFixed(4)}` : ''}`] : []),
    `The curves are in ${shortPath(path.join(student, '../plot.svg'))}. Use the student with --model ${shortPath(student)}.`,
  ]);
}

const named = (options: Option[], names: RegExp): Option[] => options.filter((option) => names.test(option.name()));

export function growCommand(): Command {
  return defineCommand({
    name: 'grow',
    description: 'train a student in rounds, on variants of what it half knows; repeat the command to resume',
    arguments: [['<world>', 'the folder of a world']],
    out: 'the folder for the rounds',
    options: {
      Rounds: [
        numeric('--rounds <n>', `how many (default: ${GROW.rounds})`),
        numeric(
          '--episodes <n>',
          `in the first; each later one adds about three quarters as many (default: ${GROW.episodes})`,
        ),
        numeric('--variants <n>', `of each selected trajectory (default: ${GROW.variants})`),
        decimal('--replay <share>', `of a round's trajectories, to train on again (default: ${GROW.replay})`),
        decimal('--test-share <share>', `to hold out from all rounds (default: ${GROW.testShare})`),
        new Option('--compare', 'also train on as many fresh trajectories, for the curve of plain scaling'),
        new Option('--loss-url <url>', 'score each student on this vLLM server, and not here'),
      ],
      Training: [
        new Option('--student <name>', 'the model to start from: a name on the Hugging Face hub, or a folder'),
        new Option('--learn <what>', 'text or vision (default: text, unless the dialect names places)'),
        ...named(exportOptions(), /^(dialect|system-prompt|max-pixels)$/),
        ...recipeOptions(),
        ...named(hardwareOptions(), /^(device|processes|accelerate-config)$/),
      ],
      Synthesis: named(synthOptions(), /^(?!episodes|steps|seed|text-only|tasks|policy-dialect|queue|real-site)/),
      Models: modelOptions('teacher', 'simulator', 'judge', 'image', 'embedding'),
    },
    load: async () => (await import('../../api/grow.js')).grow,
    describe: describeGrowth,
  });
}
