import { existsSync } from 'node:fs';
import path from 'node:path';
import { dialectFor, namesPlaces } from '../action/dialects/dialects.js';
import { DioramaError, required } from '../base/errors.js';
import { checkFolder, writeFolder } from '../base/output-folder.js';
import { readMarker } from '../base/output-folder-marker.js';
import type { DatasetContents } from '../export/contents.js';
import type { Format } from '../export/format.js';
import { FORMATS } from '../export/formats.js';
import { recordedSource } from '../export/recorded-source.js';
import { runSources, type Source } from '../export/source.js';
import { writeDataset } from '../export/write-dataset.js';
import type { Usage } from '../model/meter.js';
import type { Models } from '../model/models.js';
import { isRunFolder, RunReader } from '../run/run-reader.js';
import { worldFrom } from './build.js';
import { DEFAULTS } from './defaults.js';
import { exportSchema, type ExportOptions } from './export-options.js';
import { modelsFor, modelShape } from './model-options.js';
import { checkOptions, flagOf } from './options.js';
import { partOf, recognizeSource } from './source.js';
import { readSystemPrompt } from './system-prompt.js';

export interface ExportSummary extends DatasetContents {
  readonly dir: string;
  /** The model calls that worded real steps. */
  readonly usage: Readonly<Record<string, Usage>>;
}

function formatsOf({ format = DEFAULTS.formats }: ExportOptions): Format[] {
  return FORMATS.filter(({ name }) => format.includes(name));
}

/** What can be known to fail before there is a run. An option that would do nothing is refused. */
export function checkExport(options: ExportOptions & { readonly textOnly?: boolean }): void {
  const isPointing = namesPlaces(options.dialect);
  const idle = [
    ...(options.mix === undefined
      ? (['syntheticShare', 'repeatReal'] as const).map((name) => [name, 'without --mix'] as const)
      : []),
    ...(isPointing ? [] : [['maxPixels', 'for a dialect that names no places on a screenshot'] as const]),
  ].find(([name]) => options[name] !== undefined && options[name] !== false);
  if (idle) throw new DioramaError(`${flagOf(idle[0])} does nothing ${idle[1]}.`, { remedy: 'Leave it out.' });
  if (options.mix !== undefined && !existsSync(options.mix)) {
    throw new DioramaError(`There is no recording at ${options.mix}.`, {
      remedy: 'Give --mix the path of a recording or a world.',
    });
  }
  if (isPointing && options.textOnly) {
    throw new DioramaError(`The dialect ${options.dialect} acts on screenshots, and a text-only run has none.`, {
      remedy: 'Synthesize without --text-only, or choose another --dialect.',
    });
  }
  readSystemPrompt(options);
}

async function sourceToMix(
  mix: string,
  runs: readonly Source[],
  options: ExportOptions,
  models: Models,
): Promise<Source> {
  if (runs.every(({ origin }) => origin === 'real')) {
    throw new DioramaError('These runs were made on the real site, so a mix would have no synthetic step.', {
      remedy: 'Leave out --mix.',
    });
  }
  // Within `run`, the options that shape the world were meant for its source.
  const forModels = Object.entries(options).filter(([name]) => name in modelShape);
  const { out, onProgress } = options;
  const recording = await worldFrom(recognizeSource([mix]), { ...Object.fromEntries(forModels), out, onProgress });
  return recordedSource(
    recording,
    runs.every(({ settings }) => settings.textOnly),
    models.teacher,
  );
}

export async function exportFrom(dirs: readonly string[], options: ExportOptions): Promise<ExportSummary> {
  const {
    out,
    mix,
    onProgress,
    syntheticShare = DEFAULTS.syntheticShare,
    validationShare = DEFAULTS.validationShare,
  } = options;
  const models = modelsFor(mix === undefined ? {} : options);
  const runs: RunReader[] = [];
  const sources: Source[] = [];
  try {
    for (const dir of dirs) runs.push(new RunReader(partOf(dir, 'run', isRunFolder)));
    sources.push(...runSources(runs));
    checkExport({ ...options, textOnly: sources.some(({ settings }) => settings.textOnly) });
    checkFolder(out, 'dataset');
    if (mix !== undefined) sources.push(await sourceToMix(mix, sources, options, models));
    for (const { settings } of sources) dialectFor(settings.app.platform, options.dialect);
    const [source, format] = [required(sources[0], 'run'), required(formatsOf(options)[0], 'format')];
    const contents = await writeFolder(out, 'dataset', (staging) =>
      writeDataset([source, ...sources.slice(1)], staging, {
        formats: [format, ...formatsOf(options).slice(1)],
        ...{ dialect: options.dialect, maxPixels: options.maxPixels, validationShare, onProgress },
        systemPrompt: readSystemPrompt(options),
        mix: mix === undefined ? undefined : { share: syntheticShare, mayRepeat: options.repeatReal ?? false },
      }),
    );
    return { dir: path.resolve(out), ...contents, usage: models.meter.byStage() };
  } finally {
    await Promise.all([models.close(), ...sources.map(({ renderer }) => renderer.close())]);
    for (const run of runs) run.close();
  }
}

/** A dataset is replaced whole, which would surprise someone who meant to add a second format to it. */
function assertNoFormatIsLost(options: ExportOptions): void {
  const earlier = readMarker(options.out)?.files ?? {};
  const asked = formatsOf(options);
  const lost = FORMATS.filter((format) => !asked.includes(format) && format.files.some(({ name }) => name in earlier));
  if (lost.length === 0) return;
  const names = (formats: Format[]): string => formats.map(({ name }) => name).join(',');
  throw new DioramaError(`${options.out} holds a dataset in ${names(lost)} format, which would be lost.`, {
    remedy: `Write them together with --format ${names([...lost, ...asked])}, or choose another folder with --out.`,
  });
}

/** Writes the kept trajectories of one or more runs as a self-contained dataset. It needs no world. */
export async function exportRuns(runs: string | readonly string[], options: ExportOptions): Promise<ExportSummary> {
  checkOptions(exportSchema, options);
  if ([runs].flat().length === 0)
    throw new DioramaError('No run was given.', { remedy: 'Name a folder that `diorama synth` wrote.' });
  if (options.mix === undefined && (options.model ?? options.teacherModel) !== undefined) {
    throw new DioramaError('An export uses a model only for --mix.', { remedy: 'Leave the model out.' });
  }
  assertNoFormatIsLost(options);
  return exportFrom([runs].flat(), options);
}
