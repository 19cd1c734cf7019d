import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { exportRuns } from '../../src/api/export.js';
import { synth } from '../../src/api/synth.js';
import { saveWorld } from '../../src/world/store.js';
import { libraryWorld } from './library-world.js';

/** The library's world, and a dataset with its tasks and their rows for TRL. Returns both folders. */
export async function libraryTasks(scratch: string): Promise<{ world: string; tasks: string }> {
  const [world, run, tasks] = ['world', 'run', 'tasks'].map((name) => path.join(scratch, name)) as [
    string,
    string,
    string,
  ];
  mkdirSync(world);
  saveWorld(libraryWorld(), world);
  await synth(world, { out: run, episodes: 6, textOnly: true });
  await exportRuns(run, { out: tasks, format: ['tasks', 'trl'], validationShare: 0 });
  return { world, tasks };
}
