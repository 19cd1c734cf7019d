import { homedir } from 'node:os';
import path from 'node:path';

/** Where Diorama keeps what it can make again, for all of a user's projects. */
export function cacheFolder(): string {
  return path.join(process.env.XDG_CACHE_HOME || path.join(homedir(), '.cache'), 'diorama');
}
