import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { freePort } from './sites/server.js';

export interface RedisServer {
  readonly url: string;
  readonly port: number;
  /** As a crash would: all that it held is gone. */
  kill(): Promise<void>;
}

/** A `redis-server` from `PATH` on loopback, which saves nothing. */
export async function startRedis(port?: number): Promise<RedisServer> {
  port ??= await freePort();
  const options = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--dir', tmpdir()];
  const child = spawn('redis-server', options, { stdio: ['ignore', 'pipe', 'inherit'] });
  const end = (): void => void child.kill('SIGKILL');
  process.once('exit', end);
  const exited = once(child, 'exit').finally(() => process.off('exit', end));
  await new Promise((resolve, reject) => {
    child.stdout.on('data', (text: Buffer) => text.includes('Ready to accept') && resolve(undefined));
    exited.then(() => reject(new Error('redis-server ended before it was ready')), reject);
  });
  return { url: `redis://127.0.0.1:${port}`, port, kill: async () => void (end(), await exited) };
}
