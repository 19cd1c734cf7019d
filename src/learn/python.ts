import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { cacheFolder } from '../base/cache-folder.js';
import { DioramaError, messageOf } from '../base/errors.js';
import { hashOf } from '../base/hash.js';
import type { OnProgress } from '../base/progress.js';

const PYTHON_FOLDER = fileURLToPath(new URL('../../python', import.meta.url));
const REQUIREMENTS = path.join(PYTHON_FOLDER, 'requirements-train.txt');
/** Kept off the environment's own path: beside some builds of PyTorch, it breaks whatever imports transformers. */
const VISION = { folder: 'vision', requirement: 'torchvision==0.28.0' };

function environmentFolder(): string {
  const packages = readFileSync(REQUIREMENTS, 'utf8').replace(/^#.*\n/gm, '') + VISION.requirement;
  return path.join(cacheFolder(), `python-${hashOf(packages).slice(0, 8)}`);
}

const pythonIn = (folder: string): string => path.join(folder, 'bin', 'python');

/** The folder takes its name only once it is whole, so neither a failure nor a second process can spoil it. */
async function install(folder: string, onProgress?: OnProgress): Promise<void> {
  mkdirSync(path.dirname(folder), { recursive: true });
  const staging = mkdtempSync(`${folder}-installing-`);
  const pip = [pythonIn(staging), '-m', 'pip', 'install', '--quiet', '--no-compile', '--disable-pip-version-check'];
  const commands = [
    ['python3', '-m', 'venv', staging],
    [...pip, '-r', REQUIREMENTS],
    [...pip, '--no-deps', '--target', path.join(staging, VISION.folder), VISION.requirement],
  ];
  const ending = new AbortController();
  const cleanUp = (): void => {
    ending.abort();
    rmSync(staging, { recursive: true, force: true, maxRetries: 3 });
  };
  process.once('exit', cleanUp);
  try {
    for (const [done, [program = '', ...args]] of commands.entries()) {
      onProgress?.({ stage: 'Installing PyTorch', done, total: commands.length });
      await promisify(execFile)(program, args, { maxBuffer: 2 ** 26, signal: ending.signal });
    }
    if (!existsSync(folder)) renameSync(staging, folder);
  } catch (cause) {
    throw new DioramaError(`Cannot set up Python in ${folder}: ${messageOf(cause).trim().slice(-600)}`, {
      remedy: `It takes python3, from 3.11 and with venv, and 8 GB of disk. Or install ${REQUIREMENTS} yourself, and set DIORAMA_PYTHON to that Python.`,
      cause,
    });
  } finally {
    process.off('exit', cleanUp);
    cleanUp();
  }
}

/** The Python that has PyTorch, TRL and PEFT: the user's own if they name one, or else one installed on first use. */
export async function trainerPython(onProgress?: OnProgress): Promise<string> {
  if (process.env.DIORAMA_PYTHON) return process.env.DIORAMA_PYTHON;
  const folder = environmentFolder();
  if (!existsSync(folder)) await install(folder, onProgress);
  return pythonIn(folder);
}

/** What lets that Python import `diorama.training`, and nothing from the working folder. */
export function trainerVariables(): NodeJS.ProcessEnv {
  const vision = process.env.DIORAMA_PYTHON ? undefined : path.join(environmentFolder(), VISION.folder);
  return {
    ...process.env,
    PYTHONPATH: [PYTHON_FOLDER, vision, process.env.PYTHONPATH].filter(Boolean).join(path.delimiter),
    // Nothing is compiled at installation, so every start would take twice as long without the bytecode.
    ...{ PYTHONSAFEPATH: '1', PYTHONUTF8: '1', PYTHONDONTWRITEBYTECODE: '' },
    ...{ HF_HUB_DISABLE_PROGRESS_BARS: '1', HF_DATASETS_DISABLE_PROGRESS_BARS: '1', HF_HUB_DISABLE_TELEMETRY: '1' },
  };
}
