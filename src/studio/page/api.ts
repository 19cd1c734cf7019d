import { useLayoutEffect, useState } from 'preact/hooks';
import type { Problem } from '../protocol.js';
import { queryOf, type Params } from './route.js';

const UNREACHABLE: Problem = {
  message: 'The studio does not answer.',
  remedy: 'Start it again with `diorama studio`. Reviews that were saved are safe.',
};

export function apiUrl(path: string, params: Params = {}): string {
  return `/api/${path}${queryOf(params)}`;
}

/** Posts `body` if there is one. It rejects with a `Problem`. */
export async function request<T>(url: string, body?: object): Promise<T> {
  const post = body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(url, post).catch(() => Promise.reject(UNREACHABLE));
  const reply: unknown = await response.json().catch(() => Promise.reject(UNREACHABLE));
  return response.ok ? (reply as T) : Promise.reject(reply);
}

export interface Loading<T> {
  /** The latest answer. While `isStale`, it is to an earlier question, and stays so that the page does not flash. */
  readonly value?: T;
  readonly isStale: boolean;
  readonly problem?: Problem;
  reload(): void;
}

interface LoadOptions {
  readonly body?: object;
  /** Asks again this many milliseconds after each answer. */
  readonly every?: number;
  /** Asks again when this changes. */
  readonly revision?: unknown;
}

/** With no address, nothing is asked. */
export function useLoad<T>(url: string | undefined, { body, every, revision }: LoadOptions = {}): Loading<T> {
  const question = JSON.stringify([url, body]);
  const [answer, setAnswer] = useState<{ question?: string; value?: T; problem?: Problem }>({});
  const [round, setRound] = useState(0);
  const reload = (): void => setRound((earlier) => earlier + 1);
  useLayoutEffect(() => {
    if (url === undefined) return undefined;
    let isWanted = true;
    let timer: number | undefined;
    const settle = (outcome: { value?: T; problem?: Problem }): void => {
      if (!isWanted) return;
      setAnswer(({ value }) => ({ question, value, ...outcome }));
      if (every) timer = window.setTimeout(reload, every);
    };
    request<T>(url, body).then(
      (value) => settle({ value }),
      (problem: Problem) => settle({ problem }),
    );
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [question, every, revision, round]);
  const isAnswered = answer.question === question;
  return { value: answer.value, isStale: !isAnswered, problem: isAnswered ? answer.problem : undefined, reload };
}
