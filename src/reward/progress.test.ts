import { describe, expect, it } from 'vitest';
import { nodeId, webScreen } from '../../tests/support/web-screen.js';
import type { Action } from '../action/action.js';
import { withView, type Screen } from '../screen/screen.js';
import type { Effect } from '../world/writes/effect.js';
import type { Aim } from './aim.js';
import { makeTask, type MadeTask } from './make-task.js';
import { advanceTask, beginTask, scoreOf, type Score, type TaskStep } from './progress.js';

const STOP = { type: 'stop', answer: '', feasible: true } as const;
const GO: Action = { type: 'click', target: { element: 1 } };
const click = (screen: Screen, id: string): Action => ({ type: 'click', target: { element: nodeId(screen, id) } });
const filled = (screen: Screen, id: string, value: string | boolean): Screen =>
  withView(screen, { fields: { ...screen.view.fields, [nodeId(screen, id)]: value } });
const page = (path: string, main: string, { origin = 'http://shop.test:1', around = '' } = {}): Screen =>
  webScreen(`<nav>${around}<a href="/">Home</a></nav><main>${main}</main>`, { url: origin + path, title: 'Shop' });

type Leg = Screen | TaskStep;
const stepOf = (leg: Leg): TaskStep => ('root' in leg ? { action: GO, screen: leg, effects: [] } : leg);

function made(first: Screen, legs: Leg[], aim: Partial<Aim>, stop: Action = STOP): ReturnType<typeof makeTask> {
  const later = legs.map(stepOf);
  const actions = [...later.map(({ action }) => action), stop];
  const screens = [first, ...later.map(({ screen }) => screen)];
  return makeTask({
    ...{ id: '', world: '', instruction: 'Do it.', language: 'en', kind: '', effects: later.at(-1)?.effects ?? [] },
    aim: { start: '', seed: 0, stages: [], ending: 'place', writes: [], entities: [], ...aim },
    steps: screens.map((screen, i) => ({ screen, action: actions[i]!, thought: '', summary: '' })),
  });
}

/** Makes a task of a walk, and returns the means to score other walks from its first screen. */
function judge(...walk: Parameters<typeof made>): (legs: Leg[], stop?: Action | null) => Score {
  const result = made(...walk);
  expect(result).toMatchObject({ ok: true });
  const { task } = JSON.parse(JSON.stringify(result)) as MadeTask;
  return (legs, stop = STOP) => {
    const progress = legs.map(stepOf).reduce(advanceTask, beginTask(task, walk[0]));
    return scoreOf(stop ? advanceTask(progress, { action: stop, screen: progress.screen }) : progress);
  };
}

const home = page('/', '<h1>Welcome</h1>');
const list = page('/teas', '<h1>Teas</h1><ul><li>Sencha</li><li>Assam</li><li>Rooibos</li></ul>');
const about = (name: string, price = '$4'): string => `<h1>${name}</h1><p>${price}</p><p>Picked 3 days ago</p>`;
const [sencha, assam] = [page('/teas/1', about('Sencha')), page('/teas/2', about('Assam', '$6'))];
const stages = [{ at: 1, label: 'Teas', role: 'way' } as const, { at: 2, label: 'Sencha', role: 'item' } as const];

