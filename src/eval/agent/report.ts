import { countsOf, groupBy } from '../../base/collections.js';
import { estimateOf, shareOf, type Estimate } from './estimate.js';
import type { LiveEpisode } from './live.js';
import type { MatcherName } from './matcher-names.js';
import type { OfflineEpisode, OfflineStep } from './offline.js';

type Counts = Readonly<Record<string, number>>;

export interface StepScores {
  readonly typeMatch: Estimate | null;
  readonly actionMatch: Estimate | null;
}

/** The agent was shown each step of a finished trajectory, with the true steps before it. */
export interface OfflineScores extends StepScores {
  readonly mode: 'offline';
  readonly matcher: MatcherName;
  readonly episodes: number;
  readonly steps: number;
  /** Replies with no action that could be read. They match nothing. */
  readonly unreadable: number;
  /** The share of an episode's steps that come before its first miss. */
  readonly progress: Estimate | null;
  /** Episodes with no miss. */
  readonly success: Estimate | null;
  /** By the type of the true action. */
  readonly byType: Readonly<Record<string, StepScores>>;
  /** Trajectories that could not be put to the agent, by reason. */
  readonly leftOut: Counts;
}

/** The agent acted by itself. All shares are of the judged tasks, and null if there is none. */
export interface LiveScores {
  readonly mode: 'world' | 'site';
  readonly tasks: number;
  readonly judged: number;
  /** Neither successes nor failures, by reason. */
  readonly unjudged: Counts;
  readonly success: Estimate | null;
  readonly progress: Estimate | null;
  /** It stopped as if it had done the task, and had not. */
  readonly falseCompletion: Estimate | null;
  /** It changed something that it was not asked to. */
  readonly sideEffects: Estimate | null;
  /** Success, by the kind of task. */
  readonly byKind: Readonly<Record<string, Estimate | null>>;
  readonly steps: number;
  /** Steps that came to nothing through the agent's own fault, by kind. */
  readonly mistakes: Counts;
}

/** What `report.json` holds. */
export type AgentReport = {
  readonly kind: 'agent';
  readonly version: 1;
  /** A model's name, a baseline's, or `policy` for a function. */
  readonly agent: string;
  readonly constrained: boolean;
  readonly dialect: string;
} & (OfflineScores | LiveScores);

export function offlineScores(
  episodes: readonly OfflineEpisode[],
  matcher: MatcherName,
  leftOut: Counts,
): OfflineScores {
  const all = episodes.flatMap(({ steps }) => steps);
  const scoresOver = (counts: (step: OfflineStep) => boolean): StepScores => {
    const groups = episodes.map(({ steps }) => steps.filter(counts));
    const shareWith = (match: keyof StepScores): Estimate | null =>
      estimateOf(groups.map((steps) => steps.map((step) => Number(step[match]))));
    return { typeMatch: shareWith('typeMatch'), actionMatch: shareWith('actionMatch') };
  };
  const types = Object.keys(countsOf(all.map(({ type }) => type)));
  return {
    ...{ mode: 'offline', matcher, episodes: episodes.length, steps: all.length },
    unreadable: all.filter(({ error }) => error).length,
    ...scoresOver(() => true),
    progress: shareOf(episodes.map(({ progress }) => progress)),
    success: shareOf(episodes.map(({ progress }) => progress === 1)),
    byType: Object.fromEntries(types.map((type) => [type, scoresOver((step) => step.type === type)])),
    leftOut,
  };
}

export function liveScores(episodes: readonly LiveEpisode[], mode: LiveScores['mode']): LiveScores {
  const scores = episodes.flatMap(({ score }) => score ?? []);
  const steps = episodes.flatMap((episode) => episode.steps);
  const kinds = [...groupBy(episodes, ({ kind }) => kind)];
  return {
    ...{ mode, tasks: episodes.length, judged: scores.length },
    unjudged: countsOf(episodes.map(({ unjudged }) => unjudged)),
    success: shareOf(scores.map(({ success }) => success)),
    progress: shareOf(scores.map(({ progress }) => progress)),
    falseCompletion: shareOf(scores.map(({ falseCompletion }) => falseCompletion)),
    sideEffects: shareOf(scores.map(({ sideEffects }) => (sideEffects === null ? null : sideEffects > 0))),
    byKind: Object.fromEntries(
      kinds.map(([kind, some]) => [kind, shareOf(some.map(({ score }) => score?.success ?? null))]),
    ),
    steps: steps.length,
    mistakes: countsOf(steps.map(({ mistake }) => mistake)),
  };
}
