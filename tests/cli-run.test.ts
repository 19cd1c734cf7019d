import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { DIALECTS } from '../src/action/dialects/dialects.js';
import { openSimulation, run, synth, type RunSummary } from '../src/api/index.js';
import { digestsUnder } from '../src/base/output-folder-marker.js';
import { FORMATS } from '../src/export/formats.js';
import { openWorld } from '../src/world/store.js';
import { diorama } from './support/cli.js';
import { readLines, type Episode } from './support/datasets.js';
import { scratchFolder } from './support/scratch-folder.js';
import { serve } from './support/serve.js';

const EPISODES = 6;
let home: string;
let summary: RunSummary;

beforeAll(async () => {
  home = mkdtempSync(path.join(tmpdir(), 'diorama-test-'));
  const options = ['--max-screens', '20', '--episodes', `${EPISODES}`, '--concurrency', '4', '--json'];
  const { code, stdout, stderr } = await diorama(['run', '--out', '.', ...options], { cwd: home });
  expect(code, stderr).toBe(0);
  summary = JSON.parse(stdout) as RunSummary;
});

afterAll(() => rmSync(home, { recursive: true, force: true }));

function copyOfResults(): string {
  const dir = scratchFolder();
  cpSync(home, dir, { recursive: true });
  return dir;
}

it('turns the sample shop into trajectories whose actions aim at what their observations show', async () => {
  const episodes = readLines<Episode>(summary.dataset.dir, 'episodes.jsonl');
  expect([episodes.length, summary.run.kept]).toEqual([EPISODES, EPISODES]);
  for (const { steps } of episodes) {
    expect(steps.at(-1)!.action).toMatch(/^stop \[/);
    for (const { action, observation, screenshot } of steps) {
      const target = /^(?:click|hover|type) (\[\d+\])/.exec(action)?.[1];
      if (target) expect(observation).toContain(`\t${target} `);
      expect(await sharp(path.join(summary.dataset.dir, screenshot!)).metadata()).toMatchObject({
        width: 1280,
        height: 720,
      });
    }
  }
  const vision = Object.keys(summary.dataset.files).filter((file) => file.startsWith('trl-vision'));
  expect(vision.flatMap((file) => readLines(summary.dataset.dir, file))).toHaveLength(summary.run.steps);
  expect((await sharp(summary.run.contactSheet!).stats()).entropy).toBeGreaterThan(1);
});

it('gives the same bytes from synth and export at another concurrency, without the world at export', async () => {
  const cwd = copyOfResults();
  await diorama(['synth', 'world', '--out', 'again', '--episodes', `${EPISODES}`, '--concurrency', '1'], { cwd });
  rmSync(path.join(cwd, 'world'), { recursive: true });
  const { stdout } = await diorama(['export', 'again', '--out', 'copy'], { cwd, env: { DIORAMA_CHROMIUM: 'none' } });
  expect(stdout).toContain(`episodes.jsonl: ${EPISODES} lines`);
  expect(digestsUnder(path.join(cwd, 'copy'))).toEqual(digestsUnder(summary.dataset.dir));
});

it("can be repeated on its own world, stops early when tasks run out, and keeps the user's files", async () => {
  const cwd = copyOfResults();
  writeFileSync(path.join(cwd, 'dataset', 'notes.txt'), 'mine');
  const { code, stdout } = await diorama(
    ['run', 'world', '--out', '.', '--episodes', '1000000', '--text-only', '--fresh'],
    {
      cwd,
    },
  );
  expect(code).toBe(0);
  expect(stdout).toContain('Stopped early');
  expect(
    readdirSync(path.join(cwd, 'dataset'))
      .filter((file) => !/validation|held-out/.test(file))
      .sort(),
  ).toEqual(['.diorama', 'README.md', 'episodes.jsonl', 'notes.txt', 'trl-text.jsonl']);
});

it('keeps both the earlier results and the new world when synthesis fails', async () => {
  const out = copyOfResults();
  const barren = await serve({
    '/': '<title>Notice</title><h1>Notice</h1><p>The office is closed until further notice, and there is nothing to do here.</p>',
  });
  onTestFinished(() => barren.stop());
  await expect(run(barren.url, { out })).rejects.toThrow('gave no trajectory');
  expect(digestsUnder(home)).toEqual({
    ...digestsUnder(path.join(out, 'earlier', '1')),
    '.diorama': expect.any(String),
  });
  expect(readFileSync(path.join(out, 'world', 'world.json'), 'utf8')).toContain('Notice');
});

it('goes on from its own results when it is repeated, and refuses other settings by name', async () => {
  const out = copyOfResults();
  const same = { out, maxScreens: 20, episodes: EPISODES };
  const again = await run([], same);
  expect([again.world.id, again.run.resumed]).toEqual([summary.world.id, EPISODES]);
  expect(digestsUnder(again.dataset.dir)).toEqual(digestsUnder(summary.dataset.dir));
  await expect(run([], { ...same, seed: 2 })).rejects.toThrow('--seed was 0 and is now 2');
});

it('moves all three results aside for those of a new source', async () => {
  const out = copyOfResults();
  const again = await run([], { out, maxScreens: 8, episodes: 1, textOnly: true });
  expect(readdirSync(out).sort()).toEqual(['.diorama', 'dataset', 'earlier', 'run', 'world']);
  expect(again.world.id).not.toBe(summary.world.id);
  expect(openWorld(again.world.dir).id).toBe(again.world.id);
  expect(readLines(out, 'dataset', 'episodes.jsonl')).toHaveLength(1);
});

it("lets a program act in the world through an agent's replies", async () => {
  const { dialect, createEnv, close } = openSimulation(home);
  onTestFinished(close);
  const env = createEnv();
  const first = await env.reset(0);
  const link = first.elements.find(({ role, name }) => role === 'link' && /cart/i.test(name))!;
  const parsed = dialect.parse(dialect.actionIn(`Thought: The cart.\nAction: click [${link.ref}]`), first);
  expect(parsed.ok && (await env.step(parsed.action)).observation.url).toMatch(/\/cart$/);
});

it("refuses an option that the library does not have, rather than ignoring a caller's typing mistake", async () => {
  const out = path.join(scratchFolder(), 'run');
  await expect(synth(home, { out, ...{ episode: 3 } })).rejects.toThrow('no option named episode');
  expect(existsSync(out)).toBe(false);
});

it('names every format and dialect in its help', async () => {
  const { stdout } = await diorama(['export', '--help'], { cwd: home });
  for (const { name } of [...FORMATS, ...DIALECTS]) expect(stdout).toContain(name);
});
