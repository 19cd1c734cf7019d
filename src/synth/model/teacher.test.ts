import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, expect, test } from 'vitest';
import { libraryWorld } from '../../../tests/support/library-world.js';
import { says, scriptedModels, type Script } from '../../../tests/support/scripted-endpoint.js';
import { scriptedTeacher, stageOf, type Lesson, type Move } from '../../../tests/support/scripted-teacher.js';
import { Renderer } from '../../render/renderer.js';
import { AssetStore } from '../../screen/assets.js';
import { Simulator } from '../../sim/simulator.js';
import { attemptsOf, type AttemptOptions } from '../synthesize.js';
import type { Attempt } from '../trajectory.js';
import { filled } from './proposals.js';
import { createRandom } from '../../base/random.js';
import { actionInWords } from './screen-lines.js';
import type { Sight } from './sight.js';
import { simulatedVenue } from './simulated-venue.js';
import { modelTeacher } from './teacher.js';

const renderer = new Renderer(new AssetStore(), { concurrency: 1 });
afterAll(() => renderer.close());
const world = libraryWorld();

const [BOOKS, KITES, STOP]: [Move, Move, Move] = [['click', 'Books'], ['click', 'Paper Kites'], ['stop']];
const STRAIGHT = ['click link "Books"', 'click link "Paper Kites"', 'stop'];

interface Outcome {
  readonly attempts: Attempt[];
  prompts(stage: string): string[];
}

/** With no `episodes`, only the first attempt is made. */
async function teach(
  script: Script,
  options: Partial<AttemptOptions> & { sight?: Sight; most?: number } = {},
): Promise<Outcome> {
  const { teacher, requests } = await scriptedModels(script, { vision: true });
  const venue = simulatedVenue(new Simulator(world, renderer), 'exact');
  const setting = { venue, teacher: teacher!, wrapper: teacher!, language: 'en', seed: 1 };
  const guided = modelTeacher(world, { ...setting, sight: options.sight ?? 'text' }, true);
  const attempts: Attempt[] = [];
  for await (const attempt of attemptsOf(guided, { episodes: 1, ...options })) {
    attempts.push(attempt);
    if (!options.episodes || attempts.length === options.most) break;
  }
  return { attempts, prompts: (stage) => requests.filter((it) => stageOf(it) === stage).map(({ prompt }) => prompt) };
}

const play = (moves: Move[], wrap?: Lesson['wrap']): Script => scriptedTeacher({ plays: { Goal: moves }, wrap });
const actionsOf = (attempt: Attempt | undefined): string[] =>
  attempt?.trajectory?.steps.map((step) => actionInWords(step.action, step)) ?? [];

test('n actions take n + 3 calls, and the model that words them is told nothing that the oracle knows', async () => {
  const { attempts, prompts } = await teach(play([BOOKS, KITES, STOP]));
  expect(attempts).toMatchObject([{ kept: true, trajectory: { wording: 'model', kind: 'navigate' } }]);
  expect(actionsOf(attempts[0])).toEqual(STRAIGHT);
  expect(['propose', 'act', 'wrap'].map((stage) => prompts(stage).length)).toEqual([1, 3, 1]);
  expect(prompts('act')[0]).toMatch(/\[\d+\] button "Menu"[^]*\nbutton "Sparkle"\nbutton "Surprise"/);
  expect(prompts('act')[0]).not.toContain('Catalogue');
  expect(prompts('wrap')[0]).not.toMatch(/\[\d+\]|private/);
  expect(JSON.stringify(attempts[0]?.trajectory?.steps.map(({ thought }) => thought))).not.toContain('private');
});

test.each<[string, Move[], RegExp]>([
  ['an absent target', [['click', 'Nothing'], BOOKS, KITES, STOP], /no such element/],
  ['a step back into a passed screen', [BOOKS, ['click', 'Home'], KITES, STOP], /"Home": It goes round in a circle/],
  ['a partial step', [BOOKS, ['type_and_enter', 'Search', { text: 'owl' }], KITES, STOP], /could not be made/],
  ['an answer that is not shown', [BOOKS, KITES, ['stop', '', { text: '$9' }], STOP], /has to be copied/],
  ['a stop that is not done', [BOOKS, ['stop', '', { done: false }], KITES, STOP], /has not been reached/],
])('%s is answered with the reason, and leaves no trace', async (_, moves, reason) => {
  const { attempts, prompts } = await teach(play(moves));
  expect(attempts[0]?.kept).toBe(true);
  expect(actionsOf(attempts[0])).toEqual(STRAIGHT);
  expect(prompts('act').filter((prompt) => reason.test(prompt))).toHaveLength(1);
});

