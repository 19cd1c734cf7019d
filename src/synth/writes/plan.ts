import type { Random } from '../../base/random.js';
import type { Episode } from '../../sim/episode.js';
import type { Effect } from '../../world/writes/effect.js';
import type { Goal, PlannedStep, Term } from '../built-in/goal.js';

/** One field's new value. The label is empty for a text box that has none. */
export interface Entry {
  readonly label: string;
  readonly value: string | boolean;
  readonly how: 'type' | 'replace' | 'rename' | 'append' | 'switch' | 'choose';
}

/** One write, as an instruction has to state it. */
export interface Deed {
  readonly type: Effect['type'];
  readonly command: string;
  readonly entries: readonly Entry[];
  /** The name of the page or row that it is made on. */
  readonly subject: string;
  readonly isInRow: boolean;
  /** The label of the control that brings its form up, if the way there leaves that out. */
  readonly opener?: string;
  /** The form is first sent empty, and refused. */
  readonly probes?: boolean;
  /** One of the entries is refused, and this takes its place. */
  readonly correction?: Entry;
}

/** What an instruction says after its first write. */
export type Sequel =
  | { readonly type: 'go' | 'open'; readonly label: string }
  /** The new item is to be seen on the page. */
  | { readonly type: 'see'; readonly label: string }
  | { readonly type: 'do'; readonly deed: Deed };

export interface WriteStep extends PlannedStep {
  readonly role:
    | 'reveal'
    | 'type'
    | 'replace'
    | 'correct'
    | 'switch'
    | 'list'
    | 'choose'
    | 'probe'
    | 'send'
    | 'confirm'
    | 'go'
    | 'open';
  /** What is entered. For a step that reveals a form, the name of the row that it is in. */
  readonly value?: string | boolean;
}

/** The steps after the way to the first form, and the episode that they end in. */
export interface Plan {
  readonly steps: readonly WriteStep[];
  readonly episode: Episode;
}

export interface WriteTask extends Plan {
  /** Where the first write is made. */
  readonly terms: readonly Term[];
  readonly deed: Deed;
  readonly sequels: readonly Sequel[];
}

/** The tasks that begin with one form or button. */
export interface Source {
  /** Its tasks type values, and so never run out. */
  readonly isTyped: boolean;
  /** Each plans a task for one item and one way to it, with new values every time. */
  readonly makers: readonly ((random: Random) => [Goal, WriteTask] | undefined)[];
}
