import type { OnProgress } from '../base/progress.js';
import { LocalModel, type RowLoss } from './local-model.js';
import { countRows, readRows, type Row } from './rows.js';

export type ScoredRow = RowLoss & Pick<Row, 'episode' | 'step'>;

export interface Scorer {
  loss(row: Row): Promise<RowLoss>;
  close(): Promise<void>;
}

/** The teacher-forcing loss of every row of the files, in order. */
export async function scoreRows(
  scorer: Scorer,
  files: readonly string[],
  onProgress?: OnProgress,
): Promise<ScoredRow[]> {
  const total = await countRows(files);
  const scored: ScoredRow[] = [];
  for await (const row of readRows(files)) {
    scored.push({ episode: row.episode, step: row.step, ...(await scorer.loss(row)) });
    onProgress?.({ stage: 'Scoring', done: scored.length, total });
  }
  return scored;
}

/** The same, by a model that runs here. `source` is an absolute path or a name on the hub. */
export function lossOfRows(source: string, files: readonly string[], onProgress?: OnProgress): Promise<ScoredRow[]> {
  const model = new LocalModel(source);
  return scoreRows(model, files, onProgress).finally(() => model.close());
}
