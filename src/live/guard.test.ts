import { describe, expect, it, onTestFinished } from 'vitest';
import { WebSocketServer } from 'ws';
import { serveForTest, visit } from '../../tests/support/live-tab.js';
import type { Served } from '../../tests/support/serve.js';
import { nodeId } from '../../tests/support/web-screen.js';
import { textOf } from '../screen/tree.js';
import type { LiveResult } from './site.js';

function buttons(scripts: Record<string, string>): string {
  const page = Object.entries(scripts).map(
    ([id, script]) =>
      `<button id=${id}>Go</button><script>document.getElementById('${id}').onclick = async () => { ${script} }</script>`,
  );
  return `<!doctype html><p id=out></p>${page.join('')}`;
}

function redirect(location: string): { status: number; headers: Record<string, string> } {
  return { status: 302, headers: { location } };
}

function socketMessages({ server }: Served): string[] {
  const messages: string[] = [];
  const sockets = new WebSocketServer({ server }).on('connection', (socket) => {
    socket.send('pushed');
    socket.on('message', (message) => messages.push(String(message)));
  });
  onTestFinished(() => sockets.close());
  return messages;
}

const script = (body: string): { type: string; body: string } => ({ type: 'text/javascript', body });
const SEND = `const s = new WebSocket(location.origin.replace('http', 'ws')); s.onopen = () => s.send('change')`;

