import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import type { Direction } from '../../action/action.js';
import { dumpFrame } from '../dumps/uiautomator.js';
import { episodeFolders, kindOf, namesIn, openingOf, readBytes, readJsonLines } from '../importer/files.js';
import { NOT_AN_ACTION, type Skipped } from '../importer/importer.js';
import type { View } from '../lift/capture.js';
import { androidImporter } from '../trace/recording.js';
import { traceOf, type Episode, type Move } from '../trace/trace.js';
import { labelledViews } from './labels.js';

const choice = z.object({ message: z.object({ content: z.string() }) });
/** Early versions log the endpoint's whole reply. */
const completion = z
  .object({ choices: z.tuple([choice], choice) })
  .transform(({ choices }) => choices[0].message.content);
const lineSchema = z.object({
  step: z.int(),
  prompt: z.string(),
  image: z.string(),
  response: z.union([z.string(), completion]),
});

const CALL = /^\W*(?:Function|Action)\W*:\W*?((?:tap|long_press|text|swipe|grid)\(.*\)|FINISH)/gm;
const TASK = /task you need to complete is to (.+?)(?:\.? Your past actions|\.?$)/m;

function logIn(folder: string): string | undefined {
  return namesIn(folder)
    .filter((name) => /^log_(?!reflect).*\.txt$/.test(name))
    .map((name) => join(folder, name))
    .find((file) => openingOf(file).includes('"prompt"'));
}

function logsIn(path: string): string[] {
  return episodeFolders(path, (folder) => logIn(folder) !== undefined).flatMap((folder) => logIn(folder) ?? []);
}

function moveOf(call: string, views: readonly View[] | undefined): Move | string {
  const text = /^text\("(.*)"\)$/.exec(call)?.[1];
  // AppAgent drops apostrophes before it types.
  if (text !== undefined) return { type: 'type', text: text.replaceAll("'", ''), clear: false };
  const [, touch, tapped] = /^(tap|long_press)\((\d+)\)$/.exec(call) ?? [];
  const [, swiped, direction] = /^swipe\((\d+), *"(up|down|left|right)"/.exec(call) ?? [];
  if (!touch && !direction) return NOT_AN_ACTION;
  const view = views?.[Number(tapped ?? swiped) - 1];
  if (!view) return 'action on a label that cannot be matched to a view';
  if (direction) return { type: 'swipe', direction: direction as Direction, aim: { view } };
  return { type: touch === 'tap' ? 'click' : 'long_press', aim: { view } };
}

async function readEpisode(log: string, skipped: Skipped): Promise<Episode> {
  const name = basename(log, '.txt').replace(/^log_/, '');
  const lines = await readJsonLines(log, lineSchema);
  const moments = [];
  let call = '';
  for (const [at, { step, image, response }] of lines.entries()) {
    const labelled = join(dirname(log), basename(image));
    const stem = labelled.replace(/_(labeled|grid)\.png$/, '');
    const isSaved = ['xml', 'png'].every((type) => kindOf(`${stem}.${type}`) === 'file');
    const frame = isSaved ? await dumpFrame(`${stem}.xml`, `${stem}.png`) : undefined;
    if (!frame) skipped.add('screen with no view hierarchy or no screenshot');
    const views =
      frame?.root && kindOf(labelled) === 'file'
        ? await labelledViews(frame.root, await frame.screenshot(), await readBytes(labelled))
        : undefined;
    call = [...response.matchAll(CALL)].at(-1)?.[1] ?? '';
    const isFollowed = (lines[at + 1]?.step ?? step + 1) === step + 1;
    const move = isFollowed ? moveOf(call, views) : 'step whose next step is missing';
    moments.push({ source: `${name}:${step}`, frame, move: call === 'FINISH' ? undefined : move });
  }
  const stop = call === 'FINISH' ? { answer: '', feasible: true } : undefined;
  return { name, instruction: TASK.exec(lines[0]?.prompt ?? '')?.[1], stop, moments };
}

/** A folder for each task, with a log of the model's replies. */
export const appAgent = androidImporter({
  name: 'AppAgent',
  recognizes: (path) => logsIn(path).length > 0,
  async readTrace(path, skipped) {
    const episodes = [];
    for (const log of logsIn(path)) episodes.push(await readEpisode(log, skipped));
    return traceOf(episodes, skipped);
  },
});
