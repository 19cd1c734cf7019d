import type { Observation, ObservedElement } from '../../screen/observation.js';
import type { Action, Target } from '../action.js';
import { descendantsOf, hasBid, isNativeList, printTree } from './browsergym-tree.js';
import { escapeChatMarkup, oneLine, withinTag } from './chat-markup.js';
import { keyOf, parsing, printing, unfit, type Dialect, type Situation } from './dialect.js';
import { fromPlaywright, toPlaywright } from './keys.js';
import { directionOf, textArgument } from './pointing.js';
import { readCall, singleQuoted } from './python-call.js';
import { elementAt, isPage } from './webarena.js';

const SYSTEM_PROMPT = `You operate a web browser to reach a goal for the user. Each turn shows the goal, the part of the page that is in the window as an accessibility tree, and your earlier steps. A number in square brackets is an element's bid.

An action is one Python call, with the bid as a string:
click('12'), dblclick('12') and hover('12') act on an element.
fill('12', 'text') replaces what a field holds.
press('12', 'Enter') presses a key or a combination in an element.
select_option('12', 'Label') chooses from a drop-down list.
scroll(0, 720) turns the wheel by so many pixels to the right and down.
goto('url'), go_back() and go_forward() navigate.
new_tab(), tab_close() and tab_focus(0) work the tabs.
noop() waits.
send_msg_to_user('answer') finishes. Leave it empty if nothing was asked.
report_infeasible('reason') gives up on a goal that cannot be reached.

Give your reasons in <think></think>, and then one action in <action></action>.`;

const POINTING = { click: 'click', double_click: 'dblclick', hover: 'hover' } as const;
const MOUSE = { click: 'mouse_click', double_click: 'mouse_dblclick', hover: 'mouse_move' } as const;
const PLAIN = {
  back: 'go_back',
  forward: 'go_forward',
  new_tab: 'new_tab',
  close_tab: 'tab_close',
  wait: 'noop',
} as const;

const call = (name: string, ...texts: string[]): string => `${name}(${texts.map(singleQuoted).join(', ')})`;

function bidOf(element: ObservedElement | undefined): string {
  if (!element) return unfit('the target is not in the observation');
  return hasBid(element) ? String(element.ref) : unfit('the target is plain text, which has no bid');
}

function focusedIn({ elements }: Observation): ObservedElement | undefined {
  return elements.findLast((element) => element.properties.focused === true && hasBid(element));
}

const optionNamed = (list: ObservedElement, label: unknown, observation: Observation): ObservedElement | undefined =>
  descendantsOf(list, observation).find(({ role, name }) => role === 'option' && name === label);

/** A native option takes no click there. */
function choice(option: ObservedElement | undefined, observation: Observation): string | undefined {
  const lists = option?.role === 'option' ? observation.elements.filter(isNativeList) : [];
  const list = lists.find((candidate) => option && descendantsOf(candidate, observation).includes(option));
  if (!list || !option) return undefined;
  if (optionNamed(list, option.name, observation) !== option) return unfit('an earlier option has the same label');
  return call('select_option', bidOf(list), option.name);
}

function printAction(action: Action, observation: Observation): string {
  const aimed = 'target' in action && action.target ? elementAt(action.target, observation) : undefined;
  switch (action.type) {
    case 'click':
    case 'double_click':
    case 'hover':
      return (action.type === 'click' && choice(aimed, observation)) || call(POINTING[action.type], bidOf(aimed));
    case 'type':
      if (action.submit) return unfit('typing and pressing Enter are two actions');
      return action.clear ? call('fill', bidOf(aimed), action.text) : unfit('typing always clears the field');
    case 'press':
      return call(
        'press',
        bidOf(focusedIn(observation) ?? unfit('no element has the focus')),
        toPlaywright(action.keys),
      );
    case 'scroll': {
      if (action.target && !(aimed && isPage(aimed))) return unfit('only the whole page can be scrolled');
      const { width, height } = observation.viewport;
      const by = { up: [0, -height], down: [0, height], left: [-width, 0], right: [width, 0] };
      return `scroll(${by[action.direction].join(', ')})`;
    }
    case 'goto':
      return call('goto', action.url);
    case 'focus_tab':
      return `tab_focus(${action.index})`;
    case 'stop':
      return call(action.feasible ? 'send_msg_to_user' : 'report_infeasible', action.answer);
    case 'long_press':
    case 'swipe':
    case 'open_app':
    case 'home':
      return unfit(`BrowserGym has no ${action.type} action`);
    default:
      return call(PLAIN[action.type]);
  }
}

