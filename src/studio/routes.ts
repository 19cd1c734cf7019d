import { Hono, type Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { LRUCache } from 'lru-cache';
import sharp from 'sharp';
import type { z } from 'zod';
import { DioramaError } from '../base/errors.js';
import { denialOf } from '../base/local-only.js';
import { pageScript } from '../base/page-script.js';
import { NotFound, problemOf, type Folder } from './folder.js';
import type { OpenRun } from './open-run.js';
import type { OpenWorld } from './open-world.js';
import * as requests from './requests.js';
import { worldMap } from './world-map.js';

const LARGEST_BODY = 2 ** 20;
const THUMBNAIL = { width: 480, height: 480, fit: 'inside', withoutEnlargement: true } as const;
const THUMBNAIL_BYTES_KEPT = 64 * 2 ** 20;

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="M8 1l6 3.5v7L8 15l-6-3.5v-7z" fill="#4353d9"/></svg>`;
const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8"><meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<title>Diorama</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
<link rel="stylesheet" href="/studio.css"><script defer src="/studio.js"></script>
</html>`;

/** The page gets what apps and models wrote as pictures and JSON only. This holds even if it mishandles some. */
const POLICY = {
  ...{ defaultSrc: ["'none'"], baseUri: ["'none'"], formAction: ["'none'"], frameAncestors: ["'none'"] },
  ...{ scriptSrc: ["'self'"], styleSrc: ["'self'"], connectSrc: ["'self'"], imgSrc: ["'self'", 'data:'] },
  requireTrustedTypesFor: ["'script'"],
};

const query = <T>(c: Context, schema: z.ZodType<T>): T => requests.checked(schema, c.req.query());
const body = async <T>(c: Context, schema: z.ZodType<T>): Promise<T> =>
  requests.checked(schema, await c.req.json().catch(() => undefined));

function apiFor(folder: Folder): Hono {
  const world = (c: Context): OpenWorld => folder.world(c.req.query('world'));
  const run = (c: Context): OpenRun => folder.run(c.req.query('run'));
  const thumbnails = new LRUCache<string, Uint8Array>({
    maxSize: THUMBNAIL_BYTES_KEPT,
    sizeCalculation: (bytes) => bytes.length,
  });
  /** A picture is named by a hash of its content, so the browser may keep it. */
  const picture = async (
    c: Context,
    isSmall: boolean,
    png: () => Promise<Uint8Array> | Uint8Array,
  ): Promise<Response> => {
    const bytes = !isSmall
      ? await png()
      : (thumbnails.get(c.req.url) ??
        (await sharp(await png())
          .resize(THUMBNAIL)
          .jpeg({ quality: 82 })
          .toBuffer()));
    if (isSmall) thumbnails.set(c.req.url, bytes);
    const headers = {
      'content-type': isSmall ? 'image/jpeg' : 'image/png',
      'cache-control': 'private, max-age=604800, immutable',
    };
    return c.body(new Uint8Array(bytes), 200, headers);
  };

  return new Hono()
    .get('/catalog', (c) => c.json(folder.catalog()))
    .get('/reports', (c) => c.json(folder.reports()))
    .get('/world/map', (c) => c.json(worldMap(world(c).world)))
    .post('/world/warm', (c) => {
      // A failure is reported to whoever needs the result.
      world(c)
        .warm()
        .catch(() => undefined);
      return c.json({});
    })
    .get('/world/member', async (c) => {
      const { screen, scroll } = query(c, requests.memberQuery);
      return c.json(await world(c).member(screen, scroll));
    })
    .get('/world/picture', (c) => {
      const { screen, size } = query(c, requests.pictureQuery);
      return picture(c, !!size, () => world(c).screenshot(screen));
    })
    .post('/play/state', async (c) => c.json(await world(c).playground.state(await body(c, requests.playRequest))))
    .post('/play/controls', async (c) =>
      c.json(await world(c).playground.controls(await body(c, requests.playRequest))),
    )
    .get('/run/attempts', (c) => c.json(run(c).find(query(c, requests.filterQuery))))
    .get('/run/rows', (c) => c.json(run(c).rows(query(c, requests.rowsQuery).attempts)))
    .get('/run/attempt', (c) => c.json(run(c).attempt(query(c, requests.attemptQuery).attempt)))
    .get('/run/counts', (c) => c.json(run(c).counts()))
    .get('/run/dashboard', (c) => c.json(run(c).dashboard()))
    .get('/run/screenshot', (c) => {
      const { hash, size } = query(c, requests.screenshotQuery);
      return picture(c, !!size, () => run(c).reader.screenshot(hash));
    })
    .get('/run/picture', (c) => {
      const { screen, size } = query(c, requests.pictureQuery);
      return picture(c, !!size, () => folder.runRenderer.screenshot(run(c).reader.screen(screen)));
    })
    .post('/run/remark', async (c) => {
      run(c).remark(await body(c, requests.remarkRequest));
      return c.json({});
    })
    .post('/run/judge', async (c) => {
      const { judge } = folder.models;
      if (!judge) throw new DioramaError('No judge was named.', { remedy: 'Start the studio with `--model`.' });
      await run(c).judge((await body(c, requests.judgeRequest)).attempts, judge);
      return c.json({});
    });
}

/** The page and its API, as a function from request to response. */
export function studioApp(folder: Folder): Hono {
  const [script, style] = [pageScript('studio'), pageScript('studio', 'css')];
  const tooLarge = { message: 'The request is too large.', remedy: `Keep it under ${LARGEST_BODY} bytes.` };
  return new Hono()
    .use(secureHeaders({ contentSecurityPolicy: POLICY, xFrameOptions: 'DENY', strictTransportSecurity: false }))
    .use(async (c, next) => {
      // A link from another site may open the page, but not the API.
      const denial = denialOf({ ...c.req.header(), ...(c.req.path !== '/' && { 'sec-fetch-dest': undefined }) });
      const remedy = 'Open the address that `diorama studio` printed.';
      return denial ? c.json({ message: denial.reason, remedy }, denial.status) : next();
    })
    .use(bodyLimit({ maxSize: LARGEST_BODY, onError: (c) => c.json(tooLarge, 413) }))
    .get('/', (c) => c.html(PAGE))
    .get('/studio.js', (c) => c.body(script, 200, { 'content-type': 'text/javascript; charset=utf-8' }))
    .get('/studio.css', (c) => c.body(style, 200, { 'content-type': 'text/css; charset=utf-8' }))
    .route('/api', apiFor(folder))
    .onError((error, c) =>
      c.json(problemOf(error), error instanceof NotFound ? 404 : error instanceof DioramaError ? 400 : 500),
    );
}
