import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { maxBy } from '../../../base/collections.js';
import { areaOf, contains, type Point } from '../../../screen/geometry.js';
import type { Control, Move, PlayState, WorldEntry } from '../../protocol.js';
import { supportOf } from '../map/cluster-panel.js';
import { IconButton } from '../parts/controls.js';
import { Fitted, over, screenUrl } from '../parts/pictures.js';

/** One turn of a wheel sends many events, and is one scroll. */
const WHEEL_PAUSE_MS = 250;

interface Props {
  readonly world: WorldEntry;
  readonly state: PlayState;
  readonly controls: readonly Control[];
  readonly showsControls: boolean;
  /** The screen was reached by a move, and not by undoing or looking back. */
  readonly hasJustActed: boolean;
  act(move: Move): Promise<boolean>;
}

/** A real field over the pictured one, since typing is one action and not one for each key. */
function Typing({
  state: { field, screen },
  act,
  hasJustActed,
}: Pick<Props, 'state' | 'act' | 'hasJustActed'>): VNode | null {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    // A field that a page focuses by itself must not take the keys of the studio.
    if (hasJustActed && field?.wasClicked) input.current?.focus({ preventScroll: true });
  }, []);
  if (!field) return null;
  const onKeyDown = (event: KeyboardEvent): void => {
    const text = input.current?.value ?? '';
    if (event.isComposing) return;
    if (event.key === 'Escape') input.current?.blur();
    if (event.key !== 'Enter' && (event.key !== 'Tab' || text === field.text)) return;
    event.preventDefault();
    const clear = !text.startsWith(field.text);
    const typed = clear ? text : text.slice(field.text.length);
    void act({ type: 'type', target: { element: field.element }, text: typed, submit: event.key === 'Enter', clear });
  };
  return (
    <div class="typing" style={over(field.box, screen.viewport)} onClick={(event) => event.stopPropagation()}>
      <input ref={input} aria-label="Text to type" defaultValue={field.text} onKeyDown={onKeyDown} />
      <small>Enter submits · Tab only types · Esc</small>
    </div>
  );
}

function Glass({ world, state, controls, showsControls, act, hasJustActed }: Props): VNode {
  const { screen } = state;
  const [pointer, setPointer] = useState<Point>();
  const lastWheel = useRef(-Infinity);
  const pointOf = ({ clientX, clientY, currentTarget }: MouseEvent): Point => {
    const { left, top, width } = (currentTarget as Element).getBoundingClientRect();
    const scale = screen.viewport.width / width;
    return { x: Math.round((clientX - left) * scale), y: Math.round((clientY - top) * scale) };
  };
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const isNewTurn = event.timeStamp - lastWheel.current > WHEEL_PAUSE_MS;
    lastWheel.current = event.timeStamp;
    if (isNewTurn && event.deltaY !== 0) void act({ type: 'scroll', direction: event.deltaY < 0 ? 'up' : 'down' });
  };
  const under = controls.filter(({ box }) => pointer && contains(box, pointer));
  const pointed = maxBy(under, ({ box }) => -areaOf(box));
  const press = (event: Event, { action }: Control): void => {
    event.stopPropagation();
    void act(action.type === 'type' && action.target ? { type: 'click', target: action.target } : action);
  };
  return (
    <div
      class={showsControls ? 'shot glass shows-controls' : 'shot glass'}
      onClick={(event) => act({ type: 'click', target: { point: pointOf(event) } })}
      onPointerMove={(event) => setPointer(pointOf(event))}
      onPointerLeave={() => setPointer(undefined)}
      onWheel={onWheel}
    >
      <img src={screenUrl(world, screen)} alt={`The simulated screen: ${screen.title}`} draggable={false} />
      {controls.map((control, i) => (
        <button
          key={i}
          class={control === pointed ? 'region pointed' : 'region'}
          data-tone={supportOf(control)}
          aria-label={`${control.label} (${supportOf(control)})`}
          style={over(control.box, screen.viewport)}
          onClick={(event) => press(event, control)}
        />
      ))}
      <Typing key={`${screen.id} ${state.field?.wasClicked}`} {...{ state, act, hasJustActed }} />
    </div>
  );
}

/** The screen in a browser's window or a phone. It is a picture: nothing of the app runs here. */
export function Device(props: Props): VNode {
  const { world, state, act } = props;
  const { screen, tabs } = state;
  const back = <IconButton icon="arrow-left" label="Back" onClick={() => act({ type: 'back' })} />;
  return (
    <Fitted size={screen.viewport}>
      {world.app.platform === 'android' ? (
        <div class="device phone">
          <Glass {...props} />
          <div class="buttons">
            {back}
            <IconButton icon="circle" label="Home" onClick={() => act({ type: 'home' })} />
            <IconButton icon="clock" label="Wait" onClick={() => act({ type: 'wait' })} />
          </div>
        </div>
      ) : (
        <div class="device browser">
          <div class="browser-tabs">
            {tabs.titles.map((title, index) => (
              <button
                key={index}
                aria-pressed={index === tabs.current}
                onClick={() => index !== tabs.current && act({ type: 'focus_tab', index })}
              >
                <span class="clip">{title || 'New tab'}</span>
              </button>
            ))}
          </div>
          <div class="buttons">
            {back}
            <IconButton icon="arrow-right" label="Forward" onClick={() => act({ type: 'forward' })} />
            <input
              key={screen.id}
              aria-label="Address"
              defaultValue={screen.url}
              onKeyDown={({ key, currentTarget }) => key === 'Enter' && act({ type: 'goto', url: currentTarget.value })}
            />
          </div>
          <Glass {...props} />
        </div>
      )}
    </Fitted>
  );
}
