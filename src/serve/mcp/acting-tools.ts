import { z } from 'zod';
import { fromPlaywright } from '../../action/dialects/keys.js';
import { directionOf } from '../../action/dialects/pointing.js';
import { DioramaError } from '../../base/errors.js';
import { isChecked } from '../../screen/fields.js';
import type { Platform } from '../../screen/screen.js';
import { shownTexts } from '../../screen/texts.js';
import { targetNamed, type Hand } from './hand.js';
import { quoted } from './snapshot.js';

/** A tool that acts in the app. Names and arguments are Playwright MCP's wherever it has such a tool. */
export interface ActingTool {
  readonly name: string;
  readonly description: string;
  readonly schema: z.ZodObject;
  /** Unset if it works on both. */
  readonly platform?: Platform;
  run(hand: Hand, input: unknown): Promise<void>;
}

function tool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  run: (hand: Hand, input: z.output<z.ZodObject<Shape>>) => Promise<void>,
  platform?: Platform,
): ActingTool {
  const schema = z.object(shape);
  return {
    name: `browser_${name}`,
    description,
    schema,
    platform,
    run: (hand, input) => run(hand, schema.parse(input)),
  };
}

const text = z.string().max(20_000);

export const AIM = {
  target: text.optional().describe('The ref of an element in the snapshot, such as e12'),
  ref: text.optional().describe('Another name for target'),
  element: text.optional().describe('The element in your own words. It is not read'),
};

const field = z.object({
  ...AIM,
  name: text.optional().describe('The field in your own words. It is not read'),
  type: z.enum(['textbox', 'checkbox', 'radio', 'combobox', 'slider']),
  value: text.describe('The text; true or false for a checkbox or a radio button; the label of an option'),
});

async function fill(hand: Hand, { type, value, ...aim }: z.output<typeof field>): Promise<void> {
  const target = targetNamed(aim);
  if (type === 'combobox') return hand.choose(target, value);
  if (type === 'textbox' || type === 'slider') {
    return hand.perform({ type: 'type', target, text: value, submit: false, clear: true });
  }
  if (value !== 'true' && value !== 'false') {
    throw new DioramaError(`A ${type} cannot be set to ${quoted(value)}.`, { remedy: 'Give true or false.' });
  }
  const toggle = hand.element(target);
  const isOn = toggle && (toggle.attrs['aria-checked'] === 'true' || isChecked(hand.screen, toggle));
  if (String(isOn) !== value) await hand.perform({ type: 'click', target });
}

/** Listed so that they are refused, and not taken for a plain click. */
const PLAIN_CLICK = {
  button: z.literal('left').optional(),
  modifiers: z.array(z.string()).max(0, 'No key can be held during a click').optional(),
};

function open(hand: Hand, url: string, base: string): Promise<void> {
  return hand.perform({ type: 'goto', url: URL.parse(url, base)?.href ?? url });
}

const ELEMENT_TOOLS = [
  tool(
    'click',
    'Click or tap an element',
    { ...AIM, ...PLAIN_CLICK, doubleClick: z.boolean().optional() },
    (hand, input) => hand.perform({ type: input.doubleClick ? 'double_click' : 'click', target: targetNamed(input) }),
  ),
  tool(
    'type',
    'Put text in a field, in place of what it holds',
    {
      ...{ ...AIM, text },
      submit: z.boolean().optional().describe('Press Enter afterwards'),
      slowly: z.boolean().optional().describe('Type after what the field holds'),
    },
    (hand, { text: typed, submit = false, slowly = false, ...aim }) =>
      hand.perform({ type: 'type', target: targetNamed(aim), text: typed, submit, clear: !slowly }),
  ),
  tool('fill_form', 'Fill in several fields', { fields: z.array(field).min(1).max(200) }, async (hand, { fields }) => {
    for (const each of fields) await fill(hand, each);
  }),
  tool(
    'select_option',
    'Choose from a drop-down list',
    { ...AIM, values: z.array(text).length(1).describe('The label or the value of one option') },
    (hand, { values: [wanted = ''], ...aim }) => hand.choose(targetNamed(aim), wanted),
    'web',
  ),
  tool(
    'hover',
    'Rest the pointer on an element',
    AIM,
    (hand, aim) => hand.perform({ type: 'hover', target: targetNamed(aim) }),
    'web',
  ),
  tool(
    'long_press',
    'Hold a finger on an element',
    AIM,
    (hand, aim) => hand.perform({ type: 'long_press', target: targetNamed(aim) }),
    'android',
  ),
];

