import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, it, vi } from 'vitest';
import { label, page, pantryApp, writeDroidBotFolder } from '../../tests/support/droidbot.js';
import { serveForTest } from '../../tests/support/live-tab.js';
import { scratchFolder } from '../../tests/support/scratch-folder.js';
import type { Progress } from '../base/progress.js';
import { survey } from '../capture/lift/survey.js';
import { build } from './build.js';
import type { BuildOptions } from './build-options.js';

vi.mock('../capture/lift/survey.js', { spy: true });

/** Builds until so many screens are done, and returns the text of all that it left on disk. */
async function interrupt(source: string, options: BuildOptions, screens: number): Promise<string> {
  const stop = new AbortController();
  const onProgress = ({ done }: Progress): unknown => done >= screens && stop.abort(new Error('Stopped'));
  await expect(build(source, { ...options, onProgress, signal: stop.signal })).rejects.toThrow('Stopped');
  const journal = path.join(options.out, '.diorama-journal');
  expect(readdirSync(options.out)).toEqual([path.basename(journal)]);
  return readdirSync(journal)
    .map((name) => gunzipSync(readFileSync(path.join(journal, name))).toString())
    .join();
}

it('goes on with an interrupted crawl, keeps people apart, and leaves no private value on disk', async () => {
  const words = 'Our desk answers questions about orders, returns and repairs on every working day.';
  const site = await serveForTest({
    '/': `<title>Desk</title><h1>Desk</h1><p>${words}</p><a href="/team">Team</a>`,
    '/team': `<title>Team</title><h1>Team</h1><p>${words}</p><a href="/who?mail=ada@corp.test">Her page</a>`,
    '/who': ({ url }) =>
      url?.includes('ada@')
        ? `<title>Ada</title><h2>Ada</h2><p>${words}</p><table><tr><td>eva@corp.test<td>ada@corp.test</table>`
        : { status: 404 },
  });
  const whole = await build(site.url, { out: scratchFolder() });
  const options = { out: scratchFolder() };
  const left = await interrupt(site.url, options, 2);
  expect(left).toContain('Her page');
  expect(left).not.toContain('corp.test');
  await expect(build(site.url, { ...options, device: 'phone' })).rejects.toThrow('--device was not given and is now');
  expect(await build(site.url, options)).toMatchObject({ id: whole.id, screens: 3 });
  expect(readdirSync(options.out)).not.toContain('.diorama-journal');

  const requests = site.requests.length;
  expect((await build(site.url, options)).id).toBe(whole.id);
  expect(site.requests).toHaveLength(requests);
});

it('goes on with an interrupted import', async () => {
  const [source, app] = [scratchFolder(), pantryApp()];
  const account = { root: page('Account', label('mail', 'ada@corp.test', 200)) };
  await writeDroidBotFolder(source, { ...app, states: { account, ...app.states } });
  const whole = await build(source, { out: scratchFolder() });
  const surveys = vi.mocked(survey).mock.calls.length;
  const options = { out: scratchFolder() };
  expect(await interrupt(source, options, 3)).not.toContain('corp.test');
  expect((await build(source, options)).id).toBe(whole.id);
  expect(survey).toHaveBeenCalledTimes(2 * surveys);
});
