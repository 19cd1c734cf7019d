import { readdirSync, readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { Action } from '../src/action/action.js';
import { createRandom } from '../src/base/random.js';
import { Renderer } from '../src/render/renderer.js';
import { screenId } from '../src/screen/screen.js';
import { SimulatedEnv } from '../src/sim/env.js';
import { Simulator } from '../src/sim/simulator.js';
import type { World } from '../src/world/world.js';
import type { Figure } from './figure.js';

const [EPISODES, STEPS_EACH] = [10_000, 10];
const WALKS = 40;
const CHECKPOINTS = 5;
const MB = 2 ** 20;

/** Linux's share of memory that is a process's own, summed over all processes below this one. */
function bytesOfChildren(pid: number): number {
  const tasks = readdirSync(`/proc/${pid}/task`);
  const children = tasks.flatMap(
    (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
  );
  return children.reduce((sum, child) => {
    const kilobytes = /^Pss: +(\d+)/m.exec(readFileSync(`/proc/${child}/smaps_rollup`, 'utf8'))?.[1] ?? 0;
    return sum + 1024 * Number(kilobytes) + bytesOfChildren(Number(child));
  }, 0);
}

/** Known actions that end on a screen with a text field, and then the typing into it. */
async function walkToField(env: SimulatedEnv, seed: number): Promise<Action[]> {
  for (let attempt = 0; attempt < 100; attempt++) {
    const random = createRandom('soak', seed, attempt);
    const actions: Action[] = [];
    await env.reset(0);
    while (actions.length < STEPS_EACH - 1) {
      const known = (await env.oracle()).filter(({ exact, action }) => exact && action.type === 'click');
      actions.push(known.length > 0 ? random.pick(known).action : { type: 'back' });
      await env.step(actions.at(-1)!);
    }
    const typing = (await env.oracle()).find(({ action }) => action.type === 'type')?.action;
    if (typing?.type !== 'type') continue;
    const unsent = { ...typing, submit: false };
    if ((await env.step(unsent)).rung === 'rule') return [...actions, unsent];
  }
  throw new Error('No walk ends at a text field');
}

/** Every episode ends by typing a text of its own, so its last screen is new, and is laid out and drawn. */
export async function benchSoak(world: World): Promise<Figure[]> {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc') as () => void;
  const renderer = new Renderer(world.assets, { concurrency: 1 });
  const env = new SimulatedEnv(new Simulator(world, renderer));
  const figures: Figure[] = [];
  try {
    const walks: Action[][] = [];
    while (walks.length < WALKS) walks.push(await walkToField(env, walks.length));
    const drawn = new Set<string>();
    for (let episode = 1; episode <= EPISODES; episode++) {
      await env.reset(0);
      for (const action of walks[episode % WALKS]!) {
        await env.step(action.type === 'type' ? { ...action, text: `note ${episode}` } : action);
      }
      await env.screenshot();
      drawn.add(screenId(env.screen));
      if (episode % (EPISODES / CHECKPOINTS) !== 0) continue;
      collectGarbage();
      const { rss, heapUsed, external } = process.memoryUsage();
      const when = `after ${episode * STEPS_EACH} steps, ${drawn.size} rendered anew`;
      figures.push(
        { name: `Live data ${when}`, value: (heapUsed + external) / MB, unit: 'MB' },
        { name: `Resident memory ${when}`, value: rss / MB, unit: 'MB' },
      );
      // Just after a page is replaced there may be no browser, so it is asked to draw first.
      await renderer.screenshot({ ...env.screen, title: when });
      figures.push({ name: `The browser's memory ${when}`, value: bytesOfChildren(process.pid) / MB, unit: 'MB' });
    }
  } finally {
    await renderer.close();
  }
  return figures;
}
