import { DioramaError, required } from '../../base/errors.js';
import type { OnProgress } from '../../base/progress.js';
import { LiveSite, type LiveTab } from '../../live/site.js';
import { Renderer } from '../../render/renderer.js';
import { AssetStore } from '../../screen/assets.js';
import { screenId, type Screen } from '../../screen/screen.js';
import { sameState } from '../../world/equivalence.js';
import type { Recording } from '../../world/recording.js';
import type { Journal } from '../journal.js';
import { readGivenValues } from '../writes/given-values.js';
import { recordWrites } from '../writes/record-writes.js';
import { describeApp } from './app.js';
import { CrawlLog } from './crawl-log.js';
import { Explorer, type Job } from './explorer.js';
import { findHistories, withoutHistory } from './history.js';
import { withStandInsInOrder } from './renumber.js';
import { looksSignedOut } from './sign-in.js';
import { enter, loadStart, originsOf, SignInLost } from './start.js';
import { isError, type Visit } from './visit.js';

export interface CrawlOptions {
  readonly maxScreens?: number;
  /** A Playwright storage state. */
  readonly authFile?: string;
  readonly allowWrites?: boolean;
  readonly allowDeletes?: boolean;
  /** How many forms and buttons to try. By default it follows `maxScreens`. */
  readonly maxWrites?: number;
  /** A JSON file of values for fields whose values cannot be guessed. */
  readonly valuesFile?: string;
  /** A shell command that restores the copy. It is run after each form or button has been tried. */
  readonly resetCommand?: string;
  /** Patterns for requests that only read, though they are not GETs. */
  readonly allowRequests?: readonly string[];
  readonly device?: 'desktop' | 'phone';
  readonly onProgress?: OnProgress;
  /** Keeps what was read, for a crawl that is repeated. Writes are tried anew. */
  readonly journal?: Journal;
}

const DEFAULT_SCREENS = 300;
const MOST_SCREENS = 5000;
export const VIEWPORTS = { desktop: { width: 1280, height: 720 }, phone: { width: 412, height: 915 } };
const TABS = 4;
/** Trials are picked a wave at a time and taken in by the order of picking, so timing cannot change the result. */
const WAVE = 12;
/** Ends a crawl whose trials keep finding nothing. */
const TRIALS_PER_SCREEN = 3;
/** How many forms and buttons are tried follows the number of screens that was asked for. */
const WRITES = { least: 12, perScreen: 0.1 };

async function visitAll(
  explorer: Explorer,
  log: CrawlLog,
  tabs: readonly LiveTab[],
  jobs: readonly Job[],
): Promise<[Job, Visit][]> {
  const visits: [Job, Visit][] = [];
  const queue = jobs.entries();
  await Promise.all(
    tabs.map(async (tab) => {
      for (const [index, job] of queue) {
        const feasible = log.feasible(job);
        visits[index] = [job, feasible ? await explorer.visit(tab, feasible) : { steps: [] }];
      }
    }),
  );
  return visits;
}

