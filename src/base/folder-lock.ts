import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import Database from 'libsql';
import { DioramaError } from './errors.js';
import { MARKER } from './output-folder-marker.js';

const LOCK = `${MARKER}-lock`;
/** Long enough for a rival that is only looking. */
const WAIT_MS = 200;

/**
 * Makes this the only writer of a folder, and returns what releases it. The lock is an open SQLite transaction, which
 * the system ends with the process: process ids say nothing across containers or after a restart.
 */
export function lockFolder(dir: string): () => void {
  const file = path.join(dir, LOCK);
  const db = new Database(file);
  try {
    db.exec(`
      PRAGMA busy_timeout = ${WAIT_MS}; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF;
      PRAGMA user_version = ${process.pid}; BEGIN IMMEDIATE`);
  } catch (cause) {
    const isHeld = (cause as { code?: string }).code === 'SQLITE_BUSY';
    const [holder] = isHeld ? (db.prepare('PRAGMA user_version').raw().get() as [number]) : [];
    db.close();
    if (!isHeld) throw cause;
    throw new DioramaError(`Process ${holder} is already writing to ${dir}.`, {
      remedy: 'Wait for it or stop it, or choose another folder with --out.',
    });
  }
  const release = (): void => {
    db.exec('ROLLBACK');
    db.close();
  };
  // The last holder took the file away while this process waited for it.
  if (!existsSync(file)) {
    release();
    return lockFolder(dir);
  }
  return () => {
    rmSync(file, { force: true });
    release();
  };
}
