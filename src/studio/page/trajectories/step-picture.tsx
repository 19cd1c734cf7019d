import type { VNode } from 'preact';
import type { Action } from '../../../action/action.js';
import type { RunEntry, StepView } from '../../protocol.js';
import { apiUrl } from '../api.js';
import { Icon } from '../parts/controls.js';
import { over, Thumbnail } from '../parts/pictures.js';

/** What an action says beyond where it is aimed. */
function captionOf(action: Action): string | undefined {
  switch (action.type) {
    case 'click':
      return undefined;
    case 'type':
      return `“${action.text}”${action.submit ? ' and Enter' : ''}`;
    case 'press':
      return `press ${action.keys}`;
    case 'scroll':
    case 'swipe':
      return `${action.type} ${action.direction}`;
    case 'goto':
      return action.url;
    case 'open_app':
      return `open ${action.name}`;
    case 'stop':
      return !action.feasible ? 'cannot be done' : action.answer ? `answer: ${action.answer}` : 'done';
    default:
      return action.type.replace('_', ' ');
  }
}

function iconOf(action: Action): string | undefined {
  if ('direction' in action) return `arrow-${action.direction}`;
  return action.type === 'stop' ? 'flag' : action.type === 'type' ? 'keyboard' : undefined;
}

/** The elements of the observation, each where it lies. */
function Sketch({ step: { sketch, viewport } }: { step: StepView }): VNode {
  return (
    <span class="sketch" style={{ aspectRatio: `${viewport.width} / ${viewport.height}` }}>
      {sketch.map(({ name, box, isText }, i) => (
        <span key={i} class={isText ? undefined : 'outlined'} style={over(box, viewport)}>
          {name}
        </span>
      ))}
    </span>
  );
}

/** A step's screen with its action drawn on it. */
export function StepPicture({ run, step, isSmall }: { run: RunEntry; step: StepView; isSmall?: boolean }): VNode {
  const { action, target, viewport, screenshot: hash, screen } = step;
  const params = { run: run.path, size: isSmall ? 'small' : undefined };
  const src = hash
    ? apiUrl('run/screenshot', { ...params, hash })
    : screen && apiUrl('run/picture', { ...params, screen });
  const [caption, icon] = [captionOf(action), iconOf(action)];
  const isLow = target && target.point.y > 0.85 * viewport.height;
  return (
    <span class={viewport.width > viewport.height ? 'shot' : 'shot upright'}>
      {!src ? (
        <Sketch step={step} />
      ) : isSmall ? (
        <Thumbnail src={src} size={viewport} />
      ) : (
        <img src={src} alt="The screen" />
      )}
      {target?.box && <span class="target" style={over(target.box, viewport)} />}
      {target && !target.box && <span class="touch" style={over({ ...target.point, width: 0, height: 0 }, viewport)} />}
      {caption && (
        <span class={isLow ? 'deed high' : 'deed'}>
          {icon && <Icon name={icon} />} <span class="clip">{caption}</span>
        </span>
      )}
    </span>
  );
}
