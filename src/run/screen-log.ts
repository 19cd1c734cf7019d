import { gzipSync } from 'node:zlib';
import { newAssetsIn, type AssetSource } from '../screen/assets.js';
import { screenId, treeHash, type Screen, type ScreenId } from '../screen/screen.js';
import type { LogDatabase } from './log-database.js';

/** `root` is the hash of a tree, which screens that differ only in their view share. */
export type StoredScreen = Omit<Screen, 'root'> & { readonly root: string };

/** Writes each screen, tree and asset into a run log once, so that an export can draw screens with no world. */
export function logScreen(db: LogDatabase, screen: Screen, assets: AssetSource | undefined): ScreenId {
  const [id, root] = [screenId(screen), treeHash(screen.root)];
  db.run('INSERT OR IGNORE INTO screens VALUES (?, ?)', id, JSON.stringify({ ...screen, root } satisfies StoredScreen));
  if (db.has('trees', root)) return id;
  const json = JSON.stringify(screen.root);
  db.run('INSERT INTO trees VALUES (?, ?)', root, gzipSync(json, { level: 1 }));
  for (const [hash, { mediaType, bytes }] of newAssetsIn(json, assets, (known) => db.has('assets', known))) {
    db.run('INSERT INTO assets VALUES (?, ?, ?)', hash, mediaType, Buffer.from(bytes));
  }
  return id;
}
