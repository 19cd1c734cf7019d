import type { OnProgress } from '../../base/progress.js';
import { createRandom } from '../../base/random.js';
import type { LiveTab } from '../../live/site.js';
import type { Screen } from '../../screen/screen.js';
import { lineage, type ElementNode } from '../../screen/tree.js';
import type { Recording, UnexploredControl } from '../../world/recording.js';
import { buildWorld, type World } from '../../world/world.js';
import type { Submission } from '../../world/writes/evidence.js';
import { writeKey } from '../../world/writes/form.js';
import { candidatesIn, editsItem } from './candidates.js';
import { Experimenter } from './experimenter.js';
import { Filler } from './filling.js';
import type { GivenValues } from './given-values.js';

export interface WriteOptions {
  /** How many forms and buttons to try. */
  readonly most: number;
  readonly allowDeletes: boolean;
  readonly values: GivenValues;
  readonly resetCommand?: string;
  readonly onProgress?: OnProgress;
}

const NOT_TRIED = 'would change data, and was not among those tried';

/** The controls that are still unexplored. `failures` has an entry for each that was tried: why it failed, if it did. */
function stillUnexplored(
  world: World,
  failures: ReadonlyMap<string, string | undefined>,
  allowDeletes: boolean,
): UnexploredControl[] {
  return world.unexplored.flatMap((control) => {
    const screen = world.screens.get(control.screen);
    const [button] = screen ? lineage(screen.root, control.element) : [];
    const key = screen && button ? placeKey(screen, button) : '';
    const isPermitted =
      control.reason.endsWith('--allow-writes)') || (allowDeletes && control.reason.endsWith('--allow-deletes)'));
    const reason = failures.has(key) ? failures.get(key) : isPermitted ? NOT_TRIED : control.reason;
    return reason ? [{ ...control, reason }] : [];
  });
}

function placeKey(screen: Screen, button: ElementNode): string {
  return `${screen.url} ${writeKey(screen.root, button)}`;
}

/** Tries the forms and buttons that reading left alone, in a tab that may write, and adds what was seen. */
export async function recordWrites(recording: Recording, tab: LiveTab, options: WriteOptions): Promise<Recording> {
  const world = buildWorld(recording);
  const kinds = candidatesIn(world, options.allowDeletes, options.most);
  const filler = new Filler(world.app.language, options.values, createRandom('values'));
  const firsts = kinds.flatMap((items) => items.slice(0, 1));
  const homes = { all: firsts.map(({ page }) => page), editors: firsts.filter(editsItem).map(({ page }) => page) };
  const experimenter = new Experimenter(world, tab, filler, homes, options.resetCommand);
  const failures = new Map<string, string | undefined>();
  const writes: Submission[][] = [];
  const report = (done: number): void => options.onProgress?.({ stage: 'Trying writes', done, total: kinds.length });
  await tab.load(world.screens.get(world.starts[0] ?? '')?.url ?? '');
  for (const [done, [first, ...others]] of kinds.entries()) {
    if (!first) continue;
    report(done);
    const result = await experimenter.study([first, ...others]);
    const failure = typeof result === 'string' ? result : undefined;
    if (typeof result !== 'string') writes.push(result);
    for (const { screen, sender } of [first, ...others]) {
      // A form that is tried in two ways is explored if either worked.
      const key = placeKey(screen, sender);
      failures.set(key, failures.has(key) ? failures.get(key) && failure : failure);
    }
    await experimenter.reset();
    report(done + 1);
  }
  const { screens, calm } = experimenter;
  return {
    ...recording,
    unexplored: stillUnexplored(world, failures, options.allowDeletes),
    writes: { screens, calm, writes },
  };
}