describe('the request guard', () => {
  it('lets no write through, whatever sends it, and reports each', async () => {
    const senders = {
      post: `fetch('/w', {method: 'POST'})`,
      put: `const x = new XMLHttpRequest(); x.open('PUT', '/w'); x.send('a')`,
      beacon: `navigator.sendBeacon('/w', new Blob(['a']))`,
      keepalive: `fetch('/w', {method: 'POST', keepalive: true})`,
      header: `fetch('/w', {headers: {'X-HTTP-Method-Override': 'PUT'}})`,
      parameter: `fetch('/w?_method=patch')`,
      mutation: `fetch('/w?query=' + encodeURIComponent('mutation { like }'))`,
      form: `document.forms[0].submit()`,
      popup: `document.forms[0].target = '_blank'; document.forms[0].submit()`,
      frame: `frames[0].fetch('/w', {method: 'POST'})`,
      worker: `new Worker('/poster.js'); await new Promise((r) => setTimeout(r, 900))`,
      picture: `new Image().src = '/w/delete'`,
      redirected: `fetch('/hop')`,
    };
    const { click, requests } = await visit({
      '/': `${buttons(senders)}<form method=post action=/w></form><iframe src=/inner></iframe>`,
      '/inner': 'Inner',
      '/poster.js': script(`fetch('/w', {method: 'POST'})`),
      '/hop': redirect('/w/logout'),
    });
    for (const id of Object.keys(senders)) {
      const result = await click(id);
      expect({ id, blocked: result.blocked.length, wrote: result.wrote }).toEqual({ id, blocked: 1, wrote: false });
      expect(textOf(result.screen.root)).toContain('Go');
    }
    expect(requests.filter((request) => request.includes('/w'))).toEqual([]);
  });

  it('holds for what a page sends as it is left or closed, ahead of time, or from a service worker', async () => {
    const { click, load, requests, tab, site, url } = await visit({
      '/rules': { type: 'application/speculationrules+json', body: '{"prefetch": [{"urls": ["/w/log-out"]}]}' },
      '/': `<a id=next href=/next ping=/w>Next</a><link rel=prefetch href=/w/logout>
        <script type=speculationrules>{"prefetch": [{"urls": ["/w/signout"]}], "prerender": [{"urls": ["/w/logoff"]}]}</script>
        <script>
          for (const type of ['pagehide', 'unload', 'visibilitychange']) addEventListener(type, () => {
            navigator.sendBeacon('/w'); fetch('/w', {method: 'POST', keepalive: true});
          });
          fetchLater('/w', {method: 'POST'});
          ServiceWorkerContainer.prototype.register.call(navigator.serviceWorker, '/service.js');
          document.head.append(Object.assign(document.createElement('script'), {
            type: 'speculationrules', text: '{"prefetch": [{"urls": ["/w/sign-out"]}]}',
          }));
          setTimeout(() => {}, 500);
        </script>`,
      '/service.js': script(`fetch('/w', {method: 'POST'})`),
      '/next': { body: '<script>setTimeout(() => {}, 500)</script>Next', headers: { 'speculation-rules': '"/rules"' } },
    });
    expect(await click('next')).toMatchObject({ navigated: true, blocked: [] });
    await load();
    await tab.close();
    await (await site.newTab()).load(url);
    await site.close();
    expect(requests.filter((request) => request.includes('/w'))).toEqual([]);
  });

  it('receives WebSocket messages and sends none, from pages and workers', async () => {
    const wait = `; await new Promise((r) => setTimeout(r, 900))`;
    const senders = {
      page: `${SEND}; s.onmessage = ({data}) => out.append(data) ${wait}`,
      worker: `new Worker('/socket.js') ${wait}`,
      module: `new Worker('/socket.js', {type: 'module'}) ${wait}`,
      nested: `new Worker('/parent.js') ${wait}`,
      blob: `new Worker(URL.createObjectURL(new Blob([${JSON.stringify(SEND)}]))) ${wait}`,
      frame: `document.body.appendChild(document.createElement('iframe')).contentWindow.eval(${JSON.stringify(SEND.replace('location', 'parent.location'))}) ${wait}`,
    };
    const served = await visit({
      '/': buttons(senders),
      '/socket.js': script(SEND),
      '/parent.js': script(`new Worker('/socket.js')`),
    });
    const messages = socketMessages(served);
    for (const id of Object.keys(senders)) {
      const { blocked, screen } = await served.click(id);
      expect({ id, blocked }).toEqual({ id, blocked: [expect.stringContaining('WebSocket message')] });
      if (id === 'page') expect(textOf(screen.root)).toContain('pushed');
    }
    expect(messages).toEqual([]);
  });

  it('navigates only within the origins, and reads from anywhere', async () => {
    const headers = { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*' };
    const other = await serveForTest({ '*': { body: 'answer', headers } });
    const { click, load, url } = await visit({
      '/': `<a id=link href=${other.url}/page>Out</a> <a id=hop href=/hop>Hop</a> <a id=blank target=_blank href=/hop>Tab</a>
        <iframe src=${other.url}/page></iframe>
        ${buttons({ read: `out.append(await (await fetch('${other.url}/graphql', {method: 'POST', headers: {'content-type': 'application/json'}, body: '{"query": "{ me }"}'})).text())` })}`,
      '/hop': redirect(`${other.url}/page`),
    });
    for (const id of ['link', 'hop', 'blank']) {
      expect(await click(id)).toMatchObject({
        failure: 'it leaves the recorded origins',
        newTab: false,
        screen: { url: `${url}/` },
      });
    }
    expect((await load('/hop')).failure).toBe('it leaves the recorded origins');
    expect(textOf((await click('read')).screen.root)).toContain('answer');
    expect(other.requests).toEqual(['OPTIONS /graphql', 'POST /graphql']);
  });

  it('does not hold a search back for the suggestions that it asked for on the way', async () => {
    const { load, tab } = await visit({
      '/': `<form action=/found><input id=q name=q oninput="fetch('/suggest', {method: 'POST'})"></form>`,
      '/found': 'Found',
    });
    const typing = async (submit: boolean): Promise<LiveResult> => {
      const target = { element: nodeId((await load()).screen, 'q') };
      return tab.perform({ type: 'type', target, text: 'moss', submit, clear: false });
    };
    expect(await typing(true)).toMatchObject({
      blocked: [],
      triedToWrite: false,
      screen: { url: expect.stringMatching(/found/) },
    });
    expect(await typing(false)).toMatchObject({ blocked: [expect.stringMatching(/suggest/)], triedToWrite: true });
  });

  it('keeps telemetry apart from the requests of a control', async () => {
    const { click, load } = await visit({
      '/': `<script>fetch('/hit', {method: 'POST'}); onclick = () => fetch('/hit', {method: 'POST'})</script>
        ${buttons({ menu: `out.append('Open')`, like: `out.append('Liked'); fetch('/like', {method: 'POST'})`, mute: '' })}`,
    });
    expect(await load()).toMatchObject({
      blocked: [],
      background: [expect.stringMatching(/^POST .*\/hit may change data$/)],
    });
    expect((await click('menu')).blocked).toEqual([]);
    expect((await click('like')).blocked).toEqual([expect.stringContaining('/like')]);
    expect((await click('mute')).blocked).toEqual([expect.stringContaining('/hit')]);
  });

  it.each([
    [{ allowRequests: ['POST */refresh'] }, ['POST /w/refresh']],
    [{ allowWrites: true }, ['POST /w/refresh', 'POST /w/save']],
    [{ allowDeletes: true }, []],
    [
      { allowWrites: true, allowDeletes: true },
      ['POST /w/refresh', 'POST /w/save', 'DELETE /w/1', 'POST /w/2', 'POST /w/3'],
    ],
  ])('with %j admits %j, and never signs out', async (options, admitted) => {
    const senders = {
      refresh: `fetch('/w/refresh', {method: 'POST'})`,
      save: `fetch('/w/save', {method: 'POST'})`,
      method: `fetch('/w/1', {method: 'DELETE'})`,
      field: `fetch('/w/2', {method: 'POST', body: new URLSearchParams({action: 'delete'})})`,
      out: `fetch('/w/logout', {method: 'POST'})`,
    };
    const labelled = `<form method=post><button id=label formaction=/w/3>Delete</button><button id=bye formaction=/w/4>Sign out</button></form>`;
    const { click, requests } = await visit({ '/': buttons(senders) + labelled, '*': 'Done' }, options);
    for (const id of [...Object.keys(senders), 'label', 'bye']) {
      const { wrote } = await click(id);
      if (id === 'save') expect(wrote).toBe('allowWrites' in options);
    }
    expect(requests.filter((request) => request.includes('/w'))).toEqual(admitted);
  });
});
