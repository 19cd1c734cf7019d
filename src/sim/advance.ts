import type { Action } from '../action/action.js';
import { isControl, isDisabled } from '../screen/controls.js';
import { fieldsIn, fieldValue, isTextField } from '../screen/fields.js';
import { withListClosed } from '../screen/input.js';
import { withView, type Screen } from '../screen/screen.js';
import { lineage, type ElementNode } from '../screen/tree.js';
import { stateKey } from '../world/equivalence.js';
import { addressOf, linkAddress, type Address } from '../world/index/address.js';
import { gestureOf, type Gesture } from '../world/index/gesture.js';
import { targetKeys } from '../world/index/target-key.js';
import { indexOf, type Match } from '../world/index/transition-index.js';
import type { World } from '../world/world.js';
import { dismissalBy } from './dismissal.js';
import { edited, openedInNewTab, pushed, screenOf, tabOf, type Episode } from './episode.js';
import { ruledScreen, showsMoreThanRule } from './field-rules.js';
import { navigate, throughHistory } from './navigation-rules.js';
import { recall } from './recall.js';
import { refused, taken, type Step } from './step.js';
import { notingWrite, upToDate } from './writes/effects.js';
import { pageAfter } from './writes/pages.js';
import { afterTyping, submitted } from './writes/submit.js';
import { tracedStep, withTracedState } from './writes/traced.js';

/** An action that recordings and rules do not settle, with the best evidence that there is. */
export interface Unsettled {
  readonly gesture: Gesture;
  readonly match: Match | undefined;
}

/** A settled step, which may still have to be scrolled to the place that an address names. */
export type Settled = Step & { readonly fragment?: string };

/** Takes a step by `recall`, `rule` or `refuse` if one of them is right. It needs no layout, so it is quick and pure. */
export function advance(world: World, episode: Episode, action: Action): Settled | Unsettled {
  const result = advanceAsRecorded(world, episode.wrote ? { ...episode, wrote: false } : episode, action);
  if (!('rung' in result)) return result;
  const step = result.write ? notingWrite(episode, gestureOf(screenOf(episode), action), result) : result;
  return upToDate(world, episode, step);
}

/** Leaves it to its caller to bring the result up to date with earlier writes. */
function advanceAsRecorded(world: World, episode: Episode, action: Action): Settled | Unsettled {
  const navigated = navigate(world, episode, action);
  if (navigated) return navigated;
  if (action.type === 'goto') {
    const address = addressOf(action.url);
    return (address && open(world, episode, address, false)) ?? refused(episode, 'unknown');
  }
  const screen = screenOf(episode);
  const gesture = gestureOf(screen, action);
  const { verb, control } = gesture;
  if (screen.view.openSelect !== null && verb !== 'choose' && verb !== 'hover') {
    return taken('rule', edited(episode, withListClosed(screen)));
  }
  if (verb === 'select all') return taken('rule', edited(episode, gesture.screen));
  if (verb === 'type' && !control) return refused(episode, 'absent');
  if (control && (isDisabled(screen.root, control) || (verb === 'type' && !takesText(control)))) {
    return refused(episode, 'inert');
  }
  const sent = screen.platform === 'web' ? submitted(world, episode, gesture) : tracedStep(world, episode, gesture);
  if (sent) return withTracedState(world, episode, gesture, sent);
  const made = episode.made.get(madeKey(gesture));
  if (made) {
    return taken('recall', made.inPlace ? edited(episode, made.screen, made.partial) : pushed(episode, made));
  }
  const result = consultIndex(world, episode, gesture);
  if (!('rung' in result)) return result;
  if (screen.platform === 'android') return withTracedState(world, episode, gesture, result);
  return verb === 'type' && control ? afterTyping(world, episode, result, control) : result;
}

