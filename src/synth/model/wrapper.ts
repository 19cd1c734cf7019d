import { aimOfWalk, type Circumstances } from './aim.js';
import { z } from 'zod';
import { required } from '../../base/errors.js';
import { faultOf, unexplainedStep } from '../filters.js';
import type { Draft, Rejection } from '../teacher.js';
import { GIVEN, type Trajectory, type TrajectoryStep } from '../trajectory.js';
import { says } from '../../base/words.js';
import { WRAP_ROLE } from './prompts.js';
import { actionInWords, quoted, screenLines } from './screen-lines.js';
import { appLine, ask, type Setting } from './setting.js';
import type { Slip } from './venue.js';

const KINDS = ['navigate', 'search', 'filter', 'setting', 'form', 'command'] as const;
const VERDICTS = { unfinished: 'goal not reached', detour: 'detour', implausible: 'implausible screen' } as const;
const TOKENS_PER_STEP = 200;

/** The faults that better wording can mend, and what to say about each. */
const ADVICE: Partial<Record<Rejection, string>> = {
  'empty wording': 'The instruction, a thought or a summary is empty.',
  'typed text not in instruction': 'The instruction has to hold every typed text, letter for letter.',
  'instruction names the pick': 'The instruction must not name what was picked.',
  'thought foresees': 'A thought or a summary quotes something that only a later screen shows.',
  'thought does not match action':
    'A thought leaves out the verb, the label, the typed text or the answer of its action.',
};

export interface Brief extends Circumstances {
  /** An instruction that came first, and stays as it is. */
  readonly given?: string;
  /** A question that was asked of the walk afterwards. */
  readonly question?: string;
}

const text = (most: number): z.ZodString => z.string().max(most);
const stepSchema = z.strictObject({ thought: text(600), summary: text(300) });
const replySchema = z.strictObject({
  picked: text(200),
  instruction: text(600),
  kind: z.enum(KINDS),
  verdict: z.enum(['sound', 'unfinished', 'detour', 'implausible']),
  why: text(300),
  steps: z.array(stepSchema),
  question: text(400),
  answer: text(200),
});
type Reply = z.infer<typeof replySchema>;

/** The screens and actions alone. The teacher's own words stay out, since it knew which controls would not work. */
export function recordingOf(steps: readonly TrajectoryStep[]): string[] {
  const screens = steps.map((step) => screenLines(step));
  return steps.map((step, i) => {
    const before = new Set(i < steps.length - 1 ? screens[i - 1] : []);
    const lines = screens[i]?.filter((line) => !before.has(line)) ?? [];
    return `\nScreen ${i + 1}:\n${lines.join('\n')}\nStep ${i + 1}: ${actionInWords(step.action, step)}`;
  });
}

function stopOf(steps: readonly TrajectoryStep[]): { answer: string; feasible: boolean } {
  const action = steps.at(-1)?.action;
  return required(action?.type === 'stop' ? action : undefined, 'stop');
}

/** A walk before, or instead of, its wording. */
export function unworded({ language }: Setting, steps: readonly TrajectoryStep[], instruction: string): Trajectory {
  return { instruction, kind: 'unfinished', wording: 'model', language, effects: steps.at(-1)?.effects, steps };
}

export function rejected(trajectory: Trajectory, { reason, detail }: Slip): Draft {
  return { trajectory, failure: reason, detail };
}

function worded(setting: Setting, steps: readonly TrajectoryStep[], brief: Brief, reply: Reply): Trajectory {
  const { answer, feasible } = stopOf(steps);
  const rewritten = steps.map((step, i) => ({ ...step, ...reply.steps[i] }));
  const trajectory = {
    ...unworded(setting, rewritten, brief.given ?? brief.question ?? reply.instruction.trim()),
    kind: brief.given !== undefined ? GIVEN : !feasible ? 'infeasible' : answer ? 'look-up' : reply.kind,
    family: String(brief.seed),
  };
  return { ...trajectory, aim: aimOfWalk(trajectory, brief) };
}

function wordingFault(trajectory: Trajectory, { isGeneral }: Brief, { picked }: Reply): Rejection | undefined {
  const typed = trajectory.steps.some(({ action }) => action.type === 'type' && says(action.text, picked));
  const namesPick = isGeneral && !typed && says(trajectory.instruction, picked);
  return faultOf(trajectory) ?? (namesPick ? 'instruction names the pick' : undefined);
}

/** The same walk as the way to answer a question about its last screen. */
async function questionAbout(setting: Setting, walk: Trajectory, reply: Reply, seed: number): Promise<Draft> {
  const [question, answer] = [reply.question.trim(), reply.answer.trim()];
  const stop = { ...required(walk.steps.at(-1), 'stop'), action: { type: 'stop' as const, answer, feasible: true } };
  const steps = walk.steps.with(-1, stop);
  const trajectory = { ...walk, instruction: question, kind: 'look-up', steps };
  const failure = faultOf(trajectory);
  if (failure && !(failure in ADVICE)) return { trajectory, failure };
  return wrap(setting, steps, { question, seed });
}

/** Words a finished walk as a task in one call, or in two if the first wording fails a filter. */
export async function wrap(setting: Setting, steps: readonly TrajectoryStep[], brief: Brief): Promise<Draft> {
  const { goals = [], isGeneral, seed } = brief;
  const fixed = brief.given ?? brief.question;
  const { answer, feasible } = stopOf(steps);
  const mayAsk = fixed === undefined && !isGeneral && feasible && !answer;
  const parts = [
    appLine(setting, required(steps.at(-1), 'stop')),
    ...recordingOf(steps),
    '',
    ...(goals.length > 0 ? [`The user's notes on their aims: ${goals.map(quoted).join(', then ')}`] : []),
    ...(fixed === undefined ? [] : [`The instruction is given: ${JSON.stringify(fixed)}`]),
    `Write ${steps.length} steps.${mayAsk ? ' You are invited to ask a question.' : ''}`,
  ];
  const word = async (advice: string[]): Promise<Draft> => {
    const reply = await ask(setting.wrapper, {
      stage: brief.question === undefined ? 'wrap' : 'question',
      role: WRAP_ROLE,
      parts: [...parts, ...advice],
      schema: replySchema.extend({ steps: z.array(stepSchema).length(steps.length) }),
      temperature: 0.5,
      seed,
      maxTokens: 400 + TOKENS_PER_STEP * steps.length,
    });
    if ('reason' in reply) return rejected(unworded(setting, steps, fixed ?? goals.join(' ')), reply);
    const trajectory = worded(setting, steps, brief, reply);
    if (reply.verdict !== 'sound') {
      return rejected(trajectory, {
        reason: VERDICTS[reply.verdict],
        detail: reply.why,
      });
    }
    const failure = wordingFault(trajectory, brief, reply);
    const hasQuestion = !failure && mayAsk && reply.question.trim() && reply.answer.trim();
    const followUp = hasQuestion ? () => questionAbout(setting, trajectory, reply, seed) : undefined;
    return { trajectory, failure, followUp };
  };
  const first = await word([]);
  const advice = first.failure && ADVICE[first.failure];
  if (!advice) return first;
  const step =
    first.failure === 'thought does not match action' ? ` See step ${unexplainedStep(first.trajectory) + 1}.` : '';
  return word([`An earlier try failed. ${advice}${step}`]);
}
