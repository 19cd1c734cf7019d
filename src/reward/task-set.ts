import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import type { Action } from '../action/action.js';
import { DioramaError, messageOf } from '../base/errors.js';
import type { World } from '../world/world.js';
import type { Task } from './task.js';

export const TASKS_FILE = 'tasks.jsonl';
export const TASKS_VERSION = 1;

export interface TaskSet {
  readonly dir: string;
  /** Of both splits, in the order of the file. */
  readonly tasks: readonly Task[];
}

const texts = z.array(z.string());
const values = z.array(z.object({ name: z.string(), value: z.string() }));
const place = z.object({
  ...{ address: z.string().nullable(), content: z.string().nullable() },
  ...{ shows: texts, lacks: texts, resembles: texts },
});
const milestones = z.array(z.object({ name: z.string(), place }));
const write = z.object({
  ...{ type: z.enum(['create', 'update', 'delete']), command: z.string(), subject: z.string() },
  ...{ pages: texts, fields: values, form: values, brings: texts, removes: texts },
});
const action = z.custom<Action>((value) => z.object({ type: z.string() }).safeParse(value).success);
const solution = z.array(z.object({ action, thought: z.string(), summary: z.string() }));
const taskSchema: z.ZodType<Task> = z.object({
  ...{ id: z.string(), world: z.string(), split: z.enum(['train', 'test']), instruction: z.string() },
  ...{
    language: z.string(),
    kind: z.string(),
    start: z.string(),
    url: z.string(),
    seed: z.number(),
    solution,
    milestones,
  },
  check: z.object({
    ...{ visits: milestones, end: place.optional(), writes: z.array(write), switches: texts },
    setting: z.object({ place, asked: values, others: values }).optional(),
    ...{ query: z.string().optional(), answer: z.string().optional(), feasible: z.boolean() },
  }),
});

function taskOn(line: string, where: string): Task {
  try {
    const row = z.looseObject({ version: z.number() }).parse(JSON.parse(line));
    if (row.version === TASKS_VERSION) return taskSchema.parse(row);
    throw new Error(`it has format version ${row.version}, and this Diorama reads ${TASKS_VERSION}`);
  } catch (cause) {
    const issue = cause instanceof z.ZodError ? cause.issues[0] : undefined;
    const why = issue ? `${issue.path.join('.') || 'the line'} is missing or wrong` : messageOf(cause);
    throw new DioramaError(`${where} is not a task: ${why}.`, {
      remedy: 'Write the tasks again with `diorama export RUN --format tasks`.',
      cause,
    });
  }
}

/** Reads a `tasks` export, or the one in the folder of a `diorama run`. */
export function readTaskSet(dir: string): TaskSet {
  const file = [path.join(dir, TASKS_FILE), path.join(dir, 'dataset', TASKS_FILE)].find(existsSync);
  const lines = file ? readFileSync(file, 'utf8').split('\n') : [];
  const tasks = lines.flatMap((line, i) => (line.trim() ? taskOn(line.trim(), `Line ${i + 1} of ${file}`) : []));
  if (tasks.length > 0) return { dir, tasks };
  throw new DioramaError(file ? `${file} holds no task.` : `${dir} is not a set of tasks: it has no ${TASKS_FILE}.`, {
    remedy: 'Name a folder that `diorama export RUN --format tasks` wrote.',
  });
}

/** An export may join the runs of several worlds. */
export function tasksFor({ dir, tasks }: TaskSet, world: World): Task[] {
  const own = tasks.filter((task) => task.world === world.id);
  if (own.length > 0) return own;
  throw new DioramaError(`The tasks in ${dir} were made in another world.`, {
    remedy: 'Name the world that their run was made from, or synthesize and export tasks for this one.',
  });
}
