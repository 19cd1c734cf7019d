import { readdirSync } from 'node:fs';
import { build } from 'esbuild';
import { expect, it } from 'vitest';
import { ROOT } from './support/cli.js';

const scripts = readdirSync(`${ROOT}/scripts`).filter((name) => name.endsWith('.ts'));

it.each(['bench/main.ts', ...scripts.map((name) => `scripts/${name}`)])(
  '%s finds all that it imports, and can run outside the test runner',
  async (script) => {
    const settings = { absWorkingDir: ROOT, bundle: true, write: false, metafile: true } as const;
    const { metafile } = await build({ ...settings, entryPoints: [script], packages: 'external', format: 'esm' });
    const inputs = Object.entries(metafile.inputs);
    const needRunner = inputs.filter(([, { imports }]) => imports.some(({ path }) => path === 'vitest'));
    expect(needRunner.map(([file]) => file)).toEqual([]);
  },
);
