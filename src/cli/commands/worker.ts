import { Option, type Command } from 'commander';
import { DEFAULTS } from '../../api/defaults.js';
import { defineCommand } from '../define-command.js';
import { numeric } from '../options.js';
import { stoppable } from '../stopping.js';
import { counted } from '../summaries.js';

export function workerCommand(): Command {
  return defineCommand({
    name: 'worker',
    description: 'make attempts for every `synth --queue` on the same queue, until stopped',
    arguments: [],
    options: {
      Work: [
        new Option('--queue <url>', 'Redis or Valkey, such as redis://10.0.0.5:6379').makeOptionMandatory(),
        numeric('--concurrency <n>', `attempts at a time (default: ${DEFAULTS.workerConcurrency})`),
      ],
    },
    load: async () => stoppable((await import('../../api/worker.js')).worker),
    describe: ({ attempts }) => `Made ${counted(attempts, 'attempt')}.`,
  });
}
