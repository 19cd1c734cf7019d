import { Command } from 'commander';
import { packageInfo } from '../base/package-info.js';
import { browserGymCommand } from './commands/browsergym.js';
import { buildCommand } from './commands/build.js';
import { evalCommand } from './commands/eval.js';
import { exportCommand } from './commands/export.js';
import { growCommand } from './commands/grow.js';
import { mcpCommand } from './commands/mcp.js';
import { runCommand } from './commands/run.js';
import { serveCommand } from './commands/serve.js';
import { studioCommand } from './commands/studio.js';
import { synthCommand } from './commands/synth.js';
import { trainCommand } from './commands/train.js';
import { workerCommand } from './commands/worker.js';

const COMMANDS = [
  runCommand,
  buildCommand,
  synthCommand,
  exportCommand,
  serveCommand,
  mcpCommand,
  trainCommand,
  growCommand,
  evalCommand,
  studioCommand,
  browserGymCommand,
  workerCommand,
];

export function createProgram(): Command {
  const { version, description } = packageInfo();
  const program = new Command('diorama').description(description).version(version);
  for (const create of COMMANDS) program.addCommand(create());
  return program;
}
