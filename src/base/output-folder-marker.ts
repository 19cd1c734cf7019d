import { createHash } from 'node:crypto';
import {
  closeSync,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { z } from 'zod';

export const MARKER = '.diorama';

export const isInside = (file: string): boolean => !path.isAbsolute(file) && !file.split(/[\\/]/).includes('..');

const markerSchema = z.object({
  kind: z.string(),
  /** The digest of each file that Diorama wrote; null while it is being replaced. */
  files: z.record(z.string().refine(isInside), z.string().nullable()),
});

/** What tells a folder that Diorama made from any other, and Diorama's files in it from the user's. */
export type Marker = z.infer<typeof markerSchema>;

export function readMarker(dir: string): Marker | undefined {
  const file = path.join(dir, MARKER);
  if (!existsSync(file)) return undefined;
  try {
    return markerSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch {
    // An unreadable marker proves nothing, so the folder counts as someone else's.
    return undefined;
  }
}

/** In one move, since a marker that was cut short would disown the folder. */
export function writeMarker(dir: string, marker: Marker): void {
  const draft = path.join(dir, `${MARKER}-draft`);
  writeFileSync(draft, JSON.stringify(marker));
  renameSync(draft, path.join(dir, MARKER));
}

const CHUNK_BYTES = 1 << 16;

export function digestOf(file: string): string {
  const hash = createHash('sha256');
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  const descriptor = openSync(file, 'r');
  try {
    for (let size; (size = readSync(descriptor, chunk)) > 0;) hash.update(chunk.subarray(0, size));
  } finally {
    closeSync(descriptor);
  }
  return hash.digest('hex').slice(0, 32);
}

/** Every file under a folder with its digest, in a stable order. */
export function digestsUnder(dir: string): Record<string, string> {
  const files = readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(dir, path.join(entry.parentPath, entry.name)).replaceAll(path.sep, '/'));
  return Object.fromEntries(files.sort().map((file) => [file, digestOf(path.join(dir, file))]));
}
