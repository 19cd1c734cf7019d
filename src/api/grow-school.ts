import path from 'node:path';
import { mean } from '../base/collections.js';
import { DioramaError, required } from '../base/errors.js';
import { remembered } from '../base/kept-file.js';
import { modelPolicy } from '../eval/agent/model-policy.js';
import { fineTune } from '../learn/fine-tune.js';
import { writeRows, type Example } from '../learn/grow/examples.js';
import type { Stand } from '../learn/grow/report.js';
import { trajectoryLosses } from '../learn/grow/select.js';
import { LocalModel } from '../learn/local-model.js';
import { scoreRows, type ScoredRow } from '../learn/loss.js';
import { ServedLoss } from '../learn/served-loss.js';
import { EndpointError } from '../model/faults.js';
import { openModels } from '../model/models.js';
import { evalAgent } from './eval-agent.js';
import type { GrowSettings } from './grow-options.js';
import { recipeOf } from './train-options.js';

export interface Graduate extends Pick<Stand, 'loss' | 'actionMatch' | 'student'> {
  /** Of the validation trajectories, by id. */
  readonly losses: ReadonlyMap<string, number>;
}

/** Trains students, and measures each on the test set. */
export class School {
  constructor(
    private readonly settings: GrowSettings,
    private readonly test: readonly Example[],
    /** The export that holds the test set. */
    private readonly dataset: string,
  ) {}

  /** Trains into `folder/student`, from an earlier student if one is given, and scores the validation set with it. */
  async teach(
    folder: string,
    examples: readonly Example[],
    from?: string,
    validation: readonly Example[] = [],
  ): Promise<Graduate> {
    const { settings } = this;
    const student = path.join(folder, 'student');
    const { rows, actionMatch } = await remembered(path.join(folder, 'scores.json'), async () => {
      await fineTune({
        files: [await writeRows(examples, path.join(folder, 'train.jsonl'))],
        recipe: recipeOf({ ...settings, model: from ?? settings.student }),
        ...{ hardware: settings, out: student, onProgress: settings.onProgress },
      });
      const scored = await writeRows([...this.test, ...validation], path.join(folder, 'scored.jsonl'));
      return this.#measure(student, scored).catch((error: unknown) => this.#explain(error, student));
    });
    const all = trajectoryLosses(rows);
    const lossesOf = (some: readonly Example[]): [string, number][] => some.map(({ id }) => [id, all.get(id) ?? NaN]);
    const loss = mean(lossesOf(this.test).map(([, value]) => value));
    return { student, loss, actionMatch, losses: new Map(lossesOf(validation)) };
  }

  async #measure(student: string, file: string): Promise<{ rows: ScoredRow[]; actionMatch: number | null }> {
    const { lossUrl, onProgress, learn } = this.settings;
    const scorer = lossUrl === undefined ? new LocalModel(student) : new ServedLoss(lossUrl, student);
    const vision = learn === 'vision';
    // The process that scores also acts, which spares loading the weights again.
    const transport = scorer instanceof LocalModel ? scorer : undefined;
    const models = openModels({ model: student, baseUrl: lossUrl, transport, vision, cacheFile: ':memory:' });
    try {
      const rows = await scoreRows(scorer, [file], onProgress);
      // A student that rambles is wrong long before it stops.
      const maxTokens = 2 * rows.reduce((most, { tokens }) => Math.max(most, tokens), 0);
      const policy = modelPolicy(required(models.teacher, 'student'), { vision, maxTokens });
      const report = await evalAgent(this.dataset, { policy, onProgress });
      return { rows, actionMatch: report.mode === 'offline' ? (report.actionMatch?.value ?? null) : null };
    } finally {
      await Promise.all([models.close(), scorer.close()]);
    }
  }

  #explain(cause: unknown, student: string): never {
    if (!(cause instanceof EndpointError) || !['model', 'unreachable'].includes(cause.kind)) throw cause;
    throw new DioramaError(`The student is trained, and waits to be scored. ${cause.message}`, {
      remedy: `Serve it there with \`vllm serve ${student}\`, and repeat the command to go on.`,
      cause,
    });
  }
}