function consultIndex(world: World, episode: Episode, gesture: Gesture): Settled | Unsettled {
  const index = indexOf(world);
  const { verb, screen, control } = gesture;
  const own = index.find(gesture);
  const recalled = own && recall(world, episode, gesture, own);
  if (recalled) return recalled;
  if (verb === 'back' && tabOf(episode).cursor > 0 && own?.evidence !== 'exact') return throughHistory(episode, -1);

  const isBlocked = control && verb !== 'type' && !own && index.isUnexplored(screen, control);
  if (isBlocked) return refused(episode, 'unknown');
  const link = verb === 'click' && control && own?.examples[0].outcome !== 'edit' && linkAddress(screen, control);
  const opened = link
    ? open(world, episode, link, control.attrs.target === '_blank')
    : resubmit(world, episode, gesture);
  if (opened) return opened;

  const dismissal = tabOf(episode).cursor > 0 ? dismissalBy(world, gesture) : undefined;
  if (dismissal === 'cancel' && !own) return throughHistory(episode, -1);
  const match = own ?? index.findAlike(gesture);
  if (dismissal && !match) return { gesture, match };
  const ruled = ruledScreen(gesture);
  if (ruled && !match?.examples.some(showsMoreThanRule)) return taken('rule', edited(episode, ruled));
  if (own?.examples.every(({ outcome }) => outcome === 'nothing')) return refused(episode, 'inert');
  if (!own && verb === 'click' && control && isStatic(screen, control)) return refused(episode, 'inert');
  return (match && match !== own && recall(world, episode, gesture, match)) || { gesture, match };
}

/** Loads a recorded address, or jumps within the present page. */
function open(world: World, episode: Episode, { url, page, fragment }: Address, newTab: boolean): Settled | undefined {
  const here = screenOf(episode);
  if (fragment && !newTab && page === addressOf(here.url)?.page) {
    return { ...taken('rule', edited(episode, { ...here, url })), fragment };
  }
  const recorded =
    episode.made.get(page)?.screen ?? indexOf(world).pageAt(page) ?? pageAfter(world, episode.effects, page);
  if (!recorded) return undefined;
  const atTop = recorded.url.includes('#') ? withView({ ...recorded, url }, { scroll: {} }) : recorded;
  const visit = { screen: fragment ? { ...atTop, url } : atTop, partial: false };
  const step = taken('recall', newTab ? openedInNewTab(episode, visit) : pushed(episode, visit));
  return fragment ? { ...step, fragment } : step;
}

/** A form whose whole query is in its visible fields, as a header's search box is, gives the same page from anywhere. */
function resubmit(world: World, episode: Episode, { verb, screen, control }: Gesture): Step | undefined {
  if (verb !== 'submit' || control?.tag !== 'form') return undefined;
  const values = (on: Screen, form: ElementNode): string =>
    JSON.stringify(fieldsIn(form).map((f) => fieldValue(on, f)));
  const names = new Set(fieldsIn(control).map(({ attrs }) => attrs.name));
  const example = indexOf(world)
    .submissionsOf(control)
    .find(({ gesture, to, outcome, transition }) => {
      if (outcome !== 'go' || transition.write || gesture.control?.tag !== 'form') return false;
      const query = [...(URL.parse(to.url)?.searchParams.keys() ?? [])];
      const isPortable = query.length > 0 && query.every((name) => names.has(name));
      // A form with no action goes to its own page, unless a script sends it elsewhere.
      const [here, from, reached] = [screen, gesture.screen, to].map(({ url }) => url.split(/[?#]/)[0]);
      if (!control.attrs.action && from === reached && from !== here) return false;
      return isPortable && values(gesture.screen, gesture.control) === values(screen, control);
    });
  return example && taken('recall', pushed(episode, { screen: example.to, partial: false }));
}

/** Names what a made-up screen is the result of. An address is one page wherever its link is. */
export function madeKey({ verb, screen, control }: Gesture): string {
  const address = verb === 'click' && control && linkAddress(screen, control);
  return address ? address.page : `${stateKey(screen)} ${verb} ${control && targetKeys(screen.root, control).identity}`;
}

function takesText(control: ElementNode): boolean {
  return isTextField(control) && !('readonly' in control.attrs);
}

/** Plain words or a picture, with nothing around them that could take the click. */
function isStatic(screen: Screen, target: ElementNode): boolean {
  const line = lineage(screen.root, target.id);
  if (line.some(isControl)) return false;
  if (screen.platform === 'web')
    return !['canvas', 'video', 'iframe', 'svg'].some((t) => line.some((e) => e.tag === t));
  const inList = line.some(({ attrs }) => /List|Grid|Recycler|Pager|Web|Compose/.test(attrs.class ?? ''));
  return !inList && /\.(Text|Image)View$/.test(target.attrs.class ?? '');
}
