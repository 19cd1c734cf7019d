import path from 'node:path';

/** The world or run inside the folder of a `diorama run`, or else the folder itself. */
export function partOf(dir: string, part: 'world' | 'run', isPart: (dir: string) => boolean): string {
  return !isPart(dir) && isPart(path.join(dir, part)) ? path.join(dir, part) : dir;
}
