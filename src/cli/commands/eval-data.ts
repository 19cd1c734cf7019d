import { Option, type Command } from 'commander';
import type { DataSummary, Quality, RunReport } from '../../api/eval-data.js';
import { defineCommand } from '../define-command.js';
import { modelOptions } from '../model-options.js';
import { numeric } from '../options.js';
import { counted, section, usageLines } from '../summaries.js';

function listed(counts: Readonly<Record<string, number>>): string {
  return Object.entries(counts)
    .map(([name, count]) => `${count} ${name}`)
    .join(', ');
}

function qualityLines({ judge, judged, unusable, scores }: Quality): string[] {
  const spaced = (name: string): string => name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return [
    `Quality, model-judged by ${judge} on ${judged}${unusable > 0 ? `; ${unusable} more got no usable reply` : ''}:`,
    ...Object.entries(scores).map(([name, score]) => `${score.toFixed(3).padStart(7)}  ${spaced(name)}`),
  ];
}

function describeReport(report: RunReport): string {
  const { length, coverage, diversity, quality } = report;
  return section('Run', report.dir, [
    `${counted(report.trajectories, 'trajectory', 'trajectories')}: ${listed(report.kinds)}`,
    `Actions before the stop: mean ${length.mean.toFixed(2)}, median ${length.median}, at most ${length.most}`,
    `Action mix: ${listed(report.actions)}`,
    `Rungs: ${listed(report.rungs)}`,
    ...(coverage ? [`Coverage: ${coverage.visited} of the world's ${coverage.of} kinds of screen`] : []),
    `Diversity: ${diversity.dimensions} PCA dimensions in ${diversity.sample} instructions, by ${diversity.embedding}`,
    ...(quality ? qualityLines(quality) : ['Quality was not judged: that takes --model.']),
  ]);
}

export function evalDataCommand(): Command {
  return defineCommand({
    name: 'data',
    description: 'measure the quality, diversity and make-up of runs',
    arguments: [['<run...>', 'the folders of runs; several are compared at one sample size']],
    options: {
      Measures: [
        new Option('--out <dir>', 'a folder for report.json, which the studio shows'),
        numeric('--sample <n>', "instructions to measure diversity on (default: the smallest run's, up to 500)"),
        numeric('--judged <n>', 'trajectories of each run for the judge to read (default: 40)'),
        numeric('--seed <n>', 'picks both samples (default: 0)'),
      ],
      Models: modelOptions('judge', 'embedding'),
    },
    load: async () => (await import('../../api/eval-data.js')).evalData,
    describe: ({ runs, usage }: DataSummary) => [...runs.map(describeReport), ...usageLines(usage)].join('\n'),
  });
}
