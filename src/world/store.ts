import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { getOrAdd } from '../base/collections.js';
import { DioramaError, messageOf } from '../base/errors.js';
import { hashOf } from '../base/hash.js';
import { newAssetsIn, type AssetSource } from '../screen/assets.js';
import { treeHash, type Screen, type ScreenId } from '../screen/screen.js';
import { nodeSharer } from '../screen/share-nodes.js';
import type { ElementNode } from '../screen/tree.js';
import type { Cluster } from './cluster/cluster.js';
import type { Recording } from './recording.js';
import { buildWorld, type World } from './world.js';
import type { WriteEvidence } from './writes/evidence.js';

export const MANIFEST = 'world.json';
const FORMAT_VERSION = 1;

type StoredScreens = [ScreenId, Omit<Screen, 'root'> & { root: string }][];

interface Manifest extends Omit<Recording, 'screens' | 'assets' | 'writes'> {
  readonly formatVersion: number;
  readonly clusters: Cluster[];
  /** `root` names a file in `trees`, which screens that differ only in their view share. */
  readonly screens: StoredScreens;
  readonly writes?: Omit<WriteEvidence, 'screens'> & { screens: StoredScreens };
  /** The media type of each file in `assets`. */
  readonly assets: Record<string, string>;
}

export function isWorldFolder(dir: string): boolean {
  return existsSync(path.join(dir, MANIFEST));
}

/** Writes into an empty folder. Only assets that a screen refers to are kept. */
export function saveWorld(world: World, dir: string): void {
  for (const folder of ['trees', 'assets']) mkdirSync(path.join(dir, folder), { recursive: true });
  const assets: Manifest['assets'] = {};
  const { writes } = world;
  const stored = (screens: Recording['screens']): StoredScreens =>
    [...screens].map(([id, screen]) => [id, { ...screen, root: treeHash(screen.root) }]);
  const trees = new Map(
    [...world.screens.values(), ...(writes?.screens.values() ?? [])].map(({ root }) => [treeHash(root), root]),
  );
  for (const [hash, root] of trees) {
    const json = JSON.stringify(root);
    writeFileSync(path.join(dir, 'trees', `${hash}.json`), json);
    for (const [name, { mediaType, bytes }] of newAssetsIn(json, world.assets, (known) => known in assets)) {
      assets[name] = mediaType;
      writeFileSync(path.join(dir, 'assets', name), bytes);
    }
  }
  const { app, starts, transitions, unexplored, foreign, skipped, described, tasks } = world;
  const manifest: Manifest = {
    formatVersion: FORMAT_VERSION,
    ...{ app, starts, transitions, unexplored, foreign, skipped, described, tasks, assets },
    clusters: [...world.clusters],
    screens: stored(world.screens),
    writes: writes && { ...writes, screens: stored(writes.screens) },
  };
  writeFileSync(path.join(dir, MANIFEST), JSON.stringify(manifest));
}

/** With `lazily`, a screen's tree is read when it is first used, and damage to it is found only then. */
export function openWorld(dir: string, { lazily = false } = {}): World {
  if (!isWorldFolder(dir)) {
    throw new DioramaError(`${dir} is not a world: it has no ${MANIFEST}.`, {
      remedy: 'Name a folder that `diorama build` wrote, or the `world` folder of a `diorama run`.',
    });
  }
  const manifest = readWorldFile(path.join(dir, MANIFEST), (bytes) => JSON.parse(bytes.toString()) as Manifest);
  if (manifest.formatVersion !== FORMAT_VERSION) {
    throw new DioramaError(
      `The world in ${dir} has format version ${manifest.formatVersion}, and this Diorama reads ${FORMAT_VERSION}.`,
      { remedy: 'Upgrade Diorama, or build the world again.' },
    );
  }
  const trees = new Map<string, ElementNode>();
  const shared = nodeSharer();
  const tree = (hash: string): ElementNode =>
    getOrAdd(trees, hash, () => shared(JSON.parse(readHashed(dir, 'trees', hash, '.json').toString()) as ElementNode));
  const unread = (screen: StoredScreens[number][1]): Screen => ({
    ...screen,
    get root() {
      return tree(screen.root);
    },
  });
  const opened = (stored: StoredScreens): Recording['screens'] =>
    new Map(stored.map(([id, screen]) => [id, lazily ? unread(screen) : { ...unread(screen) }]));
  const screens = opened(manifest.screens);
  const writes = manifest.writes && { ...manifest.writes, screens: opened(manifest.writes.screens) };
  const assets: AssetSource = {
    get(hash) {
      const mediaType = Object.hasOwn(manifest.assets, hash) ? manifest.assets[hash] : undefined;
      return mediaType === undefined ? undefined : { mediaType, bytes: readHashed(dir, 'assets', hash) };
    },
  };
  return buildWorld({ ...manifest, screens, writes, assets }, manifest.clusters);
}

function readHashed(dir: string, folder: string, hash: string, extension = ''): Buffer {
  return readWorldFile(path.join(dir, folder, path.basename(hash) + extension), (bytes) => {
    if (hashOf(bytes) !== hash) throw new Error('its content has changed since it was written');
    return bytes;
  });
}

export function readWorldFile<T>(file: string, decode: (bytes: Buffer) => T): T {
  try {
    return decode(readFileSync(file));
  } catch (cause) {
    throw new DioramaError(`The world's file ${file} is damaged: ${messageOf(cause)}.`, {
      remedy: 'Restore the folder from a copy, or build the world again.',
      cause,
    });
  }
}
