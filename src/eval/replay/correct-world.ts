import { targetIdOf, type Action } from '../../action/action.js';
import { required } from '../../base/errors.js';
import { withoutHistory } from '../../capture/crawl/history.js';
import { whyNotAPage } from '../../capture/crawl/verdict.js';
import { isError } from '../../capture/crawl/visit.js';
import { mergeRecordings } from '../../capture/merge/merge.js';
import type { AssetSource } from '../../screen/assets.js';
import { replayEdit } from '../../screen/replay-edit.js';
import { screenId, type Screen, type ScreenId } from '../../screen/screen.js';
import { lineage, type NodeId } from '../../screen/tree.js';
import { stateKey } from '../../world/equivalence.js';
import { addressOf } from '../../world/index/address.js';
import { targetKeys, twinOf } from '../../world/index/target-key.js';
import { indexOf } from '../../world/index/transition-index.js';
import type { RecordedTransition, Recording } from '../../world/recording.js';
import { buildWorld, type World } from '../../world/world.js';
import { historiesOn } from './lines.js';
import type { Sighting } from './replay.js';

/** A real screen that the simulation got wrong, and the one before it. */
export interface Finding {
  readonly before: Sighting | undefined;
  readonly after: Sighting;
}

export interface Correction {
  readonly world: World;
  /** Recorded pages that were replaced by what the site shows now, or taken out because it has them no more. */
  readonly pages: number;
  /** Real transitions that were added. */
  readonly transitions: number;
}

interface Move {
  readonly from: Screen;
  readonly action: Action;
  readonly to: Screen;
}

const pageOf = (screen: Screen): string => addressOf(screen.url)?.page ?? screen.url;

export function findingsIn(sightings: readonly Sighting[]): Finding[] {
  return sightings.flatMap((after, i) => (after.differs ? [{ before: sightings[i - 1], after }] : []));
}

function realScreenOf({ expected, result }: Sighting): Screen {
  return withoutHistory(result.screen, new Set(historiesOn(expected)));
}

/** What each address that was found changed now shows: null if it is gone. */
function pagesNow(findings: readonly Finding[]): Map<string, Screen | null> {
  const pages = new Map<string, Screen | null>();
  for (const { before, after } of findings) {
    const { expected, result } = after;
    const wasOpened = !before || result.navigated;
    if (!wasOpened || pageOf(expected) !== pageOf(result.screen) || pages.has(pageOf(expected))) continue;
    if (result.status === 404 || result.status === 410) pages.set(pageOf(expected), null);
    else if (!whyNotAPage(result)) pages.set(pageOf(expected), realScreenOf(after));
  }
  return pages;
}

/** A changed page's other states, such as with a menu open, are made again on the new page where that can be done. */
function successorsIn(world: World, pages: ReadonlyMap<string, Screen | null>): Map<ScreenId, Screen | undefined> {
  const successorOf = (screen: Screen): Screen | undefined => {
    const [old, now] = [indexOf(world).pageAt(pageOf(screen)), pages.get(pageOf(screen))];
    if (now === undefined) return screen;
    if (!old || !now) return undefined;
    if (screen === old) return now;
    const edit = replayEdit(old, screen, now);
    return edit.clean ? edit.screen : undefined;
  };
  return new Map([...world.screens].map(([id, screen]) => [id, successorOf(screen)]));
}

function keyOf({ from, action }: Omit<Move, 'to'>): string {
  const control = lineage(from.root, targetIdOf(action) ?? NaN)[0];
  const aim = { ...action, target: control && targetKeys(from.root, control).identity };
  return JSON.stringify([stateKey(from), aim]);
}

function realMoves(findings: readonly Finding[], pages: ReadonlyMap<string, Screen | null>): Map<string, Move> {
  const moves = findings.flatMap(({ before, after }): Move[] => {
    const { result } = after;
    if (!before?.action || targetIdOf(before.action) === undefined) return [];
    if (result.failure || result.blocked.length > 0 || isError(result)) return [];
    const to = (result.navigated && pages.get(pageOf(result.screen))) || realScreenOf(after);
    return before.differs
      ? [{ from: realScreenOf(before), action: before.action, to }]
      : [{ from: before.expected, action: before.planned, to }];
  });
  return new Map(moves.map((move) => [keyOf(move), move]));
}

/** The world with what was really seen in place of what it contradicts. Findings must come from the unwritten site. */
export function correctWorld(world: World, findings: readonly Finding[], assets: AssetSource): Correction {
  const pages = pagesNow(findings);
  const successors = successorsIn(world, pages);
  const moves = realMoves(findings, pages);
  const placeNow = (id: ScreenId, node: NodeId): { screen: Screen; element: NodeId } | undefined => {
    const [old, screen] = [required(world.screens.get(id), 'recorded screen'), successors.get(id)];
    if (screen === old) return { screen, element: node };
    const control = lineage(old.root, node)[0];
    const twin = screen && control && twinOf(old.root, control, screen.root);
    return twin && { screen, element: twin.id };
  };

  const stillTrue = world.transitions.flatMap((transition): RecordedTransition[] => {
    const [to, target] = [successors.get(transition.to), targetIdOf(transition.action)];
    const place = target === undefined ? undefined : placeNow(transition.from, target);
    const from = target === undefined ? successors.get(transition.from) : place?.screen;
    const action = place ? ({ ...transition.action, target: { element: place.element } } as Action) : transition.action;
    if (!from || !to || moves.has(keyOf({ from, action }))) return [];
    return [{ ...transition, from: screenId(from), action, to: screenId(to) }];
  });
  const byId = (screens: Iterable<Screen | undefined>): Map<ScreenId, Screen> =>
    new Map([...screens].flatMap((screen) => (screen ? [[screenId(screen), screen] as const] : [])));
  const replaced = [...world.screens].filter(([id, screen]) => successors.get(id) !== screen);
  const kept: Recording = {
    ...world,
    screens: byId(successors.values()),
    starts: [...byId(world.starts.map((id) => successors.get(id))).keys()],
    transitions: stillTrue,
    unexplored: world.unexplored.flatMap((control) => {
      const place = placeNow(control.screen, control.element);
      return place ? [{ ...control, screen: screenId(place.screen), element: place.element }] : [];
    }),
    // What was learned of writes still refers to the screens that it was learned on.
    writes: world.writes && { ...world.writes, screens: new Map([...replaced, ...world.writes.screens]) },
  };
  const seen: Recording = {
    ...{ app: world.app, starts: [], unexplored: [], foreign: [], skipped: {}, assets },
    screens: byId([...moves.values()].flatMap(({ from, to }) => [from, to])),
    transitions: [...moves.values()].map(({ from, action, to }, i) => ({
      ...{ source: `replay-${i + 1}`, episode: `replay-${i + 1}` },
      ...{ from: screenId(from), action, to: screenId(to) },
    })),
  };
  return { world: buildWorld(mergeRecordings([[kept, seen]])), pages: pages.size, transitions: moves.size };
}
