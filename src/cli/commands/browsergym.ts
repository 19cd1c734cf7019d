import { createInterface } from 'node:readline';
import { Command } from 'commander';
import { modelOptions } from '../model-options.js';
import { policyOptions } from '../policy-options.js';

/** Unlike other commands it prints no summary, since standard output carries the actions. */
export function browserGymCommand(): Command {
  const command = new Command('browsergym')
    .description("answer BrowserGym's observations with a model's actions, as lines of JSON; the Python agent runs it")
    .showHelpAfterError('Add --help to see the usage.');
  for (const option of policyOptions()) command.addOption(option.helpGroup('Agent:'));
  for (const option of modelOptions()) command.addOption(option.helpGroup('Models:'));
  return command.action(async () => {
    const [{ openBrowserGymAgent }, { parseJson }] = await Promise.all([
      import('../../api/browsergym.js'),
      import('../../model/endpoint.js'),
    ]);
    const agent = openBrowserGymAgent(command.opts());
    try {
      for await (const line of createInterface(process.stdin)) {
        if (line.trim()) console.log(JSON.stringify(await agent.act(parseJson(line))));
      }
    } finally {
      // After a failure, an open input would keep the process alive, and the caller waiting for a line.
      process.stdin.destroy();
      await agent.close();
    }
  });
}
