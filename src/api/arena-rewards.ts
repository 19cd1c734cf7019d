import { DioramaError, messageOf } from '../base/errors.js';
import { consensus } from '../reward/consensus.js';
import { isOutcome, type Fork } from '../reward/fork.js';
import { publishedConsensus } from '../reward/published-consensus.js';
import { selfScore } from '../reward/self-score.js';
import { screenOf } from '../sim/episode.js';
import { verdictOf, type Play } from './arena-play.js';
import type { Client } from './arena-views.js';
import { assertGoesOn, type Arena } from './arena.js';

export const REWARDS = ['task', 'self-score', 'consensus'] as const;
export const CONSENSUS_METHODS = ['state', 'paper'] as const;

export interface Group {
  readonly replies: readonly string[];
  readonly reward: (typeof REWARDS)[number];
  /** Of consensus: by our state equivalence, which is the default, or as published. */
  readonly method?: (typeof CONSENSUS_METHODS)[number];
}

export interface Asker {
  readonly client?: Client;
  /** Hears why the simulator or the judge left a reply without a score. */
  readonly onFailure?: (message: string) => void;
}

/** An answer is judged as the stop that it announces. */
async function tried(arena: Arena, play: Play, reply: string, client: Client): Promise<Play> {
  const after = await arena.step({ ...play, maxSteps: Infinity }, reply, client);
  const action = after.last?.action;
  return action?.type === 'stop' && !after.ending ? arena.act(after, action) : after;
}

function gainOf(before: Play, after: Play): number | null {
  const [was, is] = [verdictOf(before), verdictOf(after)];
  if (!was || !is || after.last?.ignorance) return null;
  return after.ending === 'stop' ? is.success : is.progress - was.progress;
}

async function forkOf(arena: Arena, play: Play, client: Client): Promise<Fork> {
  const { episode, last } = play;
  if (last?.mistake) return 'mistake';
  const action = last?.ignorance ? undefined : last?.action;
  if (!action) return 'unknown';
  return arena.view(play, { screenshot: false }, client).then(
    ({ observation }) => ({ action, screen: screenOf(episode), observation, effects: episode.effects }),
    () => 'unknown',
  );
}

async function selfScores(
  arena: Arena,
  play: Play,
  forks: () => Promise<Fork[]>,
  { client, onFailure }: Asker,
): Promise<(number | null)[]> {
  const [{ judge }, { instruction, turns }] = [arena.models, play.dialogue];
  if (!judge) {
    throw new DioramaError('Self-score needs a model to judge.', {
      remedy: 'Start the server with --judge-model and --judge-base-url. It may be the policy itself.',
    });
  }
  if (instruction === null) {
    throw new DioramaError('Self-score needs a goal.', { remedy: 'Reset with a task or a goal.' });
  }
  const { observation } = await arena.view(play, { screenshot: false }, client);
  const setting = {
    ...{ judge, instruction, history: turns.map(({ summary }) => summary) },
    before: { screen: screenOf(play.episode), observation },
  };
  const scored = async (fork: Fork): Promise<number | null> => {
    const isShown = isOutcome(fork) && (await judge.seesImages());
    return selfScore(fork, { ...setting, renderer: isShown ? arena.simulator.renderer : undefined });
  };
  const unscored = (error: unknown): null => {
    onFailure?.(`The judge failed: ${messageOf(error)}`);
    return null;
  };
  return Promise.all((await forks()).map((fork) => scored(fork).catch(unscored)));
}

/** Tries each reply on a fork of one play, and scores it. Null is "not scored". */
export async function groupRewards(
  arena: Arena,
  play: Play,
  { replies, reward, method }: Group,
  asker: Asker = {},
): Promise<(number | null)[]> {
  assertGoesOn(play);
  const { client, onFailure } = asker;
  const eachTried = <T>(judge: (after: Play) => T | Promise<T>): Promise<T[]> =>
    Promise.all(
      replies.map(async (reply) => {
        const after = await tried(arena, play, reply, client);
        if (after.last?.ignorance === 'failure') onFailure?.(after.last.error ?? '');
        return judge(after);
      }),
    );
  const forks = (): Promise<Fork[]> => eachTried((after) => forkOf(arena, after, client));
  if (reward === 'self-score') return selfScores(arena, play, forks, asker);
  if (reward === 'consensus') {
    return method === 'paper' ? publishedConsensus(await forks(), arena.simulator.renderer) : consensus(await forks());
  }
  if (!play.task) {
    throw new DioramaError('This episode has no task to check.', { remedy: 'Serve with --tasks, and reset to one.' });
  }
  return eachTried((after) => gainOf(play, after));
}
