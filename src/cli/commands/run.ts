import { dirname } from 'node:path';
import type { Command } from 'commander';
import { defineCommand } from '../define-command.js';
import { modelOptions } from '../model-options.js';
import { stoppable } from '../stopping.js';
import { buildOptions, describeOptions, describeWorld } from './build.js';
import { describeDataset, exportOptions } from './export.js';
import { studioHint } from './studio.js';
import { describeRun, synthOptions } from './synth.js';

export function runCommand(): Command {
  return defineCommand({
    name: 'run',
    description: 'turn an app into a dataset: build, synth and export',
    arguments: [['[source...]', "a site's addresses, recordings or worlds (default: the sample shop)"]],
    out: 'the folder for world/, run/ and dataset/',
    options: {
      Recording: buildOptions(),
      Description: describeOptions(),
      Synthesis: synthOptions(),
      Export: exportOptions(),
      Models: modelOptions('teacher', 'simulator', 'judge', 'image'),
    },
    load: async () => stoppable((await import('../../api/run.js')).run),
    describe: ({ world, run, dataset }) =>
      [describeWorld(world), describeRun(run), describeDataset(dataset), studioHint(dirname(run.dir))].join('\n'),
  });
}
