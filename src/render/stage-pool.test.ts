import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { webScreen } from '../../tests/support/web-screen.js';
import { required } from '../base/errors.js';
import { hashOf } from '../base/hash.js';
import { AssetStore, assetUrl } from '../screen/assets.js';
import type { Stage } from './stage.js';
import { StagePool } from './stage-pool.js';
import { TIME_LIMIT_MS } from './watch.js';

const assets = new AssetStore();
const sheet = assetUrl(assets.put({ mediaType: 'text/css', bytes: Buffer.from('body{background:teal}') }));
const screen = webScreen(`<link rel=stylesheet href="${sheet}"><h1>Tea</h1>`);
const pool = new StagePool(assets, 1, TIME_LIMIT_MS);
afterAll(() => pool.close());

const pixels = async (stage: Stage): Promise<string> => hashOf(await stage.screenshot());

async function processOf(stage: Stage, type: string): Promise<number> {
  const session = await required(stage.page.context().browser(), 'browser').newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  return processInfo.find((it) => it.type === type)!.id;
}

function isRunning(pid: number): boolean {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

describe('a lost browser', () => {
  it.each(['browser', 'renderer'])('is replaced when its %s process is killed at work', async (type) => {
    const expected = await pool.use(screen, pixels);
    let tries = 0;
    const found = await pool.use(screen, async (stage) => {
      if (tries++ > 0) return pixels(stage);
      process.kill(await processOf(stage, type), 'SIGKILL');
      return new Promise<string>(() => undefined);
    });
    expect([found, tries]).toEqual([expected, 2]);
  });

  it('is replaced when it was killed while idle', async () => {
    const expected = await pool.use(screen, pixels);
    process.kill(await pool.use(screen, (stage) => processOf(stage, 'renderer')), 'SIGKILL');
    expect(await pool.use(screen, pixels)).toBe(expected);
  });

  it('is ended when it hangs, and a screen that always hangs is an error', async () => {
    const impatient = new StagePool(assets, 1, 1500);
    const hung: number[] = [];
    const work = impatient.use(screen, async (stage) => {
      hung.push(await processOf(stage, 'browser'));
      return new Promise(() => undefined);
    });
    await expect(work).rejects.toThrow(/failed in 3 browsers: it took more than 1.5 s/);
    await impatient.close();
    expect(hung.filter(isRunning)).toEqual([]);
  });
});

it.runIf(process.platform === 'linux')('leaves no process behind when Diorama is killed', async () => {
  const script = `
    const { launchBrowser } = await import(${JSON.stringify(new URL('./browser.ts', import.meta.url).href)});
    const browser = await launchBrowser();
    (await browser.newPage()).evaluate('for (;;);');
    const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
    console.log(JSON.stringify(processInfo.map(({ id }) => id)));`;
  const child = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '--eval', script]);
  onTestFinished(() => void child.kill('SIGKILL'));
  const pids = JSON.parse(String(await once(child.stdout, 'data'))) as number[];
  expect(pids.filter(isRunning).length).toBeGreaterThan(1);
  child.kill('SIGKILL');
  await vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]), { timeout: 60_000 });
});
