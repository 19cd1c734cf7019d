import { memoize } from '../../base/collections.js';
import { lineage } from '../../screen/tree.js';
import { addressOf } from '../../world/index/address.js';
import { leadsToItself, type Trial } from './trial.js';
import { staysInPlace, type Visit } from './visit.js';

/** A routed link ends at its address, but by a script or a redirect. A scripted one does something else. */
type Handling = 'plain' | 'routed' | 'scripted';

const SCRIPT_HOOK = /^(?:data-|hx-|role$|target$|aria-(?:haspopup|controls|expanded))/;
const PASSING_CLASS = /\S*(?:active|selected|current|\d)\S*/g;

/** Scripts find their links by class, role and data attributes, on the link or close above it. */
const sortOf = memoize(({ place, control }: Trial): string => {
  const hooks = Object.keys(control.attrs).filter((name) => SCRIPT_HOOK.test(name));
  const line = lineage(place.screen.root, control.id).slice(0, 3);
  const classes = line.map(({ tag, attrs }) => `${tag}.${(attrs.class ?? '').replace(PASSING_CLASS, '').trim()}`);
  return JSON.stringify([classes, hooks.sort()]);
});

/**
 * Keeps track of which addresses have been opened, and learns which links a script intercepts by really clicking one
 * of each sort. The rest need only be loaded, once for each address.
 */
export class Links {
  readonly #handling = new Map<string, Handling>();
  readonly #opened = new Set<string>();
  readonly #clickedSorts = new Set<string>();
  readonly #untried = new Set<Trial>();

  note(link: Trial): void {
    this.#untried.add(link);
  }

  markOpened(url: string): void {
    this.#opened.add(addressOf(url)?.page ?? url);
  }

  markPicked(link: Trial): void {
    this.#untried.delete(link);
    if (!leadsToItself(link)) this.#clickedSorts.add(sortOf(link));
  }

  handlingOf(link: Trial): Handling | undefined {
    return this.#handling.get(sortOf(link));
  }

  /** Whether most sorts of link load a document, as they do anywhere but in a single-page app. */
  get areMostlyPlain(): boolean {
    return 2 * [...this.#handling.values()].filter((handling) => handling === 'plain').length > this.#handling.size;
  }

  isWorthTrying(link: Trial): boolean {
    const isOpened = this.#opened.has(link.page ?? '');
    return !isOpened || !this.#clickedSorts.has(sortOf(link)) || this.handlingOf(link) === 'scripted';
  }

  learn(link: Trial, { route, steps: [step], couldNotClick }: Visit): void {
    const sort = sortOf(link);
    const stayed = step && route && (staysInPlace(step.from, step.result) || step.result.blocked.length > 0);
    if (!stayed) this.markOpened(link.page ?? '');
    if (couldNotClick && !this.#handling.has(sort)) this.#handling.set(sort, 'plain');
    if (!step || !route || this.#handling.get(sort) === 'scripted') return;
    // A router ignores a link to the present route.
    if (leadsToItself(link) && step.result.screen === step.from) return;
    const isPlain = step.result.newDocument && addressOf(step.result.screen.url)?.page === link.page;
    this.#handling.set(sort, stayed ? 'scripted' : isPlain ? 'plain' : 'routed');
  }

  /** The simulator would take these for plain links. */
  untriedScripted(): Trial[] {
    return [...this.#untried].filter((link) => this.handlingOf(link) === 'scripted');
  }
}
