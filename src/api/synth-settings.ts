import { DioramaError } from '../base/errors.js';
import { hashOf } from '../base/hash.js';
import { assertSameSettings, type Pinned } from '../base/same-settings.js';
import type { RunSettings } from '../run/run.js';
import type { RunReader } from '../run/run-reader.js';
import { flagOf } from './options.js';
import { SETTINGS_OF_MODELS } from './model-options.js';
import { NEGATED, synthSchema, teacherOf } from './synth-options.js';
import { modelNames } from './synth-teaching.js';
import type { Job } from './synth-workshop.js';

/** They decide how much is made, where and how fast, but not what. Every other option is pinned. */
const MAY_CHANGE = [
  'out',
  'fresh',
  'signal',
  'onProgress',
  'onNotice',
  'episodes',
  'steps',
  'concurrency',
  'queue',
  'auth',
];

export function settingsOf({ world, models, options }: Job): RunSettings {
  const { episodes, steps, seed, language, textOnly, imagine, freshShare, perturbLayout } = options;
  const { controls, singleStep, retrieval, sees, policyDialect } = options;
  const kinds = options.kinds?.join();
  return {
    ...{ worldId: world.id, app: world.app, clusters: world.clusters.length },
    ...{ episodes, steps, seed, language, textOnly },
    teacher: teacherOf(options),
    models: models.teacher && modelNames(models, options),
    ...(world.described && { described: true }),
    ...(options.realSite && { live: true }),
    switches: { imagine, freshShare, perturbLayout, controls, singleStep, retrieval, sees, policyDialect, kinds },
  };
}

/** The options that decide a result, by their flags. A switch that is on unless turned off counts only when it is off. */
export function pinnedOptions(options: object, mayChange: readonly string[]): Pinned {
  const deciding = Object.entries(options).filter(
    ([name, value]) => ![...mayChange, ...SETTINGS_OF_MODELS].includes(name) && !(NEGATED.includes(name) && value),
  );
  return Object.fromEntries(deciding.map(([name, value]) => [flagOf(name), value]));
}

export function pinnedOf({ world, tasks, options }: Job): Pinned {
  const others = Object.keys(options).filter((name) => !(name in synthSchema.shape));
  return {
    ...pinnedOptions({ ...options, teacher: teacherOf(options) }, [...MAY_CHANGE, ...others]),
    '--tasks': tasks && `${tasks.length} tasks, with the hash ${hashOf(JSON.stringify(tasks)).slice(0, 12)}`,
    'the world': `${world.app.name.slice(0, 40)} ${world.id}`,
  };
}

/** Throws unless going on with the run would give exactly what the job asks for. */
export function assertResumable(run: RunReader, job: Job): void {
  assertSameSettings(`The run in ${job.options.out}`, run.pinned(), pinnedOf(job));
  const { episodes, steps = Infinity } = job.options;
  const held = run.tally();
  const hasMoreSteps = held.steps > steps && steps < (run.settings.steps ?? Infinity);
  if (held.kept <= episodes && !hasMoreSteps) return;
  const [flag, count] = job.options.steps ? ['--steps', held.steps] : ['--episodes', held.kept];
  throw new DioramaError(`The run in ${job.options.out} already holds more than ${flag} asks for.`, {
    remedy: `Give ${flag} ${count} or more to go on with it. To begin anew, choose another --out, or add --fresh.`,
  });
}
