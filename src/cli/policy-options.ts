import { Option } from 'commander';
import { decimal, numeric } from './options.js';

/** How a model acts as an agent. */
export function policyOptions(): Option[] {
  return [
    new Option('--constrain', 'let the model only choose among valid actions'),
    new Option(
      '--dialect <name>',
      "how it reads and acts (default: its checkpoint's, the dataset's or the platform's)",
    ),
    new Option('--system-prompt <file>', 'as in an export'),
    numeric('--max-pixels <n>', 'as in an export'),
    decimal('--temperature <t>', 'of its replies (default: 0)'),
    numeric('--max-tokens <n>', 'in one reply (default: 512)'),
  ];
}
