import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Worded } from '../../protocol.js';
import { useShortcuts } from '../keys.js';
import { IconButton } from '../parts/controls.js';

interface Props {
  readonly label: string;
  readonly shortcut: string;
  readonly worded: Worded;
  /** Null restores the original. Absent if the text cannot be reworded. */
  readonly save?: (text: string | null) => Promise<boolean>;
}

function Editor({ label, worded, save, close }: Omit<Required<Props>, 'shortcut'> & { close(): void }): VNode {
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);
  const onKeyDown = async (event: KeyboardEvent): Promise<void> => {
    // Enter also ends the composing of a Chinese word.
    if (event.isComposing) return;
    if (event.key === 'Escape') close();
    if (event.key !== 'Enter') return;
    event.preventDefault();
    const text = field.current?.value.trim() ?? '';
    if (await save(text === '' || text === worded.original ? null : text)) close();
  };
  return (
    <>
      <textarea
        ref={field}
        aria-label={`New ${label}`}
        defaultValue={worded.reworded ?? worded.original}
        onKeyDown={onKeyDown}
      />
      <small class="muted">Enter saves · Esc cancels · Keep the meaning: the actions and the check stay the same</small>
    </>
  );
}

function Editable({ label, shortcut, worded, save }: Required<Props>): VNode {
  const [isEditing, setEditing] = useState(false);
  useShortcuts([{ keys: [shortcut], does: `Reword ${label}`, run: () => setEditing(true) }]);
  if (isEditing) return <Editor {...{ label, worded, save }} close={() => setEditing(false)} />;
  return (
    <>
      <span>{worded.reworded ?? worded.original}</span>
      <IconButton icon="pencil" label={`Reword the ${label}`} onClick={() => setEditing(true)} />
      {worded.reworded !== undefined && (
        <small class="muted">
          Originally: {worded.original}{' '}
          <button class="link" onClick={() => save(null)}>
            Restore
          </button>
        </small>
      )}
    </>
  );
}

export function Rewordable({ save, ...props }: Props): VNode {
  return <span class="rewordable">{save ? <Editable {...props} save={save} /> : props.worded.original}</span>;
}
