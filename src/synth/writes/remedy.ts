import type { World } from '../../world/world.js';
import { WRITE_KINDS } from './kinds.js';

/** What to do about a run that asked for write tasks alone and got none. Undefined for any other run. */
export function remedyForWrites({ app, writes }: World, kinds: readonly string[] | undefined): string | undefined {
  if (!kinds?.every((kind) => WRITE_KINDS.some((it) => it === kind))) return undefined;
  if (app.platform === 'android') {
    return 'Import a trace that goes from a list to add, rename or delete an item, and then shows that list again.';
  }
  const deleting = kinds.includes('delete') ? ' --allow-deletes' : '';
  return writes
    ? `Record again with --allow-writes${deleting} and a higher --max-writes, and add the addresses of the forms and their lists.`
    : `The world holds no writes. Record a disposable copy of the site with --allow-writes${deleting}.`;
}
