import { expect } from 'vitest';
import type { Action } from '../../src/action/action.js';
import type { Random } from '../../src/base/random.js';
import { elementsOf, textOf, type ElementNode } from '../../src/screen/tree.js';
import { advance } from '../../src/sim/advance.js';
import { screenOf, startEpisode } from '../../src/sim/episode.js';
import { firstScreen } from '../../src/sim/navigation-rules.js';
import type { World } from '../../src/world/world.js';
import { fewWords } from '../../src/world/writes/values.js';
import { FIRST_PLANS, inOrder } from './sites/plans.js';

export const PLAN_DEEDS = ['create', 'rename old', 'rename new', 'delete old', 'delete new'] as const;

/** Checks the list and the item's page after each deed. Returns how many were done before a step was not known. */
export function playPlans(world: World, deeds: readonly (typeof PLAN_DEEDS)[number][], random: Random): number {
  const home = firstScreen(world);
  let [episode, plans, serial] = [startEpisode(home, 0), FIRST_PLANS, FIRST_PLANS.length];
  const act = (action: Action): boolean => {
    const step = advance(world, episode, action);
    if ('rung' in step) episode = step.episode;
    return 'rung' in step && !step.refusal && !step.partial;
  };
  const all = (tag: string, scope = screenOf(episode).root): ElementNode[] =>
    elementsOf(scope).filter((it) => it.tag === tag);
  const open = (path: string): boolean => act({ type: 'goto', url: home.url + path });
  const press = (scope?: ElementNode): boolean =>
    act({ type: 'click', target: { element: all('button', scope)[0]!.id } });
  const enter = (name: string, text: string): boolean => {
    const element = all('input').find(({ attrs }) => attrs.name === name)!.id;
    return act({ type: 'type', target: { element }, text, submit: false, clear: true });
  };

  for (const [done, deed] of deeds.entries()) {
    const title = `${fewWords(random)} ${'abcde'[done]}`;
    const item = deed.endsWith('new') ? plans.at(-1) : plans[0];
    if (!item) return done;
    if (deed === 'create') {
      if (!(open('new') && enter('title', title) && enter('version', `v2.${done}`) && press())) return done;
      plans = [...plans, { id: ++serial, title, description: '' }];
    } else if (deed.startsWith('delete')) {
      if (!press(all('li').find((row) => textOf(row).startsWith(item.title)))) return done;
      plans = plans.filter((plan) => plan !== item);
    } else {
      if (!(open(`plans/${item.id}/edit`) && enter('title', title) && press() && open(`plans/${item.id}`))) return done;
      plans = plans.map((plan) => (plan === item ? { ...plan, title } : plan));
      expect([screenOf(episode).title, ...all('h1').map(textOf)]).toEqual([`${title} - Fixture`, title]);
    }
    if (!open('')) return done;
    expect(all('li').map((row) => textOf(all('a', row)[0]!))).toEqual(inOrder(plans).map((plan) => plan.title));
    expect(textOf(all('p')[0]!)).toBe(`${plans.length} plans`);
  }
  return deeds.length;
}
