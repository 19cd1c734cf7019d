import type { Models } from '../model/models.js';
import { Renderer } from '../render/renderer.js';
import type { ScreenFacts } from '../run/run-writer.js';
import { AssetStore } from '../screen/assets.js';
import type { Screen } from '../screen/screen.js';
import { perturber } from '../sim/imagine/perturb.js';
import { builtInTeacher } from '../synth/built-in/teacher.js';
import { chooseLanguage } from '../synth/language.js';
import type { Task } from '../synth/model/task-file.js';
import type { Teacher } from '../synth/teacher.js';
import type { World } from '../world/world.js';
import { openSimulator } from './open-simulator.js';
import type { SynthOptions, Varied } from './synth-options.js';
import { imagines, openTeaching, type Teaching } from './synth-teaching.js';

export interface Job {
  readonly world: World;
  readonly models: Models;
  readonly tasks: readonly Task[] | undefined;
  readonly options: Varied & Required<Pick<SynthOptions, 'episodes' | 'seed' | 'textOnly'>>;
}

/** All that makes a run's attempts, in the run's own process or in a worker. */
export interface Workshop extends ScreenFacts {
  readonly teacher: Teacher;
  readonly assets: AssetStore;
  /** For what is no screen of the app, and must not be perturbed like one. */
  readonly plain: Renderer;
  screenshot(screen: Screen): Promise<Uint8Array>;
  close(): Promise<void>;
}

export async function openWorkshop({ world, models, tasks, options }: Job): Promise<Workshop> {
  const { seed, concurrency, freshShare, singleStep, retrieval, perturbLayout } = options;
  const assets = new AssetStore(world.assets);
  const simulator = openSimulator(world, models, {
    ...{ assets, concurrency, freshShare, singleStep, retrieval },
    imagine: !!models.simulator && imagines(world, options, tasks),
    layoutSeed: perturbLayout ? seed : undefined,
  });
  const plain = perturbLayout ? new Renderer(assets) : simulator.renderer;
  let teaching: Teaching | undefined;
  const close = async (): Promise<void> => {
    await Promise.all([teaching?.close(), ...[...new Set([simulator.renderer, plain])].map((it) => it.close())]);
  };
  try {
    teaching = models.teacher && (await openTeaching({ simulator, models, assets, renderer: plain }, options, tasks));
    const teacher =
      teaching?.teacher ??
      builtInTeacher(simulator, { ...options, language: chooseLanguage(world.app.language, options.language) });
    return {
      ...{ teacher, assets, plain, close },
      screenshot: (screen) => simulator.renderer.screenshot(screen),
      clusterOf: (screen) => world.clusterOf(screen)?.id,
      shown: perturbLayout ? perturber(seed) : undefined,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
