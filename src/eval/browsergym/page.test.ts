import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { webScreen } from '../../../tests/support/web-screen.js';
import type { Action } from '../../action/action.js';
import { launchBrowser } from '../../render/browser.js';
import { Renderer } from '../../render/renderer.js';
import { AssetStore } from '../../screen/assets.js';
import type { Observation } from '../../screen/observation.js';
import { observe, printObservation } from '../../screen/observe.js';
import { AT_REST } from '../../screen/screen.js';
import { callsFor } from './calls.js';
import { pageOf, type GymPage } from './page.js';
import { reportSchema, type Report } from './report.js';

const HTML = `<!doctype html><body><p>Scrolled away</p><div style="height:300px"></div>
  <h1>Orders</h1><p style="width:90px">Go to <span>the last order</span></p>
  <input aria-label="Note" value="fragile"> <input type="date" aria-label="Due" value="2031-02-03">
  <select aria-label="Size"><option>Small<option selected>Large</select> <label><input type="checkbox" checked> Gift</label>
  <div style="height:30px;overflow:auto"><a href="/a">In view</a><p style="margin-top:60px"><a href="/b">Clipped</a> too</p></div>
  <button hidden>Hidden</button><div style="height:900px"></div><a href="/c">Below</a>`;
const PAGE = webScreen(HTML);
const SCROLLED = { ...PAGE, view: { ...AT_REST, scroll: { [PAGE.root.id]: { x: 0, y: 320 } } } };

const withoutIds = (observation: Observation): string =>
  printObservation(observation, 'webarena').replace(/\[\d+\] /g, '');

/** Gives each element the two attributes that BrowserGym does. */
async function mark(): Promise<void> {
  const elements = Array.from(document.querySelectorAll('*'));
  const entries = await new Promise<IntersectionObserverEntry[]>((resolve) => {
    const observer = new IntersectionObserver(resolve);
    for (const element of elements) observer.observe(element);
  });
  entries.forEach(({ target, intersectionRatio }, bid) => {
    target.setAttribute('bid', String(bid));
    target.setAttribute('browsergym_visibility_ratio', intersectionRatio.toFixed(2));
  });
}

/** What BrowserGym would report of a page, apart from its screenshot. */
async function gymReport(page: Page): Promise<Report> {
  await page.evaluate(mark);
  const session = await page.context().newCDPSession(page);
  return reportSchema.parse({
    ...{ goal: 'Look around', url: page.url(), open_pages_titles: [''], active_page_index: 0, last_action: '' },
    screenshot: '',
    axtree_object: await session.send('Accessibility.getFullAXTree'),
    dom_object: await session.send('DOMSnapshot.captureSnapshot', { computedStyles: [] }),
  });
}

describe("BrowserGym's page", () => {
  let browser: Browser;
  let tab: Page;
  let report: Report;
  let page: GymPage;
  beforeAll(async () => {
    browser = await launchBrowser();
    tab = await browser.newPage({ viewport: PAGE.viewport });
    await tab.setContent(HTML);
    await tab.evaluate('scrollTo(0, 320)');
    report = await gymReport(tab);
    page = pageOf(report, PAGE.viewport);
  });
  afterAll(() => browser.close());

  const named = (name: string, within = page): { element: number } => ({
    element: within.observation.elements.find((element) => element.name === name)!.id,
  });
  const bid = (name: string): string => page.bids.get(named(name).element)!;
  const calls = (action: Action, within = page): unknown => {
    const done = callsFor(action, within);
    return done.ok ? done.calls : done.reason;
  };

  it('reads as a world shows it', async () => {
    const renderer = new Renderer(new AssetStore());
    const ours = observe(SCROLLED, await renderer.layout(SCROLLED).finally(() => renderer.close()));
    expect(withoutIds(page.observation)).toBe(withoutIds(ours));
    expect(withoutIds(ours)).toContain('In view');
    expect(withoutIds(ours)).not.toMatch(/Scrolled away|Clipped|Below|Small/);
  });

  it('has its text clicked on the words, in pixels of an enlarged screenshot', async () => {
    const enlarged = pageOf(report, { width: 1280, height: 800 });
    const [click] = calls({ type: 'click', target: named('the last order', enlarged) }, enlarged) as [string];
    const [x, y] = /^mouse_click\((\d+), (\d+)\)$/.exec(click)!.slice(1).map(Number) as [number, number];
    expect(await tab.evaluate(`document.elementFromPoint(${x / 2}, ${y / 2}).tagName`)).toBe('SPAN');
  });

  it("opens a select's list without the browser's help", () => {
    const opening = callsFor({ type: 'click', target: named('Size') }, page);
    expect(opening).toEqual({ ok: true, calls: [`focus('${bid('Size')}')`], openList: bid('Size') });
    expect(calls({ type: 'click', target: named('Large') })).toBe('the target is not on the screen');
    const open = pageOf(report, PAGE.viewport, bid('Size'));
    expect(calls({ type: 'click', target: named('Small', open) }, open)).toEqual([
      `select_option('${bid('Size')}', 'Small')`,
    ]);
  });

  it('types after what a field holds, and keeps the text a string', () => {
    const typing = { type: 'type', text: "')\ngoto('x", submit: true, clear: false } as const;
    expect(calls({ ...typing, target: named('Note') })).toEqual([
      `click('${bid('Note')}')`,
      "keyboard_press('Control+End')",
      String.raw`keyboard_type('\')\ngoto(\'x')`,
      "keyboard_press('Enter')",
    ]);
    const date = { ...typing, text: '2030-01-01', submit: false, target: named('Due') };
    expect(calls(date)).toEqual([`fill('${bid('Due')}', '2030-01-01')`]);
  });

  it.each<[Action, unknown]>([
    [{ type: 'scroll', direction: 'down' }, ['scroll_at(320, 200, 0, 400)']],
    [{ type: 'press', keys: 'ctrl+a' }, ["keyboard_press('Control+a')"]],
    [{ type: 'stop', answer: '4', feasible: true }, ["send_msg_to_user('4')"]],
    [{ type: 'click', target: { element: 99_999 } }, 'the target is not on the screen'],
    [{ type: 'home' }, 'BrowserGym has no home action'],
  ])('takes %j', (action, expected) => expect(calls(action)).toEqual(expected));
});
