import { groupBy } from '../../base/collections.js';
import { sharesWord, wordsOf } from '../../base/words.js';
import { isDisabled } from '../../screen/controls.js';
import type { Screen } from '../../screen/screen.js';
import { shownTextSet } from '../../screen/texts.js';
import { elementsOf, lineage, type ElementNode } from '../../screen/tree.js';
import { screenOf, type Episode } from '../../sim/episode.js';
import type { World } from '../../world/world.js';
import { subjectOf, type Subject } from '../../world/writes/form.js';
import { learnedWritesAt, sendersOf, writesOf } from '../../world/writes/learn.js';
import type { LearnedWrite } from '../../world/writes/learned-write.js';
import { controlsByLabel } from '../built-in/page.js';
import type { WriteStep } from './plan.js';
import { clicking, extended } from './steps.js';

export interface Button {
  readonly write: LearnedWrite;
  readonly sender: ElementNode;
  readonly subject: Subject;
  /** The step that brings its form up, if that is not showing yet. */
  readonly opener?: WriteStep;
}

const OPENS_FORM = /^(?:new|add|create)\b|^(?:新建|添加|创建)/i;
export const OPENS_EDITOR = /^(?:edit|rename)(?: (?:this )?\w+)?$|^(?:编辑|修改|重命名)/i;

export function buttonsOn(world: World, screen: Screen): Button[] {
  return writesOf(world).flatMap((write) =>
    sendersOf(write, screen)
      .filter((sender) => learnedWritesAt(world, screen, sender).includes(write))
      .filter((sender) => !isDisabled(screen.root, sender) || write.hasValues)
      .map((sender) => ({ write, sender, subject: subjectOf(screen, sender) })),
  );
}

export function itemOf({ write, subject }: Button): string {
  return `${write.id} ${subject.page} ${subject.name}`;
}

/** "New issue" opens the form for "Create issue" or "Save", while "Add dark mode" is the title of something. */
export function announcesForm(label: string, command: string): boolean {
  const noun = label.replace(OPENS_FORM, '');
  const isBare = /^(?:save|submit|ok|done|create|add|保存|提交|确定|创建|添加)$/i.test(command);
  return noun !== label && (sharesWord(noun, command) || noun.trim() === '' || (isBare && wordsOf(noun).length <= 2));
}

/** Whether a name tells a control from its namesakes, by standing nearer to it than to them. */
function isBeside({ root }: Screen, control: ElementNode, namesakes: readonly ElementNode[], name: string): boolean {
  const around = lineage(root, control.id).find((holder) => shownTextSet(holder).has(name));
  return !!around && elementsOf(around).filter((it) => namesakes.includes(it)).length === 1;
}

/** The forms that a control such as "Edit" or "New label" brings up, which an instruction need not mention. */
function buttonsBehind(world: World, episode: Episode): Button[] {
  const screen = screenOf(episode);
  const openers = [...controlsByLabel(screen.root)].filter(
    ([label]) => OPENS_FORM.test(label) || OPENS_EDITOR.test(label),
  );
  return openers.flatMap(([label, namesakes]) =>
    namesakes.flatMap((control) => {
      const step = clicking(screen, control, 'reveal');
      const opened = extended(world, { steps: [], episode }, [step])?.episode;
      const isOnly = groupBy(namesakes, ({ attrs, id }) => attrs.href ?? id).size === 1;
      const offered = opened?.effects.length === episode.effects.length ? buttonsOn(world, screenOf(opened)) : [];
      return offered.flatMap((button) => {
        const { write, subject } = button;
        if (!write.hasTexts || (write.type === 'create') !== OPENS_FORM.test(label)) return [];
        if (write.type === 'create' && !announcesForm(label, write.command)) return [];
        if (subject.nameKey === undefined) return isOnly ? { ...button, opener: step } : [];
        const isInRow = subjectOf(screen, control).name !== subject.name || namesakes.length > 1;
        const opener = isInRow ? { ...step, value: subject.name } : step;
        return isBeside(screen, control, namesakes, subject.name) ? { ...button, opener } : [];
      });
    }),
  );
}

/** The buttons on an episode's screen, and those one obvious step away. */
export function buttonsAt(world: World, episode: Episode): Button[] {
  const all = [...buttonsOn(world, screenOf(episode)), ...buttonsBehind(world, episode)];
  return [...groupBy(all, itemOf).values()].flatMap((same) => same.slice(0, 1));
}
