import path from 'node:path';
import { fileURLToPath } from 'node:url';

function inShell(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A command of ours that can be pasted into the shell where this process was started. */
export function commandLine(...words: string[]): string {
  const installed = process.env.npm_command === 'exec' ? ['npx', 'diorama'] : ['diorama'];
  // In a clone nothing is on the PATH, and away from it `npx diorama` would fetch someone else's package.
  const script = path.relative('.', fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url)));
  const program = path.basename(process.argv[1] ?? '') === 'diorama' ? installed : ['node', script];
  return [...program, ...words].map(inShell).join(' ');
}
