import type { Dialect } from '../action/dialects/dialect.js';
import { dialectFor } from '../action/dialects/dialects.js';
import { DioramaError, required } from '../base/errors.js';
import { originsOf } from '../capture/crawl/start.js';
import { LiveSite } from '../live/site.js';
import type { ChatModel } from '../model/model.js';
import type { Models } from '../model/models.js';
import type { RunModels } from '../run/run.js';
import type { AssetStore } from '../screen/assets.js';
import { firstScreen } from '../sim/navigation-rules.js';
import type { Simulator } from '../sim/simulator.js';
import { modelLanguage } from '../synth/model/language.js';
import { liveVenue } from '../synth/model/live-venue.js';
import { policyTeacher } from '../synth/model/policy-teacher.js';
import type { Sight } from '../synth/model/sight.js';
import { simulatedVenue } from '../synth/model/simulated-venue.js';
import type { Task } from '../synth/model/task-file.js';
import { modelTeacher } from '../synth/model/teacher.js';
import { variantTeacher } from '../synth/model/variant-teacher.js';
import type { Teacher } from '../synth/teacher.js';
import type { World } from '../world/world.js';
import { firstScreens, type Parts } from './synth-first-screens.js';
import type { SynthOptions, Varied } from './synth-options.js';

export interface Teaching {
  readonly teacher: Teacher;
  close(): Promise<void>;
}

/** A task that brings its own screen leads to others that no recording has. */
export function imagines(world: World, options: SynthOptions, tasks: readonly Task[] = []): boolean {
  const hasWriter = (options.model ?? options.simulatorModel) !== undefined && !options.realSite;
  return options.imagine ?? (hasWriter && (!!world.described || tasks.some((task) => task.tree ?? task.screenshot)));
}

async function sightOf(model: ChatModel, options: SynthOptions, dialect: Dialect | undefined): Promise<Sight> {
  if (dialect?.frame && options.sees === 'text') {
    throw new DioramaError(`A policy that speaks ${dialect.name} acts on screenshots.`, {
      remedy: 'Leave out --sees.',
    });
  }
  const { sees = dialect?.frame && 'both', textOnly } = options;
  if (sees === 'text' || (!sees && textOnly)) return 'text';
  if (await model.seesImages()) return sees ?? 'both';
  if (!sees) return 'text';
  throw new DioramaError(`The model ${model.name} does not take images.`, {
    remedy: `Name a vision model, or ${dialect?.frame ? 'another --policy-dialect' : 'give --sees text'}.`,
  });
}

function openSite(world: World, url: string, assets: AssetStore, options: SynthOptions): Promise<LiveSite> {
  if (world.app.platform !== 'web' || world.described) {
    throw new DioramaError('This world was not recorded from a site.', { remedy: 'Leave out --real-site.' });
  }
  const { auth: authFile, allowWrites, allowDeletes, allowRequest: allowRequests } = options;
  const { viewport, phone } = firstScreen(world);
  return LiveSite.open({
    ...{ origins: originsOf([url]), assets, viewport, phone },
    ...{ authFile, allowWrites, allowDeletes, allowRequests },
  });
}

/** A policy may be able to do nothing but act, and should not judge its own work. */
function wrapperOf(models: Models, options: SynthOptions): ChatModel {
  return ((options.tasks || options.judgeModel) && models.judge) || required(models.teacher, 'teacher model');
}

export function modelNames(models: Models, options: SynthOptions): RunModels {
  return {
    teacher: required(models.teacher, 'teacher model').name,
    wrapper: wrapperOf(models, options).name,
    ...(!options.realSite && { simulator: models.simulator?.name, image: models.image?.name }),
  };
}

/** The teacher that a model plays, with whatever it acts on. */
export async function openTeaching(
  { simulator, ...parts }: Parts & { readonly simulator: Simulator },
  options: Varied & { readonly seed: number },
  tasks: readonly Task[] | undefined,
): Promise<Teaching> {
  const { world } = simulator;
  const { models, assets } = parts;
  const { realSite, seed, controls = true } = options;
  const actor = required(models.teacher, 'teacher model');
  const wrapper = wrapperOf(models, options);
  const policy = tasks && {
    tasks,
    dialect: dialectFor(world.app.platform, options.policyDialect),
    firstScreen: await firstScreens(world, tasks, parts, imagines(world, options, tasks)),
  };
  const [sight, language] = [
    await sightOf(actor, options, policy?.dialect),
    modelLanguage(world.app.language, options.language),
  ];
  const site = realSite ? await openSite(world, realSite, assets, options) : undefined;
  const reach = imagines(world, options, tasks) ? 'all' : models.simulator ? 'supported' : 'exact';
  const venue =
    site && realSite ? liveVenue(site, realSite, world.app, simulator.renderer) : simulatedVenue(simulator, reach);
  const setting = { venue, teacher: actor, wrapper, sight, language, seed };
  const varying = options.variation && variantTeacher(world, setting, options.variation);
  return {
    teacher: varying ?? (policy ? policyTeacher(setting, policy) : modelTeacher(world, setting, controls)),
    close: async () => site?.close(),
  };
}
