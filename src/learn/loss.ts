import type { OnProgress } from '../base/progress.js';
import { LocalModel, type RowLoss } from './local-model.js';
import { countRows, readRows, type Row } from './rows.js';
import type { ServedLoss } from './served-loss.js';

export type ScoredRow = RowLoss & Pick<Row, 'episode' | 'step'>;

/** The teacher-forcing loss of every row of the files, in order. A `source` that is no server is an absolute path or a name on the hub. */
export async function lossOfRows(
  source: string | ServedLoss,
  files: readonly string[],
  onProgress?: OnProgress,
): Promise<ScoredRow[]> {
  const total = await countRows(files);
  const model = typeof source === 'string' ? new LocalModel(source) : source;
  const scored: ScoredRow[] = [];
  try {
    for await (const row of readRows(files)) {
      scored.push({ episode: row.episode, step: row.step, ...(await model.loss(row)) });
      onProgress?.({ stage: 'Scoring', done: scored.length, total });
    }
  } finally {
    await model.close();
  }
  return scored;
}
