import { execFile } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { trainerPython, trainerVariables } from '../../src/learn/python.js';
import { execute, ROOT, type Running } from './cli.js';

const PACKAGE = path.join(ROOT, 'python');

/** `alone` comes without its dependencies, of which `imported` names those that our checks reach. */
const LAYERS = {
  clients: { alone: ['openenv==0.10.0'], imported: ['fastapi', 'fastmcp-slim[server,client]<4', 'requests'] },
  verl: {
    alone: ['verl==0.9.1', 'TransferQueue==0.1.10'],
    imported: [
      ...[
        'transformers<5.11',
        'kernels<0.13',
        'tensordict==0.10.0',
        'torchdata',
        'ray[default]',
        'hydra-core',
        'codetiming',
      ],
      ...['pyzmq', 'msgspec', 'prometheus-client', 'cachetools', 'fastapi', 'uvicorn'],
    ],
  },
  browsergym: {
    alone: ['browsergym-core', 'browsergym-experiments', 'browsergym-miniwob']
      .map((name) => `${name}==0.14.3`)
      .concat('miniwob==1.1.0'),
    imported: ['playwright==1.44', 'beautifulsoup4', 'lxml<6', 'pyparsing', 'dataclasses-json', 'tiktoken'],
  },
};
export type Layer = keyof typeof LAYERS;

const run = promisify(execFile);

async function packagesOf(python: string): Promise<string> {
  return (await run(python, ['-c', 'import site; print(site.getsitepackages()[0])'])).stdout.trim();
}

/** An environment in `.cache/python` that also sees the trainer's packages, so that there is no second PyTorch. */
export async function layerPython(layer: Layer): Promise<string> {
  const base = await trainerPython();
  const folder = path.join(ROOT, '.cache/python', `layer-${layer}`);
  const [python, stamp] = [path.join(folder, 'bin/python'), path.join(folder, 'installed.txt')];
  const { alone, imported } = LAYERS[layer];
  const wanted = JSON.stringify([base, alone, imported, readFileSync(path.join(PACKAGE, 'pyproject.toml'), 'utf8')]);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return python;
  await run(base, ['-m', 'venv', '--without-pip', folder]);
  writeFileSync(path.join(await packagesOf(python), 'trainer.pth'), await packagesOf(base));
  const pip = ['-m', 'pip', 'install', '--quiet', '--no-compile'];
  await run(python, [...pip, PACKAGE, ...imported]);
  await run(python, [...pip, '--no-deps', ...alone]);
  writeFileSync(stamp, wanted);
  return python;
}

/** Runs the package's sources, and not the copy that was installed. */
export function runPython(python: string, args: string[], variables: NodeJS.ProcessEnv = {}): Running {
  const PYTHONPATH = ['', 'checks', 'consumers'].map((folder) => path.join(PACKAGE, folder)).join(path.delimiter);
  return execute(python, args, { cwd: ROOT, env: { ...trainerVariables(), PYTHONPATH, ...variables } });
}
