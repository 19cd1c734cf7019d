import { Option } from 'commander';
import { decimal, numeric } from './options.js';

const ROLES = {
  teacher: 'that acts and words tasks',
  simulator: 'that writes screens',
  judge: 'that scores results',
  image: 'that draws pictures (default: none)',
  embedding: 'that embeds texts (default: none)',
};

/** The main model's options, and those of the roles that a command uses. */
export function modelOptions(...roles: (keyof typeof ROLES)[]): Option[] {
  return [
    new Option('--model <name>', 'use this model, with the key in OPENAI_API_KEY; a folder or hf:NAME runs here'),
    new Option('--base-url <url>', "its OpenAI-compatible endpoint (default: OpenAI's)"),
    new Option('--price <in,out>', 'its dollars per million tokens, to report cost'),
    ...roles.flatMap((role) => [
      new Option(`--${role}-model <name>`, `another model, ${ROLES[role]}`),
      new Option(`--${role}-base-url <url>`, 'its endpoint (default: --base-url)'),
      ...(role === 'image' ? [] : [new Option(`--${role}-price <in,out>`, 'its price')]),
    ]),
    new Option('--vision', 'show the models screenshots (default: if they take images)'),
    new Option('--no-vision', 'show them text only'),
    numeric('--model-concurrency <n>', 'the most requests at a time to each endpoint (default: 8)'),
    decimal('--requests-per-minute <n>', 'the most to send to each endpoint'),
    decimal('--tokens-per-minute <n>', 'the same for tokens'),
    decimal('--model-timeout <seconds>', 'send a silent call again after this (default: by how long replies take)'),
    decimal('--max-cost <usd>', 'stop before this many dollars could be passed; needs --price'),
    numeric('--max-total-tokens <n>', 'stop before this many tokens, in and out, could be passed'),
    new Option('--cache <file>', 'where replies are kept (default: ~/.cache/diorama/replies.db)'),
  ];
}
