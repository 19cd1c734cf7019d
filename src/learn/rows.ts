import { createReadStream, existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { DioramaError } from '../base/errors.js';
import { parseJson } from '../model/endpoint.js';

/** What can be learned, with the file of a dataset that teaches it. */
export const LESSONS = {
  text: 'trl-text.jsonl',
  vision: 'trl-vision.jsonl',
  'world-model': 'transitions.jsonl',
} as const;
export type Lesson = keyof typeof LESSONS;

const textPart = z.object({ type: z.literal('text'), text: z.string() });
const part = z.union([textPart, z.object({ type: z.literal('image') })]);
const message = z.object({
  role: z.enum(['system', 'user', 'assistant']),
  content: z.union([z.string(), z.array(part)]),
});
const rowSchema = z.object({
  prompt: z.array(message).min(1),
  completion: z.tuple([z.object({ role: z.literal('assistant'), content: z.union([z.string(), z.array(textPart)]) })]),
  images: z.array(z.string()).default([]),
  episode: z.string().optional(),
  step: z.number().optional(),
  dialect: z.string().optional(),
});

export type Turn = z.infer<typeof message>;

/** One reply to learn or to score. */
export interface Row {
  readonly prompt: readonly Turn[];
  readonly reply: string;
  /** Absolute paths, one for each image part of the prompt. */
  readonly images: readonly string[];
  /** Its file and line. */
  readonly place: string;
  readonly episode?: string;
  readonly step?: number;
  readonly dialect?: string;
}

/** The file to learn from, given a file, a dataset or the folder of a `diorama run`. */
export function rowFileIn(source: string, lesson: Lesson | undefined): string {
  if (statSync(source, { throwIfNoEntry: false })?.isFile()) return path.resolve(source);
  const names = lesson ? [LESSONS[lesson]] : Object.values(LESSONS);
  const file = names
    .flatMap((name) => [path.resolve(source, name), path.resolve(source, 'dataset', name)])
    .find(existsSync);
  if (file) return file;
  const format = lesson === 'world-model' ? 'transitions' : 'trl';
  throw new DioramaError(
    existsSync(source) ? `${source} has no ${names.join(' or ')}.` : `There is no dataset at ${source}.`,
    {
      remedy: `Write one with \`diorama export RUN --format ${format} --out DIR\`${lesson === 'vision' ? ', from a run with screenshots' : ''}.`,
    },
  );
}

export function validationTwinOf(file: string): string | undefined {
  const twin = file.replace(/\.jsonl$/, '-validation.jsonl');
  return twin !== file && existsSync(twin) ? twin : undefined;
}

function rowOf(line: string, file: string, number: number): Row {
  const place = `line ${number} of ${file}`;
  const unusable = (fault: string): DioramaError =>
    new DioramaError(`Cannot use ${place}: ${fault}.`, {
      remedy: 'Mend or remove that line, or export again. A row is {prompt, completion}, as in a trl export.',
    });
  const json = parseJson(line);
  if (json === undefined) throw unusable('it is not JSON');
  const { data, error } = rowSchema.safeParse(json);
  if (!data) throw unusable(`its ${String(error.issues[0]?.path[0] ?? 'value')} is missing or has the wrong form`);
  const { prompt, completion, images: given, ...ids } = data;
  const { content } = completion[0];
  const reply = typeof content === 'string' ? content : content.map(({ text }) => text).join('');
  if (reply.trim() === '') throw unusable('its completion is empty');
  const places = prompt.flatMap((turn) => (typeof turn.content === 'string' ? [] : turn.content));
  const wanted = places.filter(({ type }) => type === 'image').length;
  if (wanted !== given.length)
    throw unusable(`its prompt has places for ${wanted} images, and it names ${given.length}`);
  const images = given.map((image) => path.resolve(path.dirname(file), image));
  const missing = images.find((image) => !existsSync(image));
  if (missing) throw unusable(`there is no image at ${missing}`);
  return { prompt, reply, images, place, ...ids };
}

/** Node's readline also breaks lines at U+2028, which JSON holds unescaped. */
async function* linesOf(file: string): AsyncGenerator<string> {
  let open = '';
  for await (const chunk of createReadStream(file, 'utf8')) {
    const [first = '', ...others] = (chunk as string).split('\n');
    const lines = [open + first, ...others];
    open = lines.pop() ?? '';
    yield* lines;
  }
  yield open;
}

/** Every row in order. One that cannot be used is an error, never skipped. */
export async function* readRows(files: readonly string[]): AsyncGenerator<Row> {
  for (const file of files) {
    let number = 0;
    for await (const line of linesOf(file)) {
      number++;
      // Trimming also takes off a byte order mark.
      if (line.trim()) yield rowOf(line.trim(), file, number);
    }
  }
}

/** Reads them all, so a bad row is found before any time is spent on a model. */
export async function countRows(files: readonly string[]): Promise<number> {
  const rows = readRows(files);
  let count = 0;
  while (!(await rows.next()).done) count++;
  return count;
}