test('the fourth slip abandons a rollout, and one that never stops is not a success', async () => {
  const lost = await teach(play(Array<Move>(9).fill(['click', 'Nothing'])));
  expect(lost.attempts).toMatchObject([{ kept: false, reason: 'target not visible' }]);
  expect(lost.prompts('act')).toHaveLength(4);
  const typing = Array.from({ length: 12 }, (_, i): Move => ['type', 'Search', { text: `w${i}` }]);
  const endless = await teach(play(typing));
  expect(endless.attempts).toMatchObject([{ kept: false, reason: 'step limit' }]);
  expect(endless.prompts('wrap')).toEqual([]);
});

test("the teacher's own answer or verdict is kept, and going back for another item is no loop", async () => {
  const compare: Move[] = [BOOKS, KITES, ['back'], ['click', 'Moss and Stone'], ['stop', '', { text: 'Window bay' }]];
  const [answered] = (await teach(play(compare))).attempts;
  expect(answered).toMatchObject({ kept: true, trajectory: { kind: 'look-up' } });
  expect(actionsOf(answered).slice(2)).toEqual([
    'back',
    'click link "Moss and Stone"',
    'stop with the answer "Window bay"',
  ]);
  const [declined] = (await teach(play([BOOKS, ['impossible']]))).attempts;
  expect(declined).toMatchObject({ kept: true, trajectory: { kind: 'infeasible' } });
});

test('a task cannot be called impossible once the simulator has failed it', async () => {
  const { prompts } = await teach(play([BOOKS, ['type_and_enter', 'Search', { text: 'owl' }], KITES, STOP]));
  expect(prompts('act').map((prompt) => /Possible now:.*impossible/.test(prompt))).toEqual([false, true, false, false]);
});

test('a further goal is chained in the call that takes its first action', async () => {
  const { prompts } = await teach(play([BOOKS, ['click', 'Paper Kites', { done: true, next: 'Open one' }], STOP]));
  expect(prompts('act')[2]).toContain('Reached: "Goal"\nPresent goal: "Open one"');
  expect(prompts('wrap')[0]).toContain('"Goal", then "Open one"');
});

test('a further goal that is given up is dropped with its steps', async () => {
  const further: Move = ['click', 'Menu', { done: true, next: 'See the opening hours' }];
  const { attempts, prompts } = await teach(play([BOOKS, KITES, further, ['give_up']]));
  expect(attempts[0]?.kept).toBe(true);
  expect(actionsOf(attempts[0])).toEqual(STRAIGHT);
  expect(prompts('wrap')[0]).not.toContain('opening hours');
  expect((await teach(play([BOOKS, ['give_up']]))).attempts).toMatchObject([{ kept: false, reason: 'gave up' }]);
});

const thinking = (first: string) => () => ({
  steps: [first, 'I click Paper Kites.', 'I stop.'].map((thought) => ({ thought, summary: 'Did it.' })),
});
test.each<[string, Lesson['wrap'], number]>([
  ['goal not reached', () => ({ verdict: 'unfinished' }), 1],
  ['empty wording', () => ({ instruction: ' ' }), 2],
  ['thought does not match action', thinking('I click Menu.'), 2],
  ['thought foresees', thinking('I click Books, to get to "Upper gallery".'), 2],
])('wording is rejected as %s', async (reason, wrap, calls) => {
  const { attempts, prompts } = await teach(play([BOOKS, KITES, STOP], wrap));
  expect(attempts).toMatchObject([{ kept: false, reason }]);
  expect(prompts('wrap')).toHaveLength(calls);
});

