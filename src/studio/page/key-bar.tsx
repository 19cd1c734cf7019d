import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { useShortcuts, type Shortcut } from './keys.js';
import { IconButton } from './parts/controls.js';

const SIGNS: Readonly<Record<string, string>> = {
  ...{ ArrowLeft: '←', ArrowRight: '→', ArrowUp: '↑', ArrowDown: '↓' },
  ...{ Escape: 'Esc', Backspace: '⌫', PageUp: 'PgUp', PageDown: 'PgDn' },
};

function Keys({ keys }: Pick<Shortcut, 'keys'>): VNode {
  return (
    <span class="keys">
      {keys.map((key) => (
        <kbd key={key}>{SIGNS[key] ?? key}</kbd>
      ))}
    </span>
  );
}

/** The keys that work at the moment: as many as fit along the bottom, and all of them in a dialog. */
export function KeyBar({ shortcuts }: { shortcuts: readonly Shortcut[] }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const open = (): void => dialog.current?.showModal();
  useShortcuts([{ keys: ['?'], does: 'All keys', run: open }]);
  const isGlobal = ({ keys }: Shortcut): boolean => /^[A-Z?]$/.test(keys[0] ?? '');
  const items = shortcuts
    .toSorted((a, b) => Number(isGlobal(a)) - Number(isGlobal(b)))
    .map(({ keys, does }) => (
      <li key={does}>
        <Keys keys={keys} /> {does}
      </li>
    ));
  return (
    <footer class="key-bar">
      <ul aria-hidden="true">{items.slice(0, -1)}</ul>
      <button class="plain" onClick={open}>
        <kbd>?</kbd> All keys
      </button>
      <dialog ref={dialog} aria-label="Keys">
        <header>
          <h2>Keys in this view</h2>
          <IconButton icon="x" label="Close" onClick={() => dialog.current?.close()} />
        </header>
        <ul>{items}</ul>
        <p class="muted">Capitals need Shift. Tab reaches every control, and Esc leaves a field.</p>
      </dialog>
    </footer>
  );
}
