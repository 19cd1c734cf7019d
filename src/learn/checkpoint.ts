import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { DioramaError } from '../base/errors.js';
import { writeWhole } from '../base/kept-file.js';
import { parseJson } from '../model/endpoint.js';
import type { Recipe } from './presets.js';

const RECORD = 'training.json';
const VERSION = 1;

export interface TrainingResult {
  readonly device: string;
  readonly processes: number;
  /** Rows to a step: what was asked for, rounded up to a multiple of the processes. */
  readonly batchSize: number;
  /** In one epoch. */
  readonly tokens: number;
  readonly longestRow: number;
  /** The step that the last attempt went on from, or 0. */
  readonly resumedAt: number;
  /** Mean cross-entropy of the replies' tokens, at each step. */
  readonly losses: readonly number[];
}

/** What `training.json` says of the model in its folder. */
export interface Checkpoint {
  readonly recipe: Recipe;
  /** The model that it was trained from in the first place, as `--model` takes it. */
  readonly base: string;
  /** Absent for a world model, and for rows of several dialects. */
  readonly dialect?: string;
  readonly rows: number;
  /** Of the rows, in order. */
  readonly digest: string;
  /** Absent until the weights are whole. */
  readonly result?: TrainingResult;
  /** The mean over the held-out rows. */
  readonly validation?: { readonly rows: number; readonly loss: number };
}

/** Undefined for anything that `diorama train` did not write. */
export function readCheckpoint(dir: string): Checkpoint | undefined {
  const file = path.join(dir, RECORD);
  if (!existsSync(file)) return undefined;
  const record = parseJson(readFileSync(file, 'utf8')) as (Checkpoint & { version: unknown }) | null | undefined;
  if (record?.version === VERSION) return record;
  throw new DioramaError(`${file} is damaged, or was written by another version of Diorama.`, {
    remedy: 'Train again into another folder. To use the weights as they are, remove that file.',
  });
}

export function writeCheckpoint(dir: string, checkpoint: Checkpoint): void {
  writeWhole(path.join(dir, RECORD), `${JSON.stringify({ version: VERSION, ...checkpoint })}\n`);
}
