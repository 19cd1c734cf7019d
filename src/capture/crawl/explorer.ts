import { targetIdOf } from '../../action/action.js';
import { required } from '../../base/errors.js';
import type { LiveTab } from '../../live/site.js';
import type { Renderer } from '../../render/renderer.js';
import { labelOf } from '../../screen/controls.js';
import { isField } from '../../screen/fields.js';
import type { Screen } from '../../screen/screen.js';
import { sameKind } from '../../world/equivalence.js';
import { addressOf } from '../../world/index/address.js';
import { Atlas } from './atlas.js';
import { Frontier } from './frontier.js';
import { Links } from './links.js';
import { GAIN_OF_NEW_SELECTION, Novelty } from './novelty.js';
import { planTrials, type Scope } from './plan-trials.js';
import { SearchWords, showsResults } from './search-words.js';
import { looksSignedOut } from './sign-in.js';
import type { Place, Trial } from './trial.js';
import { whyNotRecorded } from './verdict.js';
import { revealedAmong, visibleControls, type VisibleControl } from './visible-controls.js';
import { isPageTab, PLAIN_BUTTON } from './weight.js';
import { loadLink, performTrial, staysInPlace, withoutLeftovers, type SeenStep, type Visit } from './visit.js';

/** A trial, with all that was decided about it when it was picked. */
export interface Job {
  readonly trial: Trial;
  readonly text?: string;
  readonly byLoading: boolean;
}

/** Search results and an item's tabs may show nothing new, but getting there is a task in itself. */
const GAIN_OF_DESTINATION = 0.7;
const DEPTH_DISCOUNT = 0.88;
/** An open menu is a wasted screen unless its items are followed. */
const REVEALED_BONUS = 1.4;

/** Clicking a button again may close its menu, or move a wizard on. */
function secondClick(opener: Trial, trial: Trial): Trial | undefined {
  const { control, verb, page, family, slot, weight } = trial;
  const isButton = verb === 'click' && !page && !isField(control) && control.tag !== 'label';
  if (control.id !== opener.control.id || !isButton) return undefined;
  return { ...trial, family: `again ${family}`, slot: `again ${slot}`, weight: weight / 3 };
}

/** Decides what to try and takes in what came of it. Only `visit` depends on timing, and it changes nothing here. */
export class Explorer {
  readonly atlas = new Atlas();
  readonly #frontier = new Frontier();
  trialCount = 0;
  readonly #links = new Links();
  readonly #novelty = new Novelty();
  readonly #words = new SearchWords();
  readonly #controls = new Map<Screen, readonly VisibleControl[]>();
  readonly #renderer: Renderer;
  readonly #scope: Scope;
  readonly #isSignedIn: boolean;

  constructor(renderer: Renderer, scope: Scope, isSignedIn: boolean) {
    this.#renderer = renderer;
    this.#scope = scope;
    this.#isSignedIn = isSignedIn;
  }

  async addStart(url: string, loaded: Screen): Promise<Screen> {
    const screen = this.atlas.addPage(loaded);
    this.#links.markOpened(screen.url);
    this.#novelty.gainOf(screen);
    await this.#expand({ screen, routes: [{ url, steps: [] }], trail: [], standing: 1, variations: 0 });
    return screen;
  }

  nextJobs(count: number): Job[] {
    const jobs: Job[] = [];
    const isNeeded = (trial: Trial): boolean => !trial.page || this.#links.isWorthTrying(trial);
    const mustWait = ({ page }: Trial): boolean => page !== undefined && jobs.some(({ trial }) => trial.page === page);
    for (const trial of this.#frontier.best(isNeeded, mustWait)) {
      const text = trial.verb === 'search' ? this.#words.next(trial) : undefined;
      if (trial.verb === 'search' && !text) continue;
      if (trial.page) this.#links.markPicked(trial);
      const byLoading = trial.page !== undefined && this.#links.handlingOf(trial) === 'plain';
      if (jobs.push({ trial, text, byLoading }) === count) break;
    }
    return jobs;
  }

