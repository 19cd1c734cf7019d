import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';
import { adviceFor, printAdvice } from '../api/arena-advice.js';
import { isTruncated, rewardOf, verdictOf, type Play } from '../api/arena-play.js';
import type { Client } from '../api/arena-views.js';
import { EpisodeOver, type Arena, type Wants } from '../api/arena.js';
import { DioramaError, messageOf } from '../base/errors.js';
import { screenOf } from '../sim/episode.js';
import { sameKind, sameState, stateKey } from '../world/equivalence.js';
import { Rejection, type Answer, type observationSchema, type stateSchema } from './protocol.js';

/** A play, and how its client wants to be told of it. */
export interface Seat {
  readonly play: Play;
  readonly wants: Wants & { readonly text?: boolean };
  readonly label?: string;
}

export async function observationAnswer(arena: Arena, { play, wants }: Seat, client: Client): Promise<Answer> {
  const { text, screenshot, prompt, images } = await arena.view(play, wants, client);
  const [verdict, { last }] = [verdictOf(play), play];
  const observation: z.output<typeof observationSchema> = {
    text: wants.text === false ? null : text,
    screenshot,
    goal: play.dialogue.instruction,
    task: play.task?.id ?? null,
    url: screenOf(play.episode).url,
    rung: last?.rung ?? null,
    mistake: last?.mistake ?? null,
    ignorance: last?.ignorance ?? null,
    error: last?.error ?? null,
    truncated: isTruncated(play),
    score: verdict && {
      success: verdict.success,
      progress: verdict.progress,
      false_completion: verdict.falseCompletion,
      side_effects: verdict.sideEffects,
    },
    prompt,
    images,
  };
  return { type: 'observation', data: { observation, reward: rewardOf(play), done: play.ending !== undefined } };
}

/** OpenEnv's clients may ask for the state before any reset. */
export function stateAnswer(seat: Seat | undefined, name: string): Answer {
  const play = seat?.play;
  const data: z.output<typeof stateSchema> = {
    episode_id: seat ? (seat.label ?? name) : null,
    step_count: play?.steps ?? 0,
    task: play?.task?.id ?? null,
    seed: play?.seed ?? null,
    done: play?.ending !== undefined,
    state_key: play ? stateKey(screenOf(play.episode)) : null,
    effects: play?.episode.effects ?? [],
  };
  return { type: 'state', data };
}

export async function oracleAnswer(arena: Arena, play: Play, client: Client): Promise<Answer> {
  const { observation } = await arena.view(play, { screenshot: false }, client);
  const actions = (await adviceFor(arena, play, client)).flatMap((advice) => {
    const { element, support, outcome = null, leadsTo, exact } = advice;
    const action = printAdvice(advice, play.dialogue.dialect, observation);
    return action === undefined ? [] : [{ action, label: element.name, support, outcome, leads_to: leadsTo, exact }];
  });
  return { type: 'oracle', data: { actions } };
}

export function comparisonAnswer({ episode: one }: Play, { episode: other }: Play): Answer {
  const data = {
    same_state: sameState(screenOf(one), screenOf(other)),
    same_kind: sameKind(screenOf(one), screenOf(other)),
    same_effects: isDeepStrictEqual(one.effects, other.effects),
  };
  return { type: 'comparison', data };
}

export function tasksAnswer({ tasks }: Arena): Answer {
  const listed = tasks.all.map(({ id, split, kind, instruction }) => ({ id, split, kind, instruction }));
  return { type: 'tasks', data: { tasks: listed } };
}

export function errorAnswer(error: unknown): Answer {
  const code = error instanceof Rejection ? error.code : error instanceof EpisodeOver ? 'SESSION_ERROR' : undefined;
  const message = error instanceof DioramaError ? `${error.message} ${error.remedy}` : messageOf(error);
  return { type: 'error', data: { message, code: code ?? 'EXECUTION_ERROR' } };
}
