import { getOrAdd, groupBy, maxBy } from '../base/collections.js';
import { hashOf } from '../base/hash.js';
import { wordsOf } from '../base/words.js';
import type { Source, SourceTrajectory } from './source.js';

/** What makes two trajectories relatives: their instruction, walk, route or end, or a thing that they are about. */
export function kinshipKeys({ instruction, family, steps, aim }: SourceTrajectory, { settings }: Source): string[] {
  const names = ({ observation }: (typeof steps)[number]): string[] => observation.elements.map(({ name }) => name);
  const moves = steps.filter(({ action }) => action.type !== 'scroll' && action.type !== 'stop');
  const end = steps.at(-1);
  const keys = [
    ['instruction', instruction.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '')],
    ['route', moves.map((step) => [step.action, names(step)])],
    ...(end ? [['end', names(end)]] : []),
    ...(family === undefined ? [] : [['family', settings.worldId, family]]),
    ...(aim && 'entities' in aim ? aim.entities.map((entity) => ['entity', settings.app.name, wordsOf(entity)]) : []),
  ];
  return keys.map((key) => hashOf(JSON.stringify(key)));
}

interface Member {
  readonly keys: readonly string[];
  readonly origin: string;
  /** A rule can check it. */
  readonly isTask?: boolean;
}

/** Whole groups of relatives, in an order that only their content decides, up to that share of each origin. */
export function chooseValidation<T extends Member>(members: readonly T[], share: number): Set<T> {
  const parents = new Map<string, string>();
  const rootOf = (key: string): string => {
    let root = key;
    for (let parent = parents.get(root); parent !== undefined; parent = parents.get(root)) root = parent;
    if (root !== key) parents.set(key, root);
    return root;
  };
  for (const { keys } of members) {
    const [least, ...rest] = [...new Set(keys.map(rootOf))].sort();
    for (const root of rest) parents.set(root, least ?? root);
  }
  const room = new Map(
    [...groupBy(members, ({ origin }) => origin)].map(([origin, some]) => [origin, share * some.length]),
  );
  const chosen = new Set<T>();
  const groups = [...groupBy(members, ({ keys }) => hashOf(rootOf(keys[0] ?? '')))].sort(([a], [b]) =>
    a < b ? -1 : 1,
  );
  for (const [, group] of groups) {
    const needs = [...groupBy(group, ({ origin }) => origin)];
    if (needs.some(([origin, some]) => some.length > getOrAdd(room, origin, () => 0))) continue;
    for (const [origin, some] of needs) room.set(origin, (room.get(origin) ?? 0) - some.length);
    for (const member of group) chosen.add(member);
  }
  // Tasks are of little use with none to test on, so the smallest group is held out even if it is over the share.
  const withTasks = groups.map(([, group]) => group).filter((group) => group.some(({ isTask }) => isTask));
  const isUntested = share > 0 && withTasks.length > 1 && !withTasks.flat().some((member) => chosen.has(member));
  return new Set([...chosen, ...((isUntested && maxBy(withTasks, ({ length }) => -length)) || [])]);
}
