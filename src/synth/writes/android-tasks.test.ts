import { expect, it, onTestFinished } from 'vitest';
import { CHORES, choresApp } from '../../../tests/support/chores-app.js';
import { liftApp, viewsNamed } from '../../../tests/support/lifted.js';
import type { Action } from '../../action/action.js';
import { Renderer } from '../../render/renderer.js';
import { shownTexts } from '../../screen/texts.js';
import { elementsOf, textOf } from '../../screen/tree.js';
import { synthesize } from '../synthesize.js';
import { WRITE_KINDS } from './kinds.js';
import { buildWorld } from '../../world/world.js';
import { advance } from '../../sim/advance.js';
import { screenOf, startEpisode, type Episode } from '../../sim/episode.js';
import { Simulator } from '../../sim/simulator.js';
import type { Step } from '../../sim/step.js';

it('learns from one trace to add any item and delete another, and makes tasks of that', async () => {
  const { states, events } = choresApp();
  const app = await liftApp(states, events);
  const world = buildWorld(app);
  const take = (episode: Episode, action: Action): Step => advance(world, episode, action) as Step;
  const tap = ({ episode }: Pick<Step, 'episode'>, text: string): Step => {
    const view = elementsOf(screenOf(episode).root).findLast((it) => textOf(it) === text)!;
    return take(episode, { type: 'click', target: { element: view.id } });
  };
  const add = (from: Pick<Step, 'episode'>, text: string): Step => {
    const { episode } = tap(from, 'Add chore');
    const target = { element: viewsNamed(screenOf(episode), 'name')[0]!.id };
    return tap(take(episode, { type: 'type', target, text, submit: false, clear: false }), 'Save');
  };
  const shown = ({ episode, partial }: Step): unknown => partial || shownTexts(screenOf(episode).root).slice(1, -1);
  const start = { episode: startEpisode(app.all[0]!, 0) };

  const once = add(start, 'Sweep the yard');
  expect(shown(once)).toEqual(['4 chores', ...CHORES, 'Sweep the yard']);
  expect(once.episode.effects).toMatchObject([{ type: 'create', fields: { name: 'Sweep the yard' } }]);
  const twice = add(once, 'Air the loft');
  expect(shown(twice)).toEqual(['5 chores', ...CHORES, 'Sweep the yard', 'Air the loft']);
  const own = tap(twice, 'Sweep the yard');
  expect([own.partial, shownTexts(screenOf(own.episode).root)[0]]).toEqual([false, 'Sweep the yard']);
  expect(shown(take(own.episode, { type: 'back' }))).toEqual(shown(twice));
  expect(shown(tap(own, 'Delete'))).toEqual(['4 chores', ...CHORES, 'Air the loft']);
  const deleted = tap(tap(start, CHORES[0]!), 'Delete');
  expect(shown(deleted)).toEqual(['2 chores', ...CHORES.slice(1)]);
  expect(deleted.episode.effects).toMatchObject([{ type: 'delete', subject: { name: CHORES[0] } }]);
  expect([add(start, '**bold**'), add(start, CHORES[1]!)].map(shown)).toEqual([true, true]);

  const simulator = new Simulator(world, new Renderer(world.assets, { concurrency: 1 }));
  onTestFinished(() => simulator.renderer.close());
  const kinds = new Set<string>();
  for await (const attempt of synthesize(simulator, { episodes: 10, seed: 1, kinds: WRITE_KINDS })) {
    expect(attempt).toMatchObject({ kept: true });
    const { kind, instruction, effects } = attempt.trajectory!;
    kinds.add(kind);
    for (const { fields, subject } of effects!) expect(instruction).toContain(fields.name ?? subject.name);
  }
  expect(kinds).toEqual(new Set(['create', 'delete', 'chain']));
});
