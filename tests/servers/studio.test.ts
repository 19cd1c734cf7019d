import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Browser, Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { build } from '../../src/api/build.js';
import { exportRuns } from '../../src/api/export.js';
import { synth } from '../../src/api/synth.js';
import { QUESTIONS } from '../../src/eval/data/quality.js';
import { launchBrowser } from '../../src/render/browser.js';
import { RunWriter } from '../../src/run/run-writer.js';
import { studio, type RunningStudio } from '../../src/studio/studio.js';
import { saveWorld } from '../../src/world/store.js';
import { NO_CHANGE } from '../../src/world/template/delta.js';
import { readLines } from '../support/datasets.js';
import { writeDroidBotFolder } from '../support/droidbot.js';
import { libraryWorld } from '../support/library-world.js';
import { serveForTest } from '../support/live-tab.js';
import { CLICK, STOP, trajectoryOf } from '../support/runs.js';
import { scratchFolder } from '../support/scratch-folder.js';
import { says, startScriptedEndpoint, type ScriptedEndpoint, type Script } from '../support/scripted-endpoint.js';
import { scriptedTeacher } from '../support/scripted-teacher.js';

const MARKUP = '<img src=x onerror="document.title=\'ran\'">';
const TITLES = ['A Year of Tides', 'Moss and Stone', 'Paper Kites'];

const judgeOrWriter: Script = ({ prompt }) => {
  const usage = { prompt_tokens: 500, completion_tokens: 20 };
  const passes = Object.fromEntries(Object.keys(QUESTIONS).map((name) => [name, true]));
  if (prompt.includes('strict reviewer')) return says({ faults: 'None.', ...passes, irrelevantSteps: 0 }, { usage });
  const shelf = /^(\S+) = "(North wall|Window bay|Upper gallery)"/m.exec(prompt)?.[1];
  return says({ ...NO_CHANGE, set: shelf ? [{ k: shelf, v: MARKUP }] : [] }, { usage });
};

let dir: string;
let endpoint: ScriptedEndpoint;
let browser: Browser;
let plain: RunningStudio;
let withModel: RunningStudio;

beforeAll(async () => {
  dir = mkdtempSync(path.join(tmpdir(), 'diorama-test-'));
  const plays = Object.fromEntries(
    TITLES.map((title) => [title, [['click', 'Books'], ['click', title], ['stop']] as const]),
  );
  endpoint = await startScriptedEndpoint(scriptedTeacher({ plays }, judgeOrWriter));
  const { baseUrl } = endpoint;
  const shared = { vision: false, cache: ':memory:' };
  saveWorld(libraryWorld(), path.join(dir, 'library'));
  await writeDroidBotFolder(path.join(dir, 'traces'));
  await build(path.join(dir, 'traces'), { out: path.join(dir, 'pantry') });
  const teacher = { teacherModel: 'tutor', teacherBaseUrl: baseUrl, teacherPrice: '1,1' };
  await synth(path.join(dir, 'library'), {
    ...shared,
    ...teacher,
    out: path.join(dir, 'run'),
    episodes: 3,
    concurrency: 1,
  });
  browser = await launchBrowser();
  plain = await studio(dir, { port: 0 });
  withModel = await studio(dir, { ...shared, port: 0, model: 'scripted', baseUrl });
});

afterAll(async () => {
  await Promise.all([browser.close(), plain.close(), withModel.close(), endpoint.stop()]);
  rmSync(dir, { recursive: true });
});

/** The test fails if the page throws, breaks its content security policy or asks another server for anything. */
async function opened(link: string, { url }: { url: string } = plain): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const faults: string[] = [];
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('console', (line) => /Content Security Policy|Trusted/.test(line.text()) && faults.push(line.text()));
  page.on('request', (request) => request.url().startsWith(`${url}/`) || faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(`${url}/#/${link}`);
  return page;
}

function shows(page: Page, selector: string, text: string | RegExp = ''): Promise<void> {
  return page.locator(selector, { hasText: text }).first().waitFor();
}

/** With the mouse, where the control is in the picture. */
async function tap(page: Page, name: string): Promise<void> {
  const control: Locator = page.locator('.stage[aria-busy=false] .glass').getByRole('button', { name }).first();
  const { x, y, width, height } = (await control.boundingBox())!;
  await page.mouse.click(x + width / 2, y + height / 2);
}

