import type { DatasetContents } from './contents.js';
import { fileNameFor, type DataFile, type Format } from './format.js';
import type { Source, SourceTrajectory } from './source.js';

export const CARD_FILE = 'README.md';

/** Where a trajectory came from, and what wrote its thoughts. */
export type Authorship = `${'run' | 'recording'} ${SourceTrajectory['wording']}`;

export interface CardFacts {
  readonly sources: readonly Source[];
  dialectOf: (source: Source) => string;
  readonly formats: readonly Format[];
  readonly contents: DatasetContents;
  readonly wordings: ReadonlySet<Authorship>;
  /** By format, if the dialect names places. */
  readonly imageSizes: ReadonlyMap<string, ReadonlySet<string>>;
}

const WORDINGS: Record<Authorship, string> = {
  'run template':
    "The data is **template-worded**: instructions, thoughts and summaries were put together from the screens' own labels, with no model.",
  'run model':
    'Some of the data is **model-worded**: a model wrote its thoughts and summaries, and its instructions unless they were given.',
  'recording template':
    "Real trajectories keep the recording's instructions and actions. It has no thoughts, so **template-worded** ones were added: nobody thought them.",
  'recording model':
    "Real trajectories keep the recording's instructions and actions. It has no thoughts, so **model-worded** ones were added afterwards.",
};

/** An app names itself, so its name must not act as Markdown or HTML. */
function plain(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|&!~]/g, '\\$&');
}

function countList(heading: string, counts: Readonly<Record<string, number>>): string[] {
  const lines = Object.entries(counts).map(([reason, count]) => `- ${count}: ${reason}`);
  return lines.length > 0 ? [`## ${heading}`, lines.join('\n')] : [];
}

function sourceLine({ settings, isRecording }: Source, dialect: string): string {
  const { app, seed, live, described, models, teacher = 'built-in', worldId } = settings;
  const simulation = described ? 'simulation of a description' : 'simulation of a recording';
  const where = isRecording ? 'recording' : live ? 'the real site' : simulation;
  const named = Object.entries(models ?? {}).flatMap(([role, name]) => (name ? `${role}: ${plain(String(name))}` : []));
  const cells = [
    plain(app.name),
    app.platform,
    where,
    worldId,
    isRecording ? '' : teacher,
    named.join(', ') || 'none',
    dialect,
    seed ?? '',
  ];
  return `| ${cells.join(' | ')} |`;
}

function splitsOf(file: DataFile, { files }: DatasetContents): { split: string; name: string; rows: number }[] {
  return (file.isWhole ? (['train'] as const) : (['train', 'validation'] as const)).flatMap((split) => {
    const name = fileNameFor(file, split);
    return files[name] ? { split, name, rows: files[name] } : [];
  });
}

function countsInWords({ episodes, steps, splits, repeats }: DatasetContents): string {
  const all = steps.synthetic + steps.real;
  const mixed = ` ${steps.synthetic} of the steps are synthetic (${(steps.synthetic / all).toFixed(2)}) and ${steps.real} real.`;
  return [
    `${episodes} trajectories with ${all} steps.${steps.real > 0 ? mixed : ''}${repeats > 0 ? ` ${repeats} trajectories are repeats.` : ''}`,
    `${splits.train} are for training and ${splits.validation} for validation. Trajectories with the same instruction, route, last screen or subject are on one side.`,
  ].join(' ');
}

/** Its front matter lets Hugging Face tell the files apart, as one configuration each. */
export function datasetCard({ sources, dialectOf, formats, contents, wordings, imageSizes }: CardFacts): string {
  const files = formats
    .flatMap((format) => format.files.map((file) => ({ file, splits: splitsOf(file, contents) })))
    .filter(({ splits }) => splits.length > 0);
  const configs = files.flatMap(({ file, splits }) => [
    `- config_name: ${file.name.split('.')[0]}\n  data_files:`,
    ...splits.map(({ split, name }) => `  - {split: ${split}, path: ${name}}`),
  ]);
  const columns = ['App', 'Platform', 'Steps taken in', 'World', 'Teacher', 'Models', 'Dialect', 'Seed'];
  const sizes = [...imageSizes].map(([format, each]) => `${format} ${[...each].join(', ')}`).join('; ');
  const rejected: Record<string, number> = {};
  for (const [reason, count] of sources.flatMap((source) => Object.entries(source.rejected))) {
    rejected[reason] = (rejected[reason] ?? 0) + count;
  }
  const sections = [
    ['---', 'tags: [synthetic, gui-agent, diorama]', 'configs:', ...configs, '---'].join('\n'),
    '# Trajectories for GUI agents',
    'Diorama made this dataset from the sources below. Screens that come from recordings carry whatever rights the apps and their content do.',
    [
      `| ${columns.join(' | ')} |`,
      `|${' --- |'.repeat(columns.length)}`,
      ...sources.map((source) => sourceLine(source, dialectOf(source))),
    ].join('\n'),
    countsInWords(contents),
    ...[...wordings].map((wording) => WORDINGS[wording]),
    ...(sizes
      ? [
          `Images are sized so that the model's processor leaves them as they are (${sizes}). Do not shrink them further: coordinates in pixels would then be wrong.`,
        ]
      : []),
    'Run the examples from this folder.',
    ...files.flatMap(({ file, splits }) => [
      `## ${splits.map(({ name, rows }) => `${name} (${rows} rows)`).join(', ')}`,
      file.usage,
    ]),
    ...countList('Steps by how their result was obtained', contents.rungs),
    ...countList('Attempts that the filters turned away', rejected),
    ...countList('Trajectories that a reviewer accepted or reworded', contents.reviewed),
    ...countList('Trajectories left out', contents.leftOut),
    ...countList('Trajectories written with a caveat', contents.caveats),
  ];
  return `${sections.join('\n\n')}\n`;
}
