import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { DioramaError, messageOf } from './errors.js';
import { lockFolder } from './folder-lock.js';
import { digestOf, digestsUnder, MARKER, readMarker, writeMarker, type Marker } from './output-folder-marker.js';

/** `results` is the folder of a `diorama run`, which holds one of each other kind. */
export type FolderKind = 'world' | 'run' | 'dataset' | 'report' | 'checkpoint' | 'grow' | 'results';

const STAGING = `${MARKER}-staging`;
const EARLIER = 'earlier';
const ELSEWHERE = 'Choose a new or empty folder with --out.';

function assertUnchanged(dir: string, { files }: Marker): void {
  for (const [name, digest] of Object.entries(files)) {
    const file = path.join(dir, name);
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (!stats || (stats.isFile() && (digest === null || digest === digestOf(file)))) continue;
    throw new DioramaError(`${file} has changed since Diorama wrote it, and would be lost.`, {
      remedy: 'Move or delete that file, or choose another folder with --out.',
    });
  }
}

/** Throws unless writing a result of this kind there would replace nothing but an earlier one. Changes nothing. */
export function checkFolder(dir: string, kind: FolderKind): void {
  if (!existsSync(dir)) return;
  if (!statSync(dir).isDirectory()) throw new DioramaError(`${dir} is a file, not a folder.`, { remedy: ELSEWHERE });
  const marker = readMarker(dir);
  if (marker && marker.kind !== kind) {
    throw new DioramaError(`${dir} is a ${marker.kind} folder, so it cannot be the ${kind} folder.`, {
      remedy: ELSEWHERE,
    });
  }
  if (marker) return assertUnchanged(dir, marker);
  if (holdsOthersFiles(dir)) {
    throw new DioramaError(`${dir} is not empty, and Diorama did not make it.`, { remedy: ELSEWHERE });
  }
}

function holdsOthersFiles(dir: string): boolean {
  return readdirSync(dir, { withFileTypes: true }).some(
    (entry) => !entry.name.startsWith(`${MARKER}-`) && !(entry.isDirectory() && readMarker(path.join(dir, entry.name))),
  );
}

/** Removes `dir` and then its parents, as far as `top`, while they are empty. */
function removeEmpty(dir: string, top: string): void {
  for (let next = dir; next.length >= top.length; next = path.dirname(next)) {
    if (!existsSync(next) || lstatSync(next).isSymbolicLink() || readdirSync(next).length > 0) return;
    rmdirSync(next);
  }
}

function removeFiles(dir: string, names: readonly string[]): void {
  for (const name of names) rmSync(path.join(dir, name), { force: true });
  for (const folder of new Set(names.map((name) => path.dirname(path.join(dir, name))))) {
    removeEmpty(folder, dir + path.sep);
  }
}

/** Synchronous, so that no signal handler runs between the first file and the last. */
function moveIn(staging: string, dir: string, kind: FolderKind): void {
  const earlier = readMarker(dir) ?? { kind, files: {} };
  const files = digestsUnder(staging);
  assertUnchanged(dir, earlier);
  const inTheWay = Object.keys(files).find(
    (name) => !(name in earlier.files) && lstatSync(path.join(dir, name), { throwIfNoEntry: false }),
  );
  if (inTheWay) {
    throw new DioramaError(`${path.join(dir, inTheWay)} would be overwritten, and Diorama did not write it.`, {
      remedy: 'Move that file, or choose another folder with --out.',
    });
  }
  const names = Object.keys({ ...earlier.files, ...files });
  writeMarker(dir, { kind, files: Object.fromEntries(names.map((name) => [name, null])) });
  // The files at the top refer to those in subfolders, so they arrive last.
  for (const name of Object.keys(files).sort((a, b) => Number(b.includes('/')) - Number(a.includes('/')))) {
    mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    renameSync(path.join(staging, name), path.join(dir, name));
  }
  removeFiles(
    dir,
    names.filter((name) => !(name in files)),
  );
  writeMarker(dir, { kind, files });
}

/** Holds a folder for `work` alone. `cleanUp` runs at an exit too, and a folder that was made for nothing is removed. */
async function holding<T>(dir: string, work: () => T | Promise<T>, cleanUp: () => void): Promise<T> {
  let created: string | undefined;
  let unlock: () => void;
  try {
    created = mkdirSync(dir, { recursive: true });
    unlock = lockFolder(dir);
  } catch (cause) {
    if (cause instanceof DioramaError) throw cause;
    throw new DioramaError(`Cannot write to ${dir}: ${messageOf(cause)}.`, {
      remedy: 'Check its permissions and the free disk space, or choose another folder with --out.',
      cause,
    });
  }
  const release = (): void => {
    process.off('exit', release);
    cleanUp();
    unlock();
    if (created) removeEmpty(dir, created);
  };
  // Prepended, so that an inner folder is released before the one around it.
  process.prependListener('exit', release);
  try {
    return await work();
  } finally {
    release();
  }
}

/**
 * Has `fill` write into an empty staging folder, and only if it succeeds replaces the files that Diorama wrote to `out`
 * before. The user's own files there stay. A failure, or an exit in the meantime, leaves `out` as it was.
 */
export async function writeFolder<T>(
  out: string,
  kind: FolderKind,
  fill: (staging: string) => T | Promise<T>,
): Promise<T> {
  checkFolder(out, kind);
  const dir = path.resolve(out);
  const staging = path.join(dir, STAGING);
  const clear = (): void => rmSync(staging, { recursive: true, force: true, maxRetries: 3 });
  const write = async (): Promise<T> => {
    clear();
    mkdirSync(staging);
    const result = await fill(staging);
    moveIn(staging, dir, kind);
    return result;
  };
  return holding(dir, write, clear);
}

/** Has `work` write to `out` in place, as its only writer. What it wrote stays, whatever happens, so that it can resume. */
export async function workInFolder<T>(out: string, kind: FolderKind, work: () => T | Promise<T>): Promise<T> {
  checkFolder(out, kind);
  const dir = path.resolve(out);
  const marked = (): T | Promise<T> => {
    if (!readMarker(dir)) writeMarker(dir, { kind, files: {} });
    return work();
  };
  const unmarkIfEmpty = (): void => {
    const isEmpty = existsSync(dir) && readdirSync(dir).every((name) => name.startsWith(MARKER));
    if (isEmpty) rmSync(path.join(dir, MARKER), { force: true });
  };
  return holding(dir, marked, unmarkIfEmpty);
}

/** Moves those of the entries that exist into the next free `earlier/1`, `earlier/2`, … of `dir`, and returns that. */
export function setAside(dir: string, entries: readonly string[]): string | undefined {
  const present = entries.filter((name) => existsSync(path.join(dir, name)));
  if (present.length === 0) return undefined;
  let number = 1;
  while (existsSync(path.join(dir, EARLIER, String(number)))) number++;
  const aside = path.resolve(dir, EARLIER, String(number));
  mkdirSync(aside, { recursive: true });
  for (const name of present) renameSync(path.join(dir, name), path.join(aside, name));
  return aside;
}

/** Removes what Diorama wrote to a folder, and the folder if nothing else is in it. */
export function removeFolder(out: string, kind: FolderKind): void {
  checkFolder(out, kind);
  const dir = path.resolve(out);
  const marker = readMarker(dir);
  if (!marker) return;
  removeFiles(dir, [...Object.keys(marker.files), MARKER]);
  removeEmpty(dir, dir);
}
