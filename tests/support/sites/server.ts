import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import pRetry from 'p-retry';

/** A disposable, seeded copy of a real web app on loopback. */
export interface RealSite {
  readonly url: string;
  /** A Playwright storage state, signed in as an ordinary user. */
  readonly authFile: string;
  /** Changes when the site's content does. */
  dataFingerprint(): Promise<string>;
  /** Keeps the site's present content, and returns a shell command that puts it back. */
  snapshot(): Promise<string>;
  /** Rewrites a text wherever the site's content has it, and changes nothing else. */
  replaceText(old: string, now: string): Promise<void>;
  stop(): Promise<void>;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Resolves, once the URL answers, to a function that ends the server with its workers. */
export async function startServer(
  url: string,
  [command, ...args]: [string, ...string[]],
  env: Record<string, string>,
): Promise<() => Promise<void>> {
  const child = spawn(command, args, { env: { ...process.env, ...env }, stdio: 'ignore', detached: true });
  await once(child, 'spawn');
  const exited = once(child, 'exit');
  const killGroup = (): void => {
    if (child.exitCode === null) process.kill(-child.pid!, 'SIGKILL');
  };
  process.once('exit', killGroup);
  await pRetry(() => fetch(url).then((response) => response.text()), { retries: 400, factor: 1, minTimeout: 300 });
  return async () => {
    process.off('exit', killGroup);
    killGroup();
    await exited;
  };
}

/** Submits a sign-in form with its hidden fields, and saves the cookies as a storage state. */
export async function signIn(formUrl: string, fields: Record<string, string>, authFile: string): Promise<void> {
  const jar = new Map<string, string>();
  const send = async (body?: URLSearchParams): Promise<Response> => {
    const cookie = [...jar].map(([name, value]) => `${name}=${value}`).join('; ');
    const response = await fetch(formUrl, {
      method: body ? 'POST' : 'GET',
      body,
      headers: { cookie },
      redirect: 'manual',
    });
    for (const line of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line)!;
      if (value) jar.set(name!, value);
    }
    return response;
  };
  const form = await (await send()).text();
  const hidden = Array.from(form.matchAll(/type="hidden" name="(_csrf|sectok)" value="([^"]*)"/g), (m) => [
    m[1]!,
    m[2]!,
  ]);
  const response = await send(new URLSearchParams([...hidden, ...Object.entries(fields)]));
  if (!response.headers.has('location')) throw new Error(`Signing in at ${formUrl} gave ${response.status}`);
  const domain = new URL(formUrl).hostname;
  const settings = { domain, path: '/', expires: -1, httpOnly: true, secure: false, sameSite: 'Lax' };
  const cookies = [...jar].map(([name, value]) => ({ name, value, ...settings }));
  await writeFile(authFile, JSON.stringify({ cookies, origins: [] }));
}
