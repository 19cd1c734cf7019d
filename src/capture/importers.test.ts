import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  ADDRESS,
  drawnOn,
  folderWith,
  jsonLines,
  madeRecordings,
  TASK,
  TRANSCRIPTS,
  type Files,
  type MadeRecordings,
} from '../../tests/support/recordings.js';
import { says, scriptedModels } from '../../tests/support/scripted-endpoint.js';
import { targetIdOf } from '../action/action.js';
import { DioramaError } from '../base/errors.js';
import { assetsIn } from '../screen/assets.js';
import { elementsOf, indexTree, lineage, textOf } from '../screen/tree.js';
import type { Recording } from '../world/recording.js';
import type { ImportOptions } from './importer/importer.js';
import { importerFor, IMPORTERS } from './importers.js';
import { decode } from './lift/pixels.js';

const NAMES = IMPORTERS.map(({ name }) => name).filter((name) => name !== 'DroidBot');
let made: Promise<MadeRecordings> | undefined;

async function filesOf(name: string): Promise<Files> {
  return (await (made ??= madeRecordings())).formats[name]!;
}

async function imported(name: string, changes: Files = {}, options?: ImportOptions): Promise<Recording> {
  const folder = folderWith({ ...(await filesOf(name)), ...changes });
  expect(importerFor(folder)?.name).toBe(name);
  return importerFor(folder)!.read(folder, options);
}

function stepsOf({ screens, transitions }: Recording): string[] {
  return transitions.map(({ from, action, to }) => {
    const [target] = lineage(screens.get(from)!.root, targetIdOf(action)!);
    const body = elementsOf(screens.get(to)!.root).find(({ tag }) => tag === 'body')!;
    return `${action.type} ${textOf(target!)}: ${textOf(body)}`;
  });
}

describe.each(NAMES)('%s', (name) => {
  it('is recognised, and gives the step, the task and a stand-in', async () => {
    // The screenshots are read at once, so a model that cannot see has to be told which one it has.
    const { simulator: model } = await scriptedModels(
      ({ prompt }) => says(TRANSCRIPTS[prompt.includes('faults') ? 1 : 0]),
      { vision: true },
    );
    const recording = await imported(name, {}, { model });
    expect(stepsOf(recording)).toEqual(
      /dumps|screenshots/.test(name) ? [] : ['click Beans: Beans robin.hale@example.net'],
    );
    expect(recording.screens.size).toBe(2);
    expect(textOf(recording.screens.get(recording.starts[0]!)!.root)).toContain('Rice');
    expect(recording.tasks?.map(({ instruction }) => instruction)).toEqual(
      /Kea|Rico|Crawljax|dumps|screenshots/.test(name) ? [] : [TASK],
    );
    expect(recording.tasks?.some(({ stop }) => stop)).toBe(/AppAgent|AITZ|JSON/.test(name));
    expect(JSON.stringify([recording, [...recording.screens]])).not.toContain(ADDRESS);
  });

  it('gives a sound recording or a clear error, however a file is damaged', async () => {
    const files = await filesOf(name);
    const folder = folderWith(files);
    const importer = importerFor(folder)!;
    const tokens = /"[^"\n]*"|-?[\d.]+|\w+/g;
    const junk = fc.oneof(
      fc.json({ maxDepth: 1 }),
      fc.integer().map(String),
      fc.string({ unit: 'binary' }),
      fc.constantFrom('""', '"../x"', '1e999', '"__proto__"'),
    );
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...Object.keys(files)),
        fc.nat(),
        fc.option(junk),
        async (file, place, value) => {
          const content = files[file]!;
          let left = place % (typeof content === 'string' ? content.match(tokens)!.length : 1);
          const isCut = value === null || typeof content !== 'string';
          writeFileSync(
            join(folder, file),
            isCut
              ? content.slice(0, place % content.length)
              : content.replace(tokens, (token) => (left-- === 0 ? value : token)),
          );
          const result = await importer
            .read(folder)
            .catch((error: unknown) => (error instanceof DioramaError ? error : Promise.reject(error)));
          writeFileSync(join(folder, file), content);
          if (result instanceof DioramaError) return void expect(result.message).toContain(folder);
          expect(result.starts.length).toBeGreaterThan(0);
          for (const { from, action, to } of result.transitions) {
            expect(indexTree(result.screens.get(from)!.root).nodes.has(targetIdOf(action) ?? 0)).toBe(true);
            expect(result.screens.has(to)).toBe(true);
          }
        },
      ),
      { numRuns: Number(process.env.DIORAMA_FUZZ_RUNS ?? 15) },
    );
  }, 600_000);
});

