import type { Move } from '../../protocol.js';
import { indexIn, type Params, type Route } from '../route.js';

/** Every line of play, and where the player is. It lives in the address, and the server can replay it from there. */
export interface Session {
  readonly branches: readonly (readonly Move[])[];
  readonly branch: number;
  /** How many moves of that branch lead to the screen that is shown. */
  readonly at: number;
}

function branchesIn(text = ''): Move[][] {
  try {
    const branches: unknown = JSON.parse(text);
    return Array.isArray(branches) && branches.length > 0 && branches.every(Array.isArray) ? branches : [[]];
  } catch {
    // No moves yet, or a link that was cut short.
    return [[]];
  }
}

export function sessionIn(params: Route['params']): Session {
  const branches = branchesIn(params.moves);
  const branch = indexIn(params.branch, branches.length - 1);
  const length = branches[branch]?.length ?? 0;
  return { branches, branch, at: indexIn(params.at, length, length) };
}

export function paramsOf(session: Session): Params {
  const { branches, branch, at } = session;
  const isBlank = branches.length === 1 && movesOf(session).length === 0;
  return {
    branch: branch || undefined,
    at: at === movesOf(session).length ? undefined : at,
    moves: isBlank ? undefined : JSON.stringify(branches),
  };
}

export function movesOf({ branches, branch }: Session): readonly Move[] {
  return branches[branch] ?? [];
}

export function forked(session: Session): Session {
  const { branches, at } = session;
  return { branches: [...branches, movesOf(session).slice(0, at)], branch: branches.length, at };
}

/** A move from an earlier step forks, so that the steps after it are not lost. */
export function moved(session: Session, move: Move): Session {
  const from = session.at < movesOf(session).length ? forked(session) : session;
  return { ...from, branches: from.branches.with(from.branch, [...movesOf(from), move]), at: from.at + 1 };
}

export function undone(session: Session): Session {
  const moves = movesOf(session).slice(0, -1);
  return { ...session, branches: session.branches.with(session.branch, moves), at: moves.length };
}
