import { Option, type Command } from 'commander';
import type { IgnoranceCounts, IgnoranceSummary } from '../../api/eval-ignorance.js';
import { median } from '../../base/collections.js';
import { defineCommand } from '../define-command.js';
import { counted, printable } from '../summaries.js';

const WORST_TASKS = 5;

const percent = (share: number): string => `${Math.round(100 * share)}%`;
const shareOf = ({ steps, unknown, partial }: IgnoranceCounts): number => (unknown + partial) / Math.max(1, steps);

function describeIgnorance({ heldOut, tasks }: IgnoranceSummary): string {
  const real = heldOut && [
    `Held-out real steps: ${percent(shareOf(heldOut))} of ${heldOut.steps} would truncate (${heldOut.unknown} unknown, ${heldOut.partial} partial).`,
    `  That cuts ${heldOut.cutShort} of ${counted(heldOut.episodes, 'episode')} short. ${heldOut.blamed} more would be taken for the agent's mistake.`,
  ];
  const worst = tasks?.toSorted((a, b) => shareOf(b) - shareOf(a)).slice(0, WORST_TASKS) ?? [];
  const along = tasks && [
    `Controls in view along the path of ${counted(tasks.length, 'task')}: a median of ${percent(median(tasks.map(shareOf)))} would truncate. The worst:`,
    ...worst.map((task) => `  ${percent(shareOf(task)).padStart(4)}  ${printable(`${task.id}  ${task.instruction}`)}`),
    '  --json lists every task.',
  ];
  return [...(real ?? []), ...(along ?? [])].join('\n');
}

export function evalIgnoranceCommand(): Command {
  return defineCommand({
    name: 'ignorance',
    description: 'count the steps that a world cannot make, which would truncate an episode',
    arguments: [['<world>', 'the folder of a world']],
    options: {
      Steps: [
        new Option('--recording <path>', 'real episodes that it was not built from (default: those of --holdout)'),
        new Option('--tasks <dir>', "a `tasks` export: try each control in view along each task's path"),
      ],
    },
    load: async () => (await import('../../api/eval-ignorance.js')).evalIgnorance,
    describe: describeIgnorance,
  });
}
