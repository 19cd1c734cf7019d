import { execFile } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { exportRuns } from '../../src/api/export.js';
import { trainerPython } from '../../src/learn/python.js';
import { logAwkwardRun } from './awkward-run.js';

/** The trainers need releases of the same libraries that exclude each other. */
export const ENVIRONMENTS = { trl: 'train', verl: 'train', llamafactory: 'llamafactory', swift: 'swift' } as const;
export type Consumer = keyof typeof ENVIRONMENTS;

const run = promisify(execFile);
const inProject = (file: string): string => fileURLToPath(new URL(`../../${file}`, import.meta.url));

/** Installs from PyPI into `.cache/python` on first use, and again when the requirements change. */
async function pythonFor(environment: string): Promise<string> {
  if (environment === 'train') return trainerPython();
  const folder = inProject(`.cache/python/${environment}`);
  const requirements = inProject(`python/consumers/requirements-${environment}.txt`);
  const [python, stamp] = [path.join(folder, 'bin/python'), path.join(folder, 'installed.txt')];
  const wanted = readFileSync(requirements, 'utf8');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return python;
  await run('python3', ['-m', 'venv', folder]);
  await run(python, ['-m', 'pip', 'install', '--quiet', '--no-compile', '-r', requirements]);
  writeFileSync(stamp, wanted);
  return python;
}

/** Has a trainer load datasets. Returns a line for each file that passed, and throws with its output if one fails. */
export async function checkWith(consumer: Consumer, datasets: readonly string[], scratch: string): Promise<string[]> {
  const python = await pythonFor(ENVIRONMENTS[consumer]);
  const env = { ...process.env, HF_HUB_OFFLINE: '1', HF_DATASETS_CACHE: scratch, MODELSCOPE_CACHE: scratch };
  const script = inProject(`python/consumers/check_${consumer}.py`);
  const { stdout } = await run(python, [script, ...datasets], { env, maxBuffer: 2 ** 28 });
  return stdout.split('\n').filter((line) => line.includes(' rows, none dropped'));
}

/** Pages that speak of `<image>` and `<video>`: as text, with one image in a row, and with several. Returns the folders. */
export async function awkwardExports(scratch: string, format: readonly Consumer[]): Promise<string[]> {
  const logged = await logAwkwardRun(path.join(scratch, 'run'));
  const folders: string[] = [];
  const variants = [
    { dialect: 'webarena', validationShare: 0.4 },
    { dialect: 'qwen2.5-vl' },
    { dialect: 'ui-tars-1.5', maxPixels: 200_000 },
  ];
  for (const options of variants) {
    folders.push((await exportRuns(logged, { out: path.join(scratch, options.dialect), format, ...options })).dir);
  }
  return folders;
}
