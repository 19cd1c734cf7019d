import { createRandom } from '../../base/random.js';
import type { Goal } from '../built-in/goal.js';
import { kindOfTask, type WriteKind } from './kinds.js';
import type { Source, WriteTask } from './plan.js';

type Tasks = Generator<[Goal, WriteTask], undefined>;

/** How many tasks are tried for each form that takes texts. */
const STOCK = 5000;
/** How many tasks type values for each that does not. With few forms that would be tedious, so it follows their number. */
const TYPED_RUN = { perForm: 3, most: 15 };

/** Every source in turn, so that each beginning of the series has them all. */
function* inTurn(sources: readonly Source[], wanted: readonly WriteKind[], seed: number): Tasks {
  let pools = sources.map(({ isTyped, makers }, id) => ({
    ...{ id, isTyped, misses: 0 },
    makers: createRandom(seed, 'order').shuffled(makers),
  }));
  for (let round = 0; pools.length > 0; round++) {
    for (const pool of pools) {
      const made = pool.makers[round % pool.makers.length]?.(
        createRandom(seed, 'write', String(pool.isTyped), pool.id, round),
      );
      const isWanted = made && wanted.includes(kindOfTask(made[1]));
      pool.misses = isWanted ? 0 : pool.misses + 1;
      if (isWanted) yield made;
    }
    pools = pools.filter(
      ({ isTyped, makers, misses }) => round + 1 < (isTyped ? STOCK : makers.length) && misses < 2 * makers.length + 8,
    );
  }
}

/** Mostly tasks that type new values. A button is pressed once for each of its items, in between. */
export function* scheduled(sources: readonly Source[], wanted: readonly WriteKind[], seed: number): Tasks {
  const forms = sources.filter(({ isTyped }) => isTyped);
  const pressing = inTurn(
    sources.filter(({ isTyped }) => !isTyped),
    wanted,
    seed,
  );
  const run = Math.min(TYPED_RUN.most, TYPED_RUN.perForm * forms.length);
  let count = 0;
  for (const task of inTurn(forms, wanted, seed)) {
    yield task;
    const press = ++count % run === 0 ? pressing.next().value : undefined;
    if (press) yield press;
  }
  yield* pressing;
}
