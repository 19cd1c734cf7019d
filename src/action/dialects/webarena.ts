import { maxBy } from '../../base/collections.js';
import { areaOf, contains } from '../../screen/geometry.js';
import type { Observation, ObservedElement } from '../../screen/observation.js';
import type { Action, Target } from '../action.js';
import { explainsFailure, fail, IMPOSSIBLE, overlong, type Dialect, type Printed } from './dialect.js';
import { toPlaywright } from './keys.js';
import { REPLY_RULES, studentTurns } from './student-turns.js';
import { parseWebArena, PLAIN_VERBS, webArenaActionIn } from './webarena-parse.js';

const SYSTEM_PROMPT = `You operate a web browser to reach a goal for the user. Each turn shows the part of the page that is in the window as an accessibility tree, the goal, and summaries of your earlier steps. A number in square brackets is an element's id. Act only on elements that are shown, and scroll to find others.

Actions:
click [id]: click an element. To choose from a drop-down list, click the list and then the option.
hover [id]: rest the pointer on an element.
type [id] [text] [1]: click a field, type after what it holds, and press Enter. End with [0] to leave Enter out.
press [keys]: press a key or a combination, such as Enter or Control+c. To empty a field, click it, press Control+a and press Backspace.
scroll [down] or scroll [up]: move the page by one window.
goto [url]: open an address.
go_back or go_forward: move through this tab's history.
new_tab, close_tab or tab_focus [n]: open, close or switch tabs, which count from 0.
stop [answer]: finish. Leave the brackets empty if nothing was asked, and write N/A if the goal cannot be reached.

${REPLY_RULES}`;

/** WebArena's keyboard has keys for these code points only. */
const ON_KEYBOARD = /^[ -\u007f\u0081-\u03e7]*$/;

export const isPage = (element: ObservedElement): boolean => element.role === 'RootWebArea' && element.depth === 0;

/** A point stands for the smallest uncovered element under it; of equals, the innermost. */
export function elementAt(target: Target, { elements }: Observation): ObservedElement | undefined {
  if ('element' in target) return elements.find(({ id }) => id === target.element);
  const under = elements.filter((element) => element.point && !isPage(element) && contains(element.box, target.point));
  return maxBy(under.reverse(), ({ box }) => -areaOf(box));
}

function aimed(verb: string, target: Target, observation: Observation, rest = ''): Printed {
  const element = elementAt(target, observation);
  return element ? { ok: true, text: `${verb} [${element.ref}]${rest}` } : fail('the target is not in the observation');
}

function withText(verb: string, text: string): Printed {
  if (text.includes('\n')) return fail(`${verb} cannot hold a line break`);
  if (text === '' && verb !== 'stop') return fail(`${verb} cannot be empty`);
  return { ok: true, text: `${verb} [${text}]` };
}

function printTyping(action: Extract<Action, { type: 'type' }>, observation: Observation): Printed {
  if (!action.target) return fail('typing needs a target');
  if (action.clear) return fail('typing cannot clear a field');
  if (action.text === '' || action.text.includes('\n')) return fail('typed text must be one line and not empty');
  const printed = aimed('type', action.target, observation, ` [${action.text}] [${action.submit ? 1 : 0}]`);
  if (!printed.ok || ON_KEYBOARD.test(action.text)) return printed;
  return { ...printed, caveat: "types characters that WebArena's own keyboard lacks, such as Chinese or emoji" };
}

function printScroll(
  { direction, target }: Extract<Action, { direction: unknown }>,
  observation: Observation,
): Printed {
  if (direction === 'left' || direction === 'right') return fail('a page cannot be scrolled sideways');
  const element = target && elementAt(target, observation);
  if (target && !(element && isPage(element))) return fail('only the whole page can be scrolled');
  return { ok: true, text: `scroll [${direction}]` };
}

function printAction(action: Action, observation: Observation): Printed {
  switch (action.type) {
    case 'click':
    case 'hover':
      return aimed(action.type, action.target, observation);
    case 'type':
      return printTyping(action, observation);
    case 'scroll':
      return printScroll(action, observation);
    case 'press':
      return withText('press', toPlaywright(action.keys));
    case 'goto':
      return withText('goto', action.url);
    case 'focus_tab':
      return { ok: true, text: `tab_focus [${action.index}]` };
    case 'back':
    case 'forward':
    case 'new_tab':
    case 'close_tab':
      return { ok: true, text: PLAIN_VERBS[action.type] };
    case 'stop':
      if (action.feasible && action.answer === IMPOSSIBLE) return fail('the answer N/A would read as giving up');
      return explainsFailure(action) ?? withText('stop', action.feasible ? action.answer : IMPOSSIBLE);
    default:
      return fail(`WebArena has no ${action.type} action`);
  }
}

export const webArena: Dialect = {
  name: 'webarena',
  platforms: ['web'],
  typing: { aims: true, submits: true },
  print(action, observation) {
    const printed = printAction(action, observation);
    return (printed.ok && overlong(printed.text)) || printed;
  },
  parse: parseWebArena,
  actionIn: webArenaActionIn,
  ...studentTurns(SYSTEM_PROMPT, 'webarena'),
};
