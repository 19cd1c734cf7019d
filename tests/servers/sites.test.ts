import path from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { evalReplay, run } from '../../src/api/index.js';
import { mean } from '../../src/base/collections.js';
import { readLines, type Episode } from '../support/datasets.js';
import { scratchFolder } from '../support/scratch-folder.js';
import { startDokuWiki } from '../support/sites/dokuwiki.js';
import { startGitea } from '../support/sites/gitea.js';

const EPISODES = 10;

describe('from a real site to a dataset, and back', () => {
  it.each([
    { name: 'Gitea', start: startGitea, maxScreens: 30 },
    { name: 'DokuWiki', start: startDokuWiki, maxScreens: 60 },
  ])(
    '$name, signed in, yields distinct tasks that replay on it, and is left as it was',
    async ({ start, maxScreens }) => {
      const site = await start();
      onTestFinished(site.stop);
      const before = await site.dataFingerprint();
      const out = scratchFolder();

      await run(site.url, { out, auth: site.authFile, maxScreens, episodes: EPISODES, textOnly: true });

      const episodes = readLines<Episode>(out, 'dataset', 'episodes.jsonl');
      expect(episodes).toHaveLength(EPISODES);
      expect(new Set(episodes.map(({ instruction }) => instruction)).size).toBe(EPISODES);
      expect(new Set(episodes.map(({ steps }) => steps.map(({ action }) => action).join())).size).toBe(EPISODES);
      const lengths = episodes.map(({ steps }) => steps.filter(({ action }) => !/^(scroll|stop)/.test(action)).length);
      expect(mean(lengths)).toBeGreaterThanOrEqual(3);

      const { passed, total, failures } = await evalReplay(path.join(out, 'run'), {
        url: site.url,
        auth: site.authFile,
      });
      expect(total).toBe(EPISODES);
      expect(passed, JSON.stringify(failures)).toBeGreaterThanOrEqual(0.9 * EPISODES);
      expect(await site.dataFingerprint()).toBe(before);
    },
  );
});
