import { Option } from 'commander';
import { repeatable } from './options.js';

/** For the commands that act on the real site in order to measure something. */
export function realSiteOptions(): Option[] {
  return [
    new Option('--url <url>', 'a page of the site, which may have moved to another origin since it was recorded'),
    new Option('--auth <file>', 'a Playwright storage state to act signed in with'),
    new Option('--allow-writes', 'send writes too; for a disposable copy only'),
    new Option('--allow-deletes', 'with --allow-writes, send deletions too'),
    new Option('--reset-command <command>', 'restores the copy after each episode that wrote to it'),
    repeatable('--allow-request <pattern>', 'admit a request that only reads although it is not a GET'),
  ];
}