test('the map is searched and zoomed, and a cluster shows its members, slots and controls', async () => {
  const page = await opened('');
  await page.locator('.world-card', { hasText: 'Library' }).getByRole('link', { name: 'Map' }).click();
  await shows(page, '.node img');
  expect(await page.locator('.node').count()).toBe(libraryWorld().clusters.length);
  expect(Number(await page.locator('g.spine').getAttribute('data-edges'))).toBeGreaterThan(1);
  const before = await page.locator('.sheet').getAttribute('style');
  await page.keyboard.press('-');
  expect(await page.locator('.sheet').getAttribute('style')).not.toBe(before);

  await page.keyboard.press('/');
  await page.keyboard.type('kites\n');
  await shows(page, '.finder', /1 of \d clusters/);
  await page.keyboard.press('j');
  await shows(page, '.cluster-panel', '3 members');
  await shows(page, '.items li', 'North wall');
  await shows(page, '.region[data-tone=slot]');
  await page.keyboard.press('c');
  await page.reload();
  await shows(page, '.items li', /unexplored\s*Reserve\s*a write/);
  await page.goto(`${plain.url}/#/map?world=library`);
  await page.locator('.node', { hasText: 'Start' }).click();
  await page.getByRole('button', { name: 'Controls' }).click();
  await shows(page, '.items li', /inert\s*Sparkle/);
  await shows(page, '.items li', /supported\s*Books/);
});

test('a site is played with no model: click, type, scroll, undo, fork and reload', async () => {
  const page = await opened('play?world=library');
  await tap(page, 'Search');
  await page.getByLabel('Text to type').fill('moss');
  await page.keyboard.press('Enter');
  await shows(page, '.observation', 'Results for moss');
  await shows(page, '.timeline [aria-current=true]', /type “moss”.*recall.*0 tokens.*\d m?s/);
  await shows(page, '.delta ins', 'Results for moss');
  await page.keyboard.press('u');
  await shows(page, '.observation', 'Welcome');
  await page.keyboard.press('f');
  await shows(page, '.stage[aria-busy=false]');
  await page.keyboard.press('ArrowDown');
  await shows(page, '.timeline [aria-current=true]', /scroll down.*rule/);
  await page.reload();
  await shows(page, '.timeline [aria-current=true]', 'scroll down');
  await page.getByRole('button', { name: 'Main' }).click();
  await shows(page, '.observation', 'Welcome');
  await page.getByLabel('Action', { exact: true }).fill('dance');
  await page.keyboard.press('Enter');
  await shows(page, '[role=alert]', 'no action in the webarena dialect');
});

test('an Android app is played in a phone', async () => {
  const page = await opened('play?world=pantry');
  await tap(page, 'Lentil soup');
  await shows(page, '.observation', '35 minutes');
  await page.locator('.phone').getByLabel('Back').click();
  await shows(page, '.observation', 'Apple crumble');
});

test("a model's delta is shown as text with its tokens, and a link alone calls no model", async () => {
  const page = await opened('play?world=library', withModel);
  await tap(page, 'Books');
  await tap(page, 'The Salt Road');
  await shows(page, '.timeline [aria-current=true]', /Salt Road”click \[\d+\]delta.*520 tokens/);
  await shows(page, '.delta ins', MARKUP);
  await page.locator('.calls summary').click();
  await shows(page, '.calls pre', 'You stand in for');
  expect(await page.title()).toBe('Play · library · Diorama');

  const calls = endpoint.requests.length;
  await page.goto(`${page.url()}&seed=5`);
  await shows(page, '[role=alert]', 'This link has 2 more steps');
  expect(endpoint.requests).toHaveLength(calls);
  await page.getByRole('button', { name: 'Take them' }).click();
  await shows(page, '.delta ins', MARKUP);
});

