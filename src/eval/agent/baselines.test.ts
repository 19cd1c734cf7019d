import { expect, it } from 'vitest';
import { listedScreen } from '../../../tests/support/listed-screen.js';
import { DIALECTS, dialectFor } from '../../action/dialects/dialects.js';
import { sceneOf } from '../../api/eval-agent-scene.js';
import type { Observation } from '../../screen/observation.js';
import { baselinePolicy } from './baselines.js';
import { validReplies } from './model-policy.js';
import type { PastStep, View } from './policy.js';

const HOME = listedScreen(['link', 'Birds'], ['link', 'Plants 12'], ['searchbox', 'Search'], ['button', 'Help']);
const RESULTS = listedScreen(['link', 'Plants 12'], ['link', 'Marsh Sundew Trail'], ['link', 'Sundew']);
const SUNDEW = listedScreen(
  ['heading', 'Sundew'],
  ['rowheader', 'Soil'],
  ['cell', 'Peat'],
  ['rowheader', 'Height'],
  ['cell', '8 cm'],
);

function viewOf(instruction: string, observation: Observation, history: PastStep[] = [], name = 'webarena'): View {
  const dialogue = { dialect: dialectFor('web', name), instruction, language: 'en', turns: [] };
  return { ...sceneOf(dialogue, observation, () => Promise.reject(new Error('not drawn'))), history, seed: '0' };
}

/** The word-overlap agent's actions when it is shown these screens in turn. */
async function actionsOn(instruction: string, screens: Observation[]): Promise<string[]> {
  const history: PastStep[] = [];
  const actions: string[] = [];
  for (const observation of screens) {
    const view = viewOf(instruction, observation, history);
    actions.push(view.dialect.actionIn(await baselinePolicy('word-overlap')(view)));
    const parsed = view.dialect.parse(actions.at(-1)!, observation);
    history.push({ observation, action: parsed.ok ? parsed.action : undefined });
  }
  return actions;
}

it('searches, picks and answers by word overlap', async () => {
  expect(await actionsOn('Search for "sun". What is the height of "Sundew"?', [HOME, RESULTS, SUNDEW])).toEqual([
    'type [3] [sun] [1]',
    'click [3]',
    'stop [8 cm]',
  ]);
});

it('stops once no label is left, and first scrolls for one that it has not seen', async () => {
  expect(await actionsOn('Open the plants.', [HOME, RESULTS])).toEqual(['click [2]', 'stop []']);
  expect(await actionsOn('Open "Ferns".', [HOME, HOME, HOME])).toEqual(['scroll [down]', 'scroll [down]', 'stop []']);
});

it('fills a field that the instruction names before it presses the button', async () => {
  const form = listedScreen(['textbox', 'Notes'], ['textbox', 'Title'], ['button', 'Create Issue']);
  expect(await actionsOn('Create an issue with the title "Leak".', [form, form])).toEqual([
    'type [2] [Leak] [0]',
    'click [3]',
  ]);
});

it.each(DIALECTS.filter(({ platforms }) => platforms.includes('web')).map(({ name }) => name))(
  'offers, and picks at random, only what %s can read',
  async (name) => {
    const view = viewOf('Search for "sun". How many plants are there?', HOME, [], name);
    const picks = await Promise.all([...'abcdefghij'].map((seed) => baselinePolicy('random')({ ...view, seed })));
    expect(new Set(picks).size).toBeGreaterThan(2);
    expect(validReplies(view)).toEqual(expect.arrayContaining(picks));
    for (const reply of validReplies(view))
      expect(view.dialect.parse(view.dialect.actionIn(reply), HOME).ok).toBe(true);
  },
);
