// Runs the agent loop inside verl, and the BrowserGym agent on MiniWoB: npx tsx scripts/check-agents.ts [verl|browsergym]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { findChromium } from '../src/render/find-chromium.js';
import { ROOT, type Exit } from '../tests/support/cli.js';
import { miniWobSolver } from '../tests/support/miniwob-solver.js';
import { unitTests, unitTestsOnLibrary } from '../tests/support/python-checks.js';
import { startScriptedEndpoint } from '../tests/support/scripted-server.js';

async function verl(): Promise<Exit> {
  const scratch = mkdtempSync(path.join(tmpdir(), 'diorama-verl-'));
  return unitTestsOnLibrary('verl', ['test_verl'], scratch).finally(() => rmSync(scratch, { recursive: true }));
}

async function browsergym(): Promise<Exit> {
  const model = await startScriptedEndpoint(miniWobSolver);
  const DIORAMA_COMMAND = JSON.stringify([process.execPath, path.join(ROOT, 'dist/cli/main.js')]);
  const variables = { MODEL_URL: model.baseUrl, CHROMIUM: findChromium(), DIORAMA_COMMAND };
  return unitTests('browsergym', ['test_browsergym'], variables).finally(model.stop);
}

const checks = Object.entries({ verl, browsergym }).filter(([name]) => (process.argv[2] ?? name) === name);
if (checks.length === 0) throw new Error('Name verl or browsergym, or nothing for both.');
for (const [name, check] of checks) {
  console.error(`Checking with ${name}; the first time installs it into .cache/python`);
  const { code, stderr } = await check();
  console.log(stderr);
  if (code !== 0) process.exitCode = 1;
}
