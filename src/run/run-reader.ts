import { existsSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import { getOrAdd } from '../base/collections.js';
import { DioramaError } from '../base/errors.js';
import { hashOf } from '../base/hash.js';
import type { Pinned } from '../base/same-settings.js';
import type { ModelCall, Usage } from '../model/meter.js';
import type { AssetSource } from '../screen/assets.js';
import type { Observation } from '../screen/observation.js';
import type { Screen, ScreenId } from '../screen/screen.js';
import type { ElementNode } from '../screen/tree.js';
import { callsOfAttempt, repliedCalls, usageByStage } from './call-queries.js';
import { LogDatabase } from './log-database.js';
import type { LoggedCall, LoggedRejection, LoggedStep, LoggedTrajectory } from './run.js';
import type { LostCalls, RunSettings, RunStatus, Tally } from './run.js';
import { LOG_FILE, LOG_VERSION } from './schema.js';
import type { StoredScreen } from './screen-log.js';

/** What is derived from a tree is remembered with the object, so one that is read again should be the same. */
const TREES_KEPT = 128;

export function isRunFolder(dir: string): boolean {
  return existsSync(path.join(dir, LOG_FILE));
}

/** Reads a run log one trajectory at a time, so that memory does not grow with the run. It may still be written. */
export class RunReader {
  readonly settings: RunSettings;
  readonly #db: LogDatabase;
  readonly #trees = new LRUCache<string, ElementNode>({ max: TREES_KEPT });

  /** `db` is the writer's own connection, if it is the writer that reads. */
  constructor(
    readonly dir: string,
    db?: LogDatabase,
  ) {
    if (!isRunFolder(dir)) {
      throw new DioramaError(`${dir} is not a run: it has no ${LOG_FILE}.`, {
        remedy: 'Name a folder that `diorama synth` or `diorama run` wrote.',
      });
    }
    this.#db = db ?? new LogDatabase(path.resolve(dir, LOG_FILE));
    this.settings = this.#db.reading(() => {
      const [version] = this.#db.one<[number]>('PRAGMA user_version');
      if (version > LOG_VERSION) {
        throw new DioramaError(
          `The run in ${dir} has format version ${version}, and this Diorama reads ${LOG_VERSION}.`,
          {
            remedy: 'Upgrade Diorama.',
          },
        );
      }
      return JSON.parse(this.#db.one<[string]>('SELECT json FROM settings')[0]) as RunSettings;
    });
  }

  /** The numbers of the kept attempts, in order; with `perKind`, only the first so many of each kind of task. */
  keptAttempts(perKind = Number.MAX_SAFE_INTEGER): number[] {
    const sql = `SELECT number FROM (
      SELECT number, row_number() OVER (PARTITION BY trajectory ->> 'kind' ORDER BY number) AS place
      FROM attempts WHERE rejection IS NULL
    ) WHERE place <= ? ORDER BY number`;
    return this.#db.reading(() => this.#db.all<[number]>(sql, perKind).flat());
  }

  trajectory(attempt: number): LoggedTrajectory {
    return this.#db.reading(() => {
      const [header] = this.#db.one<[string]>('SELECT trajectory FROM attempts WHERE number = ?', attempt);
      const steps = this.#db
        .all<[string, string, string | null]>(
          `SELECT steps.json, observations.json, screenshot FROM steps JOIN observations ON hash = observation
         WHERE attempt = ? ORDER BY position`,
          attempt,
        )
        .map(([step, observation, screenshot]) => ({
          ...(JSON.parse(step) as LoggedStep),
          observation: JSON.parse(observation) as Observation,
          screenshot,
        }));
      return { ...(JSON.parse(header) as LoggedTrajectory), steps };
    });
  }

  screenshot(hash: string): Uint8Array {
    return this.#db.reading(() => {
      const png = new Uint8Array(this.#db.one<[ArrayBuffer]>('SELECT png FROM screenshots WHERE hash = ?', hash)[0]);
      if (hashOf(png) !== hash) throw new Error('a screenshot has changed since it was written');
      return png;
    });
  }

  screen(id: ScreenId): Screen {
    return this.#db.reading(() => {
      const stored = JSON.parse(
        this.#db.one<[string]>('SELECT json FROM screens WHERE hash = ?', id)[0],
      ) as StoredScreen;
      const root = getOrAdd<string, ElementNode>(this.#trees, stored.root, () => {
        const [gzipped] = this.#db.one<[ArrayBuffer]>('SELECT gzipped_json FROM trees WHERE hash = ?', stored.root);
        return JSON.parse(gunzipSync(gzipped).toString()) as ElementNode;
      });
      return { ...stored, root };
    });
  }

  /** All that it takes to draw the logged screens again. */
  readonly assets: AssetSource = {
    get: (hash) => {
      const sql = 'SELECT media_type, bytes FROM assets WHERE hash = ?';
      const [row] = this.#db.reading(() => this.#db.all<[string, ArrayBuffer]>(sql, hash));
      return row && { mediaType: row[0], bytes: new Uint8Array(row[1]) };
    },
  };

  rejections(): LoggedRejection[] {
    const sql = `SELECT number, rejection, detail, trajectory ->> 'family' FROM attempts WHERE rejection IS NOT NULL ORDER BY 1`;
    return this.#db.reading(() =>
      this.#db.all<[number, string, string | null, string | null]>(sql).map(([attempt, reason, detail, family]) => ({
        ...{ attempt, reason, family },
        detail: JSON.parse(detail ?? 'null') as string | null,
      })),
    );
  }

  /** Those that had a reply, in an order that depends on timing. */
  calls(): ModelCall[] {
    return this.#db.reading(() => repliedCalls(this.#db));
  }

  callsOf(attempt: number): LoggedCall[] {
    return this.#db.reading(() => callsOfAttempt(this.#db, attempt));
  }

  usage(): Record<string, Usage> {
    return this.#db.reading(() => usageByStage(this.#db));
  }

  lostCalls(): LostCalls {
    const sql =
      "SELECT count(*), iif(count(most_cost) = count(*), total(most_cost), NULL) FROM calls WHERE status = 'lost'";
    const [calls, mostCost] = this.#db.reading(() => this.#db.one<[number, number | null]>(sql));
    return { calls, mostCost };
  }

  status(): RunStatus {
    const sql =
      "SELECT json_object('state', state, 'reason', reason, 'startedAt', started_at, 'updatedAt', updated_at) FROM status";
    return this.#db.reading(() => JSON.parse(this.#db.one<[string]>(sql)[0]) as RunStatus);
  }

  pinned(): Pinned {
    return this.#db.reading(() => JSON.parse(this.#db.one<[string]>('SELECT pinned FROM settings')[0]) as Pinned);
  }

  tally(): Tally {
    const countsOf = (key: string, rejection: string): Record<string, number> =>
      Object.fromEntries(
        this.#db.all<[string, number]>(
          `SELECT ${key}, count(*) FROM attempts WHERE rejection IS ${rejection} GROUP BY 1 ORDER BY 2 DESC, 1`,
        ),
      );
    return this.#db.reading(() => {
      const [kept, steps] = this.#db.one<[number, number]>(
        'SELECT count(DISTINCT number), count(*) FROM attempts JOIN steps ON attempt = number WHERE rejection IS NULL',
      );
      return {
        kept,
        steps,
        kinds: countsOf("trajectory ->> 'kind'", 'NULL'),
        rejected: countsOf('rejection', 'NOT NULL'),
      };
    });
  }

  close(): void {
    this.#db.close();
  }
}
