// Code in src/<folder>/page runs inside Chromium, so each such folder becomes one script, dist/page/<folder>.js,
// and its styles, if it has any, <folder>.css.
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';

const root = path.join(import.meta.dirname, '..');
const ENTRIES = ['main.ts', 'style.css'];

export async function setup() {
  const entryPoints = readdirSync(path.join(root, 'src'))
    .flatMap((folder) => ENTRIES.map((entry) => ({ in: path.join(root, 'src', folder, 'page', entry), out: folder })))
    .filter((entry) => existsSync(entry.in));
  await build({
    entryPoints,
    bundle: true,
    format: 'iife',
    target: 'chrome120',
    loader: { '.svg': 'dataurl' },
    outdir: path.join(root, 'dist/page'),
  });
}

if (process.argv[1] === import.meta.filename) await setup();
