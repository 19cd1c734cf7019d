import { Option, type Command } from 'commander';
import { DEFAULTS } from '../../api/defaults.js';
import type { SynthEstimate } from '../../api/synth-estimate.js';
import type { SynthOptions } from '../../api/synth-options.js';
import type { SynthSummary } from '../../api/synth.js';
import { defineCommand } from '../define-command.js';
import { modelOptions } from '../model-options.js';
import { decimal, numeric, repeatable } from '../options.js';
import { stoppable } from '../stopping.js';
import { counted, countList, section, shortPath, usageLines } from '../summaries.js';
import { buildOptions } from './build.js';

export function synthOptions(): Option[] {
  return [
    numeric('--episodes <n>', `how many trajectories to keep (default: ${DEFAULTS.episodes})`),
    numeric('--steps <n>', 'in place of --episodes, how many steps to keep'),
    numeric('--seed <n>', `the same world and seed give the same data (default: ${DEFAULTS.seed})`),
    new Option('--text-only', 'render no screenshots'),
    new Option('--language <tag>', "of instructions and thoughts; with no model, en or zh (default: the app's)"),
    repeatable('--kinds <kinds>', 'only these tasks, such as create,update,delete,chain,recovery', (text) =>
      text.split(','),
    ),
    numeric('--concurrency <n>', 'how many screens to render at once; never changes the data'),
    new Option('--perturb-layout', 'move menus and margins about, keeping content and solution'),
    new Option('--teacher <kind>', 'built-in or model (default: model, if one is named)'),
    new Option('--sees <what>', 'show the teacher text, pixels or both (default: both, if it takes images)'),
    new Option('--tasks <file>', 'have the model carry out these instructions: text, JSONL or CSV'),
    new Option('--policy-dialect <name>', 'the dialect that it speaks then (default: by platform)'),
    new Option('--imagine', 'imagine a screen where nothing is known (default: in described worlds)'),
    decimal('--fresh-share <share>', 'of episodes in which recorded pages get new content (default: 0.5)'),
    new Option('--queue <url>', 'have the workers on this Redis or Valkey make the attempts'),
    new Option('--no-controls', 'ablation: the teacher acts with no goal'),
    new Option('--single-step', 'ablation: imagine a screen with no draft'),
    new Option('--no-retrieval', "ablation: show the simulator's model no recorded screen"),
    new Option('--real-site <url>', 'ablation: act on the site itself, guarded as in a recording'),
  ];
}

const EARLY_ENDS = {
  exhaustion: 'no more distinct ones were found. Record more of the app, or give more tasks, for more.',
  rejections: 'too many attempts in a row were rejected. Try a stronger model.',
  cost: 'another call could have passed --max-cost. Raise it and repeat the command to go on.',
  tokens: 'another call could have passed --max-total-tokens. Raise it and repeat the command to go on.',
};

function costLines({ usage, kept, lost }: SynthSummary): string[] {
  const costs = Object.values(usage).map(({ cost }) => cost ?? NaN);
  const total = costs.reduce((sum, cost) => sum + cost, 0);
  const line = `Cost: $${total.toFixed(4)}, or $${(total / kept).toFixed(4)} for each kept trajectory`;
  const most = lost.mostCost === null ? '' : `, for at most $${lost.mostCost.toFixed(4)} more`;
  const doubt = `${counted(lost.calls, 'call')} had no reply and may have been billed${most}`;
  return [...usageLines(usage), ...(total > 0 ? [line] : []), ...(lost.calls > 0 ? [doubt] : [])];
}

export function describeRun(run: SynthSummary): string {
  const kinds = Object.entries(run.kinds).map(([kind, count]) => `${count} ${kind}`);
  return section('Run', run.dir, [
    `Kept ${counted(run.kept, 'trajectory', 'trajectories')} with ${counted(run.steps, 'step')}: ${kinds.join(', ')}`,
    ...(run.resumed > 0 ? [`${run.resumed === run.kept ? 'All' : run.resumed} of them were there already`] : []),
    ...(run.stoppedBy ? [`Stopped early: ${run.requested} were asked for, but ${EARLY_ENDS[run.stoppedBy]}`] : []),
    ...countList('Rejected', run.rejected),
    ...costLines(run),
    ...(run.contactSheet ? [`Look at a few: ${shortPath(run.contactSheet)}`] : []),
  ]);
}

function describeEstimate({ trajectories, stages, ...total }: SynthEstimate): string {
  const lines = Object.entries({ ...stages, 'in all': total }).map(([stage, spent]) => {
    const cost = spent.cost === null ? 'cost unknown without --price' : `$${spent.cost.toFixed(4)}`;
    return `  ${stage}: ${counted(spent.calls, 'call')}, ${spent.inputTokens} tokens in, ${spent.outputTokens} out, ${cost}`;
  });
  const heading = `Estimate for ${counted(trajectories, 'kept trajectory', 'kept trajectories')}, rejected rollouts included:`;
  const method = "Prompts were measured on this world's screens, and the rest is what a capable model typically takes.";
  return [
    heading,
    ...lines,
    method,
    'Screenshots (see --no-vision) and a weak model cost more; --max-cost sets a limit.',
  ].join('\n');
}

async function synthOrEstimate(
  world: string,
  { estimate, ...options }: SynthOptions & { estimate?: boolean },
): Promise<SynthSummary | SynthEstimate> {
  if (estimate) return (await import('../../api/synth-estimate.js')).estimateSynth(world, options);
  return (await import('../../api/synth.js')).synth(world, options);
}

export function synthCommand(): Command {
  return defineCommand({
    name: 'synth',
    description: 'make trajectories in a world',
    arguments: [['<world>', 'the folder of a world']],
    options: {
      Output: [
        new Option('--out <dir>', 'the folder for the run; one that is there already goes on'),
        new Option('--fresh', 'begin anew, and move a run that is there to earlier/'),
        new Option('--estimate', 'only work out the calls, tokens and cost; needs no --out'),
      ],
      Synthesis: synthOptions(),
      Models: modelOptions('teacher', 'simulator', 'judge', 'image'),
      'With --real-site': buildOptions().filter(({ long = '' }) => /^--(auth|allow-)/.test(long)),
    },
    load: async () => stoppable(synthOrEstimate),
    describe: (summary) => ('stages' in summary ? describeEstimate(summary) : describeRun(summary)),
  });
}
