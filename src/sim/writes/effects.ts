import { labelOf } from '../../screen/controls.js';
import { fieldsIn, isTextField } from '../../screen/fields.js';
import { isImagined } from '../../screen/imagined/marks.js';
import { enteredText } from '../../screen/input.js';
import type { Screen } from '../../screen/screen.js';
import { shownTexts } from '../../screen/texts.js';
import { textOf, type ElementNode } from '../../screen/tree.js';
import { sameState } from '../../world/equivalence.js';
import { addressOf } from '../../world/index/address.js';
import type { Gesture } from '../../world/index/gesture.js';
import { indexOf } from '../../world/index/transition-index.js';
import type { World } from '../../world/world.js';
import { effectInWords, type Effect } from '../../world/writes/effect.js';
import { entryOf, fieldsSentBy, senderOf, servedEntry, subjectOf } from '../../world/writes/form.js';
import { CREATES, DELETES } from '../../world/writes/traced.js';
import { screenOf, tabOf, visitOf, withVisit, type Episode } from '../episode.js';
import type { Step } from '../step.js';
import { pageAfter } from './pages.js';

/** A model that writes a later screen is told of it among the known facts. */
export function withEffect(episode: Episode, effect: Effect): Episode {
  const fact = { source: 'rule', text: effectInWords(effect) } as const;
  return { ...episode, effects: [...episode.effects, effect], memory: [...episode.memory, fact] };
}

/** For a write whose consequences were never seen: what its control says, and what its fields hold. */
function effectByRule({ screen, control }: Gesture): Effect {
  const sender = (control && senderOf(control)) ?? control ?? screen.root;
  const inView = fieldsIn(screen.root).map(
    (field) => [field.attrs.placeholder ?? field.attrs.id ?? labelOf(field), field] as const,
  );
  const sent = screen.platform === 'web' ? [...fieldsSentBy(screen.root, sender)] : inView;
  // A trace's screens hold what was typed as the field's own text.
  const isSet = (field: ElementNode): boolean =>
    screen.platform === 'android' && isTextField(field)
      ? enteredText(screen, field) !== ''
      : entryOf(screen, field) !== servedEntry(screen, field);
  const changed = sent.filter(([, field]) => isSet(field));
  const command = control ? labelOf(sender) : '';
  const { name, page } = subjectOf(screen, sender);
  return {
    type: DELETES.test(command) ? 'delete' : CREATES.test(command) ? 'create' : 'update',
    ...{ command, subject: { name, page } },
    fields: Object.fromEntries(changed.map(([key, field]) => [key, entryOf(screen, field)])),
  };
}

/** Gives every step that wrote an effect, if nothing that was learned has given it one. */
export function notingWrite<T extends Step>(before: Episode, gesture: Gesture, step: T): T {
  const isUnnoted = step.write && step.episode.effects.length === before.effects.length;
  return isUnnoted ? { ...step, episode: withEffect(step.episode, effectByRule(gesture)) } : step;
}

/** The present state of a page that has just been opened, or undefined if that is not known. */
function current(world: World, { effects }: Episode, screen: Screen, isRevisit: boolean): Screen | undefined {
  const page = addressOf(screen.url)?.page;
  if (!page) return screen.url === 'about:blank' ? screen : undefined;
  const now = pageAfter(world, effects, page);
  if (!now || now.root === screen.root) return now && screen;
  const recorded = indexOf(world).pageAt(page);
  // Going back may show the page from the browser's cache or from the server, and the two now differ.
  return !isRevisit && recorded && sameState(recorded, screen) ? { ...now, url: screen.url } : undefined;
}

/** Makes what a step shows agree with the episode's effects, or marks it partial. */
export function upToDate<T extends Step>(world: World, before: Episode, step: T): T {
  const episode = { ...step.episode, wrote: before.wrote || step.episode.wrote };
  const visit = visitOf(episode);
  if (!before.wrote || step.write || step.rung === 'refuse' || (world.described && isImagined(visit.screen))) {
    return { ...step, episode };
  }
  const isRevisit = tabOf(before).visits.some(({ screen }) => screen === visit.screen) && step.rung === 'rule';
  const restarts =
    step.rung === 'rule' && visit.screen.platform === 'android' && visit.screen.root !== screenOf(before).root;
  const stays = episode.currentTab === before.currentTab && tabOf(episode).cursor === tabOf(before).cursor && !restarts;
  const switchesTab = episode.currentTab !== before.currentTab && episode.tabs.length <= before.tabs.length;
  let screen: Screen | undefined = visit.screen;
  if (stays && step.rung === 'recall') {
    // Words that a click fetches were recorded before the write.
    const known = textOf(screenOf(before).root);
    if (
      shownTexts(screen.root).some((text) => !known.includes(text) && !shownTexts(screenOf(before).root).includes(text))
    )
      screen = undefined;
  } else if (!stays && !switchesTab && visit.asOf !== episode.effects.length) {
    screen = current(world, episode, visit.screen, isRevisit);
  }
  const partial = visit.partial || !screen;
  const outdated = !screen && !visit.partial;
  return {
    ...step,
    episode: withVisit(episode, { ...visit, screen: screen ?? visit.screen, partial }),
    partial,
    outdated,
  };
}
