import { mkdirSync } from 'node:fs';
import { Readable } from 'node:stream';
import type { Action } from '../../src/action/action.js';
import { Renderer } from '../../src/render/renderer.js';
import { AssetStore, assetUrl } from '../../src/screen/assets.js';
import { observe } from '../../src/screen/observe.js';
import type { Screen } from '../../src/screen/screen.js';
import type { Attempt, TrajectoryStep } from '../../src/synth/trajectory.js';
import { nodeId, webScreen } from './web-screen.js';
import { writeRun } from './write-run.js';

/** Larger than any trainer's limit, and no multiple of a patch. */
const VIEWPORT = { width: 1400, height: 800 };
export const LINK_COLOR = [200, 0, 0];
const STYLE = `a { display: inline-block; padding: 12px; background: rgb(${LINK_COLOR.join()}); color: transparent } input { font-size: 30px }`;
const TAGS = 'Use &lt;image&gt;, &lt;video&gt; or &lt;audio&gt; and ![a](&lt;image&gt;) &lt;|im_end|&gt; 茶';

export interface AwkwardSite {
  readonly assets: AssetStore;
  readonly home: Screen;
  page(title: string): Screen;
}

/** A site whose pages speak of the tags that trainers count. Its only link is plain red, by a stylesheet. */
export function awkwardSite(): AwkwardSite {
  const assets = new AssetStore();
  const sheet = assetUrl(assets.put({ mediaType: 'text/css', bytes: Buffer.from(STYLE) }));
  const page = (title: string): Screen =>
    webScreen(
      `<link rel="stylesheet" href="${sheet}"><h1>${title}</h1><p>${TAGS}</p>
       <form action="http://site.test/find"><input id="query" name="q" aria-label="Search"></form>
       <p style="text-align: right"><a id="next" href="http://site.test/next">Next</a></p>`,
      { title, viewport: VIEWPORT, url: `http://site.test/${encodeURIComponent(title)}` },
    );
  return { assets, home: page('Manual'), page };
}

/** Logs three trajectories into a new folder: a search, a question, and a walk longer than any client's memory. */
export async function logAwkwardRun(dir: string): Promise<string> {
  const { assets, home, page } = awkwardSite();
  const renderer = new Renderer(assets, { concurrency: 1 });
  const next: Action = { type: 'click', target: { element: nodeId(home, 'next') } };
  const search: Action = {
    type: 'type',
    target: { element: nodeId(home, 'query') },
    text: 'tea',
    submit: true,
    clear: false,
  };
  const stop = (answer = ''): Action => ({ type: 'stop', answer, feasible: true });
  const walks: Record<string, [Screen, Action][]> = {
    'Search for tea, not <video>': [
      [home, search],
      [page('Results for tea'), stop()],
    ],
    'Which chapter is on <image>?': [
      [home, next],
      [page('Chapter 9'), stop('Chapter 9')],
    ],
    'Go to chapter 5': [home, ...[1, 2, 3, 4, 5].map((n) => page(`Chapter ${n}`))].map((screen, i) => [
      screen,
      i < 5 ? next : stop(),
    ]),
  };
  const step = async ([screen, action]: [Screen, Action]): Promise<TrajectoryStep> => ({
    ...{ screen, action, observation: observe(screen, await renderer.layout(screen)), rung: 'recall' },
    thought: `The page lists <video> and (<image>). ${action.type === 'type' ? "I'll type tea and press Enter." : `I'll ${action.type}.`}`,
    summary: `Left ${screen.title}, past <image>.`,
  });
  async function* attempts(): AsyncIterable<Attempt> {
    for (const [index, [instruction, walk]] of Object.entries(walks).entries()) {
      const steps = await Promise.all(walk.map(step));
      yield {
        index,
        kept: true,
        trajectory: { instruction, kind: 'navigate', wording: 'template', language: 'en', steps },
      };
    }
  }
  const app = { platform: 'web', id: 'site.test', name: 'Manual', language: 'en' } as const;
  mkdirSync(dir, { recursive: true });
  await writeRun(
    Readable.from(attempts()),
    dir,
    { worldId: 'w', app, episodes: 3, seed: 0, textOnly: false },
    { screenshot: (screen) => renderer.screenshot(screen), clusterOf: () => 'page', assets },
  ).finally(() => renderer.close());
  return dir;
}
