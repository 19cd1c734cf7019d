import type { LiveTab } from '../../live/site.js';
import { isTextField } from '../../screen/fields.js';
import { screenId, type Screen, type ScreenId } from '../../screen/screen.js';
import { lineage, type ElementNode } from '../../screen/tree.js';
import { partsOf } from '../../world/index/address.js';
import { indexOf } from '../../world/index/transition-index.js';
import type { World } from '../../world/world.js';
import { invalidField } from '../../world/writes/constraints.js';
import { changesBetween, noiseIn } from '../../world/writes/diff.js';
import type { Entries, Look, Press, Submission } from '../../world/writes/evidence.js';
import { entryOf, fieldsSentBy, subjectOf } from '../../world/writes/form.js';
import { partThatDiffers, withPart } from '../../world/writes/trial.js';
import { whyNotAPage } from '../crawl/verdict.js';
import { editsItem, type Candidate } from './candidates.js';
import { fieldsToFill, Filler } from './filling.js';
import { NewPages } from './new-pages.js';
import { runResetCommand } from './reset.js';
import { submit, type SeenPress, type Sent } from './submit.js';
import { pagesToWatch } from './watch.js';

const LOOKED_AT_TWICE = 3;
const FAILURES: Readonly<Record<Sent['outcome'], string | undefined>> = {
  accepted: undefined,
  refused: 'refused the values that were tried (supply some with --values FILE)',
  idle: 'sent nothing when it was tried',
  broken: 'failed when it was tried',
};

/** The addresses of the forms that are tried, and of those among them that edit an item. */
interface Homes {
  readonly all: readonly string[];
  readonly editors: readonly string[];
}

/** Submits forms in one session, and looks at the pages around each before and after. */
export class Experimenter {
  readonly screens = new Map<ScreenId, Screen>();
  readonly calm: [ScreenId, ScreenId][] = [];
  /** The pages that are known as they are now. */
  #current = new Map<string, Screen>();
  /** As they were before any write, and are again after a reset. */
  readonly #pristine = new Map<string, Screen>();
  #isPristine = true;

  constructor(
    private readonly world: World,
    private readonly tab: LiveTab,
    private readonly filler: Filler,
    private readonly homes: Homes,
    private readonly resetCommand: string | undefined,
  ) {}

