import { readdirSync, type Dirent } from 'node:fs';
import path from 'node:path';
import { LOG_FILE } from '../run/schema.js';
import { MANIFEST } from '../world/store.js';

export const REPORT_FILE = 'report.json';
const DEEPEST = 5;
export const MOST_FOLDERS = 5000;
/** The folders of datasets and reports that hold thousands of pictures, and those of package managers. */
const SKIPPED = /^(\.|images$|node_modules$|site-packages$)/;

/** Paths are relative, with forward slashes, and `.` for the folder itself. */
export interface Found {
  readonly worlds: readonly string[];
  readonly runs: readonly string[];
  readonly reports: readonly string[];
  readonly isComplete: boolean;
}

function entriesIn(dir: string): Dirent[] {
  try {
    return readdirSync(dir, { withFileTypes: true });
  } catch {
    // It has just been removed, or is someone else's to read.
    return [];
  }
}

/** Links are not followed, and only what is found here is ever opened, so no request can reach outside the folder. */
export function scan(dir: string): Found {
  const [worlds, runs, reports]: [string[], string[], string[]] = [[], [], []];
  const queue = ['.'];
  for (let next = 0; next < Math.min(queue.length, MOST_FOLDERS); next++) {
    const folder = queue[next] ?? '.';
    const entries = entriesIn(path.join(dir, folder));
    const has = (file: string): boolean => entries.some((entry) => entry.name === file && entry.isFile());
    if (has(REPORT_FILE)) reports.push(folder);
    if (has(MANIFEST)) worlds.push(folder);
    else if (has(LOG_FILE)) runs.push(folder);
    else if (folder.split('/').length < DEEPEST) {
      const inner = entries.filter((entry) => entry.isDirectory() && !SKIPPED.test(entry.name));
      for (const { name } of inner) queue.push(path.posix.join(folder, name));
    }
  }
  const { compare } = new Intl.Collator('en', { numeric: true });
  for (const paths of [worlds, runs, reports]) paths.sort(compare);
  return { worlds, runs, reports, isComplete: queue.length <= MOST_FOLDERS };
}
