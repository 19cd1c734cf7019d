import { z } from 'zod';
import { DioramaError } from '../base/errors.js';
import { remarkSchema } from '../run/review.js';

const MOST_MOVES = 500;
const MOST_ROWS = 200;

const index = z.int().min(0);
const indexInText = z
  .string()
  .regex(/^\d{1,15}$/)
  .transform(Number);
const target = z.union([z.object({ element: index }), z.object({ point: z.object({ x: z.number(), y: z.number() }) })]);

/** What the page's own controls do. Anything else is written in the dialect. */
const move = z.union([
  z.string(),
  z.object({ type: z.literal('click'), target }),
  z.object({ type: z.literal('type'), target, text: z.string(), submit: z.boolean(), clear: z.boolean() }),
  z.object({ type: z.literal('scroll'), direction: z.enum(['up', 'down']) }),
  z.object({ type: z.literal('goto'), url: z.string() }),
  z.object({ type: z.literal('focus_tab'), index }),
  z.object({ type: z.enum(['back', 'forward', 'home', 'wait']) }),
]);

export const playRequest = z.object({
  seed: index,
  start: z.string().optional(),
  moves: z.array(move).max(MOST_MOVES),
  /** After how many of the moves the screen is wanted. */
  at: index,
  maySpend: z.boolean().optional(),
});
export type PlayRequest = z.infer<typeof playRequest>;

const size = z.literal('small').optional();
export const pictureQuery = z.object({ screen: z.string(), size });
export const screenshotQuery = z.object({ hash: z.string(), size });
export const memberQuery = z.object({ screen: z.string(), scroll: indexInText.pipe(z.number().max(100)) });
export const attemptQuery = z.object({ attempt: indexInText });
export const rowsQuery = z.object({
  attempts: z
    .string()
    .transform((list) => list.split(','))
    .pipe(z.array(indexInText).max(MOST_ROWS)),
});

const word = z.string().max(500).optional();
export const filterQuery = z.object({
  ...{ reason: word, kind: word, action: word, rung: word, cluster: word, text: word },
  status: z.enum(['kept', 'rejected', 'all']).optional(),
  review: z.enum(['undecided', 'accepted', 'rejected', 'reworded', 'rated', 'judged']).optional(),
});
export type Filter = z.infer<typeof filterQuery>;

export const remarkRequest = z.object({
  attempt: index,
  /** The trajectory that the reviewer saw under that number. */
  id: z.string(),
  reviewer: z.string().trim().min(1).max(100),
  remark: remarkSchema,
});
export type RemarkRequest = z.infer<typeof remarkRequest>;

export const judgeRequest = z.object({ attempts: z.array(index) });

export function checked<T>(schema: z.ZodType<T>, input: unknown): T {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => [...path, message].join(': '));
  throw new DioramaError(`The request cannot be used (${faults[0]}).`, {
    remedy: 'If it came from a link, that may have been cut short. Choose the view above to start afresh.',
  });
}
