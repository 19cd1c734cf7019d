import type { Observation, ObservedElement } from '../../screen/observation.js';
import type { Platform } from '../../screen/screen.js';
import type { Action } from '../action.js';
import type { Frame } from './frame.js';

export interface Failure {
  readonly ok: false;
  readonly reason: string;
}

export type Parsed = { readonly ok: true; readonly action: Action } | Failure;

export type Printed =
  | {
      readonly ok: true;
      readonly text: string;
      /** The action that the next turn must give for the episode to end, where stopping takes two turns. */
      readonly closing?: string;
      /** The syntax holds the action, but the benchmark itself could not perform it. */
      readonly caveat?: string;
    }
  | Failure;

/** What an agent says at one step. The action is already printed. */
export interface Reply {
  readonly thought: string;
  readonly action: string;
  readonly summary: string;
}

/** An earlier step: where the agent was, and what it said. */
export interface Turn extends Reply {
  readonly observation: Pick<Observation, 'url'>;
}

/** What an agent is told at one step. */
export interface Situation {
  readonly instruction: string;
  readonly observation: Observation;
  readonly history: readonly Turn[];
  /** For clients that name the app in front, which an observation knows by its package only. */
  readonly app?: { readonly id: string; readonly name: string };
  /** Stands verbatim in place of the dialect's own. */
  readonly systemPrompt?: string;
}

/** Text, or the screenshot of the step with that number. The present step's number is the length of the history. */
export type PromptPart = string | { readonly screenshot: number };

export interface PromptMessage {
  readonly role: 'system' | 'user' | 'assistant';
  readonly content: readonly PromptPart[];
}

/** How one family of agents reads screens and writes actions. */
export interface Dialect {
  readonly name: string;
  readonly platforms: readonly Platform[];
  /** Set if agents see screenshots alone and name places on them. */
  readonly frame?: Frame;
  /** Whether one action of typing can also focus its field, and also press Enter. */
  readonly typing: { readonly aims: boolean; readonly submits: boolean };
  observationText(observation: Observation): string;
  /** Set if the prompt shows only some of a screen's elements: these, named as it names them. */
  shortlist?(instruction: string, observation: Observation): ObservedElement[];
  /** Fails for an action that the dialect cannot express exactly. */
  print(action: Action, observation: Observation): Printed;
  /** Reads an action on its own. Points are in pixels of the viewport. */
  parse(text: string, observation: Observation): Parsed;
  /** The action within an agent's whole reply, ready for `parse`. */
  actionIn(reply: string): string;
  /** Users and assistants alternate, and a user ends it. Without a `frame`, the screenshot may be left out. */
  prompt(situation: Situation): PromptMessage[];
  assistantTurn(reply: Reply): string;
}

/** Far above any reply that a model gives, and low enough that searching one is instant. */
const MAX_ACTION_LENGTH = 20_000;

/** How the student formats of both platforms say that a task cannot be done. */
export const IMPOSSIBLE = 'N/A';

export function fail(reason: string): Failure {
  return { ok: false, reason };
}

export function parsed(action: Action): Parsed {
  return { ok: true, action };
}

export function overlong(text: string): Failure | undefined {
  return text.length > MAX_ACTION_LENGTH ? fail(`an action is at most ${MAX_ACTION_LENGTH} characters`) : undefined;
}

export function stopWith(answer: string): Action {
  return answer === IMPOSSIBLE
    ? { type: 'stop', answer: '', feasible: false }
    : { type: 'stop', answer, feasible: true };
}

/** Neither benchmark has a place for an explanation of why a task is impossible. */
export function explainsFailure(stop: Extract<Action, { type: 'stop' }>): Failure | undefined {
  const explained = !stop.feasible && stop.answer !== '' && stop.answer !== IMPOSSIBLE;
  return explained ? fail('an impossible task cannot carry an answer') : undefined;
}

class Unfit extends Error {}

/** Gives up on printing or parsing from any depth within `printing` or `parsing`. */
export function unfit(reason: string): never {
  throw new Unfit(reason);
}

function caught<T>(attempt: () => T): T | Failure {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof Unfit) return fail(error.message);
    throw error;
  }
}

export function printing(write: () => string | { text: string; closing: string }): Printed {
  return caught((): Printed => {
    const written = write();
    const result = typeof written === 'string' ? { text: written } : written;
    return overlong(result.text) ?? { ok: true, ...result };
  });
}

export function parsing(text: string, read: (trimmed: string) => Action): Parsed {
  return overlong(text) ?? caught(() => parsed(read(text.trim())));
}

/** The key under which a table holds a value. */
export function keyOf<Key extends string>(table: Readonly<Record<Key, string>>, value: unknown): Key | undefined {
  return (Object.keys(table) as Key[]).find((key) => table[key] === value);
}