test('trajectories are reviewed and rated from the keyboard, and the export follows', async () => {
  const page = await opened('trajectories?run=run', withModel);
  const showsNumber = (n: number): Promise<void> => shows(page, '.attempt[aria-busy=false] > header', `#${n}`);
  await shows(page, '.filmstrip li:nth-child(2) img');
  await shows(page, '.stage .target');
  await page.keyboard.press('m');
  await page.locator('.calls summary', { hasText: 'act' }).click();
  await shows(page, '.calls pre', 'You demonstrate');
  await page.keyboard.press('r');
  await showsNumber(1);
  await page.keyboard.press('e');
  await page.getByLabel('New instruction').fill(`找到这本书 ${MARKUP}`);
  await page.keyboard.press('Enter');
  await shows(page, 'h1', /找到这本书 <img.*Originally: Please/);
  await page.keyboard.press('q');
  await shows(page, '.rating');
  for (const key of ['1', 'w']) await page.keyboard.press(key);
  await page.getByRole('button', { name: 'Ask the judge' }).click();
  await shows(page, '.rating', 'judge: scripted: None.');
  await page.keyboard.press('a');
  await showsNumber(2);
  await page.getByLabel('Review', { exact: true }).selectOption('rejected');
  await page.reload();
  await showsNumber(0);
  expect(await page.locator('.attempts a').count()).toBe(1);

  await page.keyboard.press('D');
  await shows(page, '[aria-label=Agreement] tbody td:nth-child(3)', '88% · κ 0.00');
  await shows(page, '[aria-label="Cost by stage"] tr', /^act.*\$0\.0099$/);
  const out = scratchFolder();
  await exportRuns(path.join(dir, 'run'), { out, format: ['episodes'] });
  expect(readLines(out, 'episodes.jsonl')).toMatchObject([{ instruction: `找到这本书 ${MARKUP}` }, {}]);
});

test('the dashboard follows a run from an empty folder on, and shows Grow', async () => {
  const folder = scratchFolder();
  const running = await studio(folder, { port: 0 });
  onTestFinished(running.close);
  const page = await opened('', running);
  await shows(page, 'main', 'No worlds or runs here yet');
  await page.keyboard.press('D');

  const app = { platform: 'web', id: 'shop.test', name: MARKUP, language: 'en' } as const;
  for (const name of ['live', 'grow']) mkdirSync(path.join(folder, name));
  const writer = new RunWriter(path.join(folder, 'live'), { worldId: 'w', app, episodes: 2, seed: 0, textOnly: true });
  const rounds = [10, 20].map((trajectories, round) => ({ round, trajectories, loss: 2 - round, actionMatch: 0.5 }));
  writeFileSync(
    path.join(folder, 'grow/report.json'),
    JSON.stringify({ kind: 'grow', version: 1, rounds, plain: rounds }),
  );
  writer.append({ index: 0, kept: true, trajectory: trajectoryOf('Open it', [CLICK, STOP]) }, [], {});
  await shows(page, '[aria-label=Yield]', '1 kept of 1 attempt');
  await shows(page, '.run-state', 'running');
  await shows(page, 'h1', MARKUP);
  writer.append({ index: 1, kept: false, reason: 'loop', trajectory: trajectoryOf('Wander', [CLICK, STOP]) }, [], {});
  writer.close({ state: 'finished', reason: 'exhaustion' });
  await shows(page, '[aria-label=Yield]', '1 kept of 2 attempts');
  await shows(page, '[role=alert]', 'no more distinct trajectories');
  await page.getByRole('img', { name: 'Test loss: Grow ends at 1, Plain scaling ends at 1' }).waitFor();

  await page.getByRole('link', { name: 'loop' }).click();
  await shows(page, '.attempt', /Wander.*rejected by the filters: loop/);
  await shows(page, '.stage .sketch');
  await page.goto(`${running.url}/#/map?world=gone`);
  await shows(page, 'main', 'There is no world named “gone”');
});

test('the theme is kept, and the keys are listed', async () => {
  const page = await opened('trajectories');
  const background = (): Promise<string> => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await shows(page, '.key-bar', 'Reject');
  const light = await background();
  await page.keyboard.press('L');
  await page.reload();
  await shows(page, '.attempt');
  expect(await background()).not.toBe(light);
  await page.keyboard.press('?');
  await shows(page, 'dialog li', 'Reword instruction');
});

test("another site's page can neither call the API, nor load a picture, nor frame the studio", async () => {
  const source = await opened('trajectories?run=run');
  const picture = plain.url + (await source.locator('.stage img').getAttribute('src'));
  const other = await serveForTest({ '/': `<iframe src="${plain.url}/"></iframe>` });
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.goto(other.url);
  const outcomes = await page.evaluate(
    async ([api, src]) => {
      const image = Object.assign(new Image(), { src });
      const tries = [
        fetch(`${api}/catalog`),
        fetch(`${api}/run/remark?run=run`, { method: 'POST', body: '{}' }),
        image.decode(),
      ];
      return (await Promise.allSettled(tries)).map(({ status }) => status);
    },
    [`${plain.url}/api`, picture],
  );
  expect(outcomes).toEqual(['rejected', 'rejected', 'rejected']);
  expect(await page.frames()[1]!.locator('.top-bar').count()).toBe(0);
});
