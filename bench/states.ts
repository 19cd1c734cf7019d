import { join } from 'node:path';
import { evalStates } from '../src/eval/states.js';
import type { Figure } from './figure.js';

export async function benchStates(dataDir: string): Promise<Figure[]> {
  const { sameKind, sameCluster, sameState, baselines } = evalStates(join(dataDir, 'ndstudy', 'petclinic'));
  return [
    {
      name: 'Same kind on PetClinic, against the better of two Jaccard measures at its best threshold',
      value: sameKind.f1,
      unit: 'F1',
      baseline: Math.max(baselines.tagPaths.f1, baselines.words.f1),
      target: 'at least 0.95',
    },
    {
      name: 'Same cluster on PetClinic, against plain four-view TF-IDF',
      value: sameCluster.f1,
      unit: 'F1',
      baseline: baselines.paperClusters.f1,
    },
    { name: `Same state on PetClinic (${sameState.positives} pairs are clones)`, value: sameState.f1, unit: 'F1' },
  ];
}
