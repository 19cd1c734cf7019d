import type { Dialect } from '../action/dialects/dialect.js';
import { dialectFor } from '../action/dialects/dialects.js';
import type { Usage } from '../model/meter.js';
import { SimulatedEnv } from '../sim/env.js';
import type { SimulatorOptions } from '../sim/simulator.js';
import type { App } from '../world/recording.js';
import { isWorldFolder, openWorld } from '../world/store.js';
import { modelsFor, type ModelOptions } from './model-options.js';
import { openSimulator } from './open-simulator.js';
import { partOf } from './part-of.js';

export interface SimulationOptions extends ModelOptions, Omit<SimulatorOptions, 'writer'> {
  readonly dialect?: string;
  /** How many screens to render at once. */
  readonly concurrency?: number;
}

export interface Simulation {
  readonly app: App;
  /** Prints observations, and parses an agent's actions. */
  readonly dialect: Dialect;
  /** Any number of environments share the world, the browser and their caches. */
  createEnv(): SimulatedEnv;
  /** Model calls, tokens and cost so far, by stage. */
  usage(): Record<string, Usage>;
  /** Ends the browser, which starts on first need. */
  close(): Promise<void>;
}

/** Opens the world saved in a folder for agents to act in. */
export function openSimulation(dir: string, options: SimulationOptions = {}): Simulation {
  const world = openWorld(partOf(dir, 'world', isWorldFolder));
  const dialect = dialectFor(world.app.platform, options.dialect);
  const models = modelsFor(options);
  const simulator = openSimulator(world, models, options);
  return {
    app: world.app,
    dialect,
    createEnv: () => new SimulatedEnv(simulator),
    usage: () => models.meter.byStage(),
    async close() {
      await Promise.all([simulator.renderer.close(), models.close()]);
    },
  };
}
