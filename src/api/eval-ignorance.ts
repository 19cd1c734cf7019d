import path from 'node:path';
import { z } from 'zod';
import { getOrAdd, groupBy } from '../base/collections.js';
import { DioramaError } from '../base/errors.js';
import type { OnProgress } from '../base/progress.js';
import { predict, situationsIn } from '../eval/predict.js';
import { Renderer } from '../render/renderer.js';
import type { Task } from '../reward/task.js';
import { Simulator } from '../sim/simulator.js';
import type { Recording } from '../world/recording.js';
import { isWorldFolder } from '../world/store.js';
import type { World } from '../world/world.js';
import { adviceFor } from './arena-advice.js';
import { outcomeOf, type Outcome, type Play } from './arena-play.js';
import { Arena } from './arena.js';
import { HOLDOUT, worldFrom } from './build.js';
import { checkOptions, common, text } from './options.js';
import { partOf } from './part-of.js';
import { recognizeSource } from './source.js';

export interface IgnoranceOptions {
  /** Real episodes that the world was not built from. By default, those that `build --holdout` kept out. */
  readonly recording?: string;
  /** The folder of a `tasks` export. */
  readonly tasks?: string;
  readonly onProgress?: OnProgress;
}

export interface IgnoranceCounts {
  readonly steps: number;
  readonly unknown: number;
  readonly partial: number;
}

export interface IgnoranceSummary {
  /** Of the steps that were really taken. `blamed` ones would be held against an agent, though they did something. */
  readonly heldOut?: IgnoranceCounts & {
    readonly blamed: number;
    readonly episodes: number;
    readonly cutShort: number;
  };
  /** Of trying each control in view, on each screen of the task's own path. */
  readonly tasks?: readonly (IgnoranceCounts & Pick<Task, 'id' | 'split' | 'instruction'>)[];
}

const schema = z.strictObject({
  recording: text('the path of a recording or a world').optional(),
  tasks: text('the path of a folder').optional(),
  onProgress: common.shape.onProgress,
});

function countsOf(outcomes: readonly (Outcome | undefined)[]): IgnoranceCounts {
  const count = (kind: Outcome['ignorance']): number => outcomes.filter((each) => each?.ignorance === kind).length;
  return { steps: outcomes.length, unknown: count('unknown'), partial: count('partial') };
}

export async function ignoranceOn(
  world: World,
  recording: Recording,
  onProgress?: OnProgress,
): Promise<NonNullable<IgnoranceSummary['heldOut']>> {
  const renderer = new Renderer({ get: (hash) => world.assets.get(hash) ?? recording.assets.get(hash) });
  const simulator = new Simulator(world, renderer);
  const steps: (Outcome & { episode: string; isBlamed: boolean })[] = [];
  try {
    for (const situation of situationsIn(recording, world)) {
      const { episode, from, to } = situation.transition;
      const outcome = outcomeOf((await predict(simulator, situation)).step);
      steps.push({ ...outcome, episode, isBlamed: outcome.mistake !== undefined && from !== to });
      onProgress?.({ stage: 'Replaying', done: steps.length, total: recording.transitions.length });
    }
  } finally {
    await renderer.close();
  }
  const episodes = [...groupBy(steps, ({ episode }) => episode).values()];
  return {
    ...countsOf(steps),
    blamed: steps.filter(({ isBlamed }) => isBlamed).length,
    episodes: episodes.length,
    cutShort: episodes.filter((each) => each.some(({ ignorance }) => ignorance)).length,
  };
}

async function ignoranceByTask(arena: Arena, onProgress?: OnProgress): Promise<IgnoranceSummary['tasks']> {
  const tryAll = async (play: Play): Promise<Play['last'][]> =>
    Promise.all((await adviceFor(arena, play)).map(async ({ action }) => (await arena.act(play, action)).last));
  // Many tasks begin alike.
  const byPath = new Map<string, Promise<Play['last'][]>>();
  const rows = [];
  for (const { id, split, instruction, start, solution } of arena.tasks.all) {
    const outcomes: Play['last'][] = [];
    let [play, way] = [arena.start({ task: id }), start];
    for (const { action } of solution) {
      if (play.ending) break;
      outcomes.push(...(await getOrAdd(byPath, way, () => tryAll(play))));
      [play, way] = [await arena.act(play, action), way + JSON.stringify(action)];
    }
    rows.push({ id, split, instruction, ...countsOf(outcomes) });
    onProgress?.({ stage: 'Trying tasks', done: rows.length, total: arena.tasks.all.length });
  }
  return rows;
}

async function recordingAt(given: string, world: World, onProgress?: OnProgress): Promise<Recording> {
  const source = recognizeSource([given]);
  const recording = source.kind === 'site' ? undefined : await worldFrom(source, { out: given, onProgress });
  if (recording?.app.platform === world.app.platform) return recording;
  throw new DioramaError(`${given} is not a recording of a ${world.app.platform} app.`, {
    remedy: 'Name traces of the same app, or another world that `diorama build` made of it.',
  });
}

/** How often a world, with no model, cannot make a step: on held-out real episodes, and along each task's path. */
export async function evalIgnorance(folder: string, options: IgnoranceOptions = {}): Promise<IgnoranceSummary> {
  checkOptions(schema, options);
  const held = path.join(partOf(folder, 'world', isWorldFolder), HOLDOUT);
  const { tasks, onProgress, recording = isWorldFolder(held) ? held : undefined } = options;
  const arena = new Arena(folder, { tasks });
  try {
    if (recording === undefined && tasks === undefined) {
      throw new DioramaError('This world has no held-out episodes, and no tasks are named.', {
        remedy: 'Build it with --holdout 0.2, or give --recording or --tasks.',
      });
    }
    const real = recording === undefined ? undefined : await recordingAt(recording, arena.world, onProgress);
    return {
      heldOut: real && (await ignoranceOn(arena.world, real, onProgress)),
      tasks: tasks === undefined ? undefined : await ignoranceByTask(arena, onProgress),
    };
  } finally {
    await arena.close();
  }
}
