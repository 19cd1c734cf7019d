import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet';
import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { awkwardSite, LINK_COLOR, logAwkwardRun } from '../../tests/support/awkward-run.js';
import { readLines, type Episode } from '../../tests/support/datasets.js';
import { allKept, CLICK, loggedRun, STOP, trajectoryOf } from '../../tests/support/runs.js';
import { scratchFolder } from '../../tests/support/scratch-folder.js';
import { says, startScriptedEndpoint } from '../../tests/support/scripted-endpoint.js';
import { nodeId } from '../../tests/support/web-screen.js';
import { FORMATS } from '../export/formats.js';
import { screenId } from '../screen/screen.js';
import { saveWorld } from '../world/store.js';
import { buildWorld } from '../world/world.js';
import { exportRuns, type ExportSummary } from './export.js';

interface Chat {
  messages: { role: string; content: string; loss?: boolean }[];
  images: string[];
}

const home = mkdtempSync(path.join(tmpdir(), 'diorama-test-'));
const [run, out] = [path.join(home, 'run'), path.join(home, 'dataset')];
let summary: ExportSummary;

beforeAll(async () => {
  await logAwkwardRun(run);
  summary = await exportRuns(run, { out, dialect: 'qwen2.5-vl', format: FORMATS.map(({ name }) => name) });
});
afterAll(() => rmSync(home, { recursive: true }));

