import type { PrintedEpisode } from './printed-episode.js';

export type Split = 'train' | 'validation';

/** An episode as it goes into a dataset. */
export interface Entry extends PrintedEpisode {
  readonly split: Split;
  /** Stands in place of the dialect's own. */
  readonly systemPrompt: string | undefined;
  /** Each step's screenshot, at the size for this format, relative to the dataset's folder. */
  readonly images: readonly (string | null)[];
  readImage(path: string): Buffer;
  /** True only the first time that it is asked about a key in this export. */
  isNew(key: string): boolean;
}

export interface RowSink {
  write(rows: readonly object[]): void;
  close(): void;
}

/** One file of a dataset, and its twin for validation. Neither is created if it gets no rows. */
export interface DataFile {
  readonly name: string;
  /** Holds both splits. */
  readonly isWhole?: boolean;
  /** For the dataset card: what a row holds and how to load the file, in Markdown. */
  readonly usage: string;
  rows(entry: Entry): readonly object[] | Promise<readonly object[]>;
  /** JSONL by default. */
  open?(path: string): RowSink;
}

/** What was written in one format. */
export interface Written {
  readonly files: ReadonlySet<string>;
  readonly dialect: string;
  readonly maxPixels: number | undefined;
}

export interface Format {
  readonly name: string;
  readonly files: readonly DataFile[];
  /** The largest image that the trainer passes on unchanged by default. It binds dialects that name places. */
  readonly maxPixels?: number;
  /** Its rows hold their images, and do not refer to files. */
  readonly embedsImages?: boolean;
  /** Its rows need no screenshot. */
  readonly isTextOnly?: boolean;
  /** Why an episode cannot be written in this format, if it cannot. */
  obstacle?(episode: PrintedEpisode): string | undefined;
  /** Further files, as their texts by name. */
  companions?(written: Written): Record<string, string>;
}

export function fileNameFor({ name, isWhole }: Pick<DataFile, 'name' | 'isWhole'>, split: Split): string {
  return isWhole || split === 'train' ? name : name.replace('.', '-validation.');
}
