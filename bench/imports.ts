import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from '../src/api/build.js';
import type { ModelOptions } from '../src/api/model-options.js';
import { DioramaError } from '../src/base/errors.js';
import type { Figure } from './figure.js';

const FORMATS = ['droidbot', 'kea', 'rico', 'appagent', 'webarena', 'ndstudy', 'aitz', 'firebase-robo', 'screen-pairs'];
const ROBO_SCRIPT = join(import.meta.dirname, '../scripts/robo-to-jsonl.mjs');

/** Builds a world of every recording. Those with screenshots alone must ask for a model if none is given. */
export async function benchImports(dataDir: string, models: ModelOptions): Promise<Figure[]> {
  const scratch = mkdtempSync(join(tmpdir(), 'diorama-bench-'));
  const figures: Figure[] = [];
  try {
    for (const format of FORMATS) {
      for (const app of readdirSync(join(dataDir, format))) {
        const [folder, converted] = [join(dataDir, format, app), join(scratch, `${app}-jsonl`)];
        if (format === 'firebase-robo') execFileSync(process.execPath, [ROBO_SCRIPT, folder, converted]);
        const add = (what: string, value: number): number =>
          figures.push({ name: `${format}/${app}: ${what}`, value, unit: '' });
        try {
          const built = await build(format === 'firebase-robo' ? converted : folder, {
            ...models,
            out: join(scratch, 'world'),
          });
          const { screens, transitions, tasks, screenshots } = built;
          for (const [what, value] of Object.entries({ screens, transitions, tasks, ...screenshots })) add(what, value);
        } catch (error) {
          if (models.model || !(error instanceof DioramaError && error.message.includes('needs a vision model')))
            throw error;
          add('screens without --model', 0);
        }
      }
    }
  } finally {
    rmSync(scratch, { recursive: true });
  }
  return figures;
}