describe('a dialect that names places', () => {
  it('takes a search in three steps, each with its own screenshot and thought', async () => {
    const [search] = readLines<Episode>(out, 'episodes.jsonl');
    expect(search!.steps.map(({ action }) => JSON.parse(action).arguments.action)).toEqual([
      'left_click',
      'type',
      'key',
      'terminate',
    ]);
    expect(search!.steps.slice(0, 3).map(({ thought }) => thought)).toEqual([
      expect.stringMatching(/^The page lists .* I'll click the "Search" field\.$/),
      expect.stringMatching(/has the focus.* type "tea"\.$/),
      expect.stringMatching(/ press Enter\.$/),
    ]);
    expect(search!.steps.map(({ observation }) => /textbox.*focused: True/.test(observation))).toEqual([
      false,
      true,
      true,
      false,
    ]);
    expect(search!.steps[2]!.observation).toContain("StaticText 'tea'");
    const pictures = search!.steps.slice(0, 3).map(({ screenshot }) => sharp(path.join(out, screenshot!)));
    const pixels = await Promise.all(pictures.map((picture) => picture.raw().toBuffer()));
    expect(pixels[0]!.equals(pixels[1]!) || pixels[1]!.equals(pixels[2]!)).toBe(false);
    // The link is coloured by a stylesheet, which only the run can have supplied.
    expect(pixels[1]!.includes(Buffer.from([...LINK_COLOR, ...LINK_COLOR]))).toBe(true);
  });

  it('reports what it cannot express', () => {
    expect(summary.leftOut).toEqual({
      'qwen2.5-vl cannot express a step: it cannot answer a question': 1,
      'in tasks only, no check can be made: its run does not say what it was meant to achieve': 2,
    });
  });

  it.each([
    ['llamafactory', 768 * 768],
    ['swift', 1280 * 28 * 28],
  ])('clicks on the link in an image that %s does not shrink', async (format, limit) => {
    const { messages, images } = readLines<Chat>(out, `${format}-vision.jsonl`).at(-2)!;
    const { data, info } = await sharp(path.join(out, images[0]!)).raw().toBuffer({ resolveWithObject: true });
    const [x, y] = JSON.parse(messages.at(-1)!.content.split('\n')[4]!).arguments.coordinate;
    expect([...data.subarray((y * info.width + x) * 3).subarray(0, 3)]).toEqual(LINK_COLOR);
    expect([info.width % 28, info.height % 28, info.width * info.height <= limit]).toEqual([0, 0, true]);
    expect(messages[0]!.content).toContain(`${info.width}x${info.height}`);
  });

  it('is refused for a text-only run', async () => {
    const textOnly = await loggedRun(allKept(trajectoryOf('Go', [CLICK, STOP])), { textOnly: true });
    await expect(exportRuns(textOnly, { out: scratchFolder(), dialect: 'qwen3-vl' })).rejects.toThrow('has none');
  });
});

describe('the formats', () => {
  it('hold one tag for each image, whatever the page, the task and the thoughts say', async () => {
    const verl = await parquetReadObjects({ file: await asyncBufferFromFile(path.join(out, 'verl-vision.parquet')) });
    const rows = [
      ...['llamafactory', 'swift'].flatMap((name) => readLines(out, `${name}-vision.jsonl`)),
      ...verl.map(({ prompt }) => prompt),
    ];
    expect(rows).toHaveLength(30);
    for (const row of rows) expect(JSON.stringify(row).match(/<(image|video|audio)>|<\|/g)).toEqual(['<image>']);
    expect(verl.map((row) => row.extra_info.index)).toEqual([...verl.keys()]);
  });

  it('keep images out of the parts of TRL, under the key that it reads', () => {
    const [row] = readLines<{ prompt: { content: object[] }[]; images: string[] }>(out, 'trl-vision.jsonl');
    expect(row!.prompt[1]!.content.at(-1)).toEqual({ type: 'image' });
    expect(row!.images).toEqual([expect.stringMatching(/^images\/.*png$/)]);
  });

  it('give a world model each distinct step, with a delta where another page of the kind is known', () => {
    type Row = { before: { html: string }; after: { html: string }; delta: string; completion: { content: string }[] };
    const rows = readLines<Row>(out, 'transitions.jsonl');
    expect(rows).toHaveLength(8);
    expect(rows[1]!.after.html).toContain('<input aria-label="Search" value="tea" autofocus>');
    expect(rows.at(-1)!.before.html).toContain('<h1>Chapter 4</h1><p>Use &#60;image&#62;');
    expect(rows.at(-1)!.delta).toContain('Chapter 5');
    expect(rows.at(-1)!.completion[0]!.content).toBe(rows.at(-1)!.delta);
  });

  it('take the loss on the last turn alone, embed images for OpenAI, and use a given prompt verbatim', async () => {
    const [dir, systemPrompt] = [scratchFolder(), path.join(home, 'prompt.txt')];
    writeFileSync(systemPrompt, 'Be {brief}.\n');
    const walk = await loggedRun(allKept(trajectoryOf('Go', [CLICK, STOP])), {
      screenshot: () =>
        sharp({ create: { width: 64, height: 36, channels: 3, background: 'red' } })
          .png()
          .toBuffer(),
    });
    await exportRuns(walk, { out: dir, dialect: 'ui-tars-1.5', format: ['openai'], systemPrompt });
    const image = { type: 'image_url', image_url: { url: expect.stringMatching(/^data:image\/png;base64,/) } };
    expect(readLines(dir, 'openai-vision.jsonl')[1]).toEqual({
      messages: [
        { role: 'user', content: [{ type: 'text', text: 'Be {brief}.\n\n\n## User Instruction\nGo\n' }, image] },
        { role: 'assistant', content: expect.stringContaining('click('), weight: 0 },
        { role: 'user', content: [image] },
        { role: 'assistant', content: "Thought: thought 1\nAction: finished(content='')", weight: 1 },
      ],
    });
    expect(readdirSync(dir)).not.toContain('images');
  });
});

describe('a mix', () => {
  const recording = path.join(home, 'recording');

  beforeAll(() => {
    const site = awkwardSite();
    const ends = [1, 2, 3, 4, 5].map((n) => site.page(`Part ${n}`));
    const action = { type: 'click', target: { element: nodeId(site.home, 'next') } } as const;
    const world = buildWorld({
      app: { platform: 'web', id: 'site.test', name: 'Manual', language: 'en' },
      screens: new Map([site.home, ...ends].map((screen) => [screenId(screen), screen])),
      transitions: ends.map((end, n) => ({
        source: `${n}`,
        episode: `${n}`,
        from: screenId(site.home),
        action,
        to: screenId(end),
      })),
      tasks: ends.map((_, n) => ({
        episode: `${n}`,
        instruction: `Open part ${n}`,
        ...(n > 0 && { stop: { answer: '', feasible: true } }),
      })),
      ...{ starts: [screenId(site.home)], unexplored: [], foreign: [], skipped: {}, assets: site.assets },
    });
    mkdirSync(recording);
    saveWorld(world, recording);
  });

  const mixed = (options: object): Promise<ExportSummary> =>
    exportRuns(run, { out: scratchFolder(), format: ['episodes'], mix: recording, ...options });

  it('takes as many real steps as the share calls for, and says who worded them', async () => {
    const { dir, steps } = await mixed({ syntheticShare: 0.625 });
    expect(steps).toEqual({ synthetic: 10, real: 6 });
    const real = readLines<Episode>(dir, 'episodes.jsonl').filter(({ origin }) => origin === 'real');
    expect(real[0]).toMatchObject({
      wording: 'template',
      steps: [{ summary: 'Clicked "Next".' }, { action: 'stop []' }],
    });
    expect(readFileSync(path.join(dir, 'README.md'), 'utf8')).toContain('nobody thought them');
  });

  it('has a named model write the thoughts, and falls back on templates where they do not fit the step', async () => {
    const endpoint = await startScriptedEndpoint(({ prompt }) => {
      const first = prompt.includes('Open part 1') ? 'I will scroll down.' : 'It lies ahead, so I click Next.';
      return says({ steps: [first, 'It is open, so I stop.'].map((thought) => ({ thought, summary: 'Did so.' })) });
    });
    onTestFinished(() => endpoint.stop());
    const model = { model: 'writer', baseUrl: endpoint.baseUrl, vision: false, cache: ':memory:' };
    const { dir } = await mixed({ syntheticShare: 0.55, ...model });
    const real = readLines<Episode>(dir, 'episodes.jsonl').filter(({ origin }) => origin === 'real');
    expect(real.map(({ wording }) => wording)).toEqual(['template', 'model', 'model', 'model']);
    expect(real[1]!.steps[0]!.thought).toBe('It lies ahead, so I click Next.');
    expect(readFileSync(path.join(dir, 'README.md'), 'utf8')).toMatch(/wrapper: writer.*model-worded/s);
  });

  it('refuses a share that it cannot reach, unless it may repeat', async () => {
    await expect(mixed({ syntheticShare: 0.3 })).rejects.toThrow(/needs 23 real steps beside the 10 .* There are 8/);
    const { dir, steps, repeats } = await mixed({ syntheticShare: 0.3, repeatReal: true });
    expect([steps, repeats]).toEqual([{ synthetic: 10, real: 22 }, 7]);
    expect(new Set(readLines<Episode>(dir, 'episodes.jsonl').map(({ id }) => id)).size).toBe(14);
  });
});
