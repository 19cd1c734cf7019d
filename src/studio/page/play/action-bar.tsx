import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Move, PlayState, WorldEntry } from '../../protocol.js';
import { useShortcuts } from '../keys.js';
import { blurOnEscape, Icon, IconButton } from '../parts/controls.js';

const EXAMPLES = { web: 'click [12]', android: '{"action_type": "long_press", "index": 3}' };

interface Props {
  readonly world: WorldEntry;
  readonly state: PlayState;
  readonly showsControls: boolean;
  setShowsControls(shows: boolean): void;
  /** Resolves to whether the move was taken. */
  act(move: Move): Promise<boolean>;
}

/** Any action can be written here as an agent would write it. */
export function ActionBar({ world, state, act, showsControls, setShowsControls }: Props): VNode {
  const input = useRef<HTMLInputElement>(null);
  useShortcuts([{ keys: ['/'], does: 'Write an action', run: () => input.current?.focus() }]);
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    const field = input.current;
    if (field?.value.trim() && (await act(field.value))) field.value = '';
  };
  return (
    <form class="action-bar" onSubmit={submit}>
      <IconButton icon="arrow-up" label="Scroll up" onClick={() => act({ type: 'scroll', direction: 'up' })} />
      <IconButton icon="arrow-down" label="Scroll down" onClick={() => act({ type: 'scroll', direction: 'down' })} />
      <input
        ref={input}
        class="mono"
        aria-label="Action"
        placeholder={state.done ? 'The episode has stopped. Undo to go on.' : EXAMPLES[world.app.platform]}
        onKeyDown={blurOnEscape}
      />
      <button type="button" aria-pressed={showsControls} onClick={() => setShowsControls(!showsControls)}>
        <Icon name="scan" /> Controls
      </button>
    </form>
  );
}
