import { getOrAdd, mean } from '../src/base/collections.js';
import { createRandom } from '../src/base/random.js';
import { clustersByState, winnerOf, type Clusters } from '../src/reward/consensus.js';
import { clustersBySimilarity } from '../src/reward/published-consensus.js';
import type { Simulator } from '../src/sim/simulator.js';
import type { Figure } from './figure.js';
import { clickGroup, revisitGroup, type Group } from './rewards-groups.js';

const GROUPS_PER_WORLD = { clicks: 8, revisits: 12 };

interface Verdict {
  /** For each pair of forks, whether it was rightly joined or told apart. */
  readonly pairs: readonly boolean[];
  readonly hasWinner: boolean;
  readonly hasTrueWinner: boolean;
}

function verdictOn(clusters: Clusters, truth: Group['truth']): Verdict {
  const pairs = truth.flatMap((a, i) => truth.slice(0, i).map((b, j) => (a === b) === (clusters[i] === clusters[j])));
  const [winner, rightful] = [winnerOf(clusters), winnerOf(truth)];
  const hasTrueWinner = clusters.every((cluster, i) => (cluster === winner) === (truth[i] === rightful));
  return { pairs, hasWinner: winner !== undefined, hasTrueWinner };
}

/** Clusters groups of known truth by both methods. */
export class ConsensusTrial {
  readonly #verdicts = new Map<string, { ours: Verdict; published: Verdict }[]>();

  async run(simulator: Simulator): Promise<void> {
    const { world, renderer } = simulator;
    const random = createRandom('consensus', world.app.name);
    const judge = async (kind: string, group: Group | undefined): Promise<number> => {
      if (!group) return 0;
      const ours = verdictOn(clustersByState(group.forks), group.truth);
      const published = verdictOn(await clustersBySimilarity(group.forks, renderer), group.truth);
      for (const name of ['all', kind]) getOrAdd(this.#verdicts, name, () => []).push({ ours, published });
      return 1;
    };
    let made = 0;
    for (const screen of random.shuffled([...world.screens.values()])) {
      if (made === GROUPS_PER_WORLD.clicks) break;
      made += await judge(`${world.app.platform} clicks`, await clickGroup(simulator, screen, random));
    }
    for (let i = 0; i < GROUPS_PER_WORLD.revisits; i++) await judge('revisits', await revisitGroup(simulator, random));
  }

  /** The baseline is the published method. */
  figures(): Figure[] {
    return [...this.#verdicts].flatMap(([kind, groups]) => {
      const share = (name: string, of: (verdict: Verdict) => readonly boolean[], target?: string): Figure => ({
        ...{ name: `Consensus, ${kind} (${groups.length} groups): ${name}`, unit: '%', target },
        value: 100 * mean(groups.flatMap(({ ours }) => of(ours)).map(Number)),
        baseline: 100 * mean(groups.flatMap(({ published }) => of(published)).map(Number)),
      });
      return [
        share('pair accuracy', ({ pairs }) => pairs, "at most half the baseline's errors"),
        share('no unique winner', ({ hasWinner }) => [!hasWinner]),
        share('all eight rewards right', ({ hasTrueWinner }) => [hasTrueWinner]),
      ];
    });
  }
}
