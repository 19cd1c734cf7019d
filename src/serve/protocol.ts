import { z } from 'zod';
import { IGNORANCES, MISTAKES } from '../api/arena-play.js';
import { CONSENSUS_METHODS, REWARDS } from '../api/arena-rewards.js';

export const LIMITS = {
  frameBytes: 16 * 2 ** 20,
  /** Of one socket. Beyond these, it is slowed and not refused. */
  requestsPerSecond: 20_000,
  unanswered: 4096,
  unsentBytes: 16 * 2 ** 20,
  /** So many of a socket's requests, or a batch's, are begun before other sockets get a turn. */
  turn: 32,
  batch: 4096,
  group: 1024,
  replyCharacters: 200_000,
  goalCharacters: 20_000,
  /** For each episode of the capacity. */
  snapshots: 10,
  sockets: 2,
} as const;

type ErrorCode =
  'INVALID_JSON' | 'UNKNOWN_TYPE' | 'VALIDATION_ERROR' | 'EXECUTION_ERROR' | 'CAPACITY_REACHED' | 'SESSION_ERROR';

/** A request that is turned down, under one of OpenEnv's codes. */
export class Rejection extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export interface Answer {
  readonly type: string;
  readonly data: object;
  readonly id?: string | number;
}

/** Python clients send None for what they leave out. */
function optional<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return schema.nullish().transform((value) => value ?? undefined);
}

const name = z.string().min(1).max(255);
const reply = z.string().max(LIMITS.replyCharacters);
const task = z.union([name, z.int().min(0)], { error: 'expected the id of a task, or its position' });

export const frameSchema = z.strictObject({
  type: z.string(),
  data: optional(z.record(z.string(), z.unknown())),
  episode: optional(name),
  id: optional(z.union([z.string().max(255), z.number()])),
});

export type Frame = z.output<typeof frameSchema>;

export const stepSchema = z.strictObject({
  action: reply.describe("An action in the episode's dialect, or an agent's whole reply."),
  metadata: z.unknown().optional().describe("OpenEnv's typed actions all have it. It is not read."),
});

export const resetSchema = z.strictObject({
  // Gymnasium's seeds can pass the integers that are exact here.
  seed: optional(z.number().min(0).refine(Number.isInteger, 'expected a whole number')),
  task: optional(task),
  split: optional(z.enum(['train', 'test'])),
  goal: optional(z.string().min(1).max(LIMITS.goalCharacters)),
  snapshot: optional(name),
  screenshot: optional(z.boolean()),
  text: optional(z.boolean()),
  prompt: optional(z.boolean()),
  dialect: optional(name),
  episode_id: optional(name),
});

export const emptySchema = z.strictObject({});
export const forkSchema = z.strictObject({ count: optional(z.int().min(1)) });
export const restoreSchema = z.strictObject({ snapshot: name });
export const releaseSchema = z.strictObject({ snapshot: optional(name) });
export const compareSchema = z.strictObject({ episode: optional(name), snapshot: optional(name) });
export const batchSchema = z.strictObject({ requests: z.array(z.unknown()).max(LIMITS.batch) });
export const solutionSchema = z.strictObject({ task, dialect: optional(name) });
export const scoreSchema = z.strictObject({
  replies: z.array(reply).min(1).max(LIMITS.group),
  reward: z.enum(REWARDS),
  method: optional(z.enum(CONSENSUS_METHODS)),
});

const text = z.string().nullable();

export const observationSchema = z.object({
  text: text.describe('The screen as the dialect prints it.'),
  screenshot: text.describe('A PNG in base64.'),
  goal: text,
  task: text,
  url: z.string(),
  rung: text.describe('How the last step was made. Keep it from the policy.'),
  mistake: z.enum(MISTAKES).nullable().describe("The agent's."),
  ignorance: z.enum(IGNORANCES).nullable().describe("The world's."),
  error: text,
  truncated: z.boolean(),
  score: z
    .object({
      success: z.number().nullable(),
      progress: z.number(),
      false_completion: z.boolean(),
      side_effects: z.number().nullable(),
    })
    .nullable(),
  prompt: z
    .array(z.object({ role: z.string(), content: z.unknown() }))
    .readonly()
    .nullable(),
  images: z.array(z.string()).readonly().nullable().describe("The prompt's images, as PNGs in base64."),
});

export const stateSchema = z.object({
  episode_id: text,
  step_count: z.int(),
  task: text,
  seed: z.number().nullable(),
  done: z.boolean(),
  state_key: text.describe('Equal for two screens exactly when they are in the same state.'),
  effects: z.array(z.unknown()).readonly().describe("The changes made to the app's data, in order."),
});

export function checked<T>(schema: z.ZodType<T>, value: unknown): T {
  const { success, data, error } = schema.safeParse(value);
  if (success) return data;
  const problems = error.issues.slice(0, 3).map(({ path, message }) => [...path, message.slice(0, 200)].join(': '));
  const fields = schema instanceof z.ZodObject ? Object.keys(schema.shape).join(', ') : '';
  throw new Rejection('VALIDATION_ERROR', `${problems.join('; ')}. The fields are: ${fields || 'none'}.`);
}

/** Found even in a frame that is otherwise wrong, so that its sender can tell which one was. */
export function idOf(request: unknown): Answer['id'] {
  const id = (request as Partial<Frame> | null)?.id;
  return typeof id === 'string' || typeof id === 'number' ? id : undefined;
}
