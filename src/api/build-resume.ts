import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { writeFolder } from '../base/output-folder.js';
import { MARKER } from '../base/output-folder-marker.js';
import { assertSameSettings } from '../base/same-settings.js';
import { Journal } from '../capture/journal.js';
import type { BuildOptions } from './build-options.js';
import type { Recipe } from './build-recipe.js';

const JOURNAL = `${MARKER}-journal`;
const RECIPE = `${MARKER}-recipe`;

type Heading = Pick<Recipe, 'source' | 'pinned'>;

/** Whether the folder holds the finished world of this very recipe. */
export function isBuilt(dir: string, { hash }: Recipe): boolean {
  const file = path.join(dir, RECIPE);
  return existsSync(file) && readFileSync(file, 'utf8') === hash;
}

/** An unfinished recording of another source cost nothing but time, and gives way. */
function openJournal(dir: string, { source, pinned }: Recipe, { fresh, signal, onNotice }: BuildOptions): Journal {
  const journal = new Journal(path.join(dir, JOURNAL), { source, pinned } satisfies Heading, signal);
  const earlier = fresh ? undefined : journal.recall<Heading>('heading');
  if (earlier?.source !== source) journal.discard();
  else {
    assertSameSettings(`The recording in ${dir}`, earlier.pinned, pinned);
    onNotice?.(`Going on with the unfinished recording in ${dir}.`);
  }
  return journal;
}

/** As `writeFolder` for a world, with a journal that outlasts a failure. */
export async function writeWorld<T>(
  dir: string,
  recipe: Recipe,
  options: BuildOptions,
  fill: (staging: string, journal: Journal) => Promise<T>,
): Promise<T> {
  const [result, used] = await writeFolder(dir, 'world', async (staging) => {
    const journal = openJournal(dir, recipe, options);
    const filled = await fill(staging, journal);
    if (recipe.hash) writeFileSync(path.join(staging, RECIPE), recipe.hash);
    return [filled, journal] as const;
  });
  used.discard();
  return result;
}
