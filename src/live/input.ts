import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { selectsAll, type Action, type Direction } from '../action/action.js';
import { controlOf, formOf, isSubmitter, labelOf } from '../screen/controls.js';
import { isField, isPicker } from '../screen/fields.js';
import type { Screen } from '../screen/screen.js';
import { elementsOf, type ElementNode, type NodeId } from '../screen/tree.js';
import { ask } from './ask.js';
import { dangerOf, type Danger } from './danger.js';

const LONG_PRESS_MS = 700;
const WAIT_MS = 1000;
const OPPOSITE: Record<Direction, Direction> = { up: 'down', down: 'up', left: 'right', right: 'left' };
const KEY_NAMES: Record<string, string> = {
  ctrl: 'Control',
  cmd: 'Meta',
  esc: 'Escape',
  return: 'Enter',
  del: 'Delete',
  up: 'ArrowUp',
  down: 'ArrowDown',
  left: 'ArrowLeft',
  right: 'ArrowRight',
};
const SELECT_ALL = 'ControlOrMeta+a';
const UNREACHABLE = 'the target is hidden, covered or gone';

export interface Aimed {
  /** The node that is aimed at, then the element that holds it and those around that. */
  readonly id: number | undefined;
  readonly line: readonly ElementNode[];
}

function keyName(key: string): string {
  if (key.length === 1) return key;
  const spelled = key.replace(
    /^(arrow|page)?(.)/i,
    (_, group = '', first: string) => group.replace(/^./, (c: string) => c.toUpperCase()) + first.toUpperCase(),
  );
  return KEY_NAMES[key.toLowerCase()] ?? spelled;
}

/** Judges the control that an action would set off, which for Enter in a field is its form's first button. */
export function dangerOfAction(screen: Screen, action: Action, target: NodeId | undefined): Danger | null {
  if (['hover', 'scroll', 'swipe'].includes(action.type)) return null;
  const isKey = action.type === 'press' && /(?:enter|return|space| )$/i.test(action.keys);
  const id = target ?? (isKey || action.type === 'type' ? screen.view.focus : null);
  let control = id === null ? undefined : controlOf(screen.root, id);
  if (control && isField(control)) {
    const form = (isKey || (action.type === 'type' && action.submit)) && formOf(screen.root, control);
    control = form ? elementsOf(form).find(isSubmitter) : undefined;
  }
  return control ? dangerOf({ label: labelOf(control), url: control.attrs.href }) : null;
}

export function isDropDown(element: ElementNode | undefined): boolean {
  return element?.tag === 'select' && !('multiple' in element.attrs) && !(Number(element.attrs.size) > 1);
}

async function point(page: Page, action: Action, { id, line }: Aimed, isTouch: boolean): Promise<string | undefined> {
  const [element] = line;
  if (id === undefined || !element) return UNREACHABLE;
  if (element.tag === 'option' && line.some(isDropDown))
    return (await ask(page, 'choose', element.id)) ? undefined : UNREACHABLE;
  const reached = await ask(page, 'aim', id);
  if (!reached) return UNREACHABLE;
  const { x, y } = 'target' in action && action.target && 'point' in action.target ? action.target.point : reached;
  if (action.type === 'hover') await page.mouse.move(x, y);
  else if (isDropDown(element)) await ask(page, 'focus', element.id);
  else if (action.type === 'double_click') await page.mouse.dblclick(x, y);
  else if (action.type === 'long_press') await page.mouse.click(x, y, { delay: LONG_PRESS_MS });
  else if (isTouch) await page.touchscreen.tap(x, y);
  else await page.mouse.click(x, y);
  return undefined;
}

async function type(
  page: Page,
  action: Action & { type: 'type' },
  aimed: Aimed,
  isTouch: boolean,
): Promise<string | undefined> {
  const [field] = aimed.line;
  if (field && isPicker(field)) {
    await ask(page, 'setValue', field.id, action.text);
  } else {
    const failure = action.target && (await point(page, action, aimed, isTouch));
    if (failure) return failure;
    await page.keyboard.press(action.clear ? SELECT_ALL : 'Control+End');
    if (action.clear && !action.text) await page.keyboard.press('Delete');
    // Only the last character comes as a key, which is enough for scripts that listen to keys and spares a request for each.
    const characters = Array.from(action.text);
    const last = characters.at(-1) === '\n' ? undefined : characters.pop();
    if (characters.length > 0) await page.keyboard.insertText(characters.join(''));
    if (last) await page.keyboard.type(last);
  }
  if (action.submit) await page.keyboard.press('Enter');
  return undefined;
}

/** Does what a user would with mouse, finger and keys. Returns why not, if it could not be done. */
export async function sendInput(
  page: Page,
  action: Action,
  aimed: Aimed,
  isTouch: boolean,
): Promise<string | undefined> {
  switch (action.type) {
    case 'click':
    case 'double_click':
    case 'long_press':
    case 'hover':
      return point(page, action, aimed, isTouch);
    case 'type':
      return type(page, action, aimed, isTouch);
    case 'press':
      if (selectsAll(action)) return page.keyboard.press(SELECT_ALL).then(() => undefined);
      return page.keyboard
        .press(
          action.keys
            .split(/\+(?!$)/)
            .map(keyName)
            .join('+'),
        )
        .then(
          () => undefined,
          (error: unknown) =>
            /Unknown key/.test(String(error)) ? `there is no key ${action.keys}` : Promise.reject(error),
        );
    case 'scroll':
    case 'swipe':
      await ask(page, 'scroll', {
        id: aimed.id,
        direction: action.type === 'scroll' ? action.direction : OPPOSITE[action.direction],
      });
      return undefined;
    case 'back':
    case 'forward':
      await ask(page, 'travel', action.type === 'back' ? -1 : 1);
      return undefined;
    case 'wait':
      return sleep(WAIT_MS, undefined);
    default:
      return `${action.type} is not something that a page can do`;
  }
}
