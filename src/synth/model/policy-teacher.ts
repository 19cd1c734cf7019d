import { targetOf, type Action } from '../../action/action.js';
import type { Dialect, PromptPart } from '../../action/dialects/dialect.js';
import { resizePng } from '../../base/resize-png.js';
import type { Message, Part } from '../../model/model.js';
import type { Screen } from '../../screen/screen.js';
import { aimed } from '../../sim/aim.js';
import { namesTarget } from '../filters.js';
import type { Teacher } from '../teacher.js';
import { rollOut, slipsInWords, type Actor, type Turn } from './rollout.js';
import { actionInWords } from './screen-lines.js';
import { unusable, type Setting } from './setting.js';
import type { Task } from './task-file.js';
import { episodeSeed } from './teacher.js';
import type { Scene, Slip } from './venue.js';
import { rejected, unworded, wrap } from './wrapper.js';

/** Scrolls apart. */
const MAX_ACTIONS = 15;
const THOUGHT = /(?:^|\n)\s*(?:Thought:|Reason:|<think(?:ing)?>)\s*(.+?)(?=<\/think|\n|$)/;
const SUMMARY = /(?:^|\n)\s*Step Summary:\s*(.+)/;

/** A point becomes the element under it, so that the filters can tell what was hit. */
function byElement(action: Action, { screen, observation: { elements } }: Scene): Action | undefined {
  return targetOf(action) ? aimed(screen, { elements, scrollers: [] }, action) : action;
}

async function messagesFor(
  { venue, sight }: Setting,
  dialect: Dialect,
  instruction: string,
  turn: Turn,
): Promise<Message[]> {
  const { scene, steps } = turn;
  const history = steps.map((step) => {
    const printed = dialect.print(step.action, step.observation);
    return { ...step, action: printed.ok ? printed.text : actionInWords(step.action, step) };
  });
  const filled = async (part: PromptPart): Promise<Part[]> => {
    if (typeof part === 'string') return [part];
    if (sight === 'text' && !dialect.frame) return [];
    const { screen } = steps[part.screenshot] ?? scene;
    const png = await venue.screenshot(screen);
    return [{ png: dialect.frame ? await resizePng(png, dialect.frame.imageSize(screen.viewport)) : png }];
  };
  const prompt = dialect.prompt({ instruction, observation: scene.observation, history, app: venue.app });
  return Promise.all(
    prompt.map(async ({ role, content }, i) => {
      const parts = (await Promise.all(content.map(filled))).flat();
      if (role !== 'user') return { role, content: parts.filter((part) => typeof part === 'string').join('') };
      return { role, content: i === prompt.length - 1 ? [...parts, ...slipsInWords(turn)] : parts };
    }),
  );
}

/** A policy that is prompted in its dialect, and replies as it was trained to. */
function policy(setting: Setting, dialect: Dialect, instruction: string, seed: number): Actor {
  return async (turn) => {
    const { scene, slips } = turn;
    const { observation } = scene;
    const reply = await setting.teacher.say({
      stage: 'policy',
      messages: await messagesFor(setting, dialect, instruction, turn),
      temperature: 0.6,
      seed: `${seed} ${slips.length}`,
      maxTokens: 1024,
    });
    if (!reply.ok) return unusable(reply);
    const read = dialect.parse(dialect.actionIn(reply.value), observation);
    if (!read.ok) return unusable({ ok: false, reason: 'invalid', detail: read.reason });
    const action = byElement(read.action, scene);
    if (!action) return { reason: 'target not visible', detail: 'The target is not on the screen, or is covered.' };
    const done = actionInWords(action, scene);
    const thought = THOUGHT.exec(reply.value)?.[1] ?? '';
    if (thought && !namesTarget({ ...scene, action, thought })) {
      return { reason: 'thought does not match action', detail: `${done}: the thought speaks of another target.` };
    }
    return { thought, action, summary: SUMMARY.exec(reply.value)?.[1] ?? done };
  };
}

export interface PolicyOptions {
  readonly tasks: readonly Task[];
  readonly dialect: Dialect;
  /** The screen that a task brings, if it brings one. */
  firstScreen(task: Task): Promise<Screen | Slip | undefined>;
}

/** Instruction-first rollouts: attempt k is the policy's try at task k. */
export function policyTeacher(setting: Setting, { tasks, dialect, firstScreen }: PolicyOptions): Teacher {
  return {
    isFallible: true,
    async attempt(index) {
      const task = tasks[index];
      if (!task) return undefined;
      const { instruction } = task;
      const first = await firstScreen(task);
      if (first && 'reason' in first) return rejected(unworded(setting, [], instruction), first);
      const seed = episodeSeed(setting.seed, index);
      const stay = await setting.venue.entrance(seed, first).enter();
      const actor = policy(setting, dialect, instruction, seed);
      const { steps, failure } = await rollOut(stay, actor, MAX_ACTIONS).finally(() => stay.close());
      if (failure) return rejected(unworded(setting, steps, instruction), failure);
      return wrap(setting, steps, { given: instruction, seed, isForeign: first !== undefined });
    },
  };
}
