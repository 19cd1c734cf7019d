import { afterAll, expect, it } from 'vitest';
import { click, libraryWorld, search, textIn } from '../../tests/support/library-world.js';
import type { Action } from '../action/action.js';
import type { ChatModel } from '../model/model.js';
import { Renderer } from '../render/renderer.js';
import { screenId, type Screen } from '../screen/screen.js';
import { elementsOf, textOf } from '../screen/tree.js';
import { NO_CHANGE, type Delta } from '../world/template/delta.js';
import { screenOf, type Episode } from './episode.js';
import { Simulator } from './simulator.js';
import type { Step } from './step.js';

const world = libraryWorld();
const renderer = new Renderer(world.assets);
afterAll(() => renderer.close());

interface Played {
  readonly prompts: string[];
  readonly simulator: Simulator;
  step(episode: Episode, act: (screen: Screen) => Action): Promise<Step>;
}

/** `write` answers a prompt with a delta, or with nothing for a reply that was cut off. */
function withModel(write: (prompt: string) => Partial<Delta> | undefined, freshShare = 0): Played {
  const prompts: string[] = [];
  const model: ChatModel = {
    name: 'scripted',
    seesImages: async () => false,
    say: () => Promise.reject(new Error('A simulator asks for JSON alone')),
    async ask({ messages, schema }) {
      const prompt = [messages[1]!.content].flat().join('');
      prompts.push(prompt);
      const delta = write(prompt);
      return delta
        ? { ok: true, value: schema.parse({ ...NO_CHANGE, ...delta }) }
        : { ok: false, reason: 'cut-off', detail: 'too long' };
    },
  };
  const simulator = new Simulator(world, renderer, {
    writer: { model, illustrate: async (screen) => screen },
    freshShare,
  });
  return { prompts, simulator, step: (episode, act) => simulator.step(episode, act(screenOf(episode))) };
}

/** Sets every slot whose recorded value matches. */
function setting(prompt: string, recorded: RegExp, v: string): Partial<Delta> {
  const slots = [...prompt.matchAll(/^(\S+) = "(.*)"/gm)].filter(([, , value]) => recorded.test(value!));
  return { set: slots.map(([, k]) => ({ k: k!, v })) };
}

const SHELF = /wall|bay|gallery/;

it('lets the model fill what is not carried, and shows the same screen on coming back', async () => {
  const { simulator, step, prompts } = withModel((prompt) => ({
    set: [...setting(prompt, SHELF, 'Attic').set!, ...setting(prompt, /^\$/, '$1.00').set!],
  }));
  const list = await step(simulator.start(0), (s) => click(s, 'books'));
  const opened = await step(list.episode, (s) => click(s, 'salt'));
  expect(opened).toMatchObject({ rung: 'delta', partial: false });
  expect(textIn(screenOf(opened.episode), 'dd')).toEqual(['$19.75', 'Attic']);

  const back = await step(opened.episode, () => ({ type: 'back' }));
  const again = await step(back.episode, (s) => click(s, 'salt'));
  expect([again.rung, screenId(screenOf(again.episode))]).toEqual(['recall', screenId(screenOf(opened.episode))]);
  expect(prompts).toHaveLength(1);
});

it('opens a row that the model made, with its title and price, and tells the model what it wrote before', async () => {
  const { simulator, step, prompts } = withModel((prompt) => {
    const list = /^list (\S+)/m.exec(prompt)?.[1];
    if (!prompt.includes('Action: submit')) return setting(prompt, SHELF, 'Attic');
    return { lists: [{ k: list!, rows: [[0, 'Glacier Notes', '$44.10']] }] };
  });
  const results = await step(simulator.start(0), (s) => search(s, 'glacier'));
  expect(textIn(screenOf(results.episode), 'li')).toEqual(['Glacier Notes $44.10']);
  const opened = await step(results.episode, (screen) => {
    const link = elementsOf(screen.root).find((element) => element.tag === 'a' && textOf(element) === 'Glacier Notes')!;
    return { type: 'click', target: { element: link.id } };
  });
  const screen = screenOf(opened.episode);
  expect([opened.partial, textIn(screen, 'h1'), textIn(screen, 'dd')]).toEqual([
    false,
    ['Glacier Notes'],
    ['$44.10', 'Attic'],
  ]);
  expect(prompts[1]).toMatch(/Known facts:\n- .*Glacier Notes/);
});

it('shows markup in a reply as text', async () => {
  const markup = '<script>alert(1)</script><img src="http://127.0.0.1:9/x">';
  const { simulator, step } = withModel((prompt) => setting(prompt, SHELF, markup));
  const list = await step(simulator.start(0), (s) => click(s, 'books'));
  const { episode } = await step(list.episode, (s) => click(s, 'salt'));
  expect(elementsOf(screenOf(episode).root).filter(({ tag }) => tag === 'script' || tag === 'img')).toEqual([]);
  expect((await simulator.observe(episode)).elements.map(({ name }) => name)).toContain(markup);
});

it('marks the step partial, with the reason, when the reply cannot be used', async () => {
  const { simulator, step } = withModel(() => undefined);
  const result = await step(simulator.start(0), (s) => search(s, 'glacier'));
  expect(result).toMatchObject({ rung: 'delta', partial: true, failure: 'cut-off: too long' });
});

it('writes fresh content in a seeded share of episodes, keeping what the list said', async () => {
  const { simulator, step } = withModel((prompt) => setting(prompt, /wall|bay|gallery|^\$/, 'Attic'), 0.5);
  const detailsIn = async (seed: number): Promise<string> => {
    const list = await step(simulator.start(seed), (s) => click(s, 'books'));
    return textIn(screenOf((await step(list.episode, (s) => click(s, 'moss'))).episode), 'dd').join();
  };
  const seeds = [...Array(12).keys()];
  const seen = await Promise.all(seeds.map(detailsIn));
  expect(new Set(seen)).toEqual(new Set(['$31.00,Window bay', '$31.00,Attic']));
  expect(await Promise.all(seeds.map(detailsIn))).toEqual(seen);
});