describe('a place', () => {
  const score = judge(home, [list, sencha], { stages });

  it('is reached by any path, host, session, clock or other address, and under an open menu', () => {
    const menu = '<div class="dropdown open"><a href="/help">Help</a></div>';
    const ends = [
      page('/teas/1/?utm_source=x&sort=', about('Sencha').replace('3', '4'), { origin: 'https://other.test' }),
      page('/teas/1', about('Sencha'), { around: menu }),
      page('/item?id=1', about('Sencha'), { around: 'You came from Assam' }),
      withView(sencha, { scroll: { 0: { x: 0, y: 300 } }, focus: 3 }),
    ];
    for (const end of ends) {
      expect(score([assam, end])).toEqual({ success: 1, progress: 1, falseCompletion: false, sideEffects: 0 });
    }
  });

  it('is not its look-alike, an error at its address, or somewhere that was only passed', () => {
    expect(score([list, assam])).toEqual({ success: 0, progress: 1 / 3, falseCompletion: true, sideEffects: 0 });
    expect(score([page('/teas/1', '<h1>Sign in</h1>')]).success).toBe(0);
    expect(score([sencha, home])).toMatchObject({ success: 0, progress: 2 / 3 });
    expect(score([sencha], null)).toMatchObject({ success: 0, falseCompletion: false });
    expect(score([sencha], { ...STOP, feasible: false })).toMatchObject({ success: 0, falseCompletion: false });
  });

  it('tells apart filters and orders that leave the address as it is', () => {
    const showing = (...names: string[]): Screen =>
      page('/teas', `<h1>Teas</h1><ul>${names.map((name) => `<li>${name}</li>`).join('')}</ul>`);
    const views = [['Sencha'], ['Sencha', 'Assam'], ['Assam', 'Rooibos', 'Sencha'], ['Rooibos', 'Assam', 'Sencha']];
    for (const wanted of views) {
      const scoreOfView = judge(home, [list, showing(...wanted)], {});
      expect(views.filter((view) => scoreOfView([showing(...view)]).success)).toEqual([wanted]);
    }
  });

  it('is not another order that happens to show the same list', () => {
    const sorted = (by: string): Screen => page(`/teas?sort=${by}`, '<h1>Teas</h1><ul><li>Assam</li></ul>');
    expect(judge(home, [sorted('name')], {})([sorted('age')]).success).toBe(0);
  });

  it('is not another folder that is just as empty', () => {
    const folder = (name: string): Screen =>
      page(`/${name}`, '<p>Nothing here</p>', { around: `<a aria-current="page">${name}</a>` });
    expect(judge(home, [folder('sent')], {})([folder('drafts')]).success).toBe(0);
  });

  it('may be reached without the search that a task gives, but not by searching for something else', () => {
    const typing = (text: string): TaskStep => ({
      ...{ screen: list, effects: [] },
      action: { type: 'type', text, submit: true, clear: false },
    });
    const found = judge(home, [typing('green'), sencha], { stages: [{ at: 1, label: 'green', role: 'search' }] });
    const ways = [[], [typing('grin'), typing('Green')], [typing('grin')]];
    expect(ways.map((way) => found([...way, sencha]).success)).toEqual([1, 1, 0]);
  });

  it('that a task names first has to be seen too', () => {
    const tour = judge(home, [assam, sencha], { stages: [{ at: 1, label: 'Assam', role: 'asked' }, stages[1]!] });
    expect([tour([sencha]).success, tour([list, assam, list, sencha]).success]).toEqual([0, 1]);
  });
});

describe('an answer', () => {
  const said = (answer: string): Action => ({ ...STOP, answer });

  it('counts wherever it was read, but not if it was never shown', () => {
    const score = judge(home, [list, sencha], { stages, ending: 'stop' }, said('$4'));
    const elsewhere = page('/prices', '<p>Sencha: $4.00</p>');
    const tries = [score([elsewhere, home], said('4')), score([sencha], said('6')), score([assam], said('$4'))];
    expect([...tries, score([], said('$4'))].map(({ success }) => success)).toEqual([1, 0, 0, 0]);
  });

  it('that a task is impossible counts only after a look', () => {
    const impossible = { ...STOP, feasible: false };
    const score = judge(home, [list], { ending: 'stop' }, impossible);
    const tries = [score([assam], impossible), score([], impossible), score([list])];
    expect(tries.map(({ success }) => success)).toEqual([1, 0, 0]);
  });

  it('makes no task if stopping at once would do, or the instruction gives it away', () => {
    expect(made(home, [list], { ending: 'stop' })).toMatchObject({ reason: 'stopping at once passes its check' });
    expect(made(home, [list], { ending: 'stop' }, said('It'))).toMatchObject({ reason: /holds its answer/ });
    expect(made(home, [list], { ending: 'stop' }, said('Mate'))).toMatchObject({ reason: /own steps fail/ });
  });
});

