import { replacesText, selectsAll, targetIdOf, type Action, type Direction } from '../../action/action.js';
import { controlOf, formOf, isSubmitter, labelledField } from '../../screen/controls.js';
import { fieldText, isTextField } from '../../screen/fields.js';
import { focusedElement, isSelectable, selectOf, withAllSelected, withChosen, withText } from '../../screen/input.js';
import type { Screen } from '../../screen/screen.js';
import { elementsOf, lineage, type ElementNode } from '../../screen/tree.js';

/**
 * An action reduced to what the app sees, so that different ways of doing one thing meet in the index:
 * a tap on a row's label is a tap on the row, and Enter in a field is a click on its form's button.
 */
export interface Gesture {
  readonly verb: string;
  /** The screen as the app then finds it, with anything typed already in its field. */
  readonly screen: Screen;
  readonly control?: ElementNode;
}

const OPPOSITE: Readonly<Record<Direction, Direction>> = { up: 'down', down: 'up', left: 'right', right: 'left' };
const ERASERS = ['backspace', 'delete'];

/** The side that a scroll or a swipe reveals. */
export function revealedSide(action: Action & { type: 'scroll' | 'swipe' }): Direction {
  return action.type === 'swipe' ? OPPOSITE[action.direction] : action.direction;
}

export function scrollVerb(side: Direction, reversed = false): string {
  return `scroll ${reversed ? OPPOSITE[side] : side}`;
}

export function gestureOf(screen: Screen, action: Action): Gesture {
  const id = targetIdOf(action);
  const { root } = screen;
  const struck = id === undefined ? undefined : (controlOf(root, id) ?? lineage(root, id)[0]);
  const control = struck && (labelledField(root, struck) ?? struck);
  switch (action.type) {
    case 'click': {
      if (control && isSubmitter(control) && formOf(root, control)) return submission(screen, control);
      const select = control && selectOf(root, control);
      return select
        ? { verb: 'choose', screen: withChosen(screen, select, control), control }
        : { verb: 'click', screen, control };
    }
    case 'type': {
      const field = control ?? focusedElement(screen);
      if (!field || !isTextField(field)) return { verb: 'type', screen, control: field };
      const inTextarea = field.tag === 'textarea';
      const text = action.text + (action.submit && inTextarea ? '\n' : '');
      const typed = withText(screen, field, text, replacesText({ ...action, text }, screen));
      return action.submit && !inTextarea ? submission(typed, field) : { verb: 'type', screen: typed, control: field };
    }
    case 'press': {
      const focused = focusedElement(screen);
      const keys = action.keys.toLowerCase();
      if (isSelectable(screen, focused)) {
        if (selectsAll(action)) return { verb: 'select all', screen: withAllSelected(screen), control: focused };
        const empties = ERASERS.includes(keys) && (screen.view.selected || fieldText(screen, focused) === '');
        if (empties) return gestureOf(screen, { type: 'type', text: '', submit: false, clear: true });
      }
      if (keys !== 'enter' || !focused) return { verb: `press ${keys}`, screen };
      return isTextField(focused)
        ? gestureOf(screen, { type: 'type', text: '', submit: true, clear: false })
        : gestureOf(screen, { type: 'click', target: { element: focused.id } });
    }
    case 'scroll':
    case 'swipe':
      return { verb: scrollVerb(revealedSide(action)), screen, control: scrollingView(screen, id) };
    default:
      return { verb: action.type, screen, control };
  }
}

/** Aimed at the form, unless one of its other buttons was used or there is no form. */
function submission(screen: Screen, source: ElementNode): Gesture {
  const form = formOf(screen.root, source);
  const isDefault = form && (!isSubmitter(source) || elementsOf(form).find(isSubmitter) === source);
  return { verb: 'submit', screen, control: isDefault ? form : source };
}

function scrollingView(screen: Screen, id: number | undefined): ElementNode | undefined {
  return id === undefined ? undefined : lineage(screen.root, id).find(({ attrs }) => 'data-scrollable' in attrs);
}
