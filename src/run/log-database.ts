import Database from 'libsql';
import { getOrAdd } from '../base/collections.js';
import { DioramaError, messageOf, required } from '../base/errors.js';

type Value = string | number | Buffer | null;

/** Readers and the writer hold each other up only while the log is being opened or closed. */
const BUSY_MS = 10_000;

/** A connection to a run log, with its statements prepared once and its faults put in a user's words. */
export class LogDatabase {
  readonly #db: Database.Database;
  readonly #statements = new Map<string, Database.Statement<unknown[]>>();

  constructor(readonly file: string) {
    this.#db = this.reading(() => new Database(file));
    this.reading(() => this.exec(`PRAGMA busy_timeout = ${BUSY_MS}`));
  }

  exec(sql: string): void {
    this.#db.exec(sql);
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return getOrAdd(this.#statements, sql, () => this.#db.prepare(sql).raw()).all(values) as Row[];
  }

  one<Row>(sql: string, ...values: Value[]): Row {
    return required(this.all<Row>(sql, ...values)[0], 'row');
  }

  has(table: string, hash: string): boolean {
    return this.all(`SELECT 1 FROM ${table} WHERE hash = ?`, hash).length > 0;
  }

  /** Returns the id of the row that it inserted. */
  run(sql: string, ...values: Value[]): number {
    return Number(getOrAdd(this.#statements, sql, () => this.#db.prepare(sql)).run(values).lastInsertRowid);
  }

  reading<T>(read: () => T): T {
    try {
      return read();
    } catch (cause) {
      if (cause instanceof DioramaError) throw cause;
      throw new DioramaError(`The run log ${this.file} is damaged: ${messageOf(cause)}.`, {
        remedy: 'Restore it from a copy, or delete it and run `diorama synth` again.',
        cause,
      });
    }
  }

  /** All of it is written, or none. */
  transaction<T>(write: () => T): T {
    return this.writing(() => {
      try {
        this.exec('BEGIN IMMEDIATE');
        const result = write();
        this.exec('COMMIT');
        return result;
      } finally {
        // On a full disk, SQLite may have rolled back by itself.
        if (this.#db.inTransaction) this.exec('ROLLBACK');
      }
    });
  }

  writing<T>(write: () => T): T {
    try {
      return write();
    } catch (cause) {
      if (!(cause instanceof Database.SqliteError)) throw cause;
      throw new DioramaError(`Cannot write to the run log ${this.file}: ${cause.message}.`, {
        remedy: 'Check the free disk space, then repeat the command. It goes on from what was logged.',
        cause,
      });
    }
  }

  close(): void {
    this.#statements.clear();
    this.#db.close();
  }
}
