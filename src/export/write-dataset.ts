import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import pLimit from 'p-limit';
import { fail, type Dialect, type Failure } from '../action/dialects/dialect.js';
import { dialectFor } from '../action/dialects/dialects.js';
import { getOrAdd } from '../base/collections.js';
import { DioramaError } from '../base/errors.js';
import type { OnProgress } from '../base/progress.js';
import { CARD_FILE, datasetCard, type Authorship } from './card.js';
import type { DatasetContents } from './contents.js';
import { fileNameFor, type Entry, type Format, type RowSink } from './format.js';
import { HELD_OUT_FILE, heldOutFormat, heldOutRow } from './held-out.js';
import { ImageFolder } from './images.js';
import type { Mix } from './mix.js';
import { planDataset, type Planned } from './plan.js';
import { printEpisode, type PrintedEpisode } from './printed-episode.js';
import { jsonlSink } from './sinks.js';
import type { Source, SourceTrajectory } from './source.js';

export interface DatasetOptions {
  readonly formats: readonly [Format, ...Format[]];
  readonly dialect?: string;
  readonly systemPrompt?: string;
  /** In place of each format's own limit. */
  readonly maxPixels?: number;
  readonly validationShare: number;
  readonly mix?: Mix;
  readonly onProgress?: OnProgress;
}

const WORDED_AT_ONCE = 16;

type Counts = Record<string, number>;

function add(counts: Counts, key: string, amount = 1): void {
  counts[key] = (counts[key] ?? 0) + amount;
}

class DatasetWriter {
  readonly counts = {
    ...{ episodes: 0, repeats: 0, steps: { synthetic: 0, real: 0 }, splits: { train: 0, validation: 0 } },
    ...{ files: {} as Counts, rungs: {} as Counts, leftOut: {} as Counts, caveats: {} as Counts },
    reviewed: {} as Counts,
  };
  readonly images: ImageFolder;
  readonly sinks = new Map<string, RowSink>();
  readonly wordings = new Set<Authorship>();
  readonly imageSizes = new Map<string, Set<string>>();
  readonly #seen = new Set<string>();

  constructor(
    private readonly dir: string,
    private readonly options: DatasetOptions,
  ) {
    this.images = new ImageFolder(dir);
  }

  dialect({ settings }: Source, format: Format): Dialect {
    return dialectFor(settings.app.platform, this.options.dialect, this.options.maxPixels ?? format.maxPixels);
  }

  /** A share can only be counted in the steps that the dialect really takes. */
  async measure(trajectory: SourceTrajectory, source: Source): Promise<number | Failure> {
    const { mix, formats } = this.options;
    if (!mix) return trajectory.steps.length;
    const episode = await printEpisode(trajectory, source, this.dialect(source, formats[0]));
    if (!episode.ok) return episode;
    const obstacle = formats.map((format) => format.obstacle?.(episode)).find(Boolean);
    return obstacle ? fail(obstacle) : episode.steps.length;
  }

  async write(planned: Planned): Promise<void> {
    const { source, position, id, split } = planned;
    const trajectory = await source.trajectory(position);
    if (!trajectory.ok) return add(this.counts.leftOut, trajectory.reason);
    const reasons = new Map<string, string[]>();
    let written: PrintedEpisode | undefined;
    for (const format of this.options.formats) {
      const episode = await printEpisode({ ...trajectory, id }, source, this.dialect(source, format));
      const reason = episode.ok ? format.obstacle?.(episode) : episode.reason;
      if (reason) getOrAdd(reasons, reason, () => []).push(format.name);
      else if (episode.ok) await this.#writeRows(format, (written = episode), planned);
    }
    for (const [reason, formats] of reasons)
      add(this.counts.leftOut, written ? `in ${formats.join(', ')} only, ${reason}` : reason);
    if (!written) return;
    this.counts.episodes++;
    if (id !== trajectory.id) this.counts.repeats++;
    this.counts.splits[split]++;
    this.counts.steps[source.origin] += written.steps.length;
    this.wordings.add(`${source.isRecording ? 'recording' : 'run'} ${trajectory.wording}`);
    for (const { rung } of written.steps) add(this.counts.rungs, rung);
    for (const caveat of written.caveats) add(this.counts.caveats, caveat);
    for (const mark of ['accepted', 'reworded'] as const)
      if (trajectory.review?.[mark]) add(this.counts.reviewed, mark);
  }

