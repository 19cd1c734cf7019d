import { diffArrays } from 'diff';
import { z } from 'zod';
import type { ActionType } from '../../action/action.js';
import { withCallPlace } from '../../model/call-place.js';
import type { World } from '../../world/world.js';
import type { Draft, Teacher } from '../teacher.js';
import type { Original, Variation } from '../variation.js';
import { Guide } from './guide.js';
import { VARY_ROLE } from './prompts.js';
import { quoted } from './screen-lines.js';
import { appLine, ask, type Setting } from './setting.js';
import { shown } from './sight.js';
import { episodeSeed } from './teacher.js';
import type { Entrance, Slip } from './venue.js';
import { rejected, unworded, wrap } from './wrapper.js';

const TOKENS_PER_TASK = 120;
/** Other content can take a step more or fewer, as when an item is on the second page. */
const MOST_CHANGED_ACTIONS = 2;

/** Whether two walks take the same kinds of action in the same order, or nearly. Scrolling follows from the content. */
export function keepsFlow(a: readonly ActionType[], b: readonly ActionType[]): boolean {
  const deeds = (types: readonly ActionType[]): ActionType[] => types.filter((type) => type !== 'scroll');
  const changed = diffArrays(deeds(a), deeds(b)).flatMap(({ added, removed, value }) =>
    added || removed ? value : [],
  );
  return changed.length <= Math.min(MOST_CHANGED_ACTIONS, deeds(a).length / 2) && !changed.includes('type');
}

/** All the variants of one original come from one call, so that they differ from each other too. */
async function tasksLike(
  setting: Setting,
  original: Original,
  entrance: Entrance,
  count: number,
): Promise<string[] | Slip> {
  const stay = await entrance.enter();
  const [scene, openings] = await Promise.all([stay.scene(), stay.openings()]).finally(() => stay.close());
  const reply = await ask(setting.teacher, {
    stage: 'vary',
    role: VARY_ROLE,
    parts: [
      appLine(setting, scene),
      ...(await shown(setting.venue, setting.sight, scene, openings)),
      `The task: ${quoted(original.instruction)}`,
      `How it was done: ${original.steps.map(({ summary }) => quoted(summary)).join(', ')}`,
      `Write ${count}.`,
    ],
    schema: z.strictObject({ tasks: z.array(z.string().min(1).max(400)).min(1).max(count) }),
    temperature: 0.9,
    seed: `${setting.seed} ${original.id}`,
    maxTokens: 50 + TOKENS_PER_TASK * count,
  });
  return 'reason' in reply ? reply : reply.tasks;
}

/** A model rewrites each task with other content, and carries it out as any other. */
export function variantTeacher(world: World, setting: Setting, { originals, each }: Variation): Teacher {
  const entranceFor = ({ start }: Original, seed: number): Entrance =>
    setting.venue.entrance(seed, start === undefined ? undefined : world.screens.get(start));

  async function vary(original: Original, turn: number, seed: number): Promise<Draft> {
    const shared = entranceFor(original, setting.seed);
    const tasks = await withCallPlace({}, () => tasksLike(setting, original, shared, each));
    if ('reason' in tasks) return rejected(unworded(setting, [], ''), tasks);
    const first = tasks[turn];
    if (first === undefined) {
      return rejected(unworded(setting, [], ''), { reason: 'gave up', detail: 'The model wrote fewer variants.' });
    }
    const stay = await entranceFor(original, seed).enter();
    const guide = new Guide(setting, stay, { first, length: 1, wish: '', seed });
    const { steps, failure, goals } = await guide.walk().finally(() => stay.close());
    const isAlike = keepsFlow(
      original.steps.map(({ type }) => type),
      steps.map(({ action }) => action.type),
    );
    const slip = failure ?? (isAlike ? undefined : ({ reason: 'flow changed', detail: first } as const));
    if (slip) return rejected(unworded(setting, steps, first), slip);
    const { trajectory, failure: fault, detail } = await wrap(setting, steps, { goals, seed });
    return { trajectory: { ...trajectory, variantOf: original.id }, failure: fault, detail };
  }

  return {
    isFallible: true,
    async attempt(index) {
      const [original, turn] = [originals[index % originals.length], Math.floor(index / originals.length)];
      return original && turn < each ? vary(original, turn, episodeSeed(setting.seed, index)) : undefined;
    },
  };
}
