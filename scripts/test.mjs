// `npm test -- ARGS` runs the quick tests, after setting everything up.
import { spawnSync } from 'node:child_process';
import { root, setUp } from './setup.mjs';

await setUp();

const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--project', 'quick*', ...process.argv.slice(2)];
process.exitCode = spawnSync(process.execPath, vitest, { cwd: root, stdio: 'inherit' }).status ?? 1;
