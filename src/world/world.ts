import { memoize } from '../base/collections.js';
import { hashOf } from '../base/hash.js';
import { IMAGINED, isImagined } from '../screen/imagined/marks.js';
import { screenId, type Screen } from '../screen/screen.js';
import { ClusterFinder, clusterScreens, type Cluster } from './cluster/cluster.js';
import type { Recording } from './recording.js';

/** A recording and what has been learned from it. */
export interface World extends Recording {
  /** A hash of the content. A run pins it. */
  readonly id: string;
  readonly clusters: readonly Cluster[];
  /** The kind of a screen, recorded or not; undefined if it resembles none. */
  clusterOf(screen: Screen): Cluster | undefined;
}

export function buildWorld(recording: Recording, clusters = clusterScreens(recording.screens)): World {
  const { app, screens, starts, transitions, unexplored, foreign, skipped, assets, described } = recording;
  const { writes, tasks } = recording;
  const recorded = new Map(clusters.flatMap((cluster) => cluster.members.map((id) => [id, cluster] as const)));
  let imagined: Map<string | undefined, Cluster | undefined> | undefined;
  const foundIn = memoize<Screen['root'], Map<string, Cluster | undefined>>(() => new Map());
  let finder: ClusterFinder | undefined;
  return {
    ...{ app, screens, starts, transitions, unexplored, foreign, skipped, assets, described, writes, tasks, clusters },
    id: hashOf(
      JSON.stringify(
        [app, [...screens.keys()], starts, transitions, unexplored, foreign, clusters, described, writes, tasks].filter(
          Boolean,
        ),
      ),
    ),
    clusterOf(screen) {
      // Screens in one theme all look alike, and none of them is evidence about a recorded kind.
      if (isImagined(screen)) {
        imagined ??= new Map(
          described && [...screens].map(([id, { root }]) => [root.attrs[IMAGINED], recorded.get(id)]),
        );
        return imagined.get(screen.root.attrs[IMAGINED]);
      }
      const known = recorded.get(screenId(screen));
      if (known) return known;
      // The address counts too, or the answer would depend on which screen with this tree was asked about first.
      const found = foundIn(screen.root);
      if (!found.has(screen.url)) found.set(screen.url, (finder ??= new ClusterFinder(screens, clusters)).find(screen));
      return found.get(screen.url);
    },
  };
}
