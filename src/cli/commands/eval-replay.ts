import { Option, type Command } from 'commander';
import type { ReplaySummary } from '../../api/eval-replay.js';
import { defineCommand } from '../define-command.js';
import { numeric } from '../options.js';
import { realSiteOptions } from '../real-site-options.js';
import { counted, countList, section, shortPath } from '../summaries.js';

const FAILURES_SHOWN = 10;

function describeReplay(summary: ReplaySummary): string {
  const { total, passed, failed, skipped, identical, afterWrites, failures, extended, dir } = summary;
  const unshown = failures.length - FAILURES_SHOWN;
  const lines = [
    `${passed} of ${counted(total, 'trajectory', 'trajectories')} passed on ${summary.url}, ${failed} failed, ${skipped} skipped`,
    passed > 0 && `${identical} of those that passed saw no difference on any screen`,
    afterWrites > 0 &&
      `${afterWrites} came after other writes, so only their own change was compared: see --reset-command`,
    ...countList('Causes', summary.causes),
    'changes data' in summary.causes && 'On a disposable copy, --allow-writes replays those that change data.',
    'deletes data' in summary.causes && 'On a disposable copy, --allow-deletes replays those that delete.',
    ...failures
      .slice(0, FAILURES_SHOWN)
      .flatMap(({ instruction, step, cause, detail }) => [instruction, `    step ${step}, ${cause}: ${detail}`]),
    unshown > 0 && `${unshown} more failures are in ${dir ? 'report.json' : 'the summary that --json prints'}`,
    extended &&
      `${shortPath(extended.dir)} is the world with ${counted(extended.pages, 'page')} corrected and ${counted(extended.transitions, 'transition')} added`,
  ];
  return section(
    'Replay',
    dir,
    lines.filter((line) => typeof line === 'string'),
  );
}

export function evalReplayCommand(): Command {
  return defineCommand({
    name: 'replay',
    description: "perform a run's trajectories on the real site, and report which end as they were simulated",
    arguments: [['<run>', 'the folder of a run']],
    options: {
      Site: realSiteOptions(),
      Replay: [
        new Option('--out <dir>', 'a folder for the report, with pictures of each failure'),
        new Option('--extend <world>', 'write a copy of this world, corrected by what the site showed, to OUT/world'),
        numeric('--limit <n>', 'replay a sample of this size (default: all)'),
        numeric('--seed <n>', 'picks the sample (default: 0)'),
        numeric('--concurrency <n>', 'tabs for trajectories that only read (default: 3)'),
      ],
    },
    load: async () => (await import('../../api/eval-replay.js')).evalReplay,
    describe: describeReplay,
  });
}
