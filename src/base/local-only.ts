import { timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import type { IncomingHttpHeaders, Server } from 'node:http';
import { isIPv4, isIPv6, type AddressInfo } from 'node:net';
import { DioramaError, messageOf } from './errors.js';
import { hashOf } from './hash.js';

export const LOOPBACK = '127.0.0.1';
/** A trainer opens its sockets all at once. */
const BACKLOG = 4096;

export interface Denial {
  readonly status: 401 | 403;
  readonly reason: string;
}

export function isLoopback(host: string): boolean {
  return /^(localhost|::1|\[::1\])$/i.test(host) || (isIPv4(host) && host.startsWith('127.'));
}

function bears(authorization: string | undefined, token: string): boolean {
  const digest = (text: string): Buffer => Buffer.from(hashOf(text));
  return timingSafeEqual(digest(/^Bearer +(.*)$/i.exec(authorization ?? '')?.[1] ?? ''), digest(token));
}

/**
 * Why a request may not be served, if it may not. Any page that the user visits can reach a loopback port, by its
 * address (which `Origin` gives away) or by a name that is rebound to it (which `Host` does).
 */
export function denialOf(headers: IncomingHttpHeaders, token?: string): Denial | undefined {
  const { host = '', origin, authorization, 'sec-fetch-site': site = 'none', 'sec-fetch-dest': destination } = headers;
  if (token && !bears(authorization, token)) {
    return { status: 401, reason: 'The token is missing or wrong. Send it as "Authorization: Bearer TOKEN".' };
  }
  if (!token && !isLoopback(host.replace(/:\d+$/, ''))) {
    return { status: 403, reason: 'This server answers only as localhost or 127.0.0.1.' };
  }
  const isOwnOrigin = origin === undefined || origin.replace(/^https?:\/\//, '') === host;
  // A link from another site may be followed, since that site cannot read the page.
  const isOwnSite = site === 'none' || site === 'same-origin' || destination === 'document';
  return isOwnOrigin && isOwnSite
    ? undefined
    : { status: 403, reason: 'Pages of other sites may not use this server.' };
}

/** Returns the server's address. Port 0 takes any free one. */
export async function listen(server: Server, port: number, host = LOOPBACK): Promise<string> {
  try {
    await once(server.listen({ port, host, backlog: BACKLOG }), 'listening');
  } catch (cause) {
    const isTaken = (cause as NodeJS.ErrnoException).code === 'EADDRINUSE';
    throw new DioramaError(isTaken ? `Port ${port} is in use.` : `Cannot listen on ${host}: ${messageOf(cause)}.`, {
      remedy: isTaken
        ? 'Name another with --port, or take any free one with --port 0.'
        : 'Name an address of this machine, and a port from 1024.',
      cause,
    });
  }
  return `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}
