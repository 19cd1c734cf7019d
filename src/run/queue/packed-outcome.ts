import { getOrAdd, memoize } from '../../base/collections.js';
import { required } from '../../base/errors.js';
import { newAssetsIn, type AssetSource, type AssetStore } from '../../screen/assets.js';
import { treeHash } from '../../screen/screen.js';
import type { ElementNode } from '../../screen/tree.js';
import type { Outcome } from '../../synth/orders.js';
import type { Trajectory, TrajectoryStep } from '../../synth/trajectory.js';
import type { World } from '../../world/world.js';
import type { StoredScreen } from '../screen-log.js';

type PackedStep = Omit<TrajectoryStep, 'screen'> & { readonly screen: StoredScreen };

/** An outcome as JSON, without the trees and assets that the world has on both sides. Bytes are in base64. */
export interface PackedOutcome extends Omit<Outcome, 'trajectory' | 'screenshots'> {
  readonly trajectory: Omit<Trajectory, 'steps'> & { readonly steps: readonly PackedStep[] };
  readonly screenshots?: readonly string[];
  readonly trees: Readonly<Record<string, ElementNode>>;
  readonly assets: readonly (readonly [mediaType: string, bytes: string])[];
}

const treesOf = memoize(
  (world: World) => new Map([...world.screens.values()].map(({ root }) => [treeHash(root), root])),
);
/** Asking the world reads a file. */
const holdingsOf = memoize<World, Map<string, boolean>>(() => new Map());

const base64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64');

export function pack({ trajectory, screenshots, ...rest }: Outcome, world: World, source: AssetSource): PackedOutcome {
  const trees: Record<string, ElementNode> = {};
  const steps = trajectory.steps.map((step) => {
    const root = treeHash(step.screen.root);
    if (!treesOf(world).has(root)) trees[root] = step.screen.root;
    return { ...step, screen: { ...step.screen, root } };
  });
  const assets = new Map<string, [string, string]>();
  const isKnown = (hash: string): boolean =>
    assets.has(hash) || getOrAdd(holdingsOf(world), hash, () => !!world.assets.get(hash));
  for (const [hash, { mediaType, bytes }] of newAssetsIn(JSON.stringify(trees), source, isKnown)) {
    assets.set(hash, [mediaType, base64(bytes)]);
  }
  return {
    ...rest,
    ...{ trajectory: { ...trajectory, steps }, screenshots: screenshots?.map(base64) },
    ...{ trees, assets: [...assets.values()] },
  };
}

/** Puts the outcome's new assets into `store`. */
export function unpack(packed: PackedOutcome, world: World, store: AssetStore): Outcome {
  const { trajectory, screenshots, trees, assets, ...rest } = packed;
  for (const [mediaType, bytes] of assets) store.put({ mediaType, bytes: Buffer.from(bytes, 'base64') });
  const steps = trajectory.steps.map((step) => {
    const root = required(trees[step.screen.root] ?? treesOf(world).get(step.screen.root), 'tree');
    return { ...step, screen: { ...step.screen, root } };
  });
  return {
    ...rest,
    trajectory: { ...trajectory, steps },
    screenshots: screenshots?.map((png) => Buffer.from(png, 'base64')),
  };
}
