import { readdirSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { setup as bundlePages } from '../../scripts/bundle-pages.mjs';

const root = path.join(import.meta.dirname, '../..');

/** The tests start the command line dozens of times, and it starts four times as fast once it is JavaScript. */
export async function setup() {
  const entryPoints = readdirSync(path.join(root, 'src'), { recursive: true })
    .filter((file) => file.endsWith('.ts') && !file.endsWith('.test.ts'))
    .map((file) => path.join(root, 'src', file));
  await Promise.all([
    bundlePages(),
    build({ entryPoints, outdir: path.join(root, 'dist-test'), format: 'esm', target: 'node20' }),
  ]);
}
