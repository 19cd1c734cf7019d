import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import {
  BACK,
  label,
  LAUNCH,
  list,
  PACKAGE,
  page,
  pantryApp,
  writeDroidBotFolder,
  type MadeApp,
} from '../../../tests/support/droidbot.js';
import { scratchFolder } from '../../../tests/support/scratch-folder.js';
import { targetIdOf } from '../../action/action.js';
import { DioramaError } from '../../base/errors.js';
import { paintedTree } from '../../screen/android/paint.js';
import { indexTree, lineage, textOf } from '../../screen/tree.js';
import type { RecordedTransition, Recording } from '../../world/recording.js';
import { droidbot } from './import.js';

async function folderOf(app?: MadeApp): Promise<string> {
  const folder = scratchFolder();
  await writeDroidBotFolder(folder, app);
  return folder;
}

function targetOf({ screens }: Recording, { from, action }: RecordedTransition): string {
  const [view] = lineage(screens.get(from)!.root, targetIdOf(action) ?? -1);
  return view ? `${view.attrs.id!.split('/')[1]} ${textOf(view)}` : '';
}

const TWO_STATES: MadeApp['states'] = {
  a: { root: page('Pantry', list(['Rice', 'Beans'])) },
  b: { root: page('Rice') },
};
const ONE_TAP: MadeApp = { states: TWO_STATES, events: [{ from: 'a', to: 'b', on: 'Rice' }] };

