import { getOrAdd, groupBy, memoize } from '../base/collections.js';
import { required } from '../base/errors.js';
import { contentLikeness, shapeLikeness, traitsOf } from './align-likeness.js';
import { isElement, nodesOf, type ElementNode, type NodeId, type TreeNode } from './tree.js';

type Pair = readonly [TreeNode, TreeNode];

/** Nodes that share nothing but their tag score less than this. */
const LEAST_LIKENESS = 0.2;
/** How far from the diagonal a long run of siblings is searched, which keeps the work linear. */
const BAND = 24;

const alignmentsOf = memoize<ElementNode, WeakMap<ElementNode, Map<NodeId, NodeId>>>(() => new WeakMap());

/** Maps the nodes of `a` to their counterparts in `b`, keeping order and ancestry. The result is shared: do not edit it. */
export function alignTrees(a: ElementNode, b: ElementNode): Map<NodeId, NodeId> {
  return getOrAdd(alignmentsOf(a), b, () => {
    const counterparts = new Map<NodeId, NodeId>();
    const visit = ([x, y]: Pair): void => {
      counterparts.set(x.id, y.id);
      if (x === y) for (const { id } of nodesOf(x)) counterparts.set(id, id);
      else if (isElement(x) && isElement(y)) alignSiblings(x.children, y.children).forEach(visit);
    };
    visit([a, b]);
    return counterparts;
  });
}

/** The most alike pairs that keep the order of both runs. */
function alignSiblings(a: readonly TreeNode[], b: readonly TreeNode[]): Pair[] {
  const same = (x: TreeNode, y: TreeNode | undefined): boolean => !!y && traitsOf(x).digest === traitsOf(y).digest;
  if (a.length === b.length && a.every((x, i) => same(x, b[i]))) return a.map((x, i) => pairOf(x, b[i]));
  if (Math.max(a.length, b.length) <= BAND) return bestPairs(a, b);

  const runs: Pair[][] = [];
  let [i, j] = [0, 0];
  for (const [x, y] of anchorsOf(a, b)) {
    runs.push(bestPairs(a.slice(i, x), b.slice(j, y)), [pairOf(a[x], b[y])]);
    [i, j] = [x + 1, y + 1];
  }
  return [...runs, bestPairs(a.slice(i), b.slice(j))].flat();
}

function pairOf(x: TreeNode | undefined, y: TreeNode | undefined): Pair {
  return [required(x, 'node'), required(y, 'counterpart')];
}

interface Chain {
  readonly at: readonly [number, number];
  readonly before: Chain | undefined;
}

/** The places of subtrees that occur once in each run: the longest series of them that is in order in both. */
function anchorsOf(a: readonly TreeNode[], b: readonly TreeNode[]): (readonly [number, number])[] {
  const placesIn = (run: readonly TreeNode[]): Map<number, [number, TreeNode][]> =>
    groupBy(run.entries(), ([, node]) => traitsOf(node).digest);
  const inB = placesIn(b);
  const tails: Chain[] = [];
  for (const [digest, [here, ...twins]] of placesIn(a)) {
    const [there, ...otherTwins] = inB.get(digest) ?? [];
    if (!here || !there || twins.length + otherTwins.length > 0) continue;
    let [low, high] = [0, tails.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (required(tails[middle], 'chain').at[1] < there[0]) low = middle + 1;
      else high = middle;
    }
    tails[low] = { at: [here[0], there[0]], before: tails[low - 1] };
  }
  return linksOf(tails.at(-1));
}

function linksOf(last: Chain | undefined): (readonly [number, number])[] {
  const links = [];
  for (let chain = last; chain; chain = chain.before) links.push(chain.at);
  return links.reverse();
}

function worthOf(x: TreeNode, y: TreeNode): number {
  const likeness = shapeLikeness(x, y);
  if (likeness === 0) return 0;
  // White space must never pull the elements around it out of line.
  if (traitsOf(x).kind === '#space') return 0.001;
  const worth = likeness + contentLikeness(x, y) * (traitsOf(x).content.length > 0 ? 1 : 0.25);
  return worth < LEAST_LIKENESS ? 0 : worth * (isElement(x) ? 1 : 0.5);
}

/** A weighted longest common subsequence, near the diagonal. Ties go to the earlier nodes. */
function bestPairs(a: readonly TreeNode[], b: readonly TreeNode[]): Pair[] {
  interface Cell {
    readonly worth: number;
    readonly chain?: Chain;
  }
  const empty: Cell = { worth: 0 };
  // The band also spans the difference in length, up to a limit, so that what follows a grown list is found.
  const slack = Math.min(Math.abs(a.length - b.length), 8 * BAND);
  const [behind, ahead] = a.length > b.length ? [BAND + slack, BAND] : [BAND, BAND + slack];
  const best: Cell[] = [];
  for (const [i, x] of a.entries()) {
    const [from, to] = [Math.max(0, i - behind), Math.min(b.length, i + ahead + 1)];
    let diagonal = best[from - 1] ?? empty;
    for (let j = from; j < to; j++) {
      const [above, left] = [best[j] ?? empty, best[j - 1] ?? empty];
      const skipping = above.worth >= left.worth ? above : left;
      const gain = worthOf(x, required(b[j], 'sibling'));
      const pairs = gain > 0 && diagonal.worth + gain > skipping.worth + 1e-9;
      best[j] = pairs ? { worth: diagonal.worth + gain, chain: { at: [i, j], before: diagonal.chain } } : skipping;
      diagonal = above;
    }
  }
  return linksOf(best.at(-1)?.chain).map(([i, j]) => pairOf(a[i], b[j]));
}
