import { Option, type Command } from 'commander';
import type { WorldSummary } from '../../api/build.js';
import { defineCommand } from '../define-command.js';
import { modelOptions } from '../model-options.js';
import { decimal, numeric, repeatable } from '../options.js';
import { stoppable } from '../stopping.js';
import { counted, countList, section, shortPath, usageLines } from '../summaries.js';

export function buildOptions(): Option[] {
  return [
    numeric('--max-screens <n>', 'the most screens to record or import'),
    new Option('--fresh', 'begin anew, in place of going on from what the folder holds'),
    new Option('--by-hand', 'open a window and record the tasks that you carry out, in place of a crawl'),
    new Option('--auth <file>', 'a Playwright storage-state file with a signed-in session'),
    new Option('--device <kind>', 'desktop or phone (default: desktop)'),
    repeatable('--allow-request <pattern>', 'admit a read that is not a GET, such as a token refresh; repeatable'),
    new Option('--allow-writes', 'let the recording change data; for a disposable copy only'),
    new Option('--allow-deletes', 'with --allow-writes, let it delete too'),
    new Option('--values <file>', 'with --allow-writes, JSON from the label or name of a field to what to enter in it'),
    numeric(
      '--max-writes <n>',
      'with --allow-writes, how many forms and buttons to try (default: a tenth of --max-screens, at least 12)',
    ),
    new Option('--reset-command <command>', "with --allow-writes, a shell command that restores the site's data"),
    decimal('--holdout <share>', 'keep this share of the episodes out, in the folder holdout/ of the world'),
  ];
}

export function describeOptions(): Option[] {
  return [
    new Option('--describe <text>', 'have --model imagine this app or site, in place of any source'),
    new Option('--platform <name>', 'web or android, for --describe'),
    new Option('--preset <name>', 'imagine a stock set of apps: ui-simulator-web or ui-simulator-android'),
  ];
}

const EXAMPLES = 3;
const EXAMPLE_LENGTH = 40;

function withExamples({ reason, labels }: WorldSummary['unexplored'][number]): string {
  const examples = labels.slice(0, EXAMPLES).map((label) => `"${label.slice(0, EXAMPLE_LENGTH)}"`);
  return examples.length > 0 ? `${reason} (${examples.join(', ')}${labels.length > EXAMPLES ? ', …' : ''})` : reason;
}

export function describeWorld(summary: WorldSummary): string {
  const { dir, app, screens, clusters, transitions, tasks, skipped, unexplored, holdout, screenshots, usage } = summary;
  return section('World', dir, [
    `${app.name} (${app.id}): ${counted(screens, 'screen')} of ${counted(clusters, 'kind')}, ${counted(transitions, 'transition')}`,
    ...(tasks > 0 ? [`${counted(tasks, 'instruction')} came with the recording`] : []),
    ...(holdout
      ? [
          `Held out: ${counted(holdout.episodes, 'episode')} with ${counted(holdout.transitions, 'transition')}, in ${shortPath(holdout.dir)}`,
        ]
      : []),
    ...countList('Screens that the model wrote from screenshots', screenshots ?? {}),
    ...countList('Input that was skipped', skipped),
    ...countList(
      'Controls whose result is unknown',
      Object.fromEntries(unexplored.map((group) => [withExamples(group), group.count])),
    ),
    ...usageLines(usage),
  ]);
}

export function buildCommand(): Command {
  return defineCommand({
    name: 'build',
    description: 'make a world of a site, of recordings or of a description',
    arguments: [['[source...]', "a site's addresses, recordings, and worlds to extend"]],
    out: 'the folder for the world',
    options: {
      Recording: [...buildOptions(), numeric('--seed <n>', 'for --holdout and --describe (default: 0)')],
      Description: describeOptions(),
      Models: modelOptions('simulator', 'image'),
    },
    load: async () => stoppable((await import('../../api/build.js')).build),
    describe: describeWorld,
  });
}
