import { once } from 'node:events';
import { statSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { getRequestListener } from '@hono/node-server';
import { z } from 'zod';
import { DEFAULTS } from '../api/defaults.js';
import { modelsFor, modelShape, type ModelOptions } from '../api/model-options.js';
import { checkOptions, flag, wholeNumber } from '../api/options.js';
import { DioramaError } from '../base/errors.js';
import { listen } from '../base/local-only.js';
import { Folder } from './folder.js';
import { studioApp } from './routes.js';

export interface StudioOptions extends ModelOptions {
  /** 0 takes any free one. */
  readonly port?: number;
  /** In play, has the model imagine a screen where nothing is known. */
  readonly imagine?: boolean;
}

export interface StudioSummary {
  readonly url: string;
  readonly dir: string;
  /** Their paths in the folder at the start. Later ones appear by themselves. */
  readonly worlds: readonly string[];
  readonly runs: readonly string[];
}

export interface RunningStudio extends StudioSummary {
  close(): Promise<void>;
}

const schema = z.strictObject({ ...modelShape, port: wholeNumber(0, 65_535), imagine: flag });

/** Serves the studio on this machine only, for the worlds, runs and reports under a folder. It resolves once it listens. */
export async function studio(dir = '.', options: StudioOptions = {}): Promise<RunningStudio> {
  checkOptions(schema, options);
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) {
    throw new DioramaError(`There is no folder named "${dir}".`, {
      remedy: 'Name one that holds worlds and runs, such as the --out of `diorama run`.',
    });
  }
  if (options.imagine && (options.model ?? options.simulatorModel) === undefined) {
    throw new DioramaError('--imagine needs a model.', { remedy: 'Name one with --model, or leave out --imagine.' });
  }
  const models = modelsFor(options);
  const folder = new Folder(path.resolve(dir), models, options.imagine);
  const server = createServer(getRequestListener(studioApp(folder).fetch, { overrideGlobalObjects: false }));
  const release = async (): Promise<void> => void (await Promise.all([folder.close(), models.close()]));
  const url = await listen(server, options.port ?? DEFAULTS.studioPort).catch(async (error: unknown) => {
    await release();
    throw error;
  });
  const { worlds, runs } = folder.found;
  return {
    ...{ url, dir: folder.dir, worlds, runs },
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await Promise.all([closed, release()]);
    },
  };
}