/** Records a live site, beginning at each of the URLs and staying within their origins. */
export async function crawlSite(urls: readonly string[], options: CrawlOptions = {}): Promise<Recording> {
  const {
    maxScreens = DEFAULT_SCREENS,
    authFile,
    allowWrites = false,
    allowDeletes = false,
    device = 'desktop',
  } = options;
  if (!Number.isInteger(maxScreens) || maxScreens < Math.max(1, urls.length) || maxScreens > MOST_SCREENS) {
    throw new DioramaError(`Cannot record ${maxScreens} screens.`, {
      remedy: `Set --max-screens to a whole number from ${urls.length} to ${MOST_SCREENS}.`,
    });
  }
  const firstUrl = required(urls[0], 'URL');
  const origins = originsOf(urls);
  const values = readGivenValues(options.valuesFile);
  const assets = new AssetStore();
  const log = new CrawlLog(options.journal, assets);
  const renderer = new Renderer(assets);
  const explorer = new Explorer(renderer, { origins, seeksForms: allowWrites }, authFile !== undefined);
  const { atlas } = explorer;
  const report = (): void => options.onProgress?.({ stage: 'Recording', done: atlas.screens.size, total: maxScreens });

  /** Returns whether there may be more to do. */
  const runWave = async (tabs: readonly [LiveTab, ...LiveTab[]]): Promise<boolean> => {
    const room = maxScreens - atlas.screens.size;
    const jobs = room > 0 ? explorer.nextJobs(Math.min(WAVE, room + 1)) : [];
    const earlier = new Map(jobs.map((job) => [job, log.recall(job)]));
    const visits = await visitAll(
      explorer,
      log,
      tabs,
      jobs.filter((job) => !earlier.get(job)),
    );
    const results = visits.flatMap(([, { steps }]) => steps.map(({ result }) => result));
    const isTroubled =
      visits.some(([, { steps }]) => steps.length === 0) || results.some((r) => r.failure || isError(r));
    if (isTroubled || (authFile && results.some(({ screen }) => looksSignedOut(screen)))) {
      await loadStart(tabs[0], firstUrl, authFile, false);
    }
    // Only now is it known that their failures are the pages' own, and not the site's.
    if (visits.length > 0) log.note(visits);
    for (const [job, visit] of new Map([...earlier, ...visits]))
      await explorer.absorb(job, required(visit, 'visit'), maxScreens);
    report();
    return jobs.length > 0 && explorer.trialCount < TRIALS_PER_SCREEN * maxScreens;
  };

  const histories = new Set<string>();
  const retouch = (screen: Screen): Screen => withoutHistory(screen, histories);
  const settings = {
    ...{ origins, assets, authFile, redactor: log.redactor, allowRequests: options.allowRequests ?? [] },
    ...{ viewport: VIEWPORTS[device], phone: device === 'phone', retouch },
  };
  const withSite = async <T>(writes: boolean, work: (site: LiveSite, tab: LiveTab) => Promise<T>): Promise<T> => {
    const site = await LiveSite.open({ ...settings, allowWrites: writes, allowDeletes: writes && allowDeletes });
    try {
      return await work(site, await site.newTab());
    } finally {
      await site.close();
    }
  };

  const starts: Screen[] = [];
  try {
    report();
    await withSite(false, async (site, tab) => {
      const entered = await enter(tab, firstUrl, authFile);
      const [first, places] = await log.once(
        'first',
        async () => [entered, await findHistories(tab, entered, renderer, origins)] as const,
      );
      for (const place of places) histories.add(place);
      starts.push(await explorer.addStart(firstUrl, retouch(first)));
      for (const url of urls.slice(1)) {
        const screen = await enter(tab, url, authFile);
        starts.push(await explorer.addStart(url, await log.once(`start ${starts.length}`, async () => screen)));
      }
      const tabs: [LiveTab, ...LiveTab[]] = [tab];
      // Tabs share the session on the server. If that remembers where they have been, only one may move at a time.
      const remembersVisits = async (): Promise<boolean> => {
        await runWave(tabs);
        return !sameState(required(starts[0], 'start'), await loadStart(tab, firstUrl, authFile, false));
      };
      if (!authFile || !(await remembersVisits())) while (tabs.length < TABS) tabs.push(await site.newTab());
      while (await runWave(tabs));
      if (authFile) await loadStart(tab, firstUrl, authFile, false);
    });
  } catch (error) {
    if (error instanceof SignInLost) options.journal?.discard();
    throw error;
  } finally {
    await renderer.close();
  }

  explorer.flagUntriedScriptedLinks();
  const { screens, transitions, unexplored, skipped } = atlas;
  const app = describeApp(required(starts[0], 'start'), [...screens.values()]);
  const startIds = [...new Set(starts.map(screenId))];
  const read = { app, screens, starts: startIds, transitions, unexplored, foreign: [], skipped, assets };
  if (!allowWrites) return withStandInsInOrder(read, settings.redactor);
  const { resetCommand, onProgress } = options;
  const most = options.maxWrites ?? Math.max(WRITES.least, Math.round(WRITES.perScreen * maxScreens));
  const writing = { most, allowDeletes, values, resetCommand, onProgress };
  const written = await withSite(true, async (_, tab) => {
    for (const url of urls) await enter(tab, url, authFile);
    return recordWrites(read, tab, writing);
  });
  return withStandInsInOrder(written, settings.redactor);
}
