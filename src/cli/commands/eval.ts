import { Command } from 'commander';
import { evalAgentCommand } from './eval-agent.js';
import { evalDataCommand } from './eval-data.js';
import { evalFidelityCommand } from './eval-fidelity.js';
import { evalIgnoranceCommand } from './eval-ignorance.js';
import { evalReplayCommand } from './eval-replay.js';
import { evalStatesCommand } from './eval-states.js';

export function evalCommand(): Command {
  const command = new Command('eval').description('measure a world or its data');
  for (const create of [
    evalAgentCommand,
    evalDataCommand,
    evalFidelityCommand,
    evalIgnoranceCommand,
    evalReplayCommand,
    evalStatesCommand,
  ])
    command.addCommand(create());
  return command;
}
