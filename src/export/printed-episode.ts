import { targetIdOf, type Action } from '../action/action.js';
import { fail, type Dialect, type Failure } from '../action/dialects/dialect.js';
import type { Source, SourceStep, SourceTrajectory } from './source.js';
import { splitTyping } from './split-typing.js';
import { isChinese } from './step-words.js';

export interface PrintedStep extends Omit<SourceStep, 'action'> {
  readonly action: string;
  /** What the text of the action stands for. */
  readonly deed: Action;
}

/** A trajectory in one dialect: a step for each turn that the agent takes. The last step is the stop. */
export interface PrintedEpisode extends Omit<SourceTrajectory, 'steps'> {
  /** As it was before any step was split or joined. */
  readonly trajectory: SourceTrajectory;
  readonly source: Source;
  readonly dialect: Dialect;
  readonly steps: readonly PrintedStep[];
  readonly caveats: ReadonlySet<string>;
}

/** The summary that the student format gives its last step. */
const STOP = 'stop';

const CLOSING_WORDS = {
  en: { answered: 'Gave the answer: ', thought: 'I have given the answer, so the task is complete.' },
  zh: { answered: '已给出答案：', thought: '答案已经给出，任务完成。' },
};

/** The summary of a turn that answers without ending. */
export function answerSummary(answer: string, language: string): string {
  return CLOSING_WORDS[isChinese(language) ? 'zh' : 'en'].answered + answer;
}

function turnsOf(step: SourceStep, text: string, closing: string | undefined, language: string): PrintedStep[] {
  const turn = { ...step, action: text, deed: step.action };
  if (step.action.type !== 'stop') return [turn];
  if (closing === undefined) return [{ ...turn, summary: STOP }];
  // Both turns show the same screen, so only the history can tell a student that it has already answered.
  const { thought } = CLOSING_WORDS[isChinese(language) ? 'zh' : 'en'];
  return [
    { ...turn, summary: answerSummary(step.action.answer, language) },
    { ...turn, thought, action: closing, summary: STOP },
  ];
}

/** Where a dialect submits as it types but has no Enter key, those two steps are one. */
function withEnterJoined(steps: readonly SourceStep[], dialect: Dialect): SourceStep[] {
  const joined: SourceStep[] = [];
  for (const step of steps) {
    const [last, { action, observation, rung }] = [joined.at(-1), step];
    const isLacking = action.type === 'press' && action.keys === 'Enter' && !dialect.print(action, observation).ok;
    if (isLacking && dialect.typing.submits && last?.action.type === 'type' && !last.action.submit) {
      joined[joined.length - 1] = { ...last, action: { ...last.action, submit: true }, rung };
    } else joined.push(step);
  }
  return joined;
}

export async function printSteps(
  trajectory: Pick<SourceTrajectory, 'steps' | 'language'>,
  renderer: Source['renderer'],
  dialect: Dialect,
): Promise<Pick<PrintedEpisode, 'ok' | 'steps' | 'caveats'> | Failure> {
  const { language } = trajectory;
  const inexpressible = ({ reason }: Failure): Failure => fail(`${dialect.name} cannot express a step: ${reason}`);
  const steps: PrintedStep[] = [];
  const caveats = new Set<string>();
  for (const whole of withEnterJoined(trajectory.steps, dialect)) {
    const { action, observation } = whole;
    const isWhole = action.type !== 'type' || dialect.print(action, observation).ok;
    const parts = isWhole ? [whole] : await splitTyping({ ...whole, action }, dialect, language, renderer);
    if ('ok' in parts) return inexpressible(parts);
    if (parts.length > 1 && !/^(en|zh)/.test(language)) caveats.add('has added steps that are worded in English');
    for (const step of parts) {
      const printed = dialect.print(step.action, step.observation);
      if (!printed.ok) return inexpressible(printed);
      if (printed.caveat) caveats.add(printed.caveat);
      steps.push(...turnsOf(step, printed.text, printed.closing, language));
    }
  }
  return { ok: true, steps, caveats };
}

export async function printEpisode(
  trajectory: SourceTrajectory,
  source: Source,
  dialect: Dialect,
): Promise<PrintedEpisode | Failure> {
  const printed = await printSteps(trajectory, source.renderer, dialect);
  return printed.ok ? { ...trajectory, ...printed, trajectory, source, dialect } : printed;
}

/** The target's left, top, right and bottom in the coordinates of the action; empty if the action names no place. */
export function targetBox({ deed, observation }: PrintedStep, { frame }: Dialect): number[] {
  const box = observation.elements.find(({ id }) => id === targetIdOf(deed))?.box;
  if (!frame || !box) return [];
  const [extent, { viewport }] = [frame.extent(observation), observation];
  const [across, down] = [extent.width / viewport.width, extent.height / viewport.height];
  return [box.x * across, box.y * down, (box.x + box.width) * across, (box.y + box.height) * down];
}
