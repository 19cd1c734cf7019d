import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { execute, ROOT } from '../tests/support/cli.js';

export interface ServerProcess {
  readonly url: string;
  /** Resident, of the server alone and with its browsers. Pages that browsers share count in each. */
  megabytes(): { own: number; all: number };
  stop(): Promise<void>;
}

function megabytesOf(root: number): { own: number; all: number } {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' }).trim().split('\n');
  const rows = table.map((line) => line.trim().split(/\s+/).map(Number) as [pid: number, parent: number, kb: number]);
  const own = (pid: number): number => rows.find(([each]) => each === pid)![2] / 1024;
  const all = (pid: number): number =>
    rows.filter(([, parent]) => parent === pid).reduce((sum, [child]) => sum + all(child), own(pid));
  return { own: own(root), all: all(root) };
}

/** The built command, as a user runs it. `cores` confines it and its browsers to so many, on Linux. */
export async function launchServer(world: string, cores?: number): Promise<ServerProcess> {
  const command = [process.execPath, path.join(ROOT, 'dist/cli/main.js'), 'serve', world, '--port', '0', '--json'];
  const [program, ...args] = cores ? ['taskset', '-c', `0-${cores - 1}`, ...command] : command;
  const running = execute(program!, args, { cwd: ROOT });
  const failed = running.then(({ stderr }) => Promise.reject(new Error(stderr)));
  const [line] = await Promise.race([once(running.child.stdout!, 'data'), failed]);
  return {
    url: (JSON.parse(String(line)) as { url: string }).url,
    megabytes: () => megabytesOf(running.child.pid!),
    async stop() {
      running.child.kill('SIGINT');
      await running;
    },
  };
}
