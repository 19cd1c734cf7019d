import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';

export const CLI = path.join(import.meta.dirname, '../dist/cli/main.js');

/** Runs the built command as a user would, from the start of its process to the end. */
export async function timeCommand<Summary>(...args: string[]): Promise<{ seconds: number; summary: Summary }> {
  const start = performance.now();
  const { stdout } = await promisify(execFile)(process.execPath, [CLI, ...args, '--json'], { maxBuffer: 2 ** 26 });
  return { seconds: (performance.now() - start) / 1000, summary: JSON.parse(stdout) as Summary };
}

export async function inScratch<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(path.join(tmpdir(), 'diorama-bench-'));
  return work(folder).finally(() => rm(folder, { recursive: true, force: true }));
}
