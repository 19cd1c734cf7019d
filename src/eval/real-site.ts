import { enter, loadStart, originsOf } from '../capture/crawl/start.js';
import { relocated, relocator } from '../live/relocate.js';
import { LiveSite, type LiveResult, type LiveSiteOptions, type LiveTab } from '../live/site.js';

export interface RealSiteOptions extends Omit<LiveSiteOptions, 'origins'> {
  /** Any page of the site as it runs now. */
  readonly url: string;
  /** The origin that it had when it was recorded. Nothing is sent there. */
  readonly recordedAt: string;
}

export type RealTab = Pick<LiveTab, 'load' | 'perform' | 'close'>;

/** A running site that is made to look as if it were still at the origin at which it was recorded. */
export interface RealSite {
  newTab(): Promise<RealTab>;
  /** Throws if the site no longer answers or the sign-in has been lost, since every result is then in doubt. */
  check(): Promise<void>;
  close(): Promise<void>;
}

function asRecorded(tab: LiveTab, recordedAt: string, runsAt: string): RealTab {
  if (recordedAt === runsAt) return tab;
  const [outward, inward] = [relocator(recordedAt, runsAt), relocator(runsAt, recordedAt)];
  const shown = (result: LiveResult): LiveResult => ({ ...result, screen: relocated(result.screen, inward) });
  return {
    load: async (url) => shown(await tab.load(outward(url))),
    perform: async (action) =>
      shown(await tab.perform(action.type === 'goto' ? { ...action, url: outward(action.url) } : action)),
    close: () => tab.close(),
  };
}

export async function openRealSite({ url, recordedAt, ...options }: RealSiteOptions): Promise<RealSite> {
  const site = await LiveSite.open({ ...options, origins: originsOf([url]) });
  const inOwnTab = async <T>(work: (tab: LiveTab) => Promise<T>): Promise<T> => {
    const tab = await site.newTab();
    return work(tab).finally(() => tab.close());
  };
  try {
    // The site may send its visitors on to its https or www twin.
    const runsAt = new URL((await inOwnTab((tab) => enter(tab, url, options.authFile))).url).origin;
    return {
      newTab: async () => asRecorded(await site.newTab(), recordedAt, runsAt),
      check: async () => void (await inOwnTab((tab) => loadStart(tab, url, options.authFile, false))),
      close: () => site.close(),
    };
  } catch (error) {
    await site.close();
    throw error;
  }
}

/** Has each tab take the next item as soon as it is free. Results are in the order of the items. */
export async function inTabs<Item, Result>(
  site: RealSite,
  count: number,
  items: readonly Item[],
  work: (tab: RealTab, item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const queue = items.entries();
  const drain = async (): Promise<void> => {
    const tab = await site.newTab();
    for (const [position, item] of queue) results[position] = await work(tab, item);
    await tab.close();
  };
  await Promise.all(Array.from({ length: Math.min(count, items.length) }, drain));
  return results;
}