test('the instruction for a general entity may not name the item that was picked', async () => {
  const lesson = scriptedTeacher({
    plays: { 'Open a book': [BOOKS, KITES, STOP] },
    wrap: () => ({ picked: 'Paper Kites' }),
  });
  const tasks = [{ task: 'Open {}', specific: [], general: ['a book'] }];
  const { attempts } = await teach((request, i) =>
    stageOf(request) === 'propose' ? says({ tasks }) : lesson(request, i),
  );
  expect(attempts).toMatchObject([{ kept: false, reason: 'instruction names the pick' }]);
});

test.each([
  ['Upper gallery', true],
  ['Cellar', false],
  ['N/A', false],
])('a question whose answer is %s makes a trajectory: %s', async (answer, kept) => {
  const asking = play([BOOKS, KITES, STOP], () => ({ question: 'Where is Paper Kites shelved?', answer }));
  const { attempts } = await teach(asking, { episodes: 2, most: 9 });
  const question = attempts.find(({ trajectory }) => trajectory?.kind === 'look-up');
  expect(question).toMatchObject({ kept, trajectory: { instruction: 'Where is Paper Kites shelved?' } });
  expect(question?.trajectory?.family).toBe(attempts[0]?.trajectory?.family);
  expect(actionsOf(question).at(-1)).toBe(`stop with the answer "${answer}"`);
});

test('neither concurrency nor the order of replies changes the data', async () => {
  const titles = ['A Year of Tides', 'Moss and Stone', 'Paper Kites'];
  const lesson = scriptedTeacher({ plays: Object.fromEntries(titles.map((it) => [it, [BOOKS, ['click', it], STOP]])) });
  const shuffled: Script = async (request, i) => sleep((i * 7) % 11).then(() => lesson(request, i));
  const asking = { episodes: 4, most: 9 };
  const [slow, quick] = [await teach(lesson, { ...asking, concurrency: 1 }), await teach(shuffled, asking)];
  expect(quick.attempts).toEqual(slow.attempts);
  expect(slow.attempts.filter(({ kept }) => kept)).toHaveLength(3);
});

test('a wave is steered by the traces of kept trajectories', async () => {
  const { attempts } = await teach(play([BOOKS, KITES, STOP]));
  const { teacher } = await scriptedModels(play([]));
  const venue = simulatedVenue(new Simulator(world, renderer), 'exact');
  const setting = { venue, teacher: teacher!, wrapper: teacher!, language: 'en', seed: 1, sight: 'text' } as const;
  const guided = modelTeacher(world, setting, true);
  const [plan] = guided.plan!([0], [guided.traceOf!(attempts[0]!.trajectory!)]);
  expect(plan?.group.steering.avoid).toEqual([attempts[0]!.trajectory!.instruction]);
  expect(JSON.parse(JSON.stringify(plan))).toEqual(plan);
});

test('a model that gives nothing ends the run after a bounded number of attempts', async () => {
  const { attempts } = await teach(() => says('I like trains.'), { episodes: 1000 });
  expect(attempts).toHaveLength(24);
  expect(attempts[23]).toMatchObject({ reason: 'unusable reply', detail: expect.stringContaining('not valid JSON') });
});

test('a teacher that sees only pixels aims by position', async () => {
  const { elements } = await renderer.layout(world.screens.get(world.starts[0]!)!);
  const { viewport } = world.screens.get(world.starts[0]!)!;
  const { x, y } = elements.find(({ name }) => name === 'Books')!.point!;
  const at = { element: undefined, x: (1000 * x) / viewport.width, y: (1000 * y) / viewport.height };
  const { attempts, prompts } = await teach(
    play([
      ['click', '', at],
      ['stop', '', at],
    ]),
    { sight: 'pixels' },
  );
  expect(actionsOf(attempts[0])).toEqual(['click link "Books"', 'stop']);
  expect(prompts('act').join()).not.toContain('Welcome');
});

test('entities are specific about half of the time, and go in as they are', () => {
  const proposal = { task: 'Buy {}', specific: ['the $& lamp'], general: ['a lamp'] };
  const controls = Array.from({ length: 200 }, (_, i) => filled(proposal, createRandom(i)));
  expect(new Set(controls.map(({ goal, isGeneral }) => `${goal} ${isGeneral}`))).toEqual(
    new Set(['Buy the $& lamp false', 'Buy a lamp true']),
  );
  expect(Math.abs(controls.filter(({ isGeneral }) => isGeneral).length - 100)).toBeLessThan(25);
});
