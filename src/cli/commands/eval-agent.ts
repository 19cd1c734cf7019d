import { Option, type Command } from 'commander';
import type { AgentSummary } from '../../api/eval-agent.js';
import type { Estimate } from '../../eval/agent/estimate.js';
import { MATCHER_NAMES } from '../../eval/agent/matcher-names.js';
import type { LiveScores, OfflineScores } from '../../eval/agent/report.js';
import { defineCommand } from '../define-command.js';
import { modelOptions } from '../model-options.js';
import { numeric } from '../options.js';
import { policyOptions } from '../policy-options.js';
import { realSiteOptions } from '../real-site-options.js';
import { counted, countList, section, usageLines } from '../summaries.js';

const NAME_WIDTH = 22;

function row(name: string, estimate: Estimate | null): string {
  const percent = (share: number): string => (100 * share).toFixed(1);
  const figure =
    estimate &&
    `${percent(estimate.value).padStart(5)}%  (${percent(estimate.low)} to ${percent(estimate.high)}, of ${estimate.n})`;
  return `${name.padEnd(NAME_WIDTH)}${figure ?? 'not measured'}`;
}

function offlineLines(scores: OfflineScores): string[] {
  const types = Object.entries(scores.byType);
  return [
    `Offline, on ${counted(scores.steps, 'step')} of ${counted(scores.episodes, 'trajectory', 'trajectories')}, by the ${scores.matcher} matcher`,
    row('Type match', scores.typeMatch),
    ...types.map(([type, { typeMatch }]) => row(`  ${type}`, typeMatch)),
    row('Action match', scores.actionMatch),
    ...types.map(([type, { actionMatch }]) => row(`  ${type}`, actionMatch)),
    row('Progress', scores.progress),
    row('Every step right', scores.success),
    ...(scores.unreadable > 0
      ? [`${counted(scores.unreadable, 'reply', 'replies')} held no action that could be read`]
      : []),
    ...countList('Left out', scores.leftOut),
  ];
}

function liveLines(scores: LiveScores): string[] {
  const { mode, tasks, judged, success } = scores;
  const solved = Math.round((success?.value ?? 0) * judged);
  return [
    `${mode === 'site' ? 'On the real site' : 'In the world'}: ${solved} of ${counted(tasks, 'task')} solved, ${judged - solved} failed, ${tasks - judged} not judged`,
    row('Success', success),
    ...Object.entries(scores.byKind).map(([kind, share]) => row(`  ${kind}`, share)),
    row('Progress', scores.progress),
    row('False completion', scores.falseCompletion),
    row('Side effects', scores.sideEffects),
    ...countList('Not judged, and in no share', scores.unjudged),
    ...countList(`Mistakes in ${counted(scores.steps, 'step')}`, scores.mistakes),
  ];
}

function describeAgent(summary: AgentSummary): string {
  const { agent, constrained, dialect, dir, usage } = summary;
  return section('Agent', dir, [
    `${agent}${constrained ? ', constrained to valid actions' : ''}, in ${dialect}; intervals are 95%`,
    ...(summary.mode === 'offline' ? offlineLines(summary) : liveLines(summary)),
    ...usageLines(usage),
  ]);
}

export function evalAgentCommand(): Command {
  return defineCommand({
    name: 'agent',
    description: 'measure an agent: against finished trajectories, in a world, or on the real site',
    arguments: [['<source>', 'a run, a dataset or a recording to compare with; with --tasks, their world']],
    options: {
      Agent: [new Option('--baseline <name>', 'random or word-overlap, in place of a model'), ...policyOptions()],
      Evaluation: [
        new Option('--out <dir>', 'a folder for the report and every step'),
        new Option('--matcher <name>', `offline: ${MATCHER_NAMES.join(', ')} (default: strict)`),
        new Option('--tasks <dir>', 'a `tasks` export, for the agent to carry out by itself'),
        new Option('--split <name>', 'of the tasks: train, test or all (default: test)'),
        numeric('--max-steps <n>', 'for one task (default: as in `serve`)'),
        new Option('--on-unknown <how>', 'as in `serve`: truncate, noop or imagine (default: truncate)'),
        numeric('--limit <n>', 'take a sample of this size (default: all)'),
        numeric('--seed <n>', 'for the sample, the random agent and the model (default: 0)'),
        numeric('--concurrency <n>', 'episodes at once (default: 8, or 3 on the real site)'),
      ],
      'Real site': realSiteOptions(),
      Models: modelOptions('simulator'),
    },
    load: async () => (await import('../../api/eval-agent.js')).evalAgent,
    describe: describeAgent,
  });
}
