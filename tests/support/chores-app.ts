import { label, list, PACKAGE, page, type MadeApp, type MadeState } from './droidbot.js';

export const CHORES = ['Water the ferns', 'Buy stamps', 'Oil the gate'];
const ADDED = 'Mend the fence';

const button = (text: string, y: number, enabled = true): ReturnType<typeof label> =>
  label(text.toLowerCase().replace(' ', '_'), text, y, {
    kind: 'Button',
    clickable: true,
    enabled,
    color: enabled ? '#1565c0' : '#9e9e9e',
  });

function home(chores: readonly string[]): MadeState {
  return {
    root: page('Chores', label('count', `${chores.length} chores`, 120), list(chores, 660), button('Add chore', 890)),
  };
}

function form(text?: string): MadeState {
  const field = {
    kind: 'EditText',
    editable: true,
    clickable: true,
    focusable: true,
    ...(text ? { focused: true } : { color: '#9e9e9e' }),
  };
  return {
    activity: `${PACKAGE}/.Edit`,
    root: page('New chore', label('name', text ?? 'Name', 120, field), button('Save', 220, !!text)),
  };
}

function detail(chore: string): MadeState {
  return {
    activity: `${PACKAGE}/.Chore`,
    root: page(chore, label('state', 'Not done yet', 120), button('Delete', 220)),
  };
}

/** A trace that opens a chore, deletes another, adds one at the end of the list and opens that. */
export function choresApp(): MadeApp {
  const [first, second, third] = CHORES as [string, string, string];
  return {
    states: {
      ...{ three: home(CHORES), two: home([first, third]), added: home([first, third, ADDED]) },
      ...{ blank: form(), filled: form(ADDED), first: detail(first), second: detail(second), own: detail(ADDED) },
    },
    events: [
      { from: 'three', to: 'first', on: first },
      { from: 'first', to: 'three', event: { event_type: 'key', name: 'BACK' } },
      { from: 'three', to: 'second', on: second },
      { from: 'second', to: 'two', on: 'Delete' },
      { from: 'two', to: 'blank', on: 'Add chore' },
      { from: 'blank', to: 'filled', on: 'name', event: { event_type: 'set_text', text: ADDED } },
      { from: 'filled', to: 'added', on: 'Save' },
      { from: 'added', to: 'own', on: ADDED },
    ],
  };
}
