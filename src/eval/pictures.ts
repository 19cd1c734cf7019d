import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { hashOf } from '../base/hash.js';

/** Puts a PNG in a report's folder, and returns its path from there. */
export function savePicture(dir: string, png: Uint8Array): string {
  const file = `images/${hashOf(png)}.png`;
  mkdirSync(path.join(dir, 'images'), { recursive: true });
  writeFileSync(path.join(dir, file), png);
  return file;
}