  async #writeRows(format: Format, episode: PrintedEpisode, { split }: Planned): Promise<void> {
    const images = await Promise.all(
      episode.steps.map(async ({ screenshot, observation }) => {
        if (format.isTextOnly) return null;
        const size = episode.dialect.frame?.imageSize(observation.viewport);
        if (size) getOrAdd(this.imageSizes, format.name, () => new Set()).add(`${size.width}×${size.height}`);
        return screenshot && this.images.add(screenshot, size, !format.embedsImages);
      }),
    );
    const entry: Entry = {
      ...episode,
      ...{ split, images, systemPrompt: this.options.systemPrompt },
      readImage: (name) => this.images.read(name),
      isNew: (key) => this.#seen.size < this.#seen.add(key).size,
    };
    if (split === 'validation' && format === heldOutFormat(this.options.formats)) {
      const row = heldOutRow(entry, this.options.maxPixels ?? format.maxPixels, !format.embedsImages);
      jsonlSink(path.join(this.dir, HELD_OUT_FILE)).write([row]);
    }
    for (const file of format.files) {
      const [name, rows] = [fileNameFor(file, split), await file.rows(entry)];
      if (rows.length === 0) continue;
      getOrAdd(
        this.sinks,
        name,
        () => file.open?.(path.join(this.dir, name)) ?? jsonlSink(path.join(this.dir, name)),
      ).write(rows);
      add(this.counts.files, name, rows.length);
    }
  }
}

/** Writes the sources' trajectories into an empty folder, one at a time and in order. */
export async function writeDataset(
  sources: readonly [Source, ...Source[]],
  dir: string,
  options: DatasetOptions,
): Promise<DatasetContents> {
  const { formats, mix, validationShare, onProgress } = options;
  const writer = new DatasetWriter(dir, options);
  const { counts, wordings, imageSizes } = writer;
  const plan = await planDataset(sources, {
    ...{ mix, validationShare },
    measure: (trajectory, source) => writer.measure(trajectory, source),
    leaveOut: (reason) => add(counts.leftOut, reason),
  });
  const unworded = new Map(
    plan.flatMap((each) => (each.source.word ? [[each.position, each.source.word] as const] : [])),
  );
  await pLimit(WORDED_AT_ONCE).map(unworded, ([position, word]) => word(position));
  for (const [position, planned] of plan.entries()) {
    await writer.write(planned);
    onProgress?.({ stage: 'Exporting', done: position + 1, total: plan.length });
  }
  for (const sink of writer.sinks.values()) sink.close();
  if (writer.sinks.size === 0) {
    throw new DioramaError(
      `No trajectory could be exported: ${Object.keys(counts.leftOut).join('; ') || 'none was kept'}.`,
      {
        remedy: 'Try another --dialect or --format, or synthesize with another --seed.',
      },
    );
  }
  const ordered = formats.flatMap(({ files }) => files.flatMap((file) => [file.name, fileNameFor(file, 'validation')]));
  const files = Object.fromEntries(ordered.flatMap((name) => (counts.files[name] ? [[name, counts.files[name]]] : [])));
  const contents = { ...counts, files, images: await writer.images.finish() };
  const dialectOf = (source: Source): string => writer.dialect(source, formats[0]).name;
  const texts = formats.flatMap((format) => {
    const written = {
      files: new Set(Object.keys(files)),
      dialect: dialectOf(sources[0]),
      maxPixels: options.maxPixels ?? format.maxPixels,
    };
    return Object.entries(format.companions?.(written) ?? {});
  });
  const card = datasetCard({ sources, dialectOf, formats, contents, wordings, imageSizes });
  for (const [name, text] of [...texts, [CARD_FILE, card] as const]) await writeFile(path.join(dir, name), text);
  return contents;
}
