import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';

export const ROOT = path.join(import.meta.dirname, '..', '..');

export interface Exit {
  code: number | null;
  stdout: string;
  stderr: string;
}

interface Place {
  cwd: string;
  env?: NodeJS.ProcessEnv;
}

export type Running = Promise<Exit> & { child: ChildProcess };

export function execute(program: string, args: string[], { cwd, env }: Place): Running {
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] });
  const exit = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
  return Object.assign(
    exit.then(([[code], stdout, stderr]) => ({ code, stdout, stderr })),
    { child },
  );
}

/** Written from the sources before any test runs, so that it is never stale. */
export const CLI = path.join(ROOT, 'dist-test/cli/main.js');

/** The real command line in a process of its own. */
export function diorama(args: string[], place: Place): Running {
  return execute(process.execPath, [CLI, ...args], place);
}
