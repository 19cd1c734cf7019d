import { once } from 'node:events';
import { Command, Option } from 'commander';
import { arenaOptions } from '../arena-options.js';
import { modelOptions } from '../model-options.js';
import { untilStopped } from '../stopping.js';

/** Unlike other commands it prints no summary, since standard output carries the protocol. */
export function mcpCommand(): Command {
  const command = new Command('mcp')
    .description('offer a world as MCP tools, on standard input and output')
    .showHelpAfterError('Add --help to see the usage.')
    .argument('<world>', 'the folder of a world');
  const episodes = [
    ...arenaOptions('truncate with --tasks, else noop'),
    new Option('--task <id>', 'the task to begin with (default: the first for training)'),
  ];
  for (const option of episodes) command.addOption(option.helpGroup('Episodes:'));
  for (const option of modelOptions('simulator', 'image')) command.addOption(option.helpGroup('Models:'));
  return command.action(async (world: string) => {
    const { serveMcp } = await import('../../serve/mcp/mcp.js');
    const server = await serveMcp(world, command.opts());
    await Promise.race([once(process.stdin, 'end'), untilStopped()]);
    await server.close();
  });
}
