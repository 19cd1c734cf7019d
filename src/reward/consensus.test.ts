import sharp from 'sharp';
import { expect, it } from 'vitest';
import { says, scriptedModels } from '../../tests/support/scripted-endpoint.js';
import { nodeId, webScreen } from '../../tests/support/web-screen.js';
import type { Action } from '../action/action.js';
import { observe } from '../screen/observe.js';
import { withView, type Screen } from '../screen/screen.js';
import { shownTexts } from '../screen/texts.js';
import { consensus } from './consensus.js';
import type { Fork, Outcome } from './fork.js';
import { publishedConsensus } from './published-consensus.js';
import { selfScore } from './self-score.js';

function outcome(screen: Screen, action: Action = { type: 'wait' }): Outcome {
  const link = { role: 'link', depth: 0, properties: {}, box: { x: 0, y: 0, width: 1, height: 1 }, point: null };
  const elements = shownTexts(screen.root).map((name, id) => ({ ...link, id, name }));
  return { action, screen, observation: observe(screen, { elements, scrollers: [] }), effects: [] };
}

const item = (name: string, minutes = 1): Screen =>
  webScreen(`<input id="q"><h1>${name}</h1><p>One of our teas, seen ${minutes} minutes ago</p>`, { title: name });
const [sencha, assam] = [outcome(item('Sencha')), outcome(item('Assam'))];

it('rewards the one largest group of equal states, and gives no score where the world did not know', () => {
  const forks: Fork[] = [sencha, outcome(item('Sencha', 2)), assam, 'mistake', 'mistake', 'mistake', 'unknown'];
  expect(consensus(forks)).toEqual([1, 1, 0, 0, 0, 0, null]);
  expect(consensus([sencha, sencha, assam, assam])).toEqual([0, 0, 0, 0]);
  expect(consensus([sencha, 'unknown'])).toEqual([0, null]);
});

it('tells apart steps that leave the page as it is', () => {
  const { screen } = sencha;
  const stop = (answer: string): Outcome => outcome(screen, { type: 'stop', answer, feasible: true });
  const moved = [{ scroll: { 0: { x: 0, y: 90 } } }, { focus: nodeId(screen, 'q') }];
  const forks = [stop('$4.00'), stop('4'), stop('5'), sencha, ...moved.map((view) => outcome(withView(screen, view)))];
  expect(consensus(forks)).toEqual([1, 1, 0, 0, 0, 0]);
});

it('as published, joins screens that look and read alike', async () => {
  const screenshot = ({ title }: Screen): Promise<Buffer> =>
    sharp({ create: { width: 8, height: 8, channels: 3, background: title === 'Cart' ? 'blue' : 'red' } })
      .png()
      .toBuffer();
  const forks: Fork[] = [outcome(item('Cart')), sencha, assam, 'unknown'];
  expect(await publishedConsensus(forks, { screenshot })).toEqual([0, 1, 1, null]);
});

it('has a judge score a step, and takes a useless reply for no score', async () => {
  const { judge, requests } = await scriptedModels(({ prompt }) =>
    says(prompt.includes('Sencha') ? { consistency: 10, progress: 5 } : 'Hard to say.'),
  );
  const scoring = { judge: judge!, instruction: 'Open a green tea', history: [], before: outcome(item('Teas')) };
  const forks: Fork[] = [sencha, assam, 'mistake', 'unknown'];
  expect(await Promise.all(forks.map((fork) => selfScore(fork, scoring)))).toEqual([0.75, null, 0, null]);
  expect(requests[0]!.prompt).toMatch(/green tea.*Screen before.*Teas.*Action.*Screen after/s);
});
