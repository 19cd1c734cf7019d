import { targetIdOf, type Action } from '../src/action/action.js';
import { overlap } from '../src/base/collections.js';
import { required } from '../src/base/errors.js';
import type { LiveTab } from '../src/live/site.js';
import { alignTrees } from '../src/screen/align.js';
import type { Screen } from '../src/screen/screen.js';
import { shownTexts } from '../src/screen/texts.js';
import { textOf } from '../src/screen/tree.js';
import { pageAfter } from '../src/sim/writes/pages.js';
import type { Trajectory } from '../src/synth/trajectory.js';
import { addressOf } from '../src/world/index/address.js';
import { indexOf } from '../src/world/index/transition-index.js';
import type { World } from '../src/world/world.js';
import { writesOf } from '../src/world/writes/learn.js';
import { withoutClocks } from '../src/world/writes/numbers.js';

/** A simulated screen and the real one. `stale` is what would show if the write were not simulated. */
export interface Pair {
  readonly simulated: Screen;
  readonly real: Screen;
  readonly stale: Screen;
}

/** A text says why the write could not be made on the real site. */
export type Comparison = { next: Pair; list?: Pair } | string;

function textsOf({ root }: Screen): Set<string> {
  const texts = shownTexts(root).map((text) => withoutClocks(text).replace(/^\d+ms$|^\+00:00$/, ''));
  return new Set(texts.filter(Boolean));
}

export function textF1(a: Screen, b: Screen): number {
  return overlap(textsOf(a), textsOf(b));
}

/** Over only the texts that are new, since most of a page is the same before a write and after it. */
export function changeF1({ simulated, real, stale }: Pair): number {
  const old = textsOf(stale);
  const newsOn = (screen: Screen): Set<string> => new Set([...textsOf(screen)].filter((text) => !old.has(text)));
  return overlap(newsOn(simulated), newsOn(real));
}

/** Another page that the write changes: one that shows a value which was entered, if there is one. */
function affectedList(world: World, { effects = [], steps }: Trajectory): string | undefined {
  const effect = required(effects[0], 'effect');
  const shown = [effect.subject.page, addressOf(steps.at(-1)?.screen.url ?? '')?.page];
  const [value] = Object.values(effect.fields);
  const changed = (writesOf(world)[effect.learned?.write ?? NaN]?.rules.pages ?? []).flatMap(({ page }) => {
    const [before, after] = [indexOf(world).pageAt(page), pageAfter(world, effects, page)];
    const isChanged = before && after && textF1(before, after) < 1;
    return isChanged
      ? [{ page, rank: 2 * Number(textOf(after.root).includes(String(value))) + Number(!shown.includes(page)) }]
      : [];
  });
  return changed.sort((a, b) => b.rank - a.rank)[0]?.page;
}

/** Makes a trajectory's one write on the real site, which may be at another origin than it was recorded at. */
export async function pairsFor(
  world: World,
  trajectory: Trajectory,
  tab: LiveTab,
  origin: string,
): Promise<Comparison> {
  const there = (url: string): string => url.replace(/^\w+:\/\/[^/]+/, origin);
  const { steps, effects = [] } = trajectory;
  const place = steps.findIndex(({ screen }) => addressOf(screen.url)?.page === effects[0]?.subject.page);
  const form = required(steps[place], 'first step on the form').screen;
  let real = (await tab.load(there(form.url))).screen;
  for (const { screen, action } of steps.slice(place, -1).filter(({ action }) => action.type !== 'scroll')) {
    const element = alignTrees(screen.root, real.root).get(targetIdOf(action) ?? NaN);
    const result = element === undefined ? undefined : await tab.perform({ ...action, target: { element } } as Action);
    if (!result || result.failure) return result?.failure ?? 'the real page has no such control';
    real = result.screen;
  }
  const next = { simulated: required(steps.at(-1), 'stop').screen, real, stale: form };
  const page = affectedList(world, trajectory);
  const [simulated, stale] = page ? [pageAfter(world, effects, page), indexOf(world).pageAt(page)] : [];
  if (!page || !simulated || !stale) return { next };
  return { next, list: { simulated, stale, real: (await tab.perform({ type: 'goto', url: there(page) })).screen } };
}
