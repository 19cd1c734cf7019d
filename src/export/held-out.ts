import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { maxBy } from '../base/collections.js';
import { DioramaError, messageOf } from '../base/errors.js';
import type { App } from '../world/recording.js';
import type { Entry, Format } from './format.js';
import type { PrintedStep } from './printed-episode.js';

/** The validation trajectories with the boxes of their elements, which `eval agent` needs and no trainer's format has. */
export const HELD_OUT_FILE = 'held-out.jsonl';
const VERSION = 1;
const NEWLINE = 10;

export interface HeldOut extends Pick<Entry, 'id' | 'instruction' | 'language' | 'systemPrompt'> {
  readonly version: typeof VERSION;
  readonly app: App;
  readonly dialect: string;
  readonly maxPixels: number | undefined;
  readonly steps: readonly (Pick<PrintedStep, 'observation' | 'thought' | 'action' | 'summary' | 'deed'> & {
    /** Relative to the dataset's folder. */
    readonly image: string | null;
  })[];
}

/** Of an export's formats, the one whose prompts and images a student has most likely been trained on. */
export function heldOutFormat(formats: readonly Format[]): Format | undefined {
  return maxBy(formats, ({ maxPixels, isTextOnly }) => (maxPixels ? 2 : isTextOnly ? 0 : 1));
}

export function heldOutRow(entry: Entry, maxPixels: number | undefined, hasImageFiles: boolean): HeldOut {
  const { id, instruction, language, systemPrompt, dialect, source, images } = entry;
  const steps = entry.steps.map(({ observation, thought, action, summary, deed }, i) => ({
    ...{ observation, thought, action, summary, deed },
    image: (hasImageFiles && images[i]) || null,
  }));
  const { app } = source.settings;
  return { version: VERSION, id, instruction, language, app, dialect: dialect.name, maxPixels, systemPrompt, steps };
}

/** Each trajectory is parsed only when it is asked for. */
export function readHeldOut(dir: string): (() => HeldOut)[] {
  const file = path.join(dir, HELD_OUT_FILE);
  const bytes = existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
  const parse = (line: Buffer): HeldOut => {
    try {
      const row = JSON.parse(line.toString().trim()) as HeldOut;
      if (row.version === VERSION) return row;
      throw new Error(`it is not of format version ${VERSION}`);
    } catch (cause) {
      throw new DioramaError(`A line of ${file} cannot be read: ${messageOf(cause)}.`, {
        remedy: 'Export the run again.',
        cause,
      });
    }
  };
  const rows: (() => HeldOut)[] = [];
  for (let start = 0, end; start < bytes.length; start = end + 1) {
    end = bytes.includes(NEWLINE, start) ? bytes.indexOf(NEWLINE, start) : bytes.length;
    const line = bytes.subarray(start, end);
    if (line.includes('{')) rows.push(() => parse(line));
  }
  return rows;
}