it("paints over Kea's frame", async () => {
  const { screens, starts, assets } = await imported('Kea');
  const [shot] = assetsIn(JSON.stringify(screens.get(starts[0]!)));
  const [stored, clean] = await Promise.all([assets.get(shot!)!.bytes, (await made!).screenshots[0]].map(decode));
  // The frame also covered the first few columns of the text.
  expect(stored!.data.filter((value, at) => Math.abs(value - clean!.data[at]!) > 40).length).toBeLessThan(600);
});

it("does not guess at AppAgent's labels when its screenshot has others", async () => {
  const labelled = (await filesOf('AppAgent'))['1_labeled.png'] as Uint8Array;
  const recording = await imported('AppAgent', {
    '1_labeled.png': await drawnOn(labelled, '<rect x="60" y="600" width="40" height="42"/>'),
  });
  expect(recording.skipped).toEqual({ 'action on a label that cannot be matched to a view': 1 });
  expect(recording.tasks).toEqual([{ episode: 'pantry', instruction: TASK }]);
});

it("reads AppAgent's early logs, and its typing without apostrophes", async () => {
  const line = (step: number, content: string): object => ({
    ...{ step, prompt: '', image: `${step}_labeled.png` },
    response: { choices: [{ message: { content } }] },
  });
  const { transitions } = await imported('AppAgent', {
    '1.xml': String((await filesOf('AppAgent'))['1.xml']).replace('TextView', 'EditText'),
    'log_pantry.txt': jsonLines([line(1, `Action: text("baker's yeast")`), line(2, 'Action: FINISH')]),
  });
  expect(transitions).toMatchObject([{ action: { type: 'type', text: 'bakers yeast' } }]);
});

it("takes a tap on Rico's navigation bar for back", async () => {
  const { transitions } = await imported('Rico', { 'trace_0/gestures.json': '{"7": [[0.22, 0.97]], "12": []}' });
  expect(transitions.map(({ action }) => action)).toEqual([{ type: 'back' }]);
});

it('says that screenshots alone need a vision model', async () => {
  for (const name of ['AITZ', 'phone screenshots']) {
    await expect(imported(name)).rejects.toThrow('needs a vision model, and no model was named');
  }
  const { simulator: model } = await scriptedModels(() => says({}), { vision: false });
  await expect(imported('AITZ', {}, { model })).rejects.toThrow('scripted does not take images');
});

it("keeps Crawljax's sessions and hidden fields out, and skips what it cannot be sure of", async () => {
  const { screens, skipped } = await imported('Crawljax');
  expect(JSON.stringify([...screens])).not.toMatch(/jsessionid|s3cret|a\.css|b\.png/);
  expect(Object.keys(skipped)).toEqual([expect.stringMatching(/for sure/), expect.stringMatching(/form/)]);
});

it("keeps markup in WebArena's names as text", async () => {
  const { screens, starts } = await imported('WebArena');
  expect(textOf(screens.get(starts[0]!)!.root)).toContain('<script>');
});

describe('JSON Lines', () => {
  const changed = async (change: (text: string) => string | Uint8Array): Promise<Recording> =>
    imported('JSON Lines', { 'steps.jsonl': change((await filesOf('JSON Lines'))['steps.jsonl'] as string) });

  it('reads the same with a byte-order mark, CRLF and blank lines, and as UTF-16', async () => {
    const plain = await changed((text) => text);
    const untidy = (text: string): string => `\uFEFF\r\n${text.replaceAll('\n', '\r\n \r\n')}`;
    for (const other of [await changed(untidy), await changed((text) => Buffer.from(untidy(text), 'utf16le'))]) {
      expect([other.transitions, other.tasks]).toEqual([plain.transitions, plain.tasks]);
    }
  });

  it.each([
    ['"stop"', '"halt"', /Line 2 of .*action\.type/],
    ['"2.png"', '"../2.png"', /outside its folder/],
    ['"2.png"', '"3.png"', /no such file/],
    ['"hierarchy"', '"tree"', /Line 1 of .*"tree"/],
  ])('refuses %s written as %s', async (right, wrong, message) => {
    await expect(changed((text) => text.replace(right, wrong))).rejects.toThrow(message);
  });

  it('skips a label that names no one view', async () => {
    expect((await changed((text) => text.replace('"label":"beans"', '"label":"Lentils"'))).transitions).toEqual([]);
  });
});
