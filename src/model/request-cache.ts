import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'libsql';
import { DioramaError, messageOf } from '../base/errors.js';
import type { Reply } from './desk.js';

/** Replies by the hash of their request, as JSON. Requests themselves are not stored. Processes may share the file. */
export class RequestCache {
  readonly #database: Database.Database;
  readonly #select: Database.Statement<unknown[]>;
  readonly #insert: Database.Statement<unknown[]>;

  /** With no file, replies last as long as the process. */
  constructor(private readonly file = ':memory:') {
    try {
      mkdirSync(dirname(file), { recursive: true });
      this.#database = new Database(file);
      this.#database.exec(`
        PRAGMA busy_timeout = 30000;
        PRAGMA journal_mode = WAL;
        PRAGMA synchronous = NORMAL;
        CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, reply TEXT NOT NULL)`);
      this.#select = this.#database.prepare('SELECT reply FROM replies WHERE key = ?');
      this.#insert = this.#database.prepare('INSERT OR IGNORE INTO replies VALUES (?, ?)');
    } catch (cause) {
      throw this.#fault('open', cause);
    }
  }

  get(key: string): Reply | undefined {
    const row = this.#select.get(key) as { reply: string } | undefined;
    return row && (JSON.parse(row.reply) as Reply);
  }

  set(key: string, reply: Reply): void {
    try {
      this.#insert.run(key, JSON.stringify(reply));
    } catch (cause) {
      throw this.#fault('write to', cause);
    }
  }

  close(): void {
    this.#database.close();
  }

  #fault(verb: string, cause: unknown): DioramaError {
    return new DioramaError(`Cannot ${verb} the model request cache ${this.file}: ${messageOf(cause)}`, {
      remedy: 'Check that its folder is writable, and the free disk space. If the file is damaged, delete it.',
      cause,
    });
  }
}