describe('the DroidBot importer', () => {
  it('finds the app, where it starts and what is not part of it', async () => {
    const folder = await folderOf();
    const recording = await droidbot.read(folder);
    expect(droidbot.recognizes(folder)).toBe(true);
    expect(droidbot.recognizes(join(folder, 'states'))).toBe(false);
    expect(recording.app).toEqual({ platform: 'android', id: PACKAGE, name: 'Pantry', language: 'en' });
    expect(recording.starts.map((id) => textOf(recording.screens.get(id)!.root))).toEqual([
      expect.stringContaining('Search recipes'),
    ]);
    expect(recording.foreign.map((id) => recording.screens.get(id)!.url)).toEqual(['com.android.launcher3/.Launcher']);
    expect(recording.skipped).toEqual({ 'event that stops the app from outside': 1 });
    expect(recording.transitions.map(({ source }) => source)).toEqual(
      pantryApp()
        .events.map((_, n) => `event_${n}.json`)
        .slice(1),
    );
    expect(targetOf(recording, recording.transitions[1]!)).toBe('name Lentil soup');
    expect([...(await droidbot.read(folder)).screens.keys()]).toEqual([...recording.screens.keys()]);
  });

  it('leaves out a state whose screenshot is of another screen, unless it can read none of them', async () => {
    const names = ['Rice', 'Beans', 'Lentils', 'Barley', 'Millet'];
    const state = (title: string, drawn?: string): MadeApp['states'][string] => ({
      root: page(title, ...names.map((name, row) => label(name, name, 120 + 80 * row, { drawn }))),
    });
    const screensOf = async (states: MadeApp['states']): Promise<number> =>
      (await droidbot.read(await folderOf({ states, events: [{ from: 'a', to: 'b', on: 'Rice' }] }))).screens.size;
    expect(await screensOf({ a: state('Pantry'), b: state('Cellar'), c: state('Larder', '') })).toBe(2);
    expect(await screensOf({ a: state('Pantry', ''), b: state('Cellar', '') })).toBe(2);
  });

  it('turns each kind of event into an action, and counts those that are none', async () => {
    const events = [
      { event: LAUNCH },
      { event: { x: 300, y: 330 } },
      { on: 'Beans', event: { event_type: 'long_touch' } },
      { on: 'items', event: { event_type: 'scroll', direction: 'DOWN' } },
      { event: { event_type: 'scroll', direction: 'left' } },
      { event: { event_type: 'swipe', start_x: 200, start_y: 700.5, end_x: 220, end_y: 300 } },
      { on: 'Rice', event: { event_type: 'set_text', text: 'oats' } },
      { event: BACK },
      { event: BACK },
      { event: { event_type: 'key', name: 'KEYCODE_ENTER' } },
      { event: { event_type: 'key', name: 'MENU' } },
      { event: { event_type: 'intent', intent: 'am broadcast -a android.intent.action.BATTERY_LOW' } },
      { event: { event_type: null } },
      {
        event: {
          view: {
            bounds: [
              [0, 0],
              [9, 9],
            ],
            class: 'Gone',
          },
        },
      },
      { to: 'a', event: { event_type: 'scroll', direction: 'up' } },
      { to: 'never saved', on: 'Rice' },
    ].map((event) => ({ from: 'a', to: 'b', ...event }));
    const recording = await droidbot.read(await folderOf({ states: TWO_STATES, events }));
    expect(recording.transitions.map((step) => ({ ...step.action, target: targetOf(recording, step) }))).toEqual([
      { type: 'open_app', name: 'Pantry', target: '' },
      { type: 'click', target: 'row Beans' },
      { type: 'long_press', target: 'name Beans' },
      { type: 'scroll', direction: 'down', target: 'items Rice Beans' },
      { type: 'scroll', direction: 'left', target: '' },
      { type: 'swipe', direction: 'up', target: 'items Rice Beans' },
      { type: 'type', text: 'oats', clear: true, submit: false, target: 'name Rice' },
      { type: 'back', target: '' },
      { type: 'back', target: '' },
      { type: 'press', keys: 'Enter', target: '' },
    ]);
    expect(Object.values(recording.skipped)).toEqual([1, 1, 1, 1, 1, 1]);
  });

  it('gives a tap on a covered view to what lies on top', async () => {
    const button = label('close', 'Close this page', 400, { box: [0, 200, 540, 90], clickable: true });
    const cover = { box: [0, 80, 540, 880], fill: '#ffffff', children: [button] } as const;
    const names = ['Rice', 'Beans', 'Lentils', 'Oat flakes'];
    const states = { ...TWO_STATES, a: { root: page('Pantry', list(names), cover) } };
    const recording = await droidbot.read(await folderOf({ ...ONE_TAP, states }));
    expect(targetOf(recording, recording.transitions[0]!)).toBe('close Close this page');
  });

  it('keeps only the first screens when asked to', async () => {
    const recording = await droidbot.read(await folderOf(ONE_TAP), { maxScreens: 1 });
    expect([recording.screens.size, recording.transitions.length]).toEqual([1, 0]);
    expect(recording.skipped['screen past the limit on screens']).toBe(1);
  });

  it('reads a byte-order mark and a padded JPEG named .png, and counts an empty file and a cut-off screenshot', async () => {
    const folder = await folderOf(ONE_TAP);
    const [state, shot, other] = ['state_0.json', 'screen_0.png', 'screen_1.png'].map((name) =>
      join(folder, 'states', name),
    );
    await writeFile(state!, `\uFEFF${await readFile(state!, 'utf8')}`);
    await writeFile(shot!, await sharp(shot!).extend({ bottom: 200, background: '#000000' }).jpeg().toBuffer());
    await writeFile(other!, (await readFile(other!)).subarray(0, 500));
    await writeFile(join(folder, 'events', 'event_0.json'), '');
    const { screens, skipped } = await droidbot.read(folder);
    expect([...screens.values()].map(({ viewport }) => viewport)).toEqual([{ width: 540, height: 960 }]);
    expect(skipped).toEqual({
      'empty event file': 1,
      'screen whose screenshot is unreadable, of another size or of another screen': 1,
    });
  });

  it.each(['states/state_1.json', 'events/event_0.json'])('names a truncated %s', async (name) => {
    const folder = await folderOf(ONE_TAP);
    await writeFile(join(folder, name), (await readFile(join(folder, name))).subarray(0, 60));
    await expect(droidbot.read(folder)).rejects.toThrow(`${join(folder, name)} is cut short`);
  });

  it('says why when no screen of the app is left', async () => {
    const folder = await folderOf(ONE_TAP);
    for (const name of ['screen_0.png', 'screen_1.png']) await rm(join(folder, 'states', name));
    await expect(droidbot.read(folder)).rejects.toThrow(/no usable screen.*screen with no screenshot: 2/);
  });

  it('gives a sound recording or a clear error, whichever value of a file is replaced', async () => {
    const folder = await folderOf(pantryAppStart());
    const pathsOf = (value: unknown): string[][] =>
      value && typeof value === 'object'
        ? Object.entries(value).flatMap(([key, inner]) => [[key], ...pathsOf(inner).map((rest) => [key, ...rest])])
        : [];
    const files = await Promise.all(
      ['states/state_0.json', 'states/state_1.json', 'events/event_0.json'].map(async (name) => {
        const text = await readFile(join(folder, name), 'utf8');
        return { path: join(folder, name), text, paths: pathsOf(JSON.parse(text)) };
      }),
    );
    const values = fc.oneof(
      fc.integer({ min: -3, max: 12 }),
      fc.integer({ min: -2000, max: 2000 }),
      fc.integer(),
      fc.string({ unit: 'binary' }),
      fc.jsonValue({ maxDepth: 1 }),
    );
    const damage = fc
      .constantFrom(...files)
      .chain((file) => fc.tuple(fc.constant(file), fc.constantFrom(...file.paths), values));
    await fc.assert(
      fc.asyncProperty(damage, async ([file, keys, value]) => {
        const json = JSON.parse(file.text);
        keys.slice(0, -1).reduce((inner, key) => inner[key], json)[keys.at(-1)!] = value;
        await writeFile(file.path, JSON.stringify(json));
        const result = await droidbot
          .read(folder)
          .catch((error: unknown) => (error instanceof DioramaError ? error : Promise.reject(error)));
        await writeFile(file.path, file.text);
        if (result instanceof DioramaError) return void expect(result.message).toContain(folder);
        for (const screen of result.screens.values())
          expect(JSON.stringify(paintedTree(screen))).not.toMatch(/NaN|undefined|Infinity/);
        for (const { from, action } of result.transitions)
          expect(indexTree(result.screens.get(from)!.root).nodes.has(targetIdOf(action) ?? 0)).toBe(true);
      }),
      { numRuns: 150 },
    );
  });
});

function pantryAppStart(): MadeApp {
  const { home, metric } = pantryApp().states;
  return { states: { a: home!, b: metric! }, events: [{ from: 'a', to: 'b', on: 'Settings' }] };
}
