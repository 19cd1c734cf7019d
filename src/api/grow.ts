import path from 'node:path';
import { dialectFor } from '../action/dialects/dialects.js';
import { DioramaError } from '../base/errors.js';
import { remembered, writeWhole } from '../base/kept-file.js';
import { workInFolder } from '../base/output-folder.js';
import { changesIn } from '../base/same-settings.js';
import type { Example } from '../learn/grow/examples.js';
import { plotOf } from '../learn/grow/plot.js';
import type { GrowReport, Round, Stand } from '../learn/grow/report.js';
import { middleHalf } from '../learn/grow/select.js';
import { sizesOf, sizesWithin, type Sizes } from '../learn/grow/sizes.js';
import { isWorldFolder, openWorld } from '../world/store.js';
import type { World } from '../world/world.js';
import { checkExport } from './export.js';
import { growSettingsOf, type GrowOptions, type GrowSettings } from './grow-options.js';
import { School, type Graduate } from './grow-school.js';
import { Supply } from './grow-supply.js';
import { partOf } from './part-of.js';
import { pinnedOptions } from './synth-settings.js';
import { recipeOf } from './train-options.js';

export interface GrowSummary extends GrowReport {
  readonly dir: string;
  /** The size of the first round that was asked for. It is smaller if the world holds too few tasks. */
  readonly requested: number;
  /** On the teacher's and the embedding model. The cost is null without prices. */
  readonly spent: { readonly cost: number | null; readonly tokens: number };
}

const FORMAT_VERSION = 1;
const MAY_CHANGE = ['out', 'onProgress', 'concurrency', 'lossUrl', 'device', 'processes', 'accelerateConfig'];
/** A dialect cannot show every trajectory, and relatives keep the test share from being exact. */
const SPARE = 1.1;

async function pin(world: World, settings: GrowSettings): Promise<void> {
  const now = { 'the format version': FORMAT_VERSION, 'the world': world.id, ...pinnedOptions(settings, MAY_CHANGE) };
  const earlier = await remembered(path.join(settings.out, 'grow.json'), () => Promise.resolve(now));
  const changes = changesIn(earlier, now);
  if (changes.length === 0) return;
  throw new DioramaError(`The rounds in ${settings.out} were begun with other settings: ${changes.join('; ')}.`, {
    remedy: 'Give the earlier ones to go on with them, or choose another folder with --out.',
  });
}

function sizesFor(train: readonly Example[], test: readonly Example[], settings: GrowSettings): Sizes {
  const sizes = sizesWithin(train.length, settings.episodes, settings);
  if (sizes && test.length > 0) return sizes;
  const least = sizesOf(1, settings).total;
  throw new DioramaError(
    `The world gave ${train.length} trajectories to train on and ${test.length} to test on, and ${settings.rounds} rounds take at least ${least} and 1.`,
    { remedy: 'Record more of the app, or ask for fewer --rounds or a larger --test-share, with another --out.' },
  );
}

/** Variants that are new, and are no relatives of the test set. */
function admissible(variants: readonly Example[], made: readonly Example[], test: readonly Example[]): Example[] {
  const known = new Set(made.flatMap(({ id, instruction }) => [id, instruction.toLowerCase()]));
  const reserved = new Set(test.flatMap(({ kin }) => kin));
  return variants.filter(
    ({ id, instruction, kin }) =>
      !known.has(id) && !known.has(instruction.toLowerCase()) && !kin.some((key) => reserved.has(key)),
  );
}

async function growIn(world: World, settings: GrowSettings): Promise<GrowSummary> {
  await pin(world, settings);
  const { seed, variants: each } = settings;
  const dir = path.resolve(settings.out);
  const supply = new Supply(world, settings);
  const episodes = Math.ceil((SPARE * sizesOf(settings.episodes, settings).total) / (1 - settings.testShare));
  const { train: pool, test } = await supply.batch(dir, { episodes, seed });
  const sizes = sizesFor(pool, test, settings);
  const school = new School(settings, test, path.join(dir, 'dataset'));

  const [rounds, plain]: [Round[], Stand[]] = [[], []];
  const testSize = { trajectories: test.length, steps: test.reduce((sum, { steps }) => sum + steps.length, 0) };
  const report: GrowReport = { kind: 'grow', version: 1, test: testSize, rounds, plain };
  const [unused, made] = [[...pool], [...pool, ...test]];
  let last: { graduate: Graduate; examples: Example[]; validation: Example[] } | undefined;

  for (let round = 1; round <= settings.rounds; round++) {
    const folder = path.join(dir, `round-${round}`);
    const choice = last && { losses: last.graduate.losses, selected: middleHalf(last.graduate.losses) };
    const selected = new Set(choice?.selected);
    const originals = last?.validation.filter(({ id }) => selected.has(id)) ?? [];
    let variants: Example[] = [];
    if (originals.length > 0) {
      const variation = { originals, each, taken: made.flatMap(({ pattern }) => pattern?.task ?? []) };
      const wanted = { episodes: originals.length * each, seed: seed + round, variation };
      variants = admissible((await supply.batch(path.join(folder, 'variants'), wanted)).train, made, test);
      made.push(...variants);
    }
    const fresh = unused.splice(0, last ? sizes.fresh : sizes.first);
    const replayed = last ? await supply.replay(folder, last.examples) : [];
    const examples = [...variants, ...fresh, ...replayed];
    const validation = unused.splice(0, round < settings.rounds ? sizes.validation : 0);
    const graduate = await school.teach(folder, examples, last?.graduate.student, validation);

    const trajectories = (rounds.at(-1)?.trajectories ?? 0) + variants.length + fresh.length;
    const standOf = ({ loss, actionMatch, student }: Graduate): Stand => ({
      round,
      trajectories,
      loss,
      actionMatch,
      student,
    });
    rounds.push({
      ...standOf(graduate),
      ...{ fresh: fresh.length, variants: variants.length, replayed: replayed.length },
      ...{ scored: choice?.losses.size ?? 0, selected: originals.length },
    });
    if (settings.compare) {
      const rival = last ? await school.teach(path.join(dir, `plain-${round}`), pool.slice(0, trajectories)) : graduate;
      plain.push(standOf(rival));
    }
    writeWhole(path.join(folder, 'plot.svg'), plotOf(report, choice));
    writeWhole(path.join(dir, 'report.json'), JSON.stringify(report));
    last = { graduate, examples, validation };
  }
  return { ...report, dir, requested: settings.episodes, spent: supply.spent };
}

/** UI-Simulator-Grow: trains a student in rounds, each on variants of what it half knows. The same call again resumes it. */
export async function grow(world: string, options: GrowOptions): Promise<GrowSummary> {
  const settings = growSettingsOf(options);
  const { out, dialect, systemPrompt, maxPixels, student } = settings;
  checkExport({ out, dialect, systemPrompt, maxPixels });
  recipeOf({ ...settings, model: student });
  const opened = openWorld(partOf(world, 'world', isWorldFolder));
  dialectFor(opened.app.platform, dialect);
  return workInFolder(out, 'grow', () => growIn(opened, settings));
}
