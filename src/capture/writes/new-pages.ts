import type { Screen } from '../../screen/screen.js';
import { textOf, type ElementNode } from '../../screen/tree.js';
import { addressOf } from '../../world/index/address.js';
import { indexOf } from '../../world/index/transition-index.js';
import type { World } from '../../world/world.js';
import { shownElementsOf } from '../../world/writes/form.js';
import { partThatDiffers } from '../../world/writes/trial.js';
import type { Sent } from './submit.js';

function linksOn(screens: readonly (Screen | undefined)[]): ElementNode[] {
  return screens.flatMap((it) =>
    it ? shownElementsOf(it.root).filter(({ tag, attrs }) => tag === 'a' && attrs.href) : [],
  );
}

/** Finds the pages that a submission brought into being, by the links that were not there before it. */
export class NewPages {
  readonly #old: ReadonlySet<string | undefined>;
  readonly #result: Screen;

  constructor(
    private readonly world: World,
    private readonly sent: Sent,
    before: readonly (Screen | undefined)[],
  ) {
    const { presses } = sent;
    this.#old = new Set(linksOn([presses[0].from, ...before]).map(({ attrs }) => attrs.href));
    this.#result = (presses.at(-1) ?? presses[0]).result.screen;
  }

  /** The item's own: where the form led, or a link that reads as one of the values. */
  own(after: readonly Screen[]): string | undefined {
    const texts = Object.values(this.sent.entries).filter((entry) => typeof entry === 'string');
    const named = linksOn([this.#result, ...after]).filter((link) => texts.includes(textOf(link)));
    const showsValue = texts.some((text) => this.#result.title.includes(text));
    return this.#unknown([...(showsValue ? [this.#result.url] : []), ...named.map(({ attrs }) => attrs.href)])[0];
  }

  /** For each of these addresses of another item's forms, the new item's. */
  like(editors: readonly string[], after: readonly Screen[]): string[] {
    const pages = this.#unknown(linksOn([this.#result, ...after]).map(({ attrs }) => attrs.href));
    return editors.flatMap((editor) => pages.find((page) => partThatDiffers(editor, page) !== undefined) ?? []);
  }

  #unknown(urls: readonly (string | undefined)[]): string[] {
    const { origin } = new URL(this.#result.url);
    return urls
      .flatMap((url) => (this.#old.has(url) ? [] : (addressOf(url ?? '')?.page ?? [])))
      .filter((page) => new URL(page).origin === origin && !indexOf(this.world).pageAt(page));
  }
}
