import { createRandom } from '../base/random.js';
import { isPaintable } from '../screen/android/paint.js';
import { listsOf } from '../screen/rows.js';
import type { Screen } from '../screen/screen.js';
import { shownTexts } from '../screen/texts.js';
import { repeatedValues } from '../world/carried.js';
import type { Gesture } from '../world/index/gesture.js';
import type { Match } from '../world/index/transition-index.js';
import { NO_CHANGE } from '../world/template/delta.js';
import { showsUnwritten, UNWRITTEN } from '../world/template/identity.js';
import type { World } from '../world/world.js';
import { isWrite } from '../world/writes/traced.js';
import { madeKey } from './advance.js';
import { dismissalBy } from './dismissal.js';
import { draftOf, finished, inPlaceDraft, returnDraft, type Draft } from './draft.js';
import { screenOf, tabOf, visitOf, withVisit, type Episode } from './episode.js';
import { noticingWritten, rememberingResult } from './memory.js';
import { firstScreen } from './navigation-rules.js';
import type { ScreenWriter } from './screen-writer.js';
import { flipsTheme } from './theme.js';
import { refused, taken, type Step } from './step.js';

const ASIDES = {
  go: undefined,
  edit: 'The recorded screen is this same screen just after a similar action. Change only what this action would.',
  return: 'The recorded screen is the one that the user comes back to. Change only what this action would.',
};
const AFRESH =
  'The recorded screen is the true result. Write another that would be just as true: keep what the present screen and the action fix, and replace the other items and details with new ones.';
const REVEALED = `The recorded screen is the true result, but what the action revealed is unfinished. Replace every "${UNWRITTEN} …]", and any revealed value that does not suit this item.`;
const OUTDATED =
  'The recorded screen is this very screen, but from before the changes that the known facts say the user made. Change only what those would, which may be nothing.';

/** A recorded search that found nothing has no list to fill, but the page that it narrows has. */
function isBareResult({ verb, screen }: Gesture, result: Screen): boolean {
  const narrows =
    verb === 'submit' && screen.platform === 'web' && screen.url.split('?')[0] === result.url.split('?')[0];
  const textsOn = ({ root }: Screen): number => shownTexts(root).length;
  return narrows && textsOn(result) < textsOn(screen) && screen.title === result.title;
}

/** Makes the screens that the index can place but that nobody recorded. */
export class DeltaRung {
  constructor(
    private readonly world: World,
    private readonly writer: ScreenWriter | undefined,
    private readonly freshShare: number,
  ) {}

  async step(episode: Episode, gesture: Gesture, given: Match | undefined): Promise<Step> {
    const match = given?.rivals.length ? await this.writer?.choose(episode, gesture, given) : given;
    if (match) {
      const found = draftOf(this.world, episode, gesture, match);
      const draft =
        this.writer && isBareResult(gesture, found.base)
          ? { ...found, base: gesture.screen, carried: new Map() }
          : found;
      const step = await this.#finish(episode, gesture, draft, ASIDES[draft.outcome]);
      // What a write does to other screens is not known, whatever this one shows.
      return isWrite(match.examples[0]) ? { ...taken('delta', step.episode, true), base: step.base } : step;
    }
    const { verb, control, screen } = gesture;
    const { visits, cursor } = tabOf(episode);
    const below = visits[cursor - 1];
    if (below && dismissalBy(this.world, gesture)) {
      return this.#finish(episode, gesture, returnDraft(episode, below.screen, cursor - 1), ASIDES.return);
    }
    const hasMoreRows = this.writer && verb === 'scroll down' && control && listsOf(control).length > 0;
    return hasMoreRows ? this.#finish(episode, gesture, inPlaceDraft(episode, screen)) : refused(episode, 'unknown');
  }

  /** In a seeded share of episodes, a model rewrites the content of each recalled page on its first visit. */
  async refreshed(before: Episode, gesture: Gesture, recalled: Step): Promise<Step> {
    if (recalled.rung !== 'refuse' && !recalled.partial && showsUnwritten(screenOf(recalled.episode))) {
      return this.#finish(before, gesture, inPlaceDraft(recalled.episode, screenOf(recalled.episode)), REVEALED);
    }
    if (this.writer && recalled.outdated) return this.#updated(gesture, recalled);
    if (!this.writer || recalled.rung !== 'recall' || recalled.episode.wrote || recalled.partial) return recalled;
    if (createRandom(before.seed, 'fresh').next() >= this.freshShare) return recalled;
    const screen = screenOf(recalled.episode);
    const isNewPage = tabOf(recalled.episode).cursor > tabOf(before).cursor && !before.made.has(madeKey(gesture));
    if (!isNewPage || !this.#hasContent(screen)) return recalled;
    const draft = {
      ...inPlaceDraft(recalled.episode, screen),
      outcome: 'go' as const,
      carried: repeatedValues(gesture, screen),
    };
    const fresh = await this.#finish(before, gesture, draft, AFRESH);
    return fresh.partial ? recalled : fresh;
  }

  /** The model is told the episode's effects, and makes the screen show them. */
  async #updated(gesture: Gesture, outdated: Step): Promise<Step> {
    const episode = withVisit(outdated.episode, { ...visitOf(outdated.episode), partial: false });
    const step = await this.#finish(episode, gesture, inPlaceDraft(episode, screenOf(episode)), OUTDATED, false);
    return step.partial ? { ...outdated, failure: step.failure } : { ...step, write: outdated.write };
  }

  /** Menus, forms and settings belong to the app; only a kind of screen that was seen with several contents has any. */
  #hasContent(screen: Screen): boolean {
    const cluster = this.world.clusterOf(screen);
    const isContent =
      !!cluster && ['list', 'search', 'detail'].includes(cluster.category) && cluster.members.length > 1;
    return isContent && screen.root !== firstScreen(this.world).root;
  }

  async #finish(episode: Episode, gesture: Gesture, draft: Draft, aside?: string, isRepeatable = true): Promise<Step> {
    const written = draft.complete ? undefined : await this.writer?.write(episode, gesture, draft, aside);
    const screen = written?.ok ? written.value : finished(this.world, draft, NO_CHANGE);
    const isWhole =
      (draft.complete || !!written?.ok) &&
      !showsUnwritten(screen) &&
      (screen.platform === 'web' || (isPaintable(screen) && !flipsTheme(this.world, gesture, screen)));
    const shown = draft.show({
      screen,
      partial: !isWhole || (episode.wrote && !written?.ok) || visitOf(episode).partial,
    });
    const stepTo = (next: Episode): Step => ({ ...taken('delta', next), base: draft.base });
    if (!written) return stepTo(shown);
    if (!written.ok) return { ...stepTo(shown), failure: `${written.reason}: ${written.detail}` };
    return stepTo(
      noticingWritten(
        draft.outcome === 'return' || !isRepeatable
          ? shown
          : rememberingResult(shown, gesture, draft.outcome === 'edit'),
        draft.base,
      ),
    );
  }
}
