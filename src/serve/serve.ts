import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { WebSocketServer, type VerifyClientCallbackAsync } from 'ws';
import { z } from 'zod';
import { arenaSchema, type ArenaOptions } from '../api/arena-options.js';
import { Arena } from '../api/arena.js';
import { DEFAULTS } from '../api/defaults.js';
import { checkOptions, text, wholeNumber } from '../api/options.js';
import { DioramaError } from '../base/errors.js';
import { denialOf, isLoopback, listen, LOOPBACK } from '../base/local-only.js';
import type { App } from '../world/recording.js';
import { Hall, type ServerStats } from './hall.js';
import { LIMITS } from './protocol.js';
import { respond } from './routes.js';
import { attend } from './socket.js';

export interface ServeOptions extends ArenaOptions {
  /** 0 takes any free one. */
  readonly port?: number;
  /** Any but a loopback address needs a token. */
  readonly host?: string;
  /** What clients must send as `Authorization: Bearer`. By default, `DIORAMA_TOKEN`. */
  readonly token?: string;
  /** How many episodes may be live at once, forks included. */
  readonly capacity?: number;
  /** The seconds after which an episode or a snapshot that nobody uses is dropped. */
  readonly idleTimeout?: number;
  /** Hears of each step that a model or the browser failed to make. */
  readonly onFailure?: (message: string) => void;
}

export interface ServerSummary {
  readonly url: string;
  readonly app: App;
  readonly world: string;
  readonly dialect: string;
  readonly tasks: number;
  readonly capacity: number;
}

export interface RunningServer extends ServerSummary {
  stats(): ServerStats;
  close(): Promise<void>;
}

const SHORTEST_TOKEN = 16;
const GOING_AWAY = 1001;
const FAREWELL_MS = 1000;
const KEEP_ALIVE_MS = 60_000;

const schema = arenaSchema.extend({
  port: wholeNumber(0, 65_535),
  host: text('an address of this machine').optional(),
  token: z.string().optional(),
  capacity: wholeNumber(1, 100_000),
  idleTimeout: wholeNumber(1, 7 * 24 * 3600),
  onFailure: z.instanceof(Function, { error: 'a function' }).optional(),
});

function assertGuarded(host: string, token = ''): void {
  if (isLoopback(host) || token.length >= SHORTEST_TOKEN) return;
  throw new DioramaError(`Other machines could reach ${host}, so it needs a token.`, {
    remedy: `Set DIORAMA_TOKEN to a secret of at least ${SHORTEST_TOKEN} characters, and have clients send it.`,
  });
}

/** Serves a world over OpenEnv's protocol. It resolves once the server listens. */
export async function serve(world: string, options: ServeOptions = {}): Promise<RunningServer> {
  checkOptions(schema, options);
  const {
    port = DEFAULTS.port,
    host = LOOPBACK,
    token = process.env.DIORAMA_TOKEN?.trim(),
    capacity = DEFAULTS.capacity,
    idleTimeout = DEFAULTS.idleTimeout,
    onFailure,
    ...arenaOptions
  } = options;
  assertGuarded(host, token);
  const arena = new Arena(world, arenaOptions);
  const hall = new Hall(arena, { capacity, idleTimeout, onFailure });

  const http = createServer({ keepAlive: true, keepAliveInitialDelay: KEEP_ALIVE_MS }, (request, response) =>
    respond(request, response, hall, token),
  );
  const verifyClient: VerifyClientCallbackAsync<IncomingMessage> = ({ req }, admit) => {
    const denial = denialOf(req.headers, token);
    admit(!denial, denial?.status, denial?.reason);
  };
  const sockets = new WebSocketServer({ path: '/ws', maxPayload: LIMITS.frameBytes, noServer: true, verifyClient });
  http.on('upgrade', (...upgrade) => sockets.handleUpgrade(...upgrade, (socket) => attend(socket, hall)));

  const url = await listen(http, port, host).catch(async (error: unknown) => {
    await arena.close();
    throw error;
  });
  const sweeper = setInterval(() => hall.expireIdle(), Math.min(10_000, 250 * idleTimeout));

  async function close(): Promise<void> {
    clearInterval(sweeper);
    hall.guests.clear();
    const closed = once(http.close(), 'close');
    http.closeAllConnections();
    for (const socket of sockets.clients) socket.close(GOING_AWAY, 'The server is stopping.');
    const cutOff = setTimeout(() => sockets.clients.forEach((socket) => socket.terminate()), FAREWELL_MS);
    await Promise.all([closed, arena.close()]);
    clearTimeout(cutOff);
  }

  let closing: Promise<void> | undefined;
  return {
    ...{ url, app: arena.world.app, world: arena.world.id, dialect: arena.dialect().name },
    ...{ tasks: arena.tasks.all.length, capacity },
    stats: () => hall.stats(),
    close: () => (closing ??= close()),
  };
}
