import { existsSync } from 'node:fs';
import path from 'node:path';
import { DioramaError, required } from '../base/errors.js';
import { remembered } from '../base/kept-file.js';
import { runSource } from '../export/source.js';
import { kinshipKeys } from '../export/split.js';
import type { Example } from '../learn/grow/examples.js';
import { mostTypical, wordVectors } from '../learn/grow/replay.js';
import { LESSONS, readRows, validationTwinOf } from '../learn/rows.js';
import type { Usage } from '../model/meter.js';
import { RunReader } from '../run/run-reader.js';
import type { Variation } from '../synth/variation.js';
import type { World } from '../world/world.js';
import { exportFrom } from './export.js';
import { synthOptionsOf, type GrowSettings } from './grow-options.js';
import { modelsFor, type ModelOptions } from './model-options.js';
import { synthFrom } from './synth.js';

export interface Batch {
  readonly train: readonly Example[];
  readonly test: readonly Example[];
}

async function filesByEpisode(files: readonly string[]): Promise<Map<string | undefined, string>> {
  const found = new Map<string | undefined, string>();
  for (const file of files) for await (const { episode } of readRows([file])) found.set(episode, file);
  return found;
}

/** In the run's order, whose every beginning is a fair mix of tasks. */
async function examplesOf(runFolder: string, files: readonly string[]): Promise<Example[]> {
  const [fileOf, run] = [await filesByEpisode(files), new RunReader(runFolder)];
  const examples: Example[] = [];
  try {
    const source = runSource(run);
    for (const [position, attempt] of run.keptAttempts().entries()) {
      const [{ id, pattern, steps }, reviewed] = [run.trajectory(attempt), await source.trajectory(position)];
      const file = fileOf.get(id);
      if (!reviewed.ok || file === undefined) continue;
      examples.push({
        ...{ id, instruction: reviewed.instruction, pattern, file, start: steps[0]?.screen },
        steps: steps.map(({ action, summary }) => ({ type: action.type, summary })),
        kin: kinshipKeys(reviewed, source),
      });
    }
  } finally {
    run.close();
  }
  return examples;
}

/** All that Grow asks of models other than the student, within one limit on cost and tokens. */
export class Supply {
  readonly spent = { cost: 0 as number | null, tokens: 0 };
  /** The most that calls with no reply may have cost. */
  #doubt = 0;

  constructor(
    private readonly world: World,
    private readonly settings: GrowSettings,
  ) {}

  /** Synthesizes into `folder/run` and exports into `folder/dataset`, unless that has been done. */
  async batch(folder: string, wanted: { episodes: number; seed: number; variation?: Variation }): Promise<Batch> {
    const { dialect, systemPrompt, maxPixels, onProgress, learn, testShare } = this.settings;
    const [run, dataset] = [path.join(folder, 'run'), path.join(folder, 'dataset')];
    const options = { ...synthOptionsOf(this.settings), ...this.#limits(), ...wanted, out: run };
    const { kept, usage, lost, stoppedBy } = await synthFrom(this.world, options);
    this.#count(Object.values(usage));
    this.#doubt += lost.mostCost ?? 0;
    if (stoppedBy === 'cost' || stoppedBy === 'tokens') {
      const flag = stoppedBy === 'cost' ? '--max-cost' : '--max-total-tokens';
      throw new DioramaError(`Another call could have passed ${flag}.`, {
        remedy: 'Raise it and repeat the command to go on. Nothing is bought twice.',
      });
    }
    if (kept === 0) return { train: [], test: [] };
    // Once students have been trained on an export, it has to stay as it is.
    await remembered(path.join(folder, 'export.json'), () =>
      exportFrom([run], {
        ...{ out: dataset, format: ['trl'], dialect, systemPrompt, maxPixels, onProgress },
        validationShare: wanted.variation ? 0 : testShare,
      }),
    );
    const file = path.join(dataset, LESSONS[learn]);
    const examples = await examplesOf(run, [file, validationTwinOf(file) ?? ''].filter(existsSync));
    return { train: examples.filter((it) => it.file === file), test: examples.filter((it) => it.file !== file) };
  }

  /** Those to train on again: the ones whose instructions are most like all the others. */
  async replay(folder: string, examples: readonly Example[]): Promise<Example[]> {
    const { ids, usage } = await remembered(path.join(folder, 'replay.json'), async () => {
      const { embeddingModel, embeddingPrice, baseUrl, embeddingBaseUrl = baseUrl, cache, replay } = this.settings;
      const embedder = { embeddingModel, embeddingBaseUrl, embeddingPrice, cache, ...this.#limits() };
      const models = modelsFor(embeddingModel === undefined ? {} : embedder);
      const texts = examples.map(({ instruction }) => instruction);
      const embedded = await Promise.resolve(models.embedding?.embed(texts)).finally(() => models.close());
      const vectors = embedded?.map((vector) => new Map(vector.entries())) ?? wordVectors(texts);
      return { ids: mostTypical(examples, vectors, replay).map(({ id }) => id), usage: models.meter.total() };
    });
    this.#count([usage]);
    const byId = new Map(examples.map((example) => [example.id, example]));
    return ids.map((id) => required(byId.get(id), 'trajectory to replay'));
  }

  #count(usages: readonly Usage[]): void {
    for (const { cost, inputTokens, outputTokens } of usages) {
      this.spent.cost = cost === null || this.spent.cost === null ? null : this.spent.cost + cost;
      this.spent.tokens += inputTokens + outputTokens;
    }
  }

  /** What is left. A limit has to be above zero, and the least one admits no call. */
  #limits(): Pick<ModelOptions, 'maxCost' | 'maxTotalTokens'> {
    const { maxCost, maxTotalTokens } = this.settings;
    const left = (limit: number | undefined, used: number): number | undefined =>
      limit && Math.max(limit - used, Number.EPSILON);
    return {
      maxCost: left(maxCost, (this.spent.cost ?? 0) + this.#doubt),
      maxTotalTokens: left(maxTotalTokens, this.spent.tokens),
    };
  }
}
