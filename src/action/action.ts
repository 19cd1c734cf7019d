import type { Point } from '../screen/geometry.js';
import type { Screen } from '../screen/screen.js';
import type { NodeId } from '../screen/tree.js';

/** An element by its node id (dialects translate Android's indices), or a pixel. */
export type Target = { readonly element: NodeId } | { readonly point: Point };

export type Direction = 'up' | 'down' | 'left' | 'right';

export type Action =
  /** An option is chosen by clicking its `<select>` and then the option. */
  | { readonly type: 'click' | 'double_click' | 'long_press' | 'hover'; readonly target: Target }
  /** With no target, into the focused field. `submit` presses Enter afterwards; `clear` empties the field first. */
  | {
      readonly type: 'type';
      readonly target?: Target;
      readonly text: string;
      readonly submit: boolean;
      readonly clear: boolean;
    }
  /** Keys are named as in `Enter`, `Escape` or `ctrl+c`. */
  | { readonly type: 'press'; readonly keys: string }
  /** A scroll names the side to reveal, and a swipe the way that the finger moves. No target means the screen. */
  | { readonly type: 'scroll' | 'swipe'; readonly direction: Direction; readonly target?: Target }
  | { readonly type: 'goto'; readonly url: string }
  | { readonly type: 'focus_tab'; readonly index: number }
  | { readonly type: 'open_app'; readonly name: string }
  | { readonly type: 'back' | 'forward' | 'new_tab' | 'close_tab' | 'home' | 'wait' }
  /** The answer is empty if nothing was asked. */
  | { readonly type: 'stop'; readonly answer: string; readonly feasible: boolean };

export type ActionType = Action['type'];

export function targetOf(action: Action): Target | undefined {
  return 'target' in action ? action.target : undefined;
}

export function targetIdOf(action: Action): NodeId | undefined {
  const target = targetOf(action);
  return target && 'element' in target ? target.element : undefined;
}

export function selectsAll(action: Action): boolean {
  return action.type === 'press' && /^(?:ctrl|control|meta|cmd)\+a$/i.test(action.keys);
}

/** Whether typing takes the place of a field's text. Aiming at a field clicks it, which ends any selection. */
export function replacesText(action: Action & { type: 'type' }, { view }: Screen): boolean {
  return action.clear || (!action.target && !!view.selected && action.text !== '');
}
