import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { getOrAdd } from '../base/collections.js';
import { DioramaError } from '../base/errors.js';

export const REVIEW_FILE = 'review.jsonl';
const VERSION = 1;
const LONGEST_TEXT = 10_000;

const words = z.string().trim().min(1).max(LONGEST_TEXT);

/** One thing that a reviewer said of a trajectory. Null takes back what was said before. */
export const remarkSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('decision'), decision: z.enum(['accepted', 'rejected']).nullable() }),
  z.object({ kind: z.literal('instruction'), text: words.nullable() }),
  z.object({ kind: z.enum(['thought', 'summary']), step: z.int().min(0), text: words.nullable() }),
  z.object({
    kind: z.literal('rating'),
    /** By dimension: whether it passes, or a count. */
    scores: z.record(z.string(), z.union([z.boolean(), z.int().min(0)])).nullable(),
    /** Set by a judge model, with the faults that it found. */
    faults: z.string().optional(),
  }),
]);
export type Remark = z.infer<typeof remarkSchema>;

const entrySchema = z
  .object({ version: z.literal(VERSION), trajectory: z.string(), reviewer: z.string() })
  .and(remarkSchema);
type Entry = z.infer<typeof entrySchema>;

export type Decision = 'accepted' | 'rejected';

export interface Rating {
  readonly scores: Readonly<Record<string, boolean | number>>;
  /** Only a judge model's rating has them. */
  readonly faults?: string;
}

/** Where a trajectory's review stands: the latest word on each point. */
export interface TrajectoryReview {
  decision?: { readonly is: Decision; readonly by: string };
  instruction?: string;
  /** By the step's position. */
  readonly thought: Map<number, string>;
  readonly summary: Map<number, string>;
  /** By reviewer. */
  readonly ratings: Map<string, Rating>;
}

/** By the trajectory's id, which comes from its content, so a review holds for a run that is resumed or made again. */
export type Review = ReadonlyMap<string, TrajectoryReview>;

function setOrDelete<K, V>(map: Map<K, V>, key: K, value: V | null): void {
  if (value === null) map.delete(key);
  else map.set(key, value);
}

function apply(review: TrajectoryReview, entry: Entry): void {
  if (entry.kind === 'decision') {
    review.decision = entry.decision ? { is: entry.decision, by: entry.reviewer } : undefined;
  } else if (entry.kind === 'instruction') review.instruction = entry.text ?? undefined;
  else if (entry.kind === 'rating') {
    setOrDelete(review.ratings, entry.reviewer, entry.scores && { scores: entry.scores, faults: entry.faults });
  } else setOrDelete(review[entry.kind], entry.step, entry.text);
}

/** A line that cannot be read may be a rejection, so it is never skipped. */
function entryIn(line: string, file: string, number: number): Entry {
  try {
    return entrySchema.parse(JSON.parse(line));
  } catch (cause) {
    throw new DioramaError(`Line ${number} of ${file} is not a review entry of format version ${VERSION}.`, {
      remedy: 'Mend or delete that line. If a newer Diorama wrote it, upgrade.',
      cause,
    });
  }
}

/** The review of the run in a folder, which is empty if nobody has made one. */
export function readReview(dir: string): Review {
  const file = path.join(dir, REVIEW_FILE);
  const reviews = new Map<string, TrajectoryReview>();
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
  for (const [index, line] of lines.entries()) {
    if (line.trim() === '') continue;
    const entry = entryIn(line.trim(), file, index + 1);
    const blank = (): TrajectoryReview => ({ thought: new Map(), summary: new Map(), ratings: new Map() });
    apply(getOrAdd(reviews, entry.trajectory, blank), entry);
  }
  return reviews;
}

/** The file only grows, so nothing that was said is lost, and several people can write at once. */
export function addRemark(dir: string, trajectory: string, reviewer: string, remark: Remark): void {
  const file = path.join(dir, REVIEW_FILE);
  const entry: Entry = { version: VERSION, trajectory, reviewer, ...remarkSchema.parse(remark) };
  const endsMidLine = existsSync(file) && /[^\n]/.test(readFileSync(file).subarray(-1).toString());
  appendFileSync(file, `${endsMidLine ? '\n' : ''}${JSON.stringify(entry)}\n`);
}

export function isReworded({ instruction, thought, summary }: TrajectoryReview): boolean {
  return instruction !== undefined || thought.size + summary.size > 0;
}