function readAction(source: string, observation: Observation): Action {
  const { name, args } = readCall(source);
  const given = (position: number, key: string): unknown => args.get(position) ?? args.get(key);
  const text = (position: number, key: string): string => textArgument(given(position, key), key);
  const number = (position: number, key: string): number =>
    Number.isFinite(Number(text(position, key))) ? Number(text(position, key)) : unfit(`${key} must be a number`);
  const target = (): Target => ({ element: number(0, 'bid') });
  const pressed = (keys: string): Action => ({ type: 'press', keys: fromPlaywright(keys) });
  const [pointing, mouse, plain] = [keyOf(POINTING, name), keyOf(MOUSE, name), keyOf(PLAIN, name)];
  const button = given(mouse ? 2 : 1, 'button') ?? 'left';
  const held = pointing ? [given(2, 'modifiers') ?? []].flat() : [];
  if ((pointing || mouse) && (button !== 'left' || held.length > 0)) {
    return unfit('only the left button can be clicked, with no key held');
  }
  if (pointing) return { type: pointing, target: target() };
  if (mouse) return { type: mouse, target: { point: { x: number(0, 'x'), y: number(1, 'y') } } };
  if (plain) return { type: plain };
  switch (name) {
    case 'fill':
    case 'clear':
      return {
        type: 'type',
        target: target(),
        text: name === 'fill' ? text(1, 'value') : '',
        submit: false,
        clear: true,
      };
    case 'keyboard_type':
      return { type: 'type', text: text(0, 'text'), submit: false, clear: false };
    case 'keyboard_press':
      return pressed(text(0, 'key'));
    case 'press':
      if (focusedIn(observation)?.ref === number(0, 'bid')) return pressed(text(1, 'key_comb'));
      return unfit('click the element first, to give it the focus');
    case 'select_option': {
      const list = elementAt(target(), observation) ?? unfit('there is no such list on the screen');
      const option = optionNamed(list, [given(1, 'options')].flat()[0], observation);
      return option?.point
        ? { type: 'click', target: { element: option.id } }
        : unfit('open the list, and choose an option that it shows');
    }
    case 'scroll':
      if (number(0, 'delta_x') === 0 && number(1, 'delta_y') === 0) return { type: 'wait' };
      return { type: 'scroll', direction: directionOf(number(0, 'delta_x'), number(1, 'delta_y')) };
    case 'goto':
      return { type: 'goto', url: text(0, 'url') };
    case 'tab_focus':
      return { type: 'focus_tab', index: number(0, 'index') };
    case 'send_msg_to_user':
      return { type: 'stop', answer: text(0, 'text'), feasible: true };
    case 'report_infeasible':
      return { type: 'stop', answer: text(0, 'reason'), feasible: false };
    default:
      return unfit(`${name.slice(0, 40)} cannot be performed here`);
  }
}

/** The headings are those of AgentLab's generic agent, the usual client. */
function userTurn({ instruction, observation, history }: Situation): string {
  const { tabs, url } = observation;
  const listed = tabs.titles.map((title, i) =>
    i === tabs.current
      ? `Tab ${i} (active tab):\n    Title: ${oneLine(title)}\n    URL: ${oneLine(url)}`
      : `Tab ${i}:\n    Title: ${oneLine(title)}`,
  );
  return [
    `## Goal:\n${oneLine(instruction)}`,
    '# Observation of current step:',
    `## Currently open tabs:\n${listed.join('\n')}`,
    `## AXTree:\n${escapeChatMarkup(printTree(observation))}`,
    '# History of interaction with the task:',
    ...history.map(
      ({ thought, action }, step) => `## step ${step}\n\n### Think:\n${oneLine(thought)}\n\n### Action:\n${action}`,
    ),
  ].join('\n\n');
}

export const browserGym: Dialect = {
  name: 'browsergym',
  platforms: ['web'],
  typing: { aims: true, submits: false },
  observationText: printTree,
  print: (action, observation) => printing(() => printAction(action, observation)),
  parse: (text, observation) => parsing(text, (trimmed) => readAction(trimmed, observation)),
  actionIn: (reply) => withinTag('action', reply) ?? reply.split(/```(?:python)?/, 3)[1] ?? reply,
  prompt: (situation) => [
    { role: 'system', content: [situation.systemPrompt ?? SYSTEM_PROMPT] },
    { role: 'user', content: [userTurn(situation), { screenshot: situation.history.length }] },
  ],
  assistantTurn: ({ thought, action }) => `<think>\n${oneLine(thought)}\n</think>\n\n<action>\n${action}\n</action>`,
};
