import type { Random } from '../../base/random.js';
import { isControl } from '../../screen/controls.js';
import { isTextField } from '../../screen/fields.js';
import type { ElementNode } from '../../screen/tree.js';
import { screenOf, type Episode } from '../../sim/episode.js';
import { controlsLike } from '../../sim/writes/traced.js';
import { sameState } from '../../world/equivalence.js';
import type { World } from '../../world/world.js';
import { shownElementsOf } from '../../world/writes/form.js';
import {
  keyedFields,
  kindOfEntry,
  rowNameOf,
  tracedWritesOf,
  type TracedWrite,
} from '../../world/writes/traced-write.js';
import { DELETES } from '../../world/writes/traced.js';
import type { Goal } from '../built-in/goal.js';
import { isSayable } from '../built-in/labels.js';
import { MENU } from '../built-in/vocabulary.js';
import { OPENS_EDITOR } from './buttons.js';
import { draws, type WriteKind } from './kinds.js';
import type { Deed, Entry, Plan, Source, WriteTask } from './plan.js';
import type { Continued } from './sequels.js';
import { clicking, extended, newValue, typing, type Planner } from './steps.js';
import { arrivalsBy, staying, WAYS_PER_ITEM, waysAmong, type Arrival } from './ways.js';

/** Retraces a recorded write with new values, or on the row that `start` is in. Every tap must go without saying. */
function planTraced(
  planner: Planner,
  episode: Episode,
  write: TracedWrite,
  start?: ElementNode,
): { plan: Plan; deed: Deed } | undefined {
  const { world } = planner;
  const name = start && rowNameOf({ screen: screenOf(episode), control: start });
  const entries: Entry[] = [];
  const taps = write.path.filter(
    ({ gesture: { verb, control } }) => verb === 'type' || !control || !isTextField(control),
  );
  let plan: Plan | undefined = { steps: [], episode };
  for (const { gesture } of taps) {
    if (!plan) return undefined;
    const screen = screenOf(plan.episode);
    if (gesture.verb === 'type') {
      const [key = ''] = [...keyedFields(gesture.screen)].find(([, { id }]) => id === gesture.control?.id) ?? [];
      const field = keyedFields(screen).get(key);
      const text = field && newValue(planner, screen, field, kindOfEntry(write, key));
      const filling =
        field && text ? typing(screen, field, text, write.type === 'update' && key === write.nameKey) : undefined;
      if (filling) entries.push(filling.entry);
      plan = filling && extended(world, plan, filling.steps);
      continue;
    }
    const isFirst: boolean = plan.steps.length === 0;
    const control: ElementNode | undefined = (isFirst && start) || controlsLike(gesture, screen)[0];
    if (!control || !['click', 'long_press'].includes(gesture.verb)) return undefined;
    const isAsked = plan.steps.some(({ label }) => DELETES.test(label));
    const role = gesture !== write.commit.gesture ? 'reveal' : isAsked ? 'confirm' : 'send';
    const step = clicking(screen, control, role);
    const isImplied =
      isFirst || role !== 'reveal' || [DELETES, MENU, OPENS_EDITOR].some((words) => words.test(step.label));
    const action = {
      type: gesture.verb === 'click' ? 'click' : 'long_press',
      target: { element: control.id },
    } as const;
    const value = isFirst && step.label !== name ? name : undefined;
    plan = isImplied && isSayable(step.label) ? extended(world, plan, [{ ...step, action, value }]) : undefined;
  }
  const labels = plan?.steps.map(({ label }) => label) ?? [];
  const isClear =
    new Set(entries.map(({ label }) => label)).size === entries.length && (!start || isSayable(name ?? ''));
  if (plan?.episode.effects.length !== 1 || !isClear) return undefined;
  const command = labels.find((label) => write.type === 'delete' && DELETES.test(label)) ?? labels.at(-1) ?? '';
  const opener = write.type === 'create' && taps[0]?.gesture.verb !== 'type' ? labels[0] : undefined;
  return {
    plan,
    deed: {
      type: write.type,
      command,
      entries,
      subject: plan.episode.effects.at(-1)?.subject.name ?? '',
      isInRow: !!start,
      opener,
    },
  };
}

function openingNewItem(world: World, plan: Plan, { nameKey = '' }: TracedWrite): Continued | undefined {
  const [screen, label] = [screenOf(plan.episode), String(plan.episode.effects.at(-1)?.fields[nameKey])];
  const row = shownElementsOf(screen.root).find(
    (control) => isControl(control) && rowNameOf({ screen, control }) === label,
  );
  const opened = row && extended(world, plan, [clicking(screen, row, 'open')]);
  return opened && { plan: opened, sequels: [{ type: 'open', label }] };
}

/** One for each write that a trace has taught. */
export function androidSources(
  world: World,
  goals: readonly Goal[],
  wanted: readonly WriteKind[],
  seed: number,
): Source[] {
  return tracedWritesOf(world).map((write) => {
    const { gesture, transition } = write.path[0];
    const list = world.screens.get(transition.from) ?? gesture.screen;
    const named = waysAmong(goals).filter(({ place }) => sameState(place, list));
    const isTyped = write.type !== 'delete';
    const isStart = world.starts.some((id) => sameState(world.screens.get(id) ?? gesture.screen, list));
    const ways = named.length > 0 && !isStart ? named.slice(0, isTyped ? WAYS_PER_ITEM : 1) : [staying(list)];
    const taskAt = (
      { way, episode }: Arrival,
      start: ElementNode | undefined,
      random: Random,
    ): [Goal, WriteTask] | undefined => {
      const planner = { world, random };
      const first = planTraced(planner, episode, write, start);
      const chains = first && write.type === 'create' && draws('chain', write.type, wanted, random);
      const whole = chains ? openingNewItem(world, first.plan, write) : undefined;
      return (
        first && [way, { ...(whole ?? first).plan, sequels: whole?.sequels ?? [], deed: first.deed, terms: way.terms }]
      );
    };
    const makers = arrivalsBy(world, ways, seed).flatMap((arrival) => {
      const starts = write.type === 'create' ? [undefined] : controlsLike(gesture, screenOf(arrival.episode));
      return starts.map((start) => (random: Random) => taskAt(arrival, start, random));
    });
    return { isTyped, makers };
  });
}
