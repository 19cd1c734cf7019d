import type { Random } from '../../../base/random.js';
import type { Term } from '../../built-in/goal.js';
import type { Act } from '../../built-in/perform.js';
import type { Wording } from '../../built-in/wording/phrasebook.js';
import type { Language } from '../../language.js';
import type { TrajectoryStep } from '../../trajectory.js';
import { sharesWord } from '../../../base/words.js';
import { announcesForm, OPENS_EDITOR } from '../buttons.js';
import type { WriteStep, WriteTask } from '../plan.js';
import { CHINESE } from './chinese.js';
import { ENGLISH } from './english.js';

export type Touch = 'click' | 'tap' | 'long-press';

/** The words of write tasks in one language. */
export interface WritePhrases {
  /** `terms` name the place, without the link that only opens the form. */
  instruction(task: WriteTask, terms: readonly Term[], random: Random): string;
  act(step: WriteStep, previous: WriteStep | undefined, touch: Touch, random: Random): Wording;
  scroll(step: WriteStep, direction: string, random: Random): Wording;
  stop(task: WriteTask, random: Random): string;
}

const PHRASES: Readonly<Record<Language, WritePhrases>> = { en: ENGLISH, zh: CHINESE };

/** "New Issue" goes without saying in a task to create an issue. */
function placeOf({ terms, deed }: WriteTask): readonly Term[] {
  const last = terms.at(-1);
  const isImplied = !!last && announcesForm(last.label, deed.command) && sharesWord(last.label, deed.command);
  const opensEditor = last?.role === 'section' && OPENS_EDITOR.test(last.label) && deed.type === 'update';
  return !deed.opener && (isImplied || opensEditor) ? terms.slice(0, -1) : terms;
}

/** Words a task, and the acts from its first form on. */
export function narrateWrites(
  task: WriteTask,
  acts: readonly Act[],
  language: Language,
  random: Random,
): { instruction: string; steps: TrajectoryStep[] } {
  const phrases = PHRASES[language];
  const instruction = phrases.instruction(task, placeOf(task), random);
  const steps = acts.map(({ screen, observation, action, rung, toward }, i) => {
    const step = task.steps[toward];
    const previous = acts[i - 1]?.action.type === 'scroll' ? undefined : task.steps[toward - 1];
    const touch = action.type === 'long_press' ? 'long-press' : screen.platform === 'android' ? 'tap' : 'click';
    const wording = !step
      ? { thought: phrases.stop(task, random), summary: 'stop' }
      : action.type === 'scroll'
        ? phrases.scroll(step, action.direction, random)
        : phrases.act(step, previous, touch, random);
    return { screen, observation, action, rung, ...wording };
  });
  return { instruction, steps };
}
