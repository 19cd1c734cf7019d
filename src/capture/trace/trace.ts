import sharp from 'sharp';
import type { Action, Direction } from '../../action/action.js';
import { directionOf } from '../../action/dialects/pointing.js';
import type { Point, Size } from '../../screen/geometry.js';
import type { RecordedTask } from '../../world/recording.js';
import { NO_RESULT, type Skipped } from '../importer/importer.js';
import type { View } from '../lift/capture.js';

/** One moment on a phone. */
export interface Frame {
  /** `package/activity`, or empty if the recording does not say. */
  readonly url: string;
  /** Undefined if only the screenshot was saved. */
  readonly root: View | undefined;
  screenshot(): Promise<Uint8Array>;
}

/** How a recording names a target: a view of the frame, a pixel of its screenshot, or a text or description on it. */
export interface Aim {
  readonly view?: View | undefined;
  readonly point?: Point | undefined;
  readonly label?: string | undefined;
}

/** An action whose target is still to be worked out. */
export type Move =
  | { readonly type: 'click' | 'long_press'; readonly aim: Aim }
  | { readonly type: 'type'; readonly aim?: Aim | undefined; readonly text: string; readonly clear: boolean }
  | { readonly type: 'scroll' | 'swipe'; readonly aim?: Aim | undefined; readonly direction: Direction }
  | { readonly type: 'launch' }
  | { readonly type: 'back' | 'home' | 'wait' }
  | Extract<Action, { type: 'press' }>;

export interface Step {
  readonly source: string;
  readonly episode: string;
  readonly from: Frame | undefined;
  /** Or the reason why the event is not one that an agent can make. */
  readonly move: Move | string;
  readonly to: Frame | undefined;
}

/** What every recorder of Android is read into. Nothing in it is redacted yet. */
export interface Trace {
  /** The package, if the recording says. Otherwise it is the one seen most. */
  readonly app?: string | undefined;
  readonly frames: readonly Frame[];
  readonly steps: readonly Step[];
  /** For each time that the app was started, the frames that followed. */
  readonly launches: readonly (readonly Frame[])[];
  readonly tasks: readonly RecordedTask[];
}

export interface Episode {
  readonly name: string;
  readonly instruction?: string | undefined;
  readonly stop?: RecordedTask['stop'];
  /** Each screen, with what was done on it. */
  readonly moments: readonly {
    readonly source: string;
    readonly frame: Frame | undefined;
    readonly move?: Move | string | undefined;
  }[];
}

/** For recorders that save a screen before each action, so that its result is the next screen. */
export function traceOf(episodes: readonly Episode[], skipped: Skipped, app?: string): Trace {
  const launches = episodes.map(({ moments }) => moments.flatMap(({ frame }) => frame ?? []));
  skipped.add(NO_RESULT, episodes.filter(({ moments }) => moments.at(-1)?.move).length);
  return {
    app,
    frames: [...new Set(launches.flat())],
    launches,
    steps: episodes.flatMap(({ name: episode, moments }) =>
      moments.slice(0, -1).map(({ source, frame, move = 'change of screen with no recorded action' }, at) => ({
        ...{ source, episode, move },
        from: frame,
        to: moments[at + 1]?.frame,
      })),
    ),
    tasks: episodes.flatMap(({ name, instruction, stop }) =>
      instruction?.trim() ? [{ episode: name, instruction: instruction.trim(), ...(stop && { stop }) }] : [],
    ),
  };
}

/** Undefined if it is no picture. */
export async function sizeOf(screenshot: Uint8Array): Promise<Size | undefined> {
  if (screenshot.length === 0) return undefined;
  return sharp(screenshot)
    .metadata()
    .catch(() => undefined);
}

export function headingOf(start: Point, end: Point): Direction {
  return directionOf(end.x - start.x, end.y - start.y);
}

/** A finger that moves less than this share of the screen has tapped. It is the rule of Android in the Wild. */
const TAP_DRIFT = 0.04;

/** A tap or a swipe, from where a finger touched and where it left, as fractions of the screen. */
export function gestureOf(touch: Point, lift: Point, screen: Size): Move | string {
  if ([touch.x, touch.y].some((part) => part < 0 || part > 1)) return 'touch outside the screen';
  const inPixels = ({ x, y }: Point): Point => ({ x: x * screen.width, y: y * screen.height });
  const aim = { point: inPixels(touch) };
  if (Math.hypot(lift.x - touch.x, lift.y - touch.y) <= TAP_DRIFT) return { type: 'click', aim };
  return { type: 'swipe', aim, direction: headingOf(aim.point, inPixels(lift)) };
}
