import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { Redis } from 'ioredis';
import { required } from '../../base/errors.js';
import { hashOf } from '../../base/hash.js';
import { digestsUnder, isInside } from '../../base/output-folder-marker.js';
import { openWorld, saveWorld } from '../../world/store.js';
import type { World } from '../../world/world.js';
import { KEYS } from './protocol.js';

/** Long enough that a run which goes on finds its world still there. */
export const WORLD_LAPSE_SECONDS = 600;
/** The field that lists the others. It is written last. */
const INDEX = '.index';

/** A world's files in a temporary folder, which lasts until it is discarded or the process exits. */
export class WorldParcel {
  readonly #dir = mkdtempSync(path.join(tmpdir(), 'diorama-world-'));

  constructor() {
    process.on('exit', this.discard);
  }

  readonly discard = (): void => {
    process.off('exit', this.discard);
    rmSync(this.#dir, { recursive: true, force: true });
  };

  /** Puts a world into Redis unless it is there, and returns the hash that it is stored under. */
  async send(redis: Redis, world: World): Promise<string> {
    saveWorld(world, this.#dir);
    const digests = digestsUnder(this.#dir);
    const index = JSON.stringify(digests);
    const key = KEYS.world(hashOf(index));
    const put = (name: string, bytes: Buffer | string): Promise<unknown> =>
      Promise.all([redis.hset(key, name, bytes), redis.expire(key, WORLD_LAPSE_SECONDS)]);
    if (!(await redis.hexists(key, INDEX))) {
      for (const name of Object.keys(digests)) {
        await put(name, gzipSync(readFileSync(path.join(this.#dir, name)), { level: 1 }));
      }
    }
    await put(INDEX, index);
    return hashOf(index);
  }

  /** The world reads its assets from this parcel for as long as it is used. */
  async fetch(redis: Redis, hash: string): Promise<World> {
    const key = KEYS.world(hash);
    const index = required(await redis.hget(key, INDEX), 'world in the queue');
    for (const name of Object.keys(JSON.parse(index) as object).filter(isInside)) {
      const file = path.join(this.#dir, name);
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(file, gunzipSync(required(await redis.hgetBuffer(key, name), 'file of the world')));
    }
    return openWorld(this.#dir);
  }
}
