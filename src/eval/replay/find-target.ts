import { maxBy, overlap } from '../../base/collections.js';
import { controlOf } from '../../screen/controls.js';
import { centerOf } from '../../screen/geometry.js';
import type { LayoutElement } from '../../screen/layout.js';
import { rowOf } from '../../screen/rows.js';
import type { Screen } from '../../screen/screen.js';
import { steadyAddress } from '../../world/equivalence-volatile.js';
import { addressOf, linkAddress } from '../../world/index/address.js';
import { isAside, linesOf, steady, withoutNumbers, type Aside } from './lines.js';

/** A screen, and the elements of it that are looked at. */
export interface Sight {
  readonly screen: Screen;
  readonly elements: readonly LayoutElement[];
}

/** What a person goes by in telling one element from another of the same name. */
interface Looks {
  readonly element: LayoutElement;
  readonly address: string | undefined;
  /** What else its row says. */
  readonly row: ReadonlySet<string>;
  readonly neighbours: ReadonlySet<string>;
}

const NEIGHBOURS = 3;

function looksOf({ screen, elements }: Sight, element: LayoutElement, aside: Aside): Looks {
  const control = controlOf(screen.root, element.id);
  const link = control && linkAddress(screen, control);
  const row = rowOf(screen.root, element.id)?.row;
  const at = elements.indexOf(element);
  const own = new Set(control ? linesOf(screen, aside, control) : []);
  const namesOf = (side: string, from: number, to: number): string[] =>
    elements.slice(from, to).map(({ name }) => `${side} ${steady(name)}`);
  return {
    element,
    // A link to its own page is only something for a script to hold, and is alike in every row.
    address: link && link.page !== addressOf(screen.url)?.page ? steadyAddress(steady(link.url)) : undefined,
    row: new Set(row ? linesOf(screen, aside, row).filter((line) => !own.has(line)) : []),
    neighbours: new Set([
      ...namesOf('before', Math.max(0, at - NEIGHBOURS), at),
      ...namesOf('after', at + 1, at + 1 + NEIGHBOURS),
    ]),
  };
}

/** A row goes by its first words. The rest, such as a count or a label, may change. */
function isSameRow(wanted: ReadonlySet<string>, row: ReadonlySet<string>): boolean {
  const title = [...wanted].find((line) => /\p{L}/u.test(line));
  return title === undefined || row.has(title);
}

function likeness(a: Looks, b: Looks, screen: Screen): number {
  const [here, there] = [centerOf(a.element.box), centerOf(b.element.box)];
  const distance = Math.hypot(here.x - there.x, here.y - there.y) / screen.viewport.height;
  const isSameLink = a.address !== undefined && a.address === b.address;
  return 4 * Number(isSameLink) + 4 * overlap(a.row, b.row) + overlap(a.neighbours, b.neighbours) + 1 / (1 + distance);
}

/**
 * The real element that a person would take for the one that a step aimed at: of its role and name, and of several such,
 * the one in the same row and company. Never the "Delete" of another row because the right row has gone.
 */
export function findTarget(target: LayoutElement, seen: Sight, real: Sight, aside: Aside): LayoutElement | undefined {
  const wanted = looksOf(seen, target, aside);
  const name = steady(target.name);
  const namesakes = (sight: Sight, spelled: (name: string) => string): Looks[] =>
    sight.elements
      .filter((other) => other.role === target.role && spelled(steady(other.name)) === spelled(name))
      .filter(({ id }) => !isAside(sight.screen, id, aside))
      .map((element) => looksOf(sight, element, aside));

  const fits = (candidate: Looks, rivals: readonly Looks[]): boolean => {
    if (wanted.address !== undefined && candidate.address === wanted.address) return true;
    const score = likeness(wanted, candidate, real.screen);
    return (
      isSameRow(wanted.row, candidate.row) && rivals.every((rival) => likeness(rival, candidate, real.screen) <= score)
    );
  };
  const among = (candidates: readonly Looks[], rivals: readonly Looks[]): LayoutElement | undefined =>
    maxBy(
      candidates.filter((candidate) => fits(candidate, rivals)),
      (candidate) => likeness(wanted, candidate, real.screen),
    )?.element;

  const exact = among(namesakes(real, String), namesakes(seen, String));
  if (exact || !/\p{L}/u.test(name)) return exact;
  // "Issues 5" is "Issues 6" with another count, but "Page 2" is not "Page 3".
  const [counted, rivals] = [namesakes(real, withoutNumbers), namesakes(seen, withoutNumbers)];
  const isAlone = wanted.address === undefined && counted.length === 1 && rivals.length === 1;
  return among(
    counted.filter(({ address }) => isAlone || (address !== undefined && address === wanted.address)),
    rivals,
  );
}
