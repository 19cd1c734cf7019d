import { z } from 'zod';
import { DioramaError } from '../base/errors.js';
import type { OnProgress } from '../base/progress.js';

export interface CommonOptions {
  /** A new or empty folder, or one that the same command wrote before. */
  readonly out: string;
  readonly onProgress?: OnProgress;
}

export interface Stoppable {
  /** Ends the work cleanly. */
  readonly signal?: AbortSignal;
  /** Told what a user should know at once, such as that a connection was lost. */
  readonly onNotice?: (notice: string) => void;
}

/** Of work that goes on from what its folder holds. */
export interface Resumable extends Stoppable {
  /** Begin anew. A run that is in the way is moved aside, never deleted. */
  readonly fresh?: boolean;
}

export function wholeNumber(min: number, max: number): z.ZodOptional<z.ZodInt> {
  const error = `a whole number from ${min} to ${max}`;
  return z.int({ error }).min(min, { error }).max(max, { error }).optional();
}

export function oneOf(names: readonly string[]): z.ZodType<string> {
  return z.enum(names, { error: `one of ${names.join(', ')}` });
}

export function text(error: string): z.ZodString {
  return z.string({ error }).min(1, { error });
}

export const flag = z.boolean({ error: 'true or false' }).optional();

const callback = z.instanceof(Function, { error: 'a function' }).optional();

export const stoppable = {
  signal: z.instanceof(AbortSignal, { error: 'an AbortSignal' }).optional(),
  onNotice: callback,
};

export const resumable = { ...stoppable, fresh: flag };

export const common = z.strictObject({
  out: text('the path of a folder'),
  onProgress: callback,
});

/** Messages name an option as the command line spells it, which differs from the library's name only in case. */
export function flagOf(option: string): string {
  return `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

export function checkOptions(schema: z.ZodObject, options: object): void {
  const issue = schema.safeParse(options, { reportInput: true }).error?.issues[0];
  if (!issue) return;
  if (issue.code === 'unrecognized_keys') {
    throw new DioramaError(`There is no option named ${issue.keys.join(' or ')}.`, {
      remedy: `The options are ${Object.keys(schema.shape).join(', ')}.`,
    });
  }
  // An address may hold a password.
  const quoted = JSON.stringify(issue.input)?.replace(/[^"/]*:.*@/, '…@');
  const given = quoted === undefined ? 'is missing' : `cannot be ${quoted}`;
  throw new DioramaError(`${flagOf(String(issue.path[0]))} ${given}.`, { remedy: `Give ${issue.message}.` });
}
