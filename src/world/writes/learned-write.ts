import { labelOf } from '../../screen/controls.js';
import { isField, isTextField } from '../../screen/fields.js';
import type { Screen } from '../../screen/screen.js';
import { shownTextSet } from '../../screen/texts.js';
import type { ElementNode } from '../../screen/tree.js';
import { sameKind } from '../equivalence.js';
import { addressOf } from '../index/address.js';
import type { Change } from './diff.js';
import type { Effect } from './effect.js';
import type { Entries } from './evidence.js';
import { entryOf, fieldsSentBy, isAddedTo, writeKey, type Subject } from './form.js';
import { generalize, type Rule, type Sample, type Setting } from './generalize.js';
import { ITEM_HAD, ITEM_PART, type Bindings } from './symbols.js';
import { itemReader, sameSubject, withPart, type Sight, type Stage, type Trial } from './trial.js';

/** What a write does to a page that was looked at before and after it. */
export interface PageRule extends Rule {
  /** As it was for the first item. */
  readonly page: string;
  /** The address names the item, so for another item it is another page. */
  readonly isItemPage: boolean;
  readonly isSteady: boolean;
}

/** What one press on the way to the result shows. */
export interface StageRule extends Rule {
  /** Of the button. */
  readonly key: string;
  readonly navigated: boolean;
  /** The rule of the page that it leads to, if that is one that existed. */
  readonly onPage: PageRule | undefined;
}

interface Rules {
  readonly stages: readonly StageRule[];
  readonly pages: readonly PageRule[];
  /** The new item's own page, and any on which it is edited. */
  readonly created: readonly Rule[];
}

type Pair = readonly [before: Screen | undefined, after: Screen | undefined];

function isSwitchState(change: Change): boolean {
  const isState = change.type === 'attribute' && /^(?:checked|selected)$/.test(change.name);
  return isState && (isField(change.at) || change.at.tag === 'option');
}

function enteredFields({ opened, sender }: Trial, entries: Entries): [string, ElementNode][] {
  return [...fieldsSentBy(opened.root, sender)].filter(([key]) => key in entries);
}

/** All that is known of one form or button. Its rules take a while to work out, so that waits until they are needed. */
export class LearnedWrite {
  readonly command: string;
  /** `sets`: the form comes back holding the values. `appends`: they join a text that was there. */
  readonly manner: 'adds' | 'sets' | 'appends';
  readonly firstItem: Bindings;
  readonly accepted: readonly Trial[];
  readonly refused: readonly Trial[];
  /** Of its button, before its form is filled and after. */
  readonly keys: readonly string[];
  readonly hasValues: boolean;
  readonly hasTexts: boolean;
  /** The key of the field in which it gives an item a new name. */
  readonly renames: string | undefined;
  readonly #textKeys: readonly string[];
  readonly #readItem: (subject: Subject) => Bindings;
  #rules: Rules | undefined;
  #typing: Rule | undefined;

