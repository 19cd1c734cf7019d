import { required } from '../base/errors.js';
import { followUpOf, orderFor, type Order, type Outcome } from './orders.js';
import type { Teacher } from './teacher.js';
import type { Receipt } from './trajectory.js';

/** Waves grow with the run. A wave's follow-ups come at its end, so small ones give a short run some too. */
const [FIRST_WAVE, LARGEST_WAVE] = [8, 64];
/** How many attempts lie between a wave and the last that steers it, and so how many can be under way at once. */
const [LEAST_DISTANCE, MOST_DISTANCE] = [128, 512];

export interface Slot {
  readonly order: Order;
  isBegun?: true;
  outcome?: Outcome | null;
  failure?: { readonly error: unknown };
}

interface Wave {
  /** The index after its last attempt. */
  readonly end: number;
  readonly slots: Slot[];
  readonly traces: unknown[];
}

/**
 * The fixed sequence of a run's attempts. A wave is planned from the waves that end a set distance before it, and from
 * no later one even if that has finished, so that work overlaps and timing still decides nothing.
 */
export class Waves {
  readonly #open: Wave[] = [];
  /** Finished, but too recent to have steered any. */
  readonly #untold: Wave[] = [];
  #planned = 0;

  constructor(private readonly teacher: Pick<Teacher, 'plan'>) {}

  /** The slots that are not yet taken, by wave, as far ahead as can be planned. */
  *ahead(): Generator<readonly Slot[]> {
    for (let i = 0, wave; (wave = this.#open[i] ?? this.#plan()); i++) yield wave.slots;
  }

  get next(): Slot {
    return required((this.#open[0] ?? this.#plan())?.slots[0], 'slot');
  }

  /** Removes the next slot. `kept` is what its receipt says of it, if it was kept. */
  take(kept: Receipt['sound']): void {
    const wave = required(this.#open[0], 'wave');
    const { order } = required(wave.slots.shift(), 'slot');
    if (kept?.trace !== undefined) wave.traces.push(kept.trace);
    if (kept?.hasFollowUp) wave.slots.push({ order: followUpOf(order) });
    if (wave.slots.length === 0) this.#untold.push(...this.#open.splice(0, 1));
  }

  #plan(): Wave | undefined {
    const first = this.#planned;
    const horizon = first - Math.min(Math.max(first >> 1, LEAST_DISTANCE), MOST_DISTANCE);
    if (this.#open[0] && this.#open[0].end <= horizon) return undefined;
    const told = this.#untold.splice(0, this.#untold.filter(({ end }) => end <= horizon).length);
    const size = Math.min(Math.max(first >> 2, FIRST_WAVE), LARGEST_WAVE);
    const indices = Array.from({ length: size }, () => this.#planned++);
    const plans = this.teacher.plan?.(
      indices,
      told.flatMap(({ traces }) => traces),
    );
    const slots = indices.map((index, i) => ({ order: orderFor(index, plans?.[i]) }));
    this.#open.push({ end: this.#planned, slots, traces: [] });
    return this.#open.at(-1);
  }
}
