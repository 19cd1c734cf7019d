import { describe, expect, it } from 'vitest';
import { androidObservation, webObservation } from '../../../tests/support/observations.js';
import type { Observation } from '../../screen/observation.js';
import type { Action } from '../action.js';
import { dialectFor } from './dialects.js';
import { CLIENT_MAX_PIXELS, smartResize } from './frame.js';

const [phone, desktop] = [androidObservation(), webObservation()];
const at = (x: number, y: number): Action => ({ type: 'click', target: { point: { x, y } } });
const down: Action = { type: 'scroll', direction: 'down' };
const typing = (text: string, more = {}): Action => ({ type: 'type', text, submit: false, clear: false, ...more });
const call = (tool: string, args: string): string => `{"name": "${tool}_use", "arguments": {"action": ${args}}}`;

function read(name: string, reply: string, observation: Observation): unknown {
  const dialect = dialectFor(observation.platform, name);
  const result = dialect.parse(dialect.actionIn(reply), observation);
  return result.ok ? result.action : result.reason;
}

it.each<[string, Observation, Action, string]>([
  ['qwen2.5-vl', phone, at(540, 1200), call('mobile', '"click", "coordinate": [546, 1204]')],
  ['qwen3-vl', phone, down, call('mobile', '"swipe", "coordinate": [500, 749], "coordinate2": [500, 250]')],
  ['qwen3-vl', desktop, down, call('computer', '"scroll", "pixels": -720')],
  ['qwen3-vl', desktop, { type: 'press', keys: 'Enter' }, call('computer', '"key", "keys": ["enter"]')],
  ['gui-owl', phone, { type: 'back' }, call('mobile', '"system_button", "button": "Back"')],
  ['ui-tars-1.0', phone, down, "scroll(start_box='(500,750)', end_box='(500,250)')"],
  ['ui-tars-1.5', desktop, down, "scroll(start_box='(644,364)', direction='down')"],
  ['ui-tars-1.5', desktop, typing("it's point=1", { submit: true }), "type(content='it\\'s point\\u003d1\\n')"],
  ['autoglm', phone, at(540, 1200), 'do(action="Tap", element=[500,500])'],
  ['autoglm', phone, typing('a "b" \\n', { clear: true }), 'do(action="Type", text="a "b" \\n")'],
  ['browsergym', desktop, typing('tea', { target: { element: 7 }, clear: true }), "fill('7', 'tea')"],
  ['ui-simulator', phone, typing('10:30', { target: { element: 7 } }), 'input_text [3] [10:30]'],
])('%s writes its exact syntax (%#)', (name, observation, action, text) => {
  expect(dialectFor(observation.platform, name).print(action, observation)).toEqual({ ok: true, text });
});

it.each<[string, string, Action]>([
  [
    'qwen3-vl',
    "<tool_call>{'name':'mobile_use','arguments':'{\"action\":\"tap\",\"coordinate\":[0,999]}'}",
    at(0, 2399),
  ],
  ['gui-owl', 'So: {"action": "click", "coordinate": [0, 0, 1092, 2408]} it is.', at(540, 1200)],
  ['ui-tars-1.0', "Action: click(start_box='<|box_start|>(100,200)<|box_end|>')\n\nwait()", at(108, 480)],
  ['ui-tars-1.0', "Thought: Go. Action: click(point='<point>100 200</point>')", at(108, 480)],
  ['ui-tars-1.5', "Action: type(content='it's')", typing("it's")],
  ['autoglm', 'I will tap.\ndo(action="Tap", element=(100, 200), message="Pay?")', at(108, 480)],
  ['ui-simulator', 'Thought: x\nAction: keyborad_enter\nStep Summary: y', { type: 'press', keys: 'Enter' }],
])('%s forgives what its models write (%#)', (name, reply, action) => {
  expect(read(name, reply, phone)).toEqual(action);
});

describe('coordinate spaces that users have confused', () => {
  it('reads [769, 70] as thousandths for Qwen3-VL, and as pixels for Qwen2.5-VL', () => {
    const reply = call('computer', '"left_click", "coordinate": [769, 70]');
    expect(read('qwen3-vl', reply, desktop)).toEqual(at(984, 50));
    expect(read('qwen2.5-vl', reply, desktop)).toEqual(at(764, 69));
  });

  it('tells the two versions of UI-TARS apart, and refuses a place that only the other could mean', () => {
    expect(read('ui-tars-1.0', "click(start_box='(500,500)')", phone)).toEqual(at(540, 1200));
    expect(read('ui-tars-1.5', "click(start_box='(500,500)')", phone)).toEqual(at(494, 498));
    expect(read('ui-tars-1.0', "click(start_box='(546,1204)')", phone)).toContain('end at (1000, 1000)');
  });

  it('rounds halves as Python does', () => {
    expect(smartResize({ width: 1280, height: 720 }, 32, CLIENT_MAX_PIXELS)).toEqual({ width: 1280, height: 704 });
    expect(smartResize({ width: 854, height: 480 }, 28, CLIENT_MAX_PIXELS)).toEqual({ width: 840, height: 476 });
  });

  it('states the size of the image, not of the screen, in the prompt of Qwen2.5-VL', () => {
    const [system] = dialectFor('android', 'qwen2.5-vl', 1280 * 28 * 28).prompt({
      instruction: '',
      observation: phone,
      history: [],
    });
    expect(system!.content[0]).toContain('672x1484');
  });
});

it('keeps the last five screenshots for UI-TARS, and every earlier reply', () => {
  const history = [0, 1, 2, 3, 4, 5].map((n) => ({ observation: phone, thought: `t${n}`, action: 'a', summary: '' }));
  const parts = dialectFor('android', 'ui-tars-1.5')
    .prompt({ instruction: 'Go', observation: phone, history })
    .flatMap(({ content }) => content);
  expect(
    parts.flatMap<string | number>((part) =>
      typeof part === 'string' ? (part.match(/\bt\d/g) ?? []) : part.screenshot,
    ),
  ).toEqual(['t0', 't1', 2, 't2', 3, 't3', 4, 't4', 5, 't5', 6]);
});

it('chooses from a native list with select_option in BrowserGym', () => {
  const [page, , , field] = desktop.elements;
  const list = { ...field!, role: 'combobox', name: 'Sort', properties: { hasPopup: 'menu', focused: true } };
  const option = { ...field!, id: 8, ref: 8, depth: 2, role: 'option', name: 'Price', properties: { selected: true } };
  const observation = { ...desktop, elements: [page!, list, option] };
  const dialect = dialectFor('web', 'browsergym');
  const choose: Action = { type: 'click', target: { element: 8 } };
  expect(dialect.print(choose, observation)).toEqual({ ok: true, text: "select_option('7', 'Price')" });
  expect(read('browsergym', '```python\nselect_option(bid="7", options=["Price"])\n```', observation)).toEqual(choose);
  expect(dialect.observationText(observation)).toBe(
    "RootWebArea 'Shop'\n\t[7] combobox 'Sort' value='Price', hasPopup='menu', focused\n\t\t[8] option 'Price', selected=True",
  );
});

it.each([
  ["click('7', button='right')", false],
  ["dblclick('7', 'left', ['Shift'])", false],
  ["mouse_click(1, 2, 'middle')", false],
  ["click('7', button='left', modifiers=[])", true],
  ["mouse_click(1, 2, 'left')", true],
])('takes %s in BrowserGym for a plain click: %s', (text, ok) => {
  expect(dialectFor('web', 'browsergym').parse(text, desktop).ok).toBe(ok);
});
