import { expect, it, onTestFinished } from 'vitest';
import { visit } from '../../tests/support/live-tab.js';
import { siteWorld } from '../../tests/support/small-worlds.js';
import { nodeId } from '../../tests/support/web-screen.js';
import { dialectFor } from '../action/dialects/dialects.js';
import { Renderer } from '../render/renderer.js';
import { observe } from '../screen/observe.js';
import { screenId, withView } from '../screen/screen.js';
import { screenOf, startEpisode } from '../sim/episode.js';
import { Simulator } from '../sim/simulator.js';
import { printEpisode } from './printed-episode.js';
import type { Source, SourceStep } from './source.js';

it('replaces a text by steps that the simulator and a real browser take alike, in every dialect of the web', async () => {
  const { load, tab, assets } = await visit({ '/': '<label>Title <input id="title" value="Old plan"></label>' });
  const renderer = new Renderer(assets, { concurrency: 1 });
  onTestFinished(() => renderer.close());
  const simulator = new Simulator(siteWorld({ '/': ['Home', '<p>Home</p>'] }), renderer);
  const turns = { webarena: 4, browsergym: 1, 'qwen3-vl': 3, 'ui-tars-1.5': 3 };
  for (const [name, count] of Object.entries(turns)) {
    let { screen: real } = await load();
    const [screen, element, dialect] = [real, nodeId(real, 'title'), dialectFor('web', name)];
    const step: SourceStep = {
      action: { type: 'type', target: { element }, text: 'New plan', submit: false, clear: true },
      ...{ observation: observe(screen, await renderer.layout(screen)), screen: () => screen, screenshot: null },
      ...{ thought: 'I will type it.', summary: 'Typed it.', rung: 'rule' as const },
    };
    const trajectory = {
      ok: true,
      id: '1',
      instruction: '',
      language: 'en',
      wording: 'template',
      steps: [step],
    } as const;
    const printed = await printEpisode(trajectory, { renderer } as Source, dialect);
    if (!printed.ok) throw new Error(printed.reason);
    expect(printed.steps, name).toHaveLength(count);
    if (name === 'webarena') expect(printed.steps[1]!.action).toBe('press [Control+a]');

    let episode = startEpisode(screen, 0);
    for (const { action, observation, screen: shown } of printed.steps) {
      expect([screenId(screenOf(episode)), real.view], action).toEqual([screenId(shown()), shown().view]);
      const parsed = dialect.parse(action, observation);
      if (!parsed.ok) throw new Error(parsed.reason);
      episode = (await simulator.step(episode, parsed.action)).episode;
      real = (await tab.perform(parsed.action)).screen;
    }
    expect([screenOf(episode).view.fields[element], real.view.fields[element]]).toEqual(['New plan', 'New plan']);
  }

  const { screen } = await load();
  const focused = withView(screen, { focus: nodeId(screen, 'title') });
  expect(await renderer.screenshot(withView(focused, { selected: true }))).not.toEqual(
    await renderer.screenshot(focused),
  );
});
