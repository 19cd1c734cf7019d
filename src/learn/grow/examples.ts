import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { groupBy } from '../../base/collections.js';
import type { Original } from '../../synth/variation.js';
import { readRows } from '../rows.js';

/** A trajectory that an export has rows for. */
export interface Example extends Original {
  readonly file: string;
  /** A trajectory that shares one of these is its relative. */
  readonly kin: readonly string[];
}

/** Copies the rows of those trajectories from their exports into one file. */
export async function writeRows(examples: readonly Example[], file: string): Promise<string> {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, '');
  for (const [source, some] of groupBy(examples, (example) => example.file)) {
    const ids = new Set(some.map(({ id }) => id));
    for await (const { prompt, reply, images, episode = '', step, dialect } of readRows([source])) {
      if (!ids.has(episode)) continue;
      const completion = [{ role: 'assistant', content: reply }];
      const pictures = images.length > 0 && { images: images.map((image) => path.relative(path.dirname(file), image)) };
      appendFileSync(file, `${JSON.stringify({ prompt, completion, ...pictures, episode, step, dialect })}\n`);
    }
  }
  return file;
}
