import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Failure } from '../action/dialects/dialect.js';
import { dialectFor } from '../action/dialects/dialects.js';
import { DioramaError, required } from '../base/errors.js';
import { readMarker } from '../base/output-folder-marker.js';
import type { Demonstration } from '../eval/agent/offline.js';
import { PROCESSOR_MAX_PIXELS } from '../export/chat.js';
import { HELD_OUT_FILE, readHeldOut } from '../export/held-out.js';
import { printEpisode, type PrintedStep } from '../export/printed-episode.js';
import { recordedSource } from '../export/recorded-source.js';
import { drawn, runSource, type Source } from '../export/source.js';
import { isRunFolder, RunReader } from '../run/run-reader.js';
import { builtFrom } from './build.js';
import type { Dialogue } from './dialogue.js';
import type { AgentOptions } from './eval-agent-options.js';
import { sceneOf } from './eval-agent-scene.js';
import { flagOf } from './options.js';
import { recognizeSource } from './source.js';
import { readSystemPrompt } from './system-prompt.js';

/** Finished trajectories, each read when its turn comes. */
export interface Demonstrations {
  readonly dialect: string;
  readonly all: readonly (() => Promise<Demonstration | Failure>)[];
  close(): Promise<void>;
}

type Step = Pick<PrintedStep, 'observation' | 'thought' | 'action' | 'summary' | 'deed'>;

function demonstration(
  id: string,
  opening: Omit<Dialogue, 'turns'> & { instruction: string },
  steps: readonly Step[],
  screenshotOf: (step: number) => Promise<Uint8Array>,
): Demonstration {
  const shown = steps.map(({ observation, action, deed }, i) => ({
    ...{ action, deed },
    scene: sceneOf({ ...opening, turns: steps.slice(0, i) }, observation, screenshotOf),
  }));
  return { id, instruction: opening.instruction, steps: shown };
}

function ofSource(source: Source, options: AgentOptions, onClose?: () => void): Demonstrations {
  const { app } = source.settings;
  const dialect = dialectFor(app.platform, options.dialect, options.maxPixels ?? PROCESSOR_MAX_PIXELS);
  const systemPrompt = readSystemPrompt(options);
  const read = async (position: number): Promise<Demonstration | Failure> => {
    const trajectory = await source.trajectory(position);
    const episode = trajectory.ok ? await printEpisode(trajectory, source, dialect) : trajectory;
    if (!episode.ok) return episode;
    const { id, instruction, language, steps } = episode;
    return demonstration(id, { dialect, instruction, language, app, systemPrompt }, steps, (number) => {
      const step = required(steps[number], 'step');
      return (step.screenshot ?? drawn(step.screen(), source.renderer)).png();
    });
  };
  return {
    dialect: dialect.name,
    all: Array.from({ length: source.count }, (_, position) => () => read(position)),
    close: () => source.renderer.close().finally(onClose),
  };
}

function ofDataset(dir: string, options: AgentOptions): Demonstrations {
  const rows = readHeldOut(dir);
  const name = rows[0]?.().dialect;
  if (name === undefined) {
    throw new DioramaError(`The dataset in ${dir} has no validation trajectory.`, {
      remedy: 'Export more trajectories or raise --validation-share, or name the run itself.',
    });
  }
  const fixed = (['systemPrompt', 'maxPixels'] as const).find((option) => options[option] !== undefined);
  if (fixed || (options.dialect ?? name) !== name) {
    const wanted = fixed ? `${flagOf(fixed)} cannot change them` : `the agent speaks ${options.dialect}`;
    throw new DioramaError(`The prompts of the dataset in ${dir} are in ${name}, and ${wanted}.`, {
      remedy: 'Name the run instead, or export it again as you want it.',
    });
  }
  const all = rows.map((read) => async () => {
    const { id, steps, maxPixels, ...row } = read();
    const dialect = dialectFor(row.app.platform, row.dialect, maxPixels);
    return demonstration(id, { ...row, dialect }, steps, async (number) => {
      const image = steps[number]?.image;
      if (image) return readFileSync(path.join(dir, 'images', path.basename(image)));
      throw new DioramaError(`The dataset in ${dir} has no screenshot files.`, { remedy: 'Name its run instead.' });
    });
  });
  return { dialect: name, all, close: () => Promise.resolve() };
}

/** Here `--model` is the agent, so it cannot be the model that an importer asks for. */
function explainImport(cause: unknown): never {
  if (!(cause instanceof DioramaError) || !cause.remedy.includes('--model')) throw cause;
  const remedy = 'Make a world of it first, with `diorama build` and a vision model, and name that world.';
  throw new DioramaError(cause.message, { remedy, cause });
}

/** A run whole; a dataset's validation trajectories; a recording's tasks, or the held-out ones of a world that has some. */
export async function demonstrationsIn(given: string, options: AgentOptions): Promise<Demonstrations> {
  if (isRunFolder(given)) {
    const run = new RunReader(given);
    return ofSource(runSource(run), options, () => run.close());
  }
  const isDataset = (dir: string): boolean =>
    existsSync(path.join(dir, HELD_OUT_FILE)) || readMarker(dir)?.kind === 'dataset';
  const dataset = [given, path.join(given, 'dataset')].find(isDataset);
  if (dataset !== undefined) return ofDataset(dataset, options);

  const source = recognizeSource([given]);
  const built =
    source.kind === 'site'
      ? undefined
      : await builtFrom(source, { out: '', onProgress: options.onProgress }).catch(explainImport);
  const recording = built?.holdout ?? built?.world;
  if (recording?.tasks?.some(({ stop }) => stop)) return ofSource(recordedSource(recording, true), options);
  throw new DioramaError(`${given} holds no finished task to compare an agent with.`, {
    remedy: 'Name a run, a dataset or a recording with instructions. To act in a world, give --tasks DIR too.',
  });
}
