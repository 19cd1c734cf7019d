import { groupBy } from '../base/collections.js';
import { required } from '../base/errors.js';
import type { Screen, ScreenId } from '../screen/screen.js';
import type { World } from '../world/world.js';
import type { ScreenCard, WorldEntry, WorldMap } from './protocol.js';

// Nothing here reads a screen's tree, which is what lets a large world open at once.

/** An Android screen has no title, and goes by the last part of its activity's name. */
export function cardOf(id: ScreenId, { platform, title, url, viewport }: Screen): ScreenCard {
  const activity =
    platform === 'android' &&
    url
      .split(/[./]/)
      .at(-1)
      ?.replace(/^Activity\B|\BActivity$/, '');
  return { id, title: title || activity || url, url, viewport };
}

function recordedCard(world: World, id: ScreenId | undefined = ''): ScreenCard {
  return cardOf(id, required(world.screens.get(id), `screen ${id}`));
}

export function worldEntry(path: string, world: World): WorldEntry {
  const { id, app, clusters, screens, transitions, starts } = world;
  const counts = { clusters: clusters.length, screens: screens.size, transitions: transitions.length };
  return { path, id, app, start: recordedCard(world, starts[0]), ...counts };
}

/** Transitions within one cluster are no edges. */
export function worldMap(world: World): WorldMap {
  const { clusters, transitions, starts } = world;
  const clusterOf = new Map(clusters.flatMap(({ id, members }) => members.map((member) => [member, id] as const)));
  const crossings = transitions.flatMap((transition) => {
    const [from, to] = [clusterOf.get(transition.from), clusterOf.get(transition.to)];
    return from && to && from !== to ? [{ from, to }] : [];
  });
  const edges = [...groupBy(crossings, ({ from, to }) => `${from} ${to}`).values()];
  return {
    nodes: clusters.map(({ id, members }) => ({
      id,
      members: members.map((member) => recordedCard(world, member)),
      isStart: id === clusterOf.get(starts[0] ?? ''),
    })),
    edges: edges.map((same) => ({ ...required(same[0], 'transition'), count: same.length })),
  };
}
