import type { Action } from '../../action/action.js';
import type { Score } from '../../reward/progress.js';
import type { Task } from '../../reward/task.js';
import type { PastStep, Policy, Scene } from './policy.js';

/** How a step went. */
export interface Move {
  readonly action?: Action;
  /** The agent's. */
  readonly mistake?: string;
  readonly error?: string;
  /** Set on the last step: the checker's score, or why there can be none. */
  readonly verdict?: Score | string;
}

/** One task under way, in a world or on the real site. */
export interface Game {
  look(): Promise<Scene>;
  act(reply: string): Promise<Move>;
}

export interface LiveStep extends Pick<Move, 'mistake' | 'error'> {
  readonly url: string;
  /** As the dialect prints it. */
  readonly observation: string;
  readonly reply: string;
}

/** A line of `episodes.jsonl`. It has either a score or the reason why not. */
export interface LiveEpisode extends Pick<Task, 'id' | 'instruction' | 'kind'> {
  readonly score?: Score;
  readonly unjudged?: string;
  readonly steps: readonly LiveStep[];
}

export function episodeOf(
  { id, instruction, kind }: Task,
  verdict: Score | string,
  steps: LiveStep[] = [],
): LiveEpisode {
  if (typeof verdict === 'string') return { id, instruction, kind, unjudged: verdict, steps };
  if (verdict.success !== null) return { id, instruction, kind, score: verdict, steps };
  return { id, instruction, kind, unjudged: 'the screens do not show what was changed', steps };
}

export async function playOut(task: Task, game: Game, policy: Policy, seed: number): Promise<LiveEpisode> {
  const history: PastStep[] = [];
  const steps: LiveStep[] = [];
  for (;;) {
    const scene = await game.look();
    const { observation, dialect } = scene;
    const reply = await policy({ ...scene, history: [...history], seed: `${seed} ${task.id} ${history.length}` });
    const { action, mistake, error, verdict } = await game.act(reply);
    history.push({ observation, action });
    steps.push({ url: observation.url, observation: dialect.observationText(observation), reply, mistake, error });
    if (verdict !== undefined) return episodeOf(task, verdict, steps);
  }
}
