// Has the real trainers load an export: npx tsx scripts/check-consumers.ts [DATASET]
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { awkwardExports, checkWith, ENVIRONMENTS, type Consumer } from '../tests/support/consumers.js';

const [dataset] = process.argv.slice(2);
const isPresent = (name: string): boolean =>
  !dataset || readdirSync(dataset).some((file) => file.startsWith(`${name}-`));
const consumers = (Object.keys(ENVIRONMENTS) as Consumer[]).filter(isPresent);
if (consumers.length === 0) throw new Error(`${dataset} has no file for ${Object.keys(ENVIRONMENTS).join(', ')}.`);

const scratch = mkdtempSync(path.join(tmpdir(), 'diorama-consumers-'));
try {
  const datasets = dataset ? [dataset] : await awkwardExports(scratch, consumers);
  for (const consumer of consumers) {
    console.error(`Checking with ${consumer}; the first time installs it, which takes minutes`);
    console.log((await checkWith(consumer, datasets, scratch)).join('\n'));
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
