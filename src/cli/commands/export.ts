import { Option, type Command } from 'commander';
import { DIALECT_NAMES } from '../../action/dialects/dialect-names.js';
import { DEFAULTS } from '../../api/defaults.js';
import type { ExportSummary } from '../../api/export.js';
import { defineCommand } from '../define-command.js';
import { modelOptions } from '../model-options.js';
import { decimal, numeric, repeatable } from '../options.js';
import { counted, countList, section, usageLines } from '../summaries.js';

const FORMAT_NAMES = 'episodes, transitions, tasks, trl, llamafactory, swift, verl or openai';

export function exportOptions(): Option[] {
  const formats = `${FORMAT_NAMES}, or several with commas (default: ${DEFAULTS.formats.join(',')})`;
  return [
    repeatable('--format <names>', formats, (text) => text.split(',').map((name) => name.trim())),
    new Option('--dialect <name>', `${DIALECT_NAMES.join(', ')} (default: by platform)`),
    new Option('--system-prompt <file>', "use this text verbatim in place of the dialect's own"),
    numeric('--max-pixels <n>', 'the largest image, for a dialect that names places (default: by format)'),
    decimal('--validation-share <x>', `of the trajectories, to hold out (default: ${DEFAULTS.validationShare})`),
    new Option('--mix <recording>', 'blend in the finished tasks of this recording or world'),
    decimal('--synthetic-share <x>', `of all steps in the mix (default: ${DEFAULTS.syntheticShare})`),
    new Option('--repeat-real', 'repeat real trajectories if there are too few for that share'),
  ];
}

export function describeDataset(summary: ExportSummary): string {
  const { dir, files, images, steps, repeats, leftOut, caveats } = summary;
  const repeated = repeats > 0 ? `, with ${repeats} repeats of real trajectories` : '';
  return section('Dataset', dir, [
    ...Object.entries(files).map(
      ([file, rows]) => `${file}: ${counted(rows, file.endsWith('.jsonl') ? 'line' : 'row')}`,
    ),
    ...(images > 0 ? [`images: ${counted(images, 'screenshot')}`] : []),
    ...(steps.real > 0 ? [`steps: ${steps.synthetic} synthetic and ${steps.real} real${repeated}`] : []),
    ...usageLines(summary.usage),
    'README.md says how to load them.',
    ...countList('Trajectories reviewed', summary.reviewed),
    ...countList('Trajectories left out', leftOut),
    ...countList('Trajectories written with a caveat', caveats),
  ]);
}

export function exportCommand(): Command {
  return defineCommand({
    name: 'export',
    description: 'write runs in the formats of trainers',
    arguments: [['<run...>', 'the folders of one or more runs']],
    out: 'the folder for the dataset',
    options: { Export: exportOptions(), 'Models, for --mix': modelOptions('teacher') },
    load: async () => (await import('../../api/export.js')).exportRuns,
    describe: describeDataset,
  });
}
