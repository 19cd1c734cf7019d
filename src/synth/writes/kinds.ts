import type { Random } from '../../base/random.js';
import type { Kind } from '../built-in/goal.js';
import type { WriteTask } from './plan.js';

export const WRITE_KINDS = ['create', 'update', 'delete', 'chain', 'recovery'] as const;
export type WriteKind = (typeof WRITE_KINDS)[number];

const READ_KINDS: readonly Kind[] = ['navigate', 'search', 'filter', 'setting', 'look-up', 'command', 'sequence'];

/** Every kind of task that the built-in teacher makes. */
export const KINDS = [...READ_KINDS, ...WRITE_KINDS];

const SHARES = { chain: 0.4, recovery: 0.4 };

export function kindOfTask({ deed, sequels }: WriteTask): WriteKind {
  return deed.probes || deed.correction ? 'recovery' : sequels.length > 0 ? 'chain' : deed.type;
}

/** Whether a task that could be a plain one of its type is to be of this kind instead. */
export function draws(
  kind: keyof typeof SHARES,
  type: WriteKind,
  wanted: readonly WriteKind[],
  random: Random,
): boolean {
  return wanted.includes(kind) && (random.next() < SHARES[kind] || !wanted.includes(type));
}