  async visit(tab: LiveTab, { trial, text, byLoading }: Job): Promise<Visit> {
    let visit = byLoading ? await loadLink(tab, trial) : await performTrial(tab, trial, text);
    const couldNotClick = !byLoading && trial.page && (visit.steps[0]?.result.failure ?? visit.steps.length === 0);
    if (couldNotClick && this.#links.handlingOf(trial) !== 'scripted') {
      visit = { ...(await loadLink(tab, trial)), couldNotClick: true };
    }
    if (trial.page && this.#links.areMostlyPlain) visit = await withoutLeftovers(tab, visit);
    const last = visit.steps.at(-1);
    // The renderer keeps the answer, so it is worked out while other tabs wait for the site.
    if (last && !whyNotRecorded(last) && !this.atlas.has(last.result.screen))
      await this.#renderer.survey(last.result.screen);
    return visit;
  }

  async absorb({ trial }: Job, visit: Visit, maxScreens: number): Promise<void> {
    const { atlas } = this;
    if (trial.page) this.#links.learn(trial, visit);
    if (visit.route) trial.place.routes = [visit.route];
    if (visit.steps.length === 0) atlas.countSkipped('controls on a screen that did not come back the same');
    const episode = `reads-${++this.trialCount}`;
    let gain = 0;
    for (const [index, seen] of visit.steps.entries()) {
      const step = atlas.restate(seen);
      if (this.#rejects(trial, step)) break;
      const { from, result } = step;
      const room = maxScreens - atlas.screens.size;
      if ([from, result.screen].filter((screen) => !atlas.has(screen)).length > room) break;
      const count = atlas.screens.size;
      const opensAddress = !staysInPlace(from, result) && addressOf(result.screen.url)?.page === trial.page;
      const to = opensAddress ? atlas.addPage(result.screen) : atlas.add(result.screen);
      const isNew = atlas.screens.size > count;
      atlas.markExplored(from, required(targetIdOf(step.action), 'target'));
      atlas.addTransition(episode, step, to);
      if (isNew && index === visit.steps.length - 1) gain = await this.#discover(trial, visit, step, to);
    }
    this.#frontier.learn(trial, gain);
    if (trial.verb === 'search') this.#frontier.add(trial);
  }

  flagUntriedScriptedLinks(): void {
    for (const { place, control, label } of this.#links.untriedScripted()) {
      this.atlas.leaveUnexplored(place.screen, control.id, label, 'is handled by a script, and was not tried');
    }
  }

  #rejects(trial: Trial, step: SeenStep): boolean {
    const { from, action, result } = step;
    const asksToSignIn = this.#isSignedIn && looksSignedOut(result.screen);
    const reason = whyNotRecorded(step) ?? (asksToSignIn ? 'asks to sign in again' : undefined);
    if (!reason) return false;
    const isTheControl = from === trial.place.screen;
    const label = isTheControl ? trial.label : labelOf(trial.submitter ?? trial.control);
    if (trial.verb !== 'hover' && this.atlas.has(from)) {
      this.atlas.leaveUnexplored(from, required(targetIdOf(action), 'target'), label, reason);
    }
    return true;
  }

  /** Takes in a new screen, and returns how much it adds. */
  async #discover(trial: Trial, { route, steps }: Visit, last: SeenStep, screen: Screen): Promise<number> {
    const { place } = trial;
    const inPlace = steps.every(({ from, result }) => staysInPlace(from, result));
    const replay = route && {
      url: route.url,
      steps: [...route.steps, ...steps.map(({ from, action }) => ({ from, action }))],
    };
    const hasOwnAddress = addressOf(screen.url)?.page !== addressOf(place.screen.url)?.page;
    const direct = { url: replay ? screen.url : (trial.control.attrs.href ?? screen.url), steps: [] };
    if (hasOwnAddress && last.result.navigated) this.#links.markOpened(screen.url);

    const query = last.action.type === 'type' ? last.action.text : undefined;
    const news = this.#novelty.gainOf(screen);
    const isSamePath = new URL(screen.url).pathname === new URL(place.screen.url).pathname;
    const isVariation =
      news <= GAIN_OF_NEW_SELECTION && isSamePath && query === undefined && sameKind(place.screen, screen);
    const variations = !isVariation ? 0 : place.variations + (inPlace && !trial.submitter ? 0 : 1);
    const standing = place.standing * (inPlace ? 1 : DEPTH_DISCOUNT) * Math.min(1, trial.weight / PLAIN_BUTTON);
    const routes = !replay ? [direct] : hasOwnAddress ? [direct, replay] : [replay];
    await this.#expand(
      { screen, routes, trail: [...place.trail, trial.family], standing, variations, query },
      inPlace ? trial : undefined,
    );

    const finds = query !== undefined && showsResults(screen, query);
    const opensTab = isPageTab(trial) && !sameKind(place.screen, screen);
    return Math.max(news, finds || opensTab ? GAIN_OF_DESTINATION : 0);
  }

  /** Queues the controls of a place. After a change in place, that is only those which `opener` revealed. */
  async #expand(place: Place, opener?: Trial): Promise<void> {
    const { screen } = place;
    if (this.#controls.has(screen)) return;
    const controls = visibleControls(screen, await this.#renderer.survey(screen));
    this.#controls.set(screen, controls);

    const revealed = revealedAmong(controls, (opener && this.#controls.get(opener.place.screen)) ?? []);
    const plan = planTrials(place, controls, this.#scope);
    this.#words.learn(
      screen,
      plan.reads.filter(({ verb }) => verb === 'search'),
    );
    for (const { control, label, reason } of plan.skipped) {
      this.atlas.leaveUnexplored(screen, control.id, label, reason);
    }
    for (const planned of plan.reads) {
      const weight = planned.weight * (opener && planned.page ? REVEALED_BONUS : 1);
      const trial = revealed.has(planned.control) ? { ...planned, weight } : opener && secondClick(opener, planned);
      if (planned.page) this.#links.note(trial ?? planned);
      if (trial) this.#frontier.add(trial);
    }
  }
}
