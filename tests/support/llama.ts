import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import pRetry from 'p-retry';
import { freePort, startServer } from './sites/server.js';

export interface Llama {
  readonly model: string;
  readonly baseUrl: string;
  stop(): Promise<void>;
}

const MODEL = 'SmolLM2-135M-Instruct';
const inProject = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Downloads and converts the model on first use. Needs python3 with venv. */
export async function modelFile(): Promise<string> {
  const cache = inProject('.cache');
  const file = join(cache, `${MODEL}.gguf`);
  if (existsSync(file)) return file;
  await mkdir(cache, { recursive: true });
  const work = await mkdtemp(join(cache, 'gguf-'));
  const run = promisify(execFile);
  const python = join(work, 'bin/python');
  try {
    await run('python3', ['-m', 'venv', work]);
    await run(python, ['-m', 'pip', 'install', '--quiet', '-r', inProject('scripts/make-gguf.txt')]);
    await run(python, [inProject('scripts/make-gguf.py'), join(work, 'model.gguf'), join(work, 'downloads')]);
    await rename(join(work, 'model.gguf'), file);
  } finally {
    await rm(work, { recursive: true, force: true });
  }
  return file;
}

/** The `llama-server` on PATH, on loopback, with the smallest instruct model to be had. */
export async function startLlama({
  context = 8192,
  apiKey,
}: { context?: number; apiKey?: string } = {}): Promise<Llama> {
  const file = await modelFile();
  const port = String(await freePort());
  const origin = `http://127.0.0.1:${port}`;
  const stop = await startServer(
    `${origin}/health`,
    [
      'llama-server',
      '--model',
      file,
      '--port',
      port,
      '--ctx-size',
      String(context),
      '--parallel',
      '1',
      '--threads',
      '1',
    ],
    apiKey ? { LLAMA_API_KEY: apiKey } : {},
  );
  // It answers 503 while it loads the model.
  const isLoaded = async (): Promise<void> => {
    if (!(await fetch(`${origin}/health`)).ok) throw new Error('llama-server has not loaded the model');
  };
  await pRetry(isLoaded, { retries: 400, factor: 1, minTimeout: 300 });
  return { model: MODEL, baseUrl: `${origin}/v1`, stop };
}
