import { writeFileSync } from 'node:fs';
import path from 'node:path';
import pLimit from 'p-limit';
import { DioramaError, required } from '../base/errors.js';
import { writeFolder } from '../base/output-folder.js';
import { sampleOf } from '../base/random.js';
import { baselinePolicy } from '../eval/agent/baselines.js';
import { playOut, type Game, type LiveEpisode } from '../eval/agent/live.js';
import { modelPolicy } from '../eval/agent/model-policy.js';
import { scoreDemonstration } from '../eval/agent/offline.js';
import type { Policy } from '../eval/agent/policy.js';
import { countsOf, liveScores, offlineScores } from '../eval/agent/report.js';
import type { AgentReport, LiveScores, OfflineScores } from '../eval/agent/report.js';
import { jsonlSink } from '../export/sinks.js';
import { readCheckpoint } from '../learn/checkpoint.js';
import type { Usage } from '../model/meter.js';
import type { Models } from '../model/models.js';
import type { Task } from '../reward/task.js';
import { Arena } from './arena.js';
import { DEFAULTS } from './defaults.js';
import { demonstrationsIn } from './eval-agent-offline.js';
import { checkAgentOptions, type AgentOptions } from './eval-agent-options.js';
import { playOnSite } from './eval-agent-site.js';
import { UNJUDGED, worldGame } from './eval-agent-world.js';
import { modelsFor } from './model-options.js';
import { realSiteUrl } from './real-site-options.js';

export type AgentSummary = AgentReport & {
  readonly dir: string | null;
  readonly usage: Readonly<Record<string, Usage>>;
};

interface Results {
  readonly dialect: string;
  readonly scores: OfflineScores | LiveScores;
  readonly episodes: readonly object[];
  /** Of the simulator's model. */
  readonly usage?: Readonly<Record<string, Usage>>;
}

const AT_ONCE = 8;

function policyFor(options: AgentOptions, { teacher: model }: Models): Policy {
  if (model) return modelPolicy(model, options);
  return options.policy ?? baselinePolicy(required(options.baseline, 'baseline'));
}

/** The first failure ends it: no further item is begun. */
async function inTurn<Item, Result>(
  items: readonly Item[],
  { concurrency = AT_ONCE }: AgentOptions,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const limit = pLimit(concurrency);
  return limit.map(items, work).finally(() => limit.clearQueue());
}

function counter({ onProgress }: AgentOptions, total: number): () => void {
  let done = 0;
  return () => onProgress?.({ stage: 'Evaluating', done: ++done, total });
}

async function offline(source: string, policy: Policy, options: AgentOptions): Promise<Results> {
  const { matcher = 'strict', seed = DEFAULTS.seed, limit } = options;
  const demonstrations = await demonstrationsIn(source, options);
  const sample = sampleOf(demonstrations.all, limit, seed);
  const count = counter(options, sample.length);
  const results = await inTurn(sample, options, async (read) => {
    const shown = await read();
    return 'ok' in shown ? shown.reason : scoreDemonstration(shown, policy, { matcher, seed }).finally(count);
  }).finally(demonstrations.close);
  const episodes = results.filter((result) => typeof result !== 'string');
  const reasons = results.filter((result) => typeof result === 'string');
  if (episodes.length === 0) {
    throw new DioramaError(`No trajectory of ${source} can be put to the agent: ${reasons[0] ?? 'it has none'}.`, {
      remedy: 'Choose another --dialect, or another source.',
    });
  }
  return { dialect: demonstrations.dialect, scores: offlineScores(episodes, matcher, countsOf(reasons)), episodes };
}

function tasksOf(arena: Arena, { split = 'test', limit, seed = DEFAULTS.seed, tasks }: AgentOptions): Task[] {
  const within = arena.tasks.all.filter((task) => split === 'all' || task.split === split);
  if (within.length > 0) return sampleOf(within, limit, seed);
  throw new DioramaError(`The ${split} split of the tasks in ${tasks} is empty.`, {
    remedy: 'Export more trajectories or change --validation-share, or give --split all.',
  });
}

async function live(world: string, policy: Policy, options: AgentOptions): Promise<Results> {
  const { tasks: taskSet, dialect, systemPrompt, maxPixels, maxSteps, onUnknown, seed = DEFAULTS.seed } = options;
  const { simulatorModel, simulatorBaseUrl = simulatorModel && options.baseUrl, simulatorPrice, cache } = options;
  const url = realSiteUrl(options);
  const arena = new Arena(world, {
    ...{ tasks: taskSet, dialect, systemPrompt, maxPixels, maxSteps, onUnknown },
    ...{ simulatorModel, simulatorBaseUrl, simulatorPrice, cache },
  });
  try {
    const tasks = tasksOf(arena, options);
    const count = counter(options, tasks.length);
    const play = (task: Task, game: Game): Promise<LiveEpisode> => playOut(task, game, policy, seed).finally(count);
    const episodes = await (url === undefined
      ? inTurn(tasks, options, (task) => play(task, worldGame(arena, task)))
      : playOnSite(arena, tasks, { ...options, url }, play));
    const scores = liveScores(episodes, url === undefined ? 'world' : 'site');
    const failed = episodes.find(({ unjudged }) => unjudged === UNJUDGED.failure);
    if (failed && scores.judged === 0) {
      throw new DioramaError(`No task could be judged. ${failed.steps.at(-1)?.error}`, {
        remedy: 'Mend that, and run the evaluation again.',
      });
    }
    return { dialect: arena.dialect().name, scores, episodes, usage: arena.models.meter.byStage() };
  } finally {
    await arena.close();
  }
}

async function evaluate(source: string, given: AgentOptions, dir?: string): Promise<AgentSummary> {
  const { model, baseline, baseUrl, price, modelConcurrency, constrain: constrained = false } = given;
  const options = {
    ...given,
    dialect: given.dialect ?? (model === undefined ? undefined : readCheckpoint(model)?.dialect),
  };
  // A name may stand for other weights than it did last time, so replies are kept only if that is asked for.
  const models = modelsFor(
    model === undefined ? {} : { model, baseUrl, price, modelConcurrency, cache: given.cache ?? ':memory:' },
  );
  try {
    const measure = options.tasks === undefined ? offline : live;
    const { dialect, scores, episodes, usage } = await measure(source, policyFor(options, models), options);
    const report: AgentReport = {
      kind: 'agent',
      version: 1,
      agent: model ?? baseline ?? 'policy',
      constrained,
      dialect,
      ...scores,
    };
    if (dir !== undefined) {
      writeFileSync(path.join(dir, 'report.json'), JSON.stringify(report));
      jsonlSink(path.join(dir, 'episodes.jsonl')).write(episodes);
    }
    return {
      ...report,
      dir: given.out === undefined ? null : path.resolve(given.out),
      usage: { ...usage, ...models.meter.byStage() },
    };
  } finally {
    await models.close();
  }
}

/**
 * Measures an agent. Without `tasks`, offline: against the steps of a run, a dataset or a recording. With them, the
 * source is their world, and the agent acts in it, or on the real site if there is a `url`.
 */
export async function evalAgent(source: string, options: AgentOptions): Promise<AgentSummary> {
  checkAgentOptions(options);
  realSiteUrl(options);
  const { out } = options;
  return out === undefined
    ? evaluate(source, options)
    : writeFolder(out, 'report', (dir) => evaluate(source, options, dir));
}
