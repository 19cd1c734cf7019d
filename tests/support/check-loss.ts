import path from 'node:path';
import { expect } from 'vitest';
import { trainerPython, trainerVariables } from '../../src/learn/python.js';
import { execute, ROOT } from './cli.js';

/** Runs the script that saves tiny models, and that scores rows with none of Diorama's code. Returns what it prints. */
export async function checkLoss(cwd: string, ...args: string[]): Promise<string> {
  const script = path.join(ROOT, 'python/consumers/check_loss.py');
  const env = { ...trainerVariables(), PYTHONSAFEPATH: '' };
  const { code, stdout, stderr } = await execute(await trainerPython(), [script, ...args], { cwd, env });
  expect(code, stderr).toBe(0);
  return stdout;
}