  async reset(): Promise<void> {
    if (this.#isPristine || !this.resetCommand) return;
    await runResetCommand(this.resetCommand);
    await this.tab.load(this.world.screens.get(this.world.starts[0] ?? '')?.url ?? '');
    [this.#current, this.#isPristine] = [new Map(this.#pristine), true];
  }

  /** Twice on the first item, to tell values from constants; on others, to tell what is the item's; then wrongly. */
  async study([first, ...others]: readonly [Candidate, ...Candidate[]]): Promise<Submission[] | string> {
    const fields = [...fieldsToFill(first.screen.root, first.sender).values()];
    const watched = pagesToWatch(this.world, first.screen, first.sender, this.homes.all);
    if (this.calm.length === 0) await this.#calibrate(watched);
    const opening = await this.#attempt(first, 0, watched);
    if (typeof opening === 'string') return opening;
    const noise = noiseIn(this.screens, this.calm);
    const moved = opening.looks.flatMap(({ page, before, after }) => {
      const [was, now] = [before, after].map((id) => this.screens.get(id ?? ''));
      return was && now && changesBetween(was, now, noise).length > 0 ? [page] : [];
    });
    const submissions: (Submission | string | undefined)[] = [opening, await this.#attempt(first, 1, moved, opening)];
    await this.#nameBack(first, opening);
    for (const other of others.slice(0, fields.length > 0 ? 1 : 2)) {
      const [ours, theirs] = [first.page, other.page];
      const place = partThatDiffers(ours, theirs);
      if (place === undefined && ours !== theirs) break;
      const [part = '', replacement = ''] = [ours, theirs].map((page) => partsOf(page).values[place ?? NaN]);
      const pages = moved.map((page) => withPart(page, part, replacement));
      await this.reset();
      const submission = await this.#attempt(other, 2, [...new Set(pages)], opening);
      if (typeof submission !== 'string') await this.#nameBack(other, submission);
      submissions.push(submission);
    }
    if (fields.some(isTextField) && !first.deletes && !first.renames) {
      submissions.push(await this.#provoke(first, (screen, sender) => this.filler.invalid(screen, sender)));
      submissions.push(await this.#provoke(first, leftEmpty));
    }
    return submissions.filter((submission) => typeof submission === 'object');
  }

  /** Looks at some pages twice, to see what looking alone changes, such as a trail of the pages that were visited. */
  async #calibrate(pages: readonly string[]): Promise<void> {
    for (const page of pages) await this.#look(page);
    for (const page of pages.slice(0, LOOKED_AT_TWICE)) {
      const first = this.#current.get(page);
      this.#current.delete(page);
      const second = await this.#look(page);
      if (first && second) this.calm.push([this.#keep(first), this.#keep(second)]);
    }
  }

  /** A repeat is taken to leave alone the pages that the submission before it did. */
  async #attempt(at: Candidate, round: number, pages: string[], opening?: Submission): Promise<Submission | string> {
    const before = new Map<string, Screen | undefined>();
    for (const page of pages) before.set(page, await this.#look(page));
    const sent = await submit(this.tab, at, (screen, sender) => {
      const keys = opening ? Object.keys(opening.entries) : at.renames ? [at.renames] : undefined;
      const entries = this.filler.valid(screen, sender, round, keys);
      return Object.keys(entries).length > 0 || fieldsToFill(screen.root, sender).size === 0 ? entries : undefined;
    });
    if (!sent) return 'could not be reached again, or filled in';
    if (sent.presses.some(({ result }) => result.wrote)) this.#forget(round === 1 ? pages : undefined);
    const failure = FAILURES[sent.outcome];
    if (failure) return failure;
    const looks: Look[] = [];
    for (const [page, was] of before) {
      const now = was && (await this.#look(page));
      if (was && now) looks.push({ page, before: this.#keep(was), after: this.#keep(now) });
    }
    const created = editsItem(at)
      ? []
      : await this.#lookAtNewPages(new NewPages(this.world, sent, [...before.values()]), looks);
    return this.#submission(sent, [...looks, ...created]);
  }

  async #provoke(at: Candidate, fill: Parameters<typeof submit>[2]): Promise<Submission | undefined> {
    const sent = await submit(this.tab, at, fill);
    if (sent?.outcome === 'refused') return this.#submission(sent, []);
    if (sent && sent.outcome !== 'idle') this.#forget();
    return undefined;
  }

  /** A new item's own page comes first, and then those on which it would be edited. */
  async #lookAtNewPages(pages: NewPages, looks: readonly Look[]): Promise<Look[]> {
    const after = looks.flatMap((look) => this.screens.get(look.after) ?? []);
    const own = pages.own(after);
    const ownScreen = own === undefined ? undefined : await this.#look(own);
    const editors = pages.like(this.homes.editors, [...after, ...(ownScreen ? [ownScreen] : [])]);
    const found: Look[] = [];
    for (const page of new Set([own ?? [], editors].flat())) {
      const screen = await this.#look(page);
      if (screen) found.push({ page, after: this.#keep(screen) });
    }
    return found;
  }

  /** With no reset, later writes could not tell a renamed item from another. */
  async #nameBack(at: Candidate, { opened, presses }: Submission): Promise<void> {
    const [screen, { renames }] = [this.screens.get(opened), at];
    const [sender] = screen ? lineage(screen.root, presses[0].control) : [];
    if (this.resetCommand || !renames || !screen || !sender) return;
    await submit(this.tab, at, () => ({ [renames]: subjectOf(screen, sender).name }));
    this.#forget();
  }

  async #look(page: string): Promise<Screen | undefined> {
    if (this.#current.has(page)) return this.#current.get(page);
    const result = await this.tab.perform({ type: 'goto', url: page });
    if (whyNotAPage(result) || result.blocked.length > 0) return undefined;
    const recorded = this.#isPristine && indexOf(this.world).pageAt(page);
    if (recorded) this.calm.push([this.#keep(recorded), this.#keep(result.screen)]);
    if (this.#isPristine) this.#pristine.set(page, result.screen);
    this.#current.set(page, result.screen);
    return result.screen;
  }

  #forget(pages: readonly string[] = [...this.#current.keys()]): void {
    this.#isPristine = false;
    for (const page of pages) this.#current.delete(page);
  }

  #submission({ opened, entries, presses: [first, ...rest], outcome }: Sent, looks: Look[]): Submission {
    const pressOf = ({ from, control, result: { screen, navigated } }: SeenPress): Press => ({
      ...{ from: this.#keep(from), control: control.id },
      ...{ to: this.#keep(screen), navigated },
    });
    const presses = [pressOf(first), ...rest.map(pressOf)] as const;
    const given = this.filler.givenKeys(opened, first.control);
    return { opened: this.#keep(opened), entries, given, presses, refused: outcome === 'refused', looks };
  }

  #keep(screen: Screen): ScreenId {
    this.screens.set(screenId(screen), screen);
    return screenId(screen);
  }
}

/** Only a form that starts out blank, since emptying one could wipe an item, and that the browser would let through. */
function leftEmpty(screen: Screen, sender: ElementNode): Entries | undefined {
  const texts = [...fieldsSentBy(screen.root, sender).values()].filter(isTextField);
  const isBlank = texts.slice(0, 1).every((field) => entryOf(screen, field) === '');
  return isBlank && !invalidField(screen, sender) && !('disabled' in sender.attrs) ? {} : undefined;
}
