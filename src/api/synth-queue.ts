import { hostname } from 'node:os';
import path from 'node:path';
import { DioramaError } from '../base/errors.js';
import { hashOf } from '../base/hash.js';
import { packageInfo } from '../base/package-info.js';
import type { Desk } from '../model/desk.js';
import type { Dispatcher } from '../run/queue/dispatcher.js';
import type { Bench } from '../run/queue/shift.js';
import type { AssetStore } from '../screen/assets.js';
import { performer } from '../synth/orders.js';
import type { World } from '../world/world.js';
import { modelsFor } from './model-options.js';
import { modelOptionsOf, synthSchema } from './synth-options.js';
import { openWorkshop, type Job } from './synth-workshop.js';

/** What a worker is told of a run. */
interface Spec extends Pick<Job, 'options' | 'tasks'> {
  readonly version: string;
}

/** These concern this machine alone, and the queue's address may hold a password. */
const KEPT_HERE = ['out', 'queue', 'cache', 'concurrency', 'signal', 'onProgress', 'onNotice'];

export async function openDispatcher(url: string, job: Job, assets: AssetStore): Promise<Dispatcher> {
  const { world, tasks, options, models } = job;
  if (tasks?.some(({ screenshot }) => screenshot)) {
    throw new DioramaError('A task brings a screenshot, which would reach the queue before it is redacted.', {
      remedy: 'Leave out --queue.',
    });
  }
  const told = Object.entries(options).filter(([name]) => name in synthSchema.shape && !KEPT_HERE.includes(name));
  const spec = { version: packageInfo().version, options: Object.fromEntries(told), tasks };
  const run = hashOf(`${hostname()} ${path.resolve(options.out)}`);
  const { Dispatcher } = await import('../run/queue/dispatcher.js');
  return Dispatcher.open({ url, run, world, spec, assets, desk: models.desk, onNotice: options.onNotice });
}

/** A worker's side. It renders the screenshots too, although a duplicate's go unused. */
export async function openBench(world: World, { version, options, tasks }: Spec, desk: Desk): Promise<Bench> {
  if (version !== packageInfo().version) {
    throw new DioramaError(`It runs Diorama ${packageInfo().version}, and the run is made by ${version}.`, {
      remedy: 'Install the same version on every machine.',
    });
  }
  const models = modelsFor(modelOptionsOf(options), { desk });
  const workshop = await openWorkshop({ world, models, tasks, options }).catch(async (error: unknown) => {
    await models.close();
    throw error;
  });
  const perform = performer(workshop.teacher);
  return {
    assets: workshop.assets,
    async perform(order) {
      const outcome = await perform(order);
      if (!outcome || outcome.reason || options.textOnly) return outcome;
      const screenshots = await Promise.all(outcome.trajectory.steps.map(({ screen }) => workshop.screenshot(screen)));
      return { ...outcome, screenshots };
    },
    close: async () => void (await Promise.all([models.close(), workshop.close()])),
  };
}
