import { renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { memoize } from '../base/collections.js';
import { hashOf } from '../base/hash.js';
import { MARKER } from '../base/output-folder-marker.js';
import type { Pinned } from '../base/same-settings.js';
import type { AssetSource } from '../screen/assets.js';
import type { Observation } from '../screen/observation.js';
import type { Screen } from '../screen/screen.js';
import type { Attempt, Receipt, Trajectory } from '../synth/trajectory.js';
import { CallLog } from './call-log.js';
import { LogDatabase } from './log-database.js';
import type { RunSettings, RunStatus } from './run.js';
import { isRunFolder, RunReader } from './run-reader.js';
import { LOG_FILE, SCHEMA } from './schema.js';
import { logScreen } from './screen-log.js';

const HEARTBEAT_MS = 2000;
const RECEIPTS_AT_A_TIME = 1000;

/** The log, and the files that SQLite keeps beside it while it is open. */
export const LOG_FILES = [LOG_FILE, `${LOG_FILE}-wal`, `${LOG_FILE}-shm`];

const elementsHash = memoize(({ elements }: Observation) => hashOf(JSON.stringify(elements)));

/** From what an agent sees and does, without addresses: the same app served on another port gives the same ids. */
export function trajectoryId({ instruction, steps }: Pick<Trajectory, 'instruction' | 'steps'>): string {
  const walk = steps.map(({ observation, action }) => [elementsHash(observation), action]);
  return hashOf(JSON.stringify([instruction, walk])).slice(0, 16);
}

export interface ScreenFacts {
  readonly clusterOf?: (screen: Screen) => string | undefined;
  /** What is drawn for a screen, if that is not the screen itself. */
  readonly shown?: (screen: Screen) => Screen;
  readonly assets?: AssetSource;
}

export function removeLog(dir: string): void {
  for (const name of LOG_FILES) rmSync(path.join(dir, name), { force: true });
}

function begin(db: LogDatabase, settings: RunSettings, pinned: Pinned): void {
  db.exec("DELETE FROM settings; DELETE FROM status; UPDATE calls SET status = 'lost' WHERE status = 'pending'");
  db.run('INSERT INTO settings VALUES (?, ?)', JSON.stringify(settings), JSON.stringify(pinned));
  db.run("INSERT INTO status VALUES ('running', NULL, ?, ?)", Date.now(), Date.now());
}

/** The log appears whole or not at all. */
function createLog(dir: string, settings: RunSettings, pinned: Pinned): void {
  const draft = path.join(dir, `${MARKER}-log`);
  rmSync(draft, { force: true });
  const db = new LogDatabase(draft);
  try {
    db.exec('PRAGMA journal_mode = MEMORY');
    db.transaction(() => {
      db.exec(SCHEMA);
      begin(db, settings, pinned);
    });
    // A journal that has outlived its log would be replayed into the new one.
    removeLog(dir);
    renameSync(draft, path.join(dir, LOG_FILE));
  } finally {
    db.close();
    rmSync(draft, { force: true });
  }
}

/** Opens the log in a folder, or creates it, and appends to it. Each attempt is one transaction, and readers see it at once. */
export class RunWriter {
  readonly calls: CallLog;
  readonly reader: RunReader;
  readonly #db: LogDatabase;
  readonly #heartbeat: NodeJS.Timeout;

  constructor(
    dir: string,
    readonly settings: RunSettings,
    pinned: Pinned = {},
  ) {
    if (!isRunFolder(dir)) createLog(dir, settings, pinned);
    const db = (this.#db = new LogDatabase(path.join(dir, LOG_FILE)));
    db.writing(() => db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL'));
    db.transaction(() => begin(db, settings, pinned));
    this.reader = new RunReader(dir, db);
    this.calls = new CallLog(db);
    const beat = (): void => this.#ifPossible(() => db.run('UPDATE status SET updated_at = ?', Date.now()));
    this.#heartbeat = setInterval(beat, HEARTBEAT_MS).unref();
  }

  /** Of the attempts that are logged, in order. */
  *receipts(): Generator<{ kept: boolean; receipt: Receipt }> {
    const sql = 'SELECT rejection IS NULL, receipt FROM attempts WHERE number >= ? ORDER BY number LIMIT ?';
    for (let from = 0; ; from += RECEIPTS_AT_A_TIME) {
      const rows = this.#db.reading(() => this.#db.all<[number, string]>(sql, from, RECEIPTS_AT_A_TIME));
      for (const [kept, receipt] of rows) yield { kept: kept === 1, receipt: JSON.parse(receipt) as Receipt };
      if (rows.length < RECEIPTS_AT_A_TIME) return;
    }
  }

  /** `screenshots` has one PNG for each step, or none at all. After a failure, nothing more may be appended. */
  append(attempt: Attempt, screenshots: readonly Uint8Array[], { clusterOf, shown, assets }: ScreenFacts): void {
    const { index, trajectory, receipt } = attempt;
    const db = this.#db;
    const json = (value: unknown): string | null => (value === undefined ? null : JSON.stringify(value));
    db.transaction(() => {
      const header = trajectory && { id: trajectoryId(trajectory), ...trajectory, steps: undefined };
      const [reason = null, detail] = attempt.kept ? [] : [attempt.reason, attempt.detail];
      const row = [index, reason, json(header), json(detail), json(receipt), Date.now()];
      db.run('INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?)', ...row);
      if (receipt) db.run('UPDATE calls SET attempt = ? WHERE attempt IS NULL AND job = ?', index, receipt.job);
      trajectory?.steps.forEach(({ screen, observation, thought, action, summary, rung }, position) => {
        const png = screenshots[position];
        const hashes = [this.#storeObservation(observation), png ? this.#storeScreenshot(png) : null];
        const place = attempt.kept
          ? { cluster: clusterOf?.(screen), screen: logScreen(db, shown?.(screen) ?? screen, assets) }
          : undefined;
        const step = [json({ thought, action, summary, rung, ...place }), action.type, rung, place?.cluster ?? null];
        db.run('INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?)', index, position, ...hashes, ...step);
      });
    });
  }

  /** Leaves the log as one file, unless a reader still has it open. */
  close({ state, reason }: Pick<RunStatus, 'state' | 'reason'>): void {
    clearInterval(this.#heartbeat);
    const db = this.#db;
    this.#ifPossible(() =>
      db.run('UPDATE status SET state = ?, reason = ?, updated_at = ?', state, reason, Date.now()),
    );
    this.#ifPossible(() =>
      db.exec('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA journal_mode = DELETE'),
    );
    db.close();
  }

  /** For what the log is whole without, and which a full disk must not turn into a second failure. */
  #ifPossible(write: () => unknown): void {
    try {
      write();
    } catch {
      return;
    }
  }

  readonly #storeObservation = memoize((observation: Observation) => {
    const json = JSON.stringify(observation);
    const hash = hashOf(json);
    if (!this.#db.has('observations', hash)) this.#db.run('INSERT INTO observations VALUES (?, ?)', hash, json);
    return hash;
  });

  readonly #storeScreenshot = memoize((png: Uint8Array) => {
    const hash = hashOf(png);
    const bytes = Buffer.from(png.buffer, png.byteOffset, png.byteLength);
    this.#db.run('INSERT OR IGNORE INTO screenshots VALUES (?, ?)', hash, bytes);
    return hash;
  });
}
