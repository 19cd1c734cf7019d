import type { Action } from '../../action/action.js';
import { countBy, maxBy } from '../../base/collections.js';
import { required } from '../../base/errors.js';
import { AssetStore } from '../../screen/assets.js';
import { REDACTED } from '../../screen/redact-secrets.js';
import { Redactor } from '../../screen/redact.js';
import { screenId, type ScreenId } from '../../screen/screen.js';
import type { App, RecordedTransition, Recording } from '../../world/recording.js';
import { SCREEN_MISSING, Skipped, UNSURE_TARGET, type Importer, type ImportOptions } from '../importer/importer.js';
import { redactedTasks } from '../importer/tasks.js';
import { isShown, viewsOf } from '../lift/capture.js';
import { appNameOf, languageOf } from '../lift/identity.js';
import { liftCaptures } from '../lift/lift.js';
import type { Lifted } from '../lift/markup.js';
import { isAimed, targetOf } from './aim.js';
import { capturesOf, type ScaledCapture } from './captures.js';
import { rankStarts } from './starts.js';
import type { Frame, Move, Step, Trace } from './trace.js';

interface Visited extends Lifted {
  readonly id: ScreenId;
  readonly capture: ScaledCapture;
}

interface AndroidFormat extends Pick<Importer, 'name' | 'recognizes'> {
  readTrace(path: string, skipped: Skipped): Promise<Trace>;
}

/** For screenshots that come with no word of which app they show. */
const UNNAMED_APP = 'phone';

export function androidImporter({ name, recognizes, readTrace }: AndroidFormat): Importer {
  return {
    ...{ name, recognizes, platform: 'android' },
    async read(path, options = {}) {
      const skipped = new Skipped();
      return recordingOf(path, await readTrace(path, skipped), options, skipped);
    },
  };
}

function packageOf({ url }: { url: string }): string {
  return url.replace(/\/.*/s, '');
}

/** A task often begins on the home screen, which is still not what it is about. */
function commonestPackage(frames: readonly Frame[]): string {
  const counts = countBy(frames.map(packageOf).filter(Boolean), (name) => name);
  return maxBy(counts, ([name, count]) => (/launcher\d*$/.test(name) ? -1 / count : count))?.[0] ?? UNNAMED_APP;
}

async function recordingOf(path: string, trace: Trace, options: ImportOptions, skipped: Skipped): Promise<Recording> {
  const { redactor = new Redactor(), onProgress, journal } = options;
  const id = trace.app ?? commonestPackage(trace.frames);
  const captures = await capturesOf({ ...trace, path, app: id }, options, skipped);
  for (const password of typedPasswords(trace.steps, captures)) redactor.addSecret(password);
  const assets = new AssetStore();
  const lifted = await liftCaptures([...captures.values()], { assets, redactor, onProgress, journal });
  const visited = new Map<Frame | undefined, Visited>();
  for (const [frame, capture] of captures) {
    const result = lifted.get(capture);
    if (result) visited.set(frame, { ...result, id: screenId(result.screen), capture });
    else skipped.add('screen whose screenshot is unreadable, of another size or of another screen');
  }
  const all = [...visited.values()];
  const own = all.filter(({ capture }) => packageOf(capture) === id);
  if (!own[0]) throw skipped.everything(path);
  const language = languageOf(own.map(({ capture }) => capture));
  const app: App = { platform: 'android', id, name: appNameOf(id, [...captures.values()]), language };

  const transitions: RecordedTransition[] = [];
  const broken = new Set<string>();
  for (const { source, episode, move, ...frames } of trace.steps) {
    const [from, to] = [visited.get(frames.from), visited.get(frames.to)];
    const action = typeof move === 'string' ? move : from && to ? actionOf(move, from, app, redactor) : SCREEN_MISSING;
    if (typeof action === 'string') {
      skipped.add(action);
      broken.add(episode);
    } else if (from && to) transitions.push({ source, episode, from: from.id, action, to: to.id });
  }
  const ownIds = new Set(own.map((screen) => screen.id));
  const landings = trace.launches.flatMap(
    (frames) => frames.flatMap((frame) => visited.get(frame)?.id ?? []).find((screen) => ownIds.has(screen)) ?? [],
  );
  const screens = new Map(all.map(({ id, screen }) => [id, screen]));
  return {
    ...{ app, screens, transitions, assets },
    starts: rankStarts([...landings, own[0].id], transitions, new Set(own.filter(showsWords).map(({ id }) => id))),
    tasks: redactedTasks(trace.tasks, broken, redactor),
    unexplored: [],
    foreign: [...screens.keys()].filter((screen) => !ownIds.has(screen)),
    skipped: skipped.counts,
  };
}

/** A screen that is still loading does not. */
function showsWords({ capture, buried }: Visited): boolean {
  return viewsOf(capture.root).some(
    (view) => isShown(view) && !buried.has(view) && view.text + view.description !== '',
  );
}

/** Not what also went into an ordinary field: crawlers type the same dummy text everywhere. */
function typedPasswords(steps: readonly Step[], captures: ReadonlyMap<Frame | undefined, ScaledCapture>): string[] {
  const typed = steps.flatMap(({ from, move }) => {
    if (!isAimed(move) || move.type !== 'type') return [];
    const capture = captures.get(from);
    const field = move.aim?.view ?? (capture && targetOf(move, capture.root, capture.scale));
    return field && move.text ? [{ text: move.text, isPassword: field.flags.has('password') }] : [];
  });
  const plain = new Set(typed.flatMap(({ text, isPassword }) => (isPassword ? [] : text)));
  return typed.map(({ text }) => text).filter((text) => !plain.has(text));
}

/** The action, or the reason why there is none. */
function actionOf(move: Move, { capture, ids, buried }: Visited, app: App, redactor: Redactor): Action | string {
  if (!isAimed(move)) return move.type === 'launch' ? { type: 'open_app', name: app.name } : move;
  const view = targetOf(move, capture.root, capture.scale, buried);
  const target = view && { element: required(ids.get(view), 'id of a lifted view') };
  if ('direction' in move && (target || move.aim?.label === undefined))
    return { type: move.type, direction: move.direction, ...(target && { target }) };
  if (!target || 'direction' in move) return UNSURE_TARGET;
  if (move.type !== 'type') return { type: move.type, target };
  const text = view.flags.has('password') ? REDACTED : redactor.text(move.text);
  return { type: 'type', target, text, submit: false, clear: move.clear };
}