describe('a write', () => {
  const fields = '<input id="name" name="name"><input type="checkbox" id="gift" name="gift">';
  const form = page(
    '/order',
    `<h1>Order</h1><form method="post">${fields}<button id="send">Place order</button></form>`,
  );
  const thanks = page('/orders/7', '<h1>Thank you</h1><p>Order 7 is on its way.</p>');
  const effect = (name: string, more: Partial<Effect> = {}): Effect => ({
    ...{ type: 'create', command: 'Place order', subject: { name: 'Order', page: form.url } },
    ...{ fields: { name }, ...more },
  });
  const send = click(form, 'send');
  const after = (...effects: Effect[]): TaskStep => ({ action: send, screen: thanks, effects });
  const score = judge(form, [filled(form, 'name', 'Ada'), after(effect('Ada'))], { ending: 'stop', writes: [1] });

  it('needs its very values on its very item, once, and nothing else', () => {
    const elsewhere = { subject: { name: 'Order', page: 'http://shop.test/other' } };
    expect(score([after(effect(' Ada')), { action: GO, screen: home, effects: [effect(' Ada')] }]).success).toBe(1);
    for (const effects of [[effect('Adam')], [effect('Ada', elsewhere)], [effect('Ada'), effect('Ada')]]) {
      expect(score([after(...effects)])).toMatchObject({ success: 0, sideEffects: 1 });
    }
    expect(judge(home, [sencha], {})([{ ...after(effect('Ada')), screen: sencha }]).success).toBe(0);
  });

  it('may be put right by saving again, and keeps its order among the changes to one thing', () => {
    const [wrong, right] = ['Eve', 'Ada'].map((name) => effect(name, { type: 'update' })) as [Effect, Effect];
    const saving = judge(form, [after(right)], { ending: 'stop', writes: [0] });
    expect([saving([after(wrong, right)]).success, saving([after(right, wrong)]).success]).toEqual([1, 0]);
    const [add, drop] = [effect('Ada'), effect('', { type: 'delete', command: 'Cancel' })];
    const both = judge(form, [after(drop), after(drop, add)], { ending: 'stop', writes: [0, 1] });
    expect(both([after(add, drop)]).success).toBe(0);
  });

  it('is judged on the real site by what was sent and shown, or not at all', () => {
    const sending = (name: string, screen: Screen, wrote = true): TaskStep[] => [
      { action: { type: 'wait' }, screen: filled(form, 'name', name) },
      { action: send, screen, wrote },
    ];
    const other = page('/orders/12', '<h1>Thank you</h1><p>Order 12 is on its way.</p>', {
      origin: 'http://real.test',
    });
    expect(score(sending('Ada', other))).toMatchObject({ success: 1, sideEffects: 0 });
    expect(score(sending('Eve', other))).toMatchObject({ success: 0, falseCompletion: true, sideEffects: null });
    expect(score(sending('Ada', other, false)).success).toBe(0);
    expect(score(sending('Ada', page('/order', '<p>Try later</p>')))).toMatchObject({ success: null });
    expect(score([...sending('Ada', other), ...sending('Ada', other)]).success).toBeNull();
  });

  it('is not what a task wants that leaves its form unsaved', () => {
    const ticked = filled(form, 'gift', true);
    const draft = judge(home, [form, ticked], { ending: 'draft' });
    const tries = [[ticked], [form], [ticked, home], [filled(ticked, 'name', 'Ada')], [ticked, after(effect(''))]];
    expect(tries.map((legs) => draft(legs).success)).toEqual([1, 0, 0, 0, 0]);
  });
});

describe('on Android, where one activity shows many screens', () => {
  const view = (id: string, text: string, more = ''): string => `<div data-view id="${id}" ${more}>${text}</div>`;
  const app = (...views: string[]): Screen =>
    webScreen(view('window', views.join('')), { platform: 'android', url: 'app/.Main', title: '' });
  const buttons = ['Play', 'Share', 'Like'].map((text) => view('button', text));
  const songs = app(view('title', 'Songs'), view('row', 'Rain'), view('row', 'Snow'));
  const [rain, snow] = ['Rain', 'Snow'].map((name) => app(view('title', name), ...buttons)) as [Screen, Screen];

  it('knows a screen by its title, also when that is scrolled away or under a menu', () => {
    const score = judge(songs, [rain], { stages: [{ at: 1, label: 'Rain', role: 'way' }] });
    const below = app(view('lyrics', 'Drip drop'));
    const scrolled: TaskStep = { action: { type: 'scroll', direction: 'down' }, screen: below, effects: [] };
    const menu = app(view('popup_view', view('entry', 'Download')));
    const tries = [[rain, scrolled], [rain, menu], [snow], [snow, scrolled], [rain, below]];
    expect(tries.map((legs) => score(legs).success)).toEqual([1, 1, 0, 0, 0]);
  });

  it('remembers a switch after its screen is left, and counts any other as a side effect', () => {
    const row = (name: string): string =>
      view('row', view('label', name) + view(name, '', 'class="android.widget.Switch" data-checkable'));
    const settings = app(view('title', 'Settings'), row('Loop'), row('Shuffle'));
    const flip = (from: Screen, name: string, on = true): TaskStep => ({
      ...{ action: click(settings, name), effects: [] },
      screen: filled(from, name, on),
    });
    const loop = flip(settings, 'Loop');
    const score = judge(songs, [settings, loop], { ending: 'setting' });
    expect(score([settings, loop, songs]).success).toBe(1);
    expect(score([settings, loop, flip(loop.screen, 'Loop', false)])).toMatchObject({ success: 0, sideEffects: 0 });
    expect(score([settings, loop, flip(loop.screen, 'Shuffle')])).toMatchObject({ success: 0, sideEffects: 1 });
  });
});
