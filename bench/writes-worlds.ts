import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { crawlSite } from '../src/capture/crawl/crawl.js';
import { isWorldFolder, openWorld, saveWorld } from '../src/world/store.js';
import { buildWorld, type World } from '../src/world/world.js';
import { resultsOf, SITES } from './worlds.js';

export type SiteName = keyof typeof SITES;

/** Gitea is recorded from its front page alone and never put back, as by a user who only adds --allow-writes. */
const RECORDINGS: Record<SiteName, { pages: string[]; resets: boolean; maxScreens: number; maxWrites?: number }> = {
  gitea: { pages: [], resets: false, maxScreens: 50 },
  dokuwiki: {
    pages: ['start&do=recent', 'start&do=index', 'visitors', 'visitors&do=edit']
      .concat(['equipment:flow_meter', 'visiting:laboratory'].flatMap((id) => [id, `${id}&do=edit`]))
      .map((id) => `?id=${id}`),
    resets: true,
    maxScreens: 20,
    maxWrites: 3,
  },
};

export async function worldWithWrites(name: SiteName): Promise<World> {
  const dir = path.join(resultsOf(`${name}-writes`), 'world');
  if (isWorldFolder(dir)) return openWorld(dir);
  const { pages, resets, ...budget } = RECORDINGS[name];
  const site = await SITES[name]();
  try {
    const options = {
      authFile: site.authFile,
      allowWrites: true,
      allowDeletes: true,
      resetCommand: resets ? await site.snapshot() : undefined,
    };
    const world = buildWorld(
      await crawlSite(
        ['', ...pages].map((page) => site.url + page),
        { ...options, ...budget },
      ),
    );
    mkdirSync(dir, { recursive: true });
    saveWorld(world, dir);
    return world;
  } finally {
    await site.stop();
  }
}
