import { createContext } from 'preact';
import { useContext, useLayoutEffect, useRef } from 'preact/hooks';

export interface Shortcut {
  /** As `KeyboardEvent.key` names them. */
  readonly keys: readonly string[];
  readonly does: string;
  /** Takes the position of the key that was pressed. */
  run(which: number): void;
}

/** Takes the shortcuts of a part of the page, to list them, and returns a function that withdraws them. */
export const ShortcutList = createContext<(shortcuts: readonly Shortcut[]) => () => void>(() => () => undefined);

function isForThePage({ target, key, ctrlKey, metaKey, altKey, defaultPrevented }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey || defaultPrevented || !(target instanceof Element)) return false;
  return !target.closest(key.startsWith('Arrow') ? 'input, textarea, select, dialog, pre' : 'input, textarea, dialog');
}

/** Binds keys for as long as the component is shown. */
export function useShortcuts(shortcuts: readonly Shortcut[]): void {
  const latest = useRef(shortcuts);
  latest.current = shortcuts;
  const list = useContext(ShortcutList);
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const shortcut = isForThePage(event) && latest.current.find(({ keys }) => keys.includes(event.key));
      if (!shortcut) return;
      event.preventDefault();
      shortcut.run(shortcut.keys.indexOf(event.key));
    };
    const withdraw = list(latest.current);
    addEventListener('keydown', onKey);
    return () => {
      withdraw();
      removeEventListener('keydown', onKey);
    };
  }, []);
}