  constructor(
    readonly id: number,
    readonly first: Trial,
    trials: readonly Trial[],
    private readonly shared: () => Pick<Setting, 'noise' | 'entered'>,
  ) {
    const { opened, sender, entries, stages } = first;
    this.command = labelOf(sender);
    this.accepted = trials.filter(({ refused }) => !refused);
    this.refused = trials.filter((trial) => trial.refused && trial.stages.length === 1);
    this.#readItem = itemReader(
      first,
      this.accepted.filter((trial) => this.#roleOf(trial) === 'sibling'),
    );
    this.firstItem = this.#readItem(first.subject);
    this.keys = [writeKey(opened.root, sender), ...stages.slice(0, 1).map((it) => writeKey(it.from.root, it.control))];
    const fields = enteredFields(first, entries);
    this.#textKeys = fields.filter(([, field]) => isTextField(field)).map(([key]) => key);
    [this.hasValues, this.hasTexts] = [fields.length > 0, this.#textKeys.length > 0];
    const repeat = this.accepted.find((trial) => this.#roleOf(trial) === 'repeat');
    const kept = repeat
      ? enteredFields(repeat, entries).filter(([key, it]) => entryOf(repeat.opened, it) === entries[key])
      : [];
    const comesBack = this.hasValues && kept.length === fields.length;
    this.manner = fields.some(([, field]) => isAddedTo(opened, field)) ? 'appends' : comesBack ? 'sets' : 'adds';
    this.renames = this.#textKeys.find((key) => key === first.subject.nameKey && this.manner === 'sets');
  }

  bindingsFor(subject: Subject, entries: Entries): Bindings {
    const texts = this.#textKeys.flatMap((key) => (key in entries ? [[key, String(entries[key])]] : []));
    const replaced = this.manner === 'sets' ? this.#textKeys : [];
    const had = replaced.map((key) => [ITEM_HAD + key, String(Number(subject.prefilled.includes(key)))]);
    return { ...Object.fromEntries([...texts, ...had]), ...this.#readItem(subject) };
  }

  get type(): Effect['type'] {
    if (this.hasValues) return this.manner === 'adds' ? 'create' : 'update';
    const { subject, sights } = this.first;
    const names = (screen: Screen | undefined): boolean => !!screen && shownTextSet(screen.root).has(subject.name);
    const own = sights.find(({ page }) => page === subject.page);
    if (!own || (names(own.before) && !names(own.after))) return 'delete';
    const { pages } = this.rules;
    const isListed = pages.some(({ isSteady, variants }) => !isSteady && names(variants[0]?.after));
    return isListed && pages.find(({ page }) => page === subject.page)?.isSteady ? 'create' : 'update';
  }

  /** What filling the form does by itself, such as enabling its button. */
  get typing(): Rule {
    return (this.#typing ??= this.#ruleFrom(({ opened, stages: [stage] }) => [opened, stage?.from]));
  }

  get rules(): Rules {
    if (this.#rules) return this.#rules;
    const { sights, stages } = this.first;
    const pages = sights.filter(({ before }) => before).map(({ page }) => this.#pageRule(page));
    const newPagesOf = (trial: Trial): Sight[] => trial.sights.filter(({ before }) => !before);
    const created = newPagesOf(this.first).map((_, i) =>
      this.#ruleFrom((trial) => [trial.opened, newPagesOf(trial)[i]?.after], true),
    );
    return (this.#rules = {
      pages,
      created,
      stages: stages.map((stage, place) => this.#stageRule(stage, place, pages)),
    });
  }

  /** The error that one of the refused submissions brought. */
  errorOf(refusal: Trial): Rule {
    return this.#ruleFrom(({ stages: [stage] }) => [stage?.from, stage?.to], false, [refusal]);
  }

  #roleOf(trial: Trial): Sample['role'] {
    if (trial === this.first || trial.refused) return 'first';
    const isRenamed = trial.subject.nameKey !== undefined && trial.subject.page === this.first.subject.page;
    return isRenamed || sameSubject(trial.subject, this.first.subject) ? 'repeat' : 'sibling';
  }

  #ruleFrom(pairOf: (trial: Trial) => Pair, isFresh = false, trials = this.accepted): Rule {
    const samples = trials.flatMap((trial) => {
      const [before, after] = pairOf(trial);
      const bindings = this.bindingsFor(trial.subject, trial.entries);
      return before && after ? [{ role: this.#roleOf(trial), before, after, bindings }] : [];
    });
    const isEcho = (change: Change): boolean => this.hasValues && !this.hasTexts && isSwitchState(change);
    return generalize(samples, {
      ...this.shared(),
      isFresh,
      adds: this.manner === 'adds',
      isEcho,
      renames: this.renames,
    });
  }

  /** A trial's look at the page that is to its item what `page` is to the first. */
  #sightAt({ sights, subject }: Trial, page: string): Sight | undefined {
    const address = withPart(page, this.firstItem[ITEM_PART] ?? '', this.#readItem(subject)[ITEM_PART] ?? '');
    return sights.find((sight) => sight.before && sight.page === address);
  }

  #pageRule(page: string): PageRule {
    const rule = this.#ruleFrom((trial) => {
      const sight = this.#sightAt(trial, page);
      return [sight?.before, sight?.after];
    });
    const isSteady = rule.variants[0]?.role === 'first' && rule.variants.every(({ changes }) => changes.length === 0);
    // Which of several switches changed a page cannot be told.
    const variants = this.hasValues && !this.hasTexts && !isSteady ? [] : rule.variants;
    return {
      ...rule,
      variants,
      page,
      isSteady,
      isItemPage: withPart(page, this.firstItem[ITEM_PART] ?? '', '_') !== page,
    };
  }

  #stageRule({ from, control, to, navigated }: Stage, place: number, pages: readonly PageRule[]): StageRule {
    const there = navigated ? pages.find(({ page }) => page === addressOf(to.url)?.page) : undefined;
    const shown = there && this.#sightAt(this.first, there.page)?.after;
    const onPage = shown && sameKind(shown, to) ? there : undefined;
    const rule = this.#ruleFrom((trial) => {
      const stage = trial.stages.length === this.first.stages.length ? trial.stages[place] : undefined;
      return [onPage ? this.#sightAt(trial, onPage.page)?.before : stage?.from, stage?.to];
    }, navigated && !onPage);
    return { ...rule, navigated, onPage, key: writeKey(from.root, control) };
  }
}