const INPUT_TOOLS = [
  tool(
    'press_key',
    'Press a key',
    { key: text.min(1).describe('Such as Enter, Escape or Control+a') },
    (hand, { key }) => hand.perform({ type: 'press', keys: fromPlaywright(key) }),
  ),
  tool(
    'mouse_click_xy',
    'Click or tap a pixel of the screenshot',
    { x: z.number(), y: z.number(), ...PLAIN_CLICK, clickCount: z.int().min(1).max(2).optional() },
    (hand, { x, y, clickCount }) =>
      hand.perform({ type: clickCount === 2 ? 'double_click' : 'click', target: { point: { x, y } } }),
  ),
  tool(
    'mouse_wheel',
    'Scroll the screen, or the pane around an element, by one window. Only the direction counts',
    { ...AIM, deltaX: z.number().default(0), deltaY: z.number().default(0).describe('Positive for down') },
    (hand, { deltaX, deltaY, ...aim }) => {
      if (deltaX === 0 && deltaY === 0) return hand.perform({ type: 'wait' });
      const target = (aim.target ?? aim.ref) === undefined ? undefined : targetNamed(aim);
      return hand.perform({ type: 'scroll', direction: directionOf(deltaX, deltaY), target });
    },
  ),
  tool(
    'wait_for',
    'Let the screen update, and check that a text is there or has gone. No real time passes',
    { time: z.number().optional(), text: text.optional(), textGone: text.optional() },
    async (hand, { text: wanted, textGone }) => {
      await hand.perform({ type: 'wait' });
      const shows = (words: string): boolean => shownTexts(hand.screen.root).join(' ').includes(words);
      if ((wanted && shows(wanted)) || (textGone && !shows(textGone))) return;
      const remedy = 'Waiting longer will not change that.';
      if (wanted) throw new DioramaError(`${quoted(wanted)} is not there.`, { remedy });
      if (textGone) throw new DioramaError(`${quoted(textGone)} is still there.`, { remedy });
    },
  ),
];

const NAVIGATION_TOOLS = [
  tool(
    'navigate',
    'Open an address of this site',
    { url: text },
    (hand, { url }) => open(hand, url, hand.screen.url),
    'web',
  ),
  tool('navigate_back', 'Go back', {}, (hand) => hand.perform({ type: 'back' })),
  tool('navigate_forward', 'Go forward', {}, (hand) => hand.perform({ type: 'forward' }), 'web'),
  tool('navigate_home', 'Press the Home button', {}, (hand) => hand.perform({ type: 'home' }), 'android'),
  tool(
    'open_app',
    'Open an app',
    { name: text },
    (hand, { name }) => hand.perform({ type: 'open_app', name }),
    'android',
  ),
  tool(
    'tabs',
    'List, open, close or select tabs',
    {
      action: z.enum(['list', 'new', 'close', 'select']),
      index: z.int().min(0).optional(),
      url: text.optional().describe('To open in a new tab'),
    },
    async (hand, { action, index, url }) => {
      if (action === 'new') {
        const base = hand.screen.url;
        await hand.perform({ type: 'new_tab' });
        return url ? open(hand, url, base) : undefined;
      }
      if (action === 'select' && index === undefined) {
        throw new DioramaError('No tab is named.', { remedy: 'Give its index, counted from 0.' });
      }
      if (action !== 'list' && index !== undefined) await hand.perform({ type: 'focus_tab', index });
      if (action === 'close') await hand.perform({ type: 'close_tab' });
    },
    'web',
  ),
];

export function actingTools(platform: Platform): ActingTool[] {
  return [...NAVIGATION_TOOLS, ...ELEMENT_TOOLS, ...INPUT_TOOLS].filter(
    (each) => (each.platform ?? platform) === platform,
  );
}
