import { serve } from '../../src/serve/serve.js';
import type { Exit } from './cli.js';
import { libraryTasks } from './library-tasks.js';
import { overlapJudge } from './overlap-judge.js';
import { layerPython, runPython, type Layer } from './python-layer.js';
import { startScriptedEndpoint } from './scripted-server.js';

const TOKEN = 'a token for these checks only';

/** Runs modules of python/checks in one process. */
export async function unitTests(layer: Layer, modules: string[], variables: NodeJS.ProcessEnv): Promise<Exit> {
  const env = { HF_HUB_OFFLINE: '1', OMP_NUM_THREADS: '1', DIORAMA_TOKEN: '', ...variables };
  return runPython(await layerPython(layer), ['-m', 'unittest', '--buffer', ...modules], env);
}

/** The same, while the library's world is served: as usual, in the `compact` dialect, and behind a token. */
export async function unitTestsOnLibrary(layer: Layer, modules: string[], scratch: string): Promise<Exit> {
  const { world, tasks } = await libraryTasks(scratch);
  const judge = await startScriptedEndpoint(overlapJudge);
  const judging = { judgeModel: 'overlap', judgeBaseUrl: judge.baseUrl, vision: false, cache: ':memory:' };
  const local = { port: 0, token: '', concurrency: 1 };
  const servers = await Promise.all([
    serve(world, { ...local, ...judging, tasks }),
    serve(world, { ...local, ...judging, tasks, dialect: 'compact' }),
    serve(world, { ...local, token: TOKEN }),
  ]);
  const [WORLD_URL, COMPACT_URL, GUARDED_URL] = servers.map(({ url }) => url);
  try {
    const folders = { WORLD_EXPORT: tasks, HF_DATASETS_CACHE: scratch };
    return await unitTests(layer, modules, { WORLD_URL, COMPACT_URL, GUARDED_URL, GUARDED_TOKEN: TOKEN, ...folders });
  } finally {
    await Promise.all([...servers.map((server) => server.close()), judge.stop()]);
  }
}
