import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { label, list, PACKAGE, page, writeDroidBotFolder, type MadeApp, type MadeView } from './droidbot.js';
import { scratchFolder } from './scratch-folder.js';

export type Files = Record<string, string | Uint8Array>;

/** In every format, a tap on "Beans" leads from a list to a page that shows an e-mail address. */
export const ADDRESS = 'ada@mail.test';
export const TASK = 'open the beans';
const STATES = {
  list: { root: page('Pantry', list(['Rice', 'Beans'], 180)) },
  beans: { root: page('Beans', label('owner', ADDRESS, 120)) },
} satisfies MadeApp['states'];
const ROOTS = [STATES.list.root, STATES.beans.root];

export function folderWith(files: Files): string {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export function jsonLines(lines: readonly unknown[]): string {
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
}

function dumpOf(root: MadeView): string {
  const node = ({
    box: [x, y, width, height],
    kind = 'FrameLayout',
    text = '',
    clickable = false,
    children = [],
  }: MadeView): string =>
    `<node text="${text}" class="android.widget.${kind}" package="${PACKAGE}" clickable="${clickable}" bounds="[${x},${y}][${x + width},${y + height}]">${children.map(node).join('')}</node>`;
  return `<?xml version='1.0' encoding='UTF-8'?><hierarchy rotation="0">${node(root)}</hierarchy>`;
}

function ricoScreen(root: MadeView): string {
  const node = ({
    box: [x, y, width, height],
    kind = 'FrameLayout',
    text,
    clickable,
    children = [],
  }: MadeView): object => ({
    ...{ class: `android.widget.${kind}`, text, clickable, 'content-desc': [null] },
    bounds: [x, y, x + width, y + height].map((edge) => Math.round((edge * 1440) / 540)),
    children: [null, ...children.map(node)],
  });
  return JSON.stringify({ activity_name: `${PACKAGE}/.Main`, activity: { root: node(root) } });
}

export function drawnOn(png: Uint8Array, shapes: string): Promise<Buffer> {
  const input = Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="540" height="960">${shapes}</svg>`);
  return sharp(png).composite([{ input }]).png().toBuffer();
}

function webArenaStep(path: string, tree: string, action: string): string {
  return `<h2>New Page</h2><h3 class='url'><a href=x>URL: http://pantry.test${path}</a></h3>
<div class='state_obv'><pre>Tab 0 (current): Pantry\n\n[1] RootWebArea 'Pantry'\n${tree}</pre><div>
<div class='parsed_action' style='background-color:yellow'><pre>${action}</pre></div>`;
}

/** What a vision model that makes no mistakes says of the two screenshots. */
export const TRANSCRIPTS = [
  [
    { kind: 'text', text: 'Pantry', box: [20, 20, 110, 55] },
    { kind: 'row', text: '', box: [0, 200, 540, 290] },
    { kind: 'text', text: 'Rice', box: [98, 228, 160, 260] },
    { kind: 'row', text: '', box: [0, 290, 540, 380] },
    { kind: 'picture', text: 'beans', box: [20, 305, 80, 365] },
    { kind: 'text', text: 'Beans', box: [105, 330, 185, 358] },
  ],
  [
    { kind: 'text', text: 'Beans', box: [20, 20, 110, 55] },
    { kind: 'text', text: ADDRESS, box: [20, 125, 200, 158] },
  ],
].map((elements) => ({ width: 540, height: 960, elements: elements.map((element) => ({ ...element, on: false })) }));

export interface MadeRecordings {
  readonly screenshots: readonly [Uint8Array, Uint8Array];
  /** By the name of their importer. */
  readonly formats: Record<string, Files>;
}

export async function madeRecordings(): Promise<MadeRecordings> {
  const folder = scratchFolder();
  await writeDroidBotFolder(folder, { states: STATES, events: [{ from: 'list', to: 'beans', on: 'Beans' }] });
  const saved = (name: string): Buffer => readFileSync(join(folder, name));
  const [first, second] = [saved('states/screen_0.png'), saved('states/screen_1.png')];
  const dumps = { '1.xml': dumpOf(ROOTS[0]!), '1.png': first, '2.xml': dumpOf(ROOTS[1]!), '2.png': second };
  const prompt = `The task you need to complete is to ${TASK}. Your past actions are none.`;
  const aitzStep = { episode_id: 1, instruction: TASK, result_touch_yx: '[0.35, 0.5]', result_lift_yx: '[0.36, 0.5]' };
  const formats = {
    Kea: {
      'all_states/state_1.json': saved('states/state_0.json').toString(),
      'all_states/state_2.json': saved('states/state_1.json').toString(),
      'all_states/screen_1.png': await drawnOn(
        first,
        '<rect x="100.5" y="315.5" width="400" height="40" fill="none" stroke="red" stroke-width="5"/>',
      ),
      'all_states/screen_2.png': second,
      'events/event_1.json': saved('events/event_0.json').toString(),
    },
    Rico: {
      'trace_0/gestures.json': '{"12": [[0.5, 0.35]], "7": []}',
      'trace_0/view_hierarchies/12.json': ricoScreen(ROOTS[0]!),
      'trace_0/view_hierarchies/7.json': ricoScreen(ROOTS[1]!),
      'trace_0/screenshots/12.jpg': first,
      'trace_0/screenshots/7.jpg': second,
    },
    AppAgent: {
      ...dumps,
      '1_labeled.png': await drawnOn(
        first,
        [245, 335].map((y) => `<rect x="270" y="${y}" width="40" height="42"/>`).join(''),
      ),
      'log_pantry.txt': jsonLines([
        { step: 1, prompt, image: '1_labeled.png', response: 'Thought: not tap(1).\nAction: tap(2)' },
        { step: 2, prompt, image: '2_labeled.png', response: 'Action: FINISH' },
      ]),
    },
    AITZ: {
      'one/1.png': first,
      'one/2.png': second,
      'one/one.json': JSON.stringify(
        [4, 10].map((type, at) => ({
          ...aitzStep,
          step_id: at,
          image_path: `gone/${at + 1}.png`,
          result_action_type: type,
        })),
      ),
    },
    'JSON Lines': {
      ...dumps,
      'steps.jsonl': jsonLines([
        {
          instruction: TASK,
          screenshot: '1.png',
          hierarchy: '1.xml',
          action: { type: 'click', target: { label: 'beans' } },
        },
        { screenshot: '2.png', hierarchy: '2.xml', action: { type: 'stop', answer: ADDRESS } },
      ]),
    },
    'uiautomator dumps': dumps,
    'phone screenshots': { '1.png': first, 'later/2.PNG': second },
    WebArena: {
      'render_3.html': `<pre>task_id: 3\nintent: ${TASK}\n</pre>
${webArenaStep('/', "\t[5] link 'Rice'\n\t[9] link 'Beans'\n\t[10] StaticText '<script>'", 'click [9] where [9] is link')}
${webArenaStep('/beans', `\t[31] heading 'Beans'\n\t[32] StaticText '${ADDRESS}'`, 'stop [done]')}`,
    },
    Crawljax: {
      'doms/index.html':
        '<title>Pantry</title><p id="all"><a href="rice">Rice</a><a href="beans;jsessionid=1F">Beans</a><form><input name="q"><input type="hidden" value="s3cret"><button>Find</button></form>',
      'doms/state2.html': `<title>Pantry</title><link rel="stylesheet" href="/a.css"><h1>Beans</h1><img src="/b.png"><p>${ADDRESS}`,
      'result.json': JSON.stringify({
        states: { state2: { id: 2, url: 'http://pantry.test/beans' }, index: { id: 0, url: 'http://pantry.test/' } },
        edges: [
          ["//P[@id = 'all']/A[2]", 'Beans'],
          ["//P[@id = 'all']/A[1]", 'Lentils'],
          ['/HTML[1]/BODY[1]/FORM[1]/BUTTON[1]', 'Find'],
        ].map(([path, text]) => ({ from: 'index', to: 'state2', id: `xpath ${path}`, text, eventType: 'click' })),
      }),
    },
  };
  return { screenshots: [first, second], formats };
}
