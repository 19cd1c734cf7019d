#!/usr/bin/env node
import { createProgram } from './program.js';
import { handleSignals, stoppedExitCode } from './stopping.js';
import { describeFailure } from './summaries.js';

handleSignals();
try {
  await createProgram().parseAsync();
} catch (error) {
  console.error(describeFailure(error));
  process.exitCode = stoppedExitCode() ?? 1;
}
