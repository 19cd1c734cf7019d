import { writeFileSync } from 'node:fs';
import path from 'node:path';
import pLimit from 'p-limit';
import { countsOf } from '../base/collections.js';
import { DioramaError, required } from '../base/errors.js';
import { writeFolder } from '../base/output-folder.js';
import { sampleOf } from '../base/random.js';
import { baselinePolicy } from '../eval/agent/baselines.js';
import { playOut, type Game, type LiveEpisode } from '../eval/agent/live.js';
import { modelPolicy } from '../eval/agent/model-policy.js';
import { scoreDemonstration } from '../eval/agent/offline.js';
import type { Policy } from '../eval/agent/policy.js';
import { liveScores, offlineScores } from '../eval/agent/report.js';
import type { AgentReport, LiveScores, OfflineScores } from '../eval/agent/report.js';
import { jsonlSink } from '../export/sinks.js';
import { readCheckpoint } from '../learn/checkpoint.js';
import { localSourceOf, takesImages } from '../learn/local-model.js';
import type { Usage } from '../model/meter.js';
import type { Models } from '../model/models.js';
import type { Task } from '../reward/task.js';
import { Arena } from './arena.js';
import { DEFAULTS } from './defaults.js';
import { demonstrationsIn } from './eval-agent-offline.js';
import { checkAgentOptions, type AgentOptions } from './eval-agent-options.js';
import { playOnSite } from './eval-agent-site.js';
import { UNJUDGED, worldGame } from './eval-agent-world.js';
import { modelsFor, modelShape, type ModelOptions } from './model-options.js';
import { realSiteUrl } from './real-site-options.js';

export type AgentSummary = AgentReport & {
  readonly dir: string | null;
  readonly usage: Readonly<Record<string, Usage>>;
};

interface Results {
  readonly dialect: string;
  readonly scores: OfflineScores | LiveScores;
  readonly episodes: readonly object[];
  readonly usage: Readonly<Record<string, Usage>>;
}

const AT_ONCE = 8;

/**
 * The agent takes the teacher's role, so that the simulator does not fall back on it. A model's name may stand for other
 * weights than it did last time, so replies are kept only if that is asked for.
 */
function modelOptionsOf({ model, price, ...options }: AgentOptions): ModelOptions {
  const settings = Object.fromEntries(Object.entries(options).filter(([name]) => name in modelShape));
  return { cache: ':memory:', ...settings, teacherModel: model, teacherPrice: price };
}

function policyFor(options: AgentOptions, { teacher }: Models): Policy {
  const { model, baseUrl, policy, baseline } = options;
  if (!teacher) return policy ?? baselinePolicy(required(baseline, 'baseline'));
  const local = model !== undefined && baseUrl === undefined ? localSourceOf(model) : undefined;
  const isTrainedToSee = local !== undefined && takesImages(local);
  return modelPolicy(teacher, { ...options, vision: options.vision ?? (isTrainedToSee || undefined) });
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

async function offline(source: string, options: AgentOptions): Promise<Results> {
  const { matcher = 'strict', seed = DEFAULTS.seed, limit } = options;
  const demonstrations = await demonstrationsIn(source, options);
  const models = modelsFor(modelOptionsOf(options));
  const policy = policyFor(options, models);
  const sample = sampleOf(demonstrations.all, limit, seed);
  const count = counter(options, sample.length);
  const results = await inTurn(sample, options, async (read) => {
    const shown = await read();
    return 'ok' in shown ? shown.reason : scoreDemonstration(shown, policy, { matcher, seed }).finally(count);
  }).finally(() => Promise.all([demonstrations.close(), models.close()]));
  const episodes = results.filter((result) => typeof result !== 'string');
  const reasons = results.filter((result) => typeof result === 'string');
  if (episodes.length === 0) {
    throw new DioramaError(`No trajectory of ${source} can be put to the agent: ${reasons[0] ?? 'it has none'}.`, {
      remedy: 'Choose another --dialect, or another source.',
    });
  }
  const scores = offlineScores(episodes, matcher, countsOf(reasons));
  return { dialect: demonstrations.dialect, scores, episodes, usage: models.meter.byStage() };
}

function tasksOf(arena: Arena, { split = 'test', limit, seed = DEFAULTS.seed, tasks }: AgentOptions): Task[] {
  const within = arena.tasks.all.filter((task) => split === 'all' || task.split === split);
  if (within.length > 0) return sampleOf(within, limit, seed);
  throw new DioramaError(`The ${split} split of the tasks in ${tasks} is empty.`, {
    remedy: 'Export more trajectories or change --validation-share, or give --split all.',
  });
}

async function live(world: string, options: AgentOptions): Promise<Results> {
  const { dialect, systemPrompt, maxPixels, maxSteps, onUnknown, seed = DEFAULTS.seed } = options;
  const url = realSiteUrl(options);
  const rules = { tasks: options.tasks, dialect, systemPrompt, maxPixels, maxSteps, onUnknown };
  const arena = new Arena(world, { ...modelOptionsOf(options), ...rules });
  try {
    const [tasks, policy] = [tasksOf(arena, options), policyFor(options, arena.models)];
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

async function evaluate(source: string, options: AgentOptions, staging?: string): Promise<AgentSummary> {
  const { model, baseline, constrain: constrained = false, out } = options;
  const { dialect: spoken = model === undefined ? undefined : readCheckpoint(model)?.dialect } = options;
  const measure = options.tasks === undefined ? offline : live;
  const { dialect, scores, episodes, usage } = await measure(source, { ...options, dialect: spoken });
  const agent = model ?? baseline ?? 'policy';
  const report: AgentReport = { kind: 'agent', version: 1, agent, constrained, dialect, ...scores };
  if (staging !== undefined) {
    writeFileSync(path.join(staging, 'report.json'), JSON.stringify(report));
    jsonlSink(path.join(staging, 'episodes.jsonl')).write(episodes);
  }
  return { ...report, dir: out === undefined ? null : path.resolve(out), usage };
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
