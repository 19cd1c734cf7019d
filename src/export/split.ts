import { getOrAdd, groupBy, maxBy } from '../base/collections.js';
import { hashOf } from '../base/hash.js';
import { wordsOf } from '../base/words.js';
import type { Source, SourceTrajectory } from './source.js';

/** What makes two trajectories relatives: their instruction, walk, route or end, or a thing that they are about. */
export function kinshipKeys(trajectory: SourceTrajectory, { settings }: Source): string[] {
  const { instruction, review, family, steps, aim } = trajectory;
  const instructions = new Set([review?.originalInstruction ?? instruction, instruction]);
  const names = ({ observation }: (typeof steps)[number]): string[] => observation.elements.map(({ name }) => name);
  const moves = steps.filter(({ action }) => action.type !== 'scroll' && action.type !== 'stop');
  const end = steps.at(-1);
  const keys = [
    ...[...instructions].map((text) => ['instruction', text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '')]),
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

/** In an order that only their content decides. */
function groupsOf<T extends Member>(members: readonly T[]): T[][] {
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
  const groups = [...groupBy(members, ({ keys }) => hashOf(rootOf(keys[0] ?? '')))];
  return groups.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, group]) => group);
}

/** Whole groups of relatives, up to that share of each origin. */
export function chooseValidation<T extends Member>(members: readonly T[], share: number): Set<T> {
  const room = new Map(
    [...groupBy(members, ({ origin }) => origin)].map(([origin, some]) => [origin, share * some.length]),
  );
  const chosen = new Set<T>();
  const groups = groupsOf(members);
  for (const group of groups) {
    const needs = [...groupBy(group, ({ origin }) => origin)];
    if (needs.some(([origin, some]) => some.length > getOrAdd(room, origin, () => 0))) continue;
    for (const [origin, some] of needs) room.set(origin, (room.get(origin) ?? 0) - some.length);
    for (const member of group) chosen.add(member);
  }
  // Tasks are of little use with none to test on, so the smallest group is held out even if it is over the share.
  const withTasks = groups.filter((group) => group.some(({ isTask }) => isTask));
  const isUntested = share > 0 && withTasks.length > 1 && !withTasks.flat().some((member) => chosen.has(member));
  return new Set([...chosen, ...((isUntested && maxBy(withTasks, ({ length }) => -length)) || [])]);
}

/** As `chooseValidation`, but what is mixed in never moves the runs' own, so that all their exports agree. */
export function chooseValidationOfMix<T extends Member>(own: readonly T[], mixed: readonly T[], share: number): Set<T> {
  const [held, isOwn] = [chooseValidation(own, share), new Set(own)];
  const groups = groupsOf([...own, ...mixed]);
  const related = groups.filter((group) => group.some((member) => held.has(member))).flat();
  const unrelated = groups.filter((group) => !group.some((member) => isOwn.has(member))).flat();
  return new Set([...held, ...related.filter((member) => !isOwn.has(member)), ...chooseValidation(unrelated, share)]);
}
