import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../../tests/support/scratch-folder.js';
import type { Served } from '../../../tests/support/serve.js';
import { page, pathsOf, reasonsOf, siteOf, usesOf, words } from '../../../tests/support/sites/crawled.js';
import { crawlSite } from './crawl.js';
import { originsOf } from './start.js';

async function accountSite(): Promise<Served> {
  const elsewhere = await siteOf({});
  let saved = 'nothing saved';
  return siteOf({
    '/': () =>
      page(
        'Account',
        `<p>${saved}</p><a href="/logout">Leave</a> <a href="/notes/1/delete">Bin</a> <a href="${elsewhere.url}/">Partner</a>
        <a href="/gone">Gone</a> <a href="/notes.zip" download>Archive</a> <a href="/about">About</a>
        <button onclick="fetch('/star', { method: 'POST' })">Star</button>
        <form method="post" action="/save"><label><input type="checkbox" name="digest"> Digest</label><button>Save</button></form>
        <form method="post" action="/post"><input name="title" required><button>Publish</button></form>
        <form method="post" action="/key"><input type="password" name="new"><input type="checkbox"><button>Change</button></form>`,
      ),
    '/about': () => page('About', `<p>${saved}</p><a href="/">Home</a>`),
    '/star': 'ok',
    '/notes/1/delete': page('Deleted', '<a href="/">Home</a>'),
    '/save': (_, body) => {
      saved = `saved [${body}]`;
      return page('Saved', `<p>${saved}</p><a href="/">Home</a>`);
    },
  });
}

const changesIn = ({ requests }: Served): string[] => [
  ...new Set(requests.filter((line) => /^POST|logout|delete/.test(line))),
];

describe('what a crawl may change', () => {
  it('changes nothing by default, and says what it left alone', async () => {
    const site = await accountSite();
    const recording = await crawlSite([site.url]);
    expect(changesIn(site)).toEqual([]);
    const reasons = {
      Leave: /signs out/,
      Bin: /deletes/,
      Partner: /outside/,
      Gone: /404/,
      Archive: /download/,
      Star: /blocked/,
      Save: /--allow-writes/,
      Change: /password/,
    };
    for (const [label, reason] of Object.entries(reasons)) {
      expect(reasonsOf(recording)[label]).toMatch(reason);
      expect(usesOf(recording, label)).toEqual([]);
    }
    expect(pathsOf(recording)).not.toContain('/gone');
  });

  it('writes after all reads, and keeps what it then saw apart from the recorded pages', async () => {
    const site = await accountSite();
    const recording = await crawlSite([site.url], { allowWrites: true });
    expect(changesIn(site).sort()).toEqual(['POST /post', 'POST /save', 'POST /star']);
    expect([...recording.screens.values()].map(words).join()).not.toContain('saved [');
    expect([...recording.writes!.screens.values()].map(words).join()).toContain('saved [digest=on]');
    expect(reasonsOf(recording)).toMatchObject({ Publish: 'failed when it was tried', Change: 'sends a password' });
    expect(reasonsOf(recording)).not.toHaveProperty('Save');
  });

  it('deletes last, and only when that is allowed too', async () => {
    const site = await accountSite();
    await crawlSite([site.url], { allowWrites: true, allowDeletes: true });
    expect(changesIn(site).slice(3)).toEqual(['GET /notes/1/delete']);
  });
});

describe('signing in', () => {
  const SIGN_IN = page(
    'Welcome',
    '<form method="post"><input name="user"><input type="password"><button>Go</button></form>',
  );

  async function membersSite(sessionLasts: number): Promise<{ url: string; authFile: string }> {
    let views = 0;
    const trace: string[] = [];
    const { url } = await siteOf({
      '/favicon.ico': { status: 404 },
      '*': (request) => {
        if (request.headers.cookie !== 'session=open-sesame' || ++views > sessionLasts) return SIGN_IN;
        trace.push(request.url!);
        const rooms = ['hall', 'attic', 'cellar', 'porch'].map((room) => `<li><a href="/${room}">The ${room}</a></li>`);
        const menu = `<button onclick="tools.hidden = false">Tools</button><p id="tools" hidden>A ladder</p>`;
        return page(
          `Room ${request.url}`,
          `<ul>${rooms.join('')}</ul>${menu}<p>View ${trace.length}</p><a href="/logout">Sign out</a>`,
        );
      },
    });
    const authFile = join(scratchFolder(), 'auth.json');
    const cookie = { name: 'session', value: 'open-sesame', domain: '127.0.0.1', path: '/', expires: -1 };
    await writeFile(
      authFile,
      JSON.stringify({ cookies: [{ ...cookie, httpOnly: true, secure: false, sameSite: 'Lax' }], origins: [] }),
    );
    return { url, authFile };
  }

  it('records behind a sign-in, and does not blame a click for what the session changed meanwhile', async () => {
    const { url, authFile } = await membersSite(Infinity);
    const recording = await crawlSite([url], { authFile, maxScreens: 10 });
    expect(pathsOf(recording)).toEqual(expect.arrayContaining(['/hall', '/attic', '/cellar', '/porch']));
    const [tools] = usesOf(recording, 'Tools');
    expect(words(tools!.to).replace('A ladder ', '')).toBe(words(tools!.from));
    expect(JSON.stringify([...recording.screens.values()])).not.toContain('open-sesame');
  });

  it.each([
    [0, /has expired/],
    [4, /lost along the way/],
  ])('fails if the session ends after %i pages', async (sessionLasts, message) => {
    const { url, authFile } = await membersSite(sessionLasts);
    await expect(crawlSite([url], { authFile })).rejects.toThrow(message);
  });
});

describe('the start page', () => {
  it('fails on an empty shell, naming the request that would have filled it', async () => {
    const site = await siteOf({
      '/': `<!doctype html><div id="app">Loading…</div>
        <script>fetch('/rpc', { method: 'POST' }).then((reply) => reply.text()).then((html) => (app.innerHTML = html))</script>`,
      '/rpc': '<button>Ready</button>',
    });
    await expect(crawlSite([site.url])).rejects.toThrow(/empty shell.*\/rpc/);
    const recording = await crawlSite([site.url], { allowRequests: ['/rpc'] });
    expect(words(recording.screens.get(recording.starts[0]!)!)).toBe('Ready');
  });

  it('fails on an error page, a closed port and a budget out of range', async () => {
    const site = await siteOf({ '/': { status: 503, body: page('Down', '<a href="/">Retry</a>') } });
    await expect(crawlSite([site.url])).rejects.toThrow(/503/);
    await expect(crawlSite([site.url], { maxScreens: 0 })).rejects.toThrow(/0 screens/);
    await site.stop();
    await expect(crawlSite([site.url])).rejects.toMatchObject({
      name: 'DioramaError',
      message: expect.stringContaining(site.url),
    });
  });

  it('may move to its https or www twin, and no further', () => {
    expect(originsOf(['http://shop.test/a'])).toEqual([
      'http://shop.test',
      'https://shop.test',
      'http://www.shop.test',
      'https://www.shop.test',
    ]);
    expect(originsOf(['https://www.shop.test'])).toEqual(['https://www.shop.test', 'https://shop.test']);
    expect(() => originsOf(['ftp://shop.test'])).toThrow(/not a web address/);
  });
});
