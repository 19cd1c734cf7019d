import { maxBy } from '../../base/collections.js';
import { formOf, isDisabled, labelOf } from '../../screen/controls.js';
import { fieldText, isTextField } from '../../screen/fields.js';
import { AT_REST, withView, type Screen } from '../../screen/screen.js';
import type { ElementNode } from '../../screen/tree.js';
import type { Gesture } from '../../world/index/gesture.js';
import type { World } from '../../world/world.js';
import { invalidField } from '../../world/writes/constraints.js';
import type { Effect } from '../../world/writes/effect.js';
import { fieldsSentBy, senderOf, servedEntry, writeKey } from '../../world/writes/form.js';
import type { Rule } from '../../world/writes/generalize.js';
import { learnedWritesAt, sendersOf, subjectFor, writesOf } from '../../world/writes/learn.js';
import type { StageRule } from '../../world/writes/learned-write.js';
import { applyPatch, freshPage } from '../../world/writes/patch.js';
import { spelledOut, type Bindings } from '../../world/writes/symbols.js';
import { edited, pushed, screenOf, visitOf, withVisit, type Episode } from '../episode.js';
import { refused, taken, type Step } from '../step.js';
import { applyRule, isOverwrittenBy, useOf, type Occurrence } from './apply-rule.js';
import { withEffect } from './effects.js';
import { addressFor, isUndisturbed, pageAfter } from './pages.js';
import { readForm, type Reading } from './read-form.js';

const BEST_FIRST: readonly Reading['verdict'][] = ['accepted', 'refused', 'unseen', 'blank'];

/** The step, if the gesture sends a form that the browser holds back, or makes a write that has been learned. */
export function submitted(world: World, episode: Episode, { verb, screen, control }: Gesture): Step | undefined {
  const sender = control && ['submit', 'click'].includes(verb) && senderOf(control);
  if (!sender) return undefined;
  const invalid = verb === 'submit' && invalidField(screen, sender);
  if (invalid) return taken('rule', edited(episode, withView(screen, { focus: invalid.id })));

  const { pending, partial } = visitOf(episode);
  const awaiting = pending?.effect.learned && writesOf(world)[pending.effect.learned.write];
  if (
    pending?.effect.learned &&
    awaiting &&
    awaiting.rules.stages[pending.stage]?.key === writeKey(screen.root, sender)
  ) {
    const { effect, stage } = pending;
    const occurrence = { write: awaiting, effect, bindings: pending.effect.learned.bindings, earlier: episode.effects };
    return pressed(world, episode, screen, occurrence, stage, !partial);
  }

  const readings = learnedWritesAt(world, screen, sender).map((write) => ({
    write,
    reading: readForm(write, screen, sender, episode.effects),
  }));
  const { write, reading } = maxBy(readings, (it) => -BEST_FIRST.indexOf(it.reading.verdict)) ?? {};
  if (!write || !reading) return undefined;
  if (isDisabled(screen.root, sender)) return refused(episode, 'inert');
  const subject = subjectFor(write, screen, sender);
  const bindings = write.bindingsFor(subject, reading.entries);
  if (reading.verdict === 'blank') return refused(episode, 'unknown');
  if (reading.verdict === 'refused') return turnedDown(episode, screen, reading.rule, bindings);
  const effect: Effect = {
    type: write.type,
    command: labelOf(sender),
    subject: { name: subject.name, page: subject.page },
    fields: reading.entries,
    learned: { write: write.id, bindings },
  };
  const occurrence = { write, effect, bindings, earlier: episode.effects };
  return pressed(world, episode, screen, occurrence, 0, reading.verdict === 'accepted' && !partial);
}

/** The app's own error, and no effect. */
function turnedDown(episode: Episode, screen: Screen, { variants: [variant] }: Rule, bindings: Bindings): Step {
  const patched = variant && applyPatch(variant, screen, { bindings, shift: 0 });
  if (!variant || !patched) return refused(episode, 'unknown');
  const isReloaded = Object.keys(variant.after.view.fields).length === 0;
  return taken('delta', edited(episode, isReloaded ? { ...patched, url: variant.after.url, view: AT_REST } : patched));
}

function resultOf(world: World, from: Screen, occurrence: Occurrence, stage: StageRule): Screen | undefined {
  const { onPage, variants } = stage;
  if (stage.isFresh && !isUndisturbed(world, occurrence)) return undefined;
  const lasting = occurrence.earlier.filter((effect) => !isOverwrittenBy(effect, occurrence));
  const base = onPage ? pageAfter(world, lasting, addressFor(onPage, occurrence)) : from;
  const screen = applyRule(stage, base, occurrence);
  const [variant] = variants;
  if (!screen || !variant || stage.isFresh) return screen;
  const { after } = variant;
  if (!onPage) return Object.keys(after.view.fields).length > 0 ? screen : withView(screen, { fields: {} });
  const { bindings, shift } = useOf(occurrence, variant);
  const fragment = spelledOut(variant.templateOf(after.url), bindings, shift)?.match(/#.*/)?.[0] ?? '';
  const offset = after.view.scroll[after.root.id];
  const view = { ...AT_REST, scroll: offset ? { [screen.root.id]: offset } : {} };
  return { ...screen, url: screen.url.replace(/#.*/, '') + fragment, view };
}

function pressed(
  world: World,
  episode: Episode,
  from: Screen,
  occurrence: Occurrence,
  place: number,
  isSeen: boolean,
): Step {
  const { write, effect } = occurrence;
  const stage = write.rules.stages[place];
  if (!stage) return refused(episode, 'unknown');
  const result = resultOf(world, from, occurrence, stage);
  const [variant] = stage.variants;
  const screen = result ?? (variant && freshPage(variant, undefined, useOf(occurrence, variant))) ?? from;
  const partial = !isSeen || !result;
  const shown = stage.navigated ? pushed(episode, { screen, partial }) : edited(episode, screen, partial);
  if (place + 1 < write.rules.stages.length) {
    return taken('delta', withVisit(shown, { ...visitOf(shown), pending: { effect, stage: place + 1 } }));
  }
  const done = withVisit(shown, { ...visitOf(shown), pending: undefined });
  const { learned, ...bare } = effect;
  return { ...taken('delta', withEffect(done, isSeen ? { ...bare, learned } : bare), true), outdated: partial };
}

/** Does what the page's scripts were seen to do once a form is filled, such as enabling its button. */
export function afterTyping(world: World, before: Episode, step: Step, field: ElementNode): Step {
  const screen = screenOf(step.episode);
  const form = formOf(screen.root, field);
  for (const write of writesOf(world)) {
    const sender = sendersOf(write, screen).find((button) => formOf(screen.root, button) === form);
    const [variant] = sender ? write.typing.variants : [];
    if (!sender || !variant?.holds || variant.changes.length === 0) continue;
    const texts = [...fieldsSentBy(screen.root, sender)].filter(
      ([key, it]) => key in write.first.entries && isTextField(it),
    );
    const isFilled = (on: Screen): boolean =>
      texts.every(([, it]) => fieldText(on, it) !== '') &&
      texts.some(([, it]) => fieldText(on, it) !== servedEntry(on, it));
    if (!isFilled(screen) || isFilled(screenOf(before))) continue;
    const bindings = write.bindingsFor(subjectFor(write, screen, sender), readForm(write, screen, sender, []).entries);
    const patched = applyPatch(variant, screen, { bindings, shift: 0 });
    return taken(step.rung, edited(step.episode, patched ?? screen, !patched));
  }
  return step;
}
