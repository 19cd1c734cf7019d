import { required } from '../base/errors.js';
import type { Point } from '../screen/geometry.js';
import type { LogDatabase } from './log-database.js';

const CURVE_POINTS = 200;

type Counts = Readonly<Record<string, number>>;

/** Each condition on steps may be met by another step. */
export interface AttemptFilter {
  readonly status?: 'kept' | 'rejected' | 'all';
  readonly reason?: string;
  readonly kind?: string;
  readonly action?: string;
  readonly rung?: string;
  readonly cluster?: string;
  /** Anywhere in the instruction, a thought, a summary, typed text or the answer, in any case. */
  readonly text?: string;
}

/** The nulls are those of an attempt that was given up before it was a trajectory. */
export interface AttemptRow {
  readonly number: number;
  readonly id: string | null;
  readonly instruction: string | null;
  readonly kind: string | null;
  readonly steps: number;
  readonly rejection: string | null;
  readonly detail: string | null;
}

/** Of the kept trajectories, in falling order. */
export interface StepCounts {
  readonly actions: Counts;
  /** Of the steps before the stop. */
  readonly rungs: Counts;
  readonly clusters: Counts;
}

/** LIKE knows the cases of ASCII only. */
function inAnyCase(text: string): string {
  const classes = Array.from(text, (letter) => {
    const cases = [...new Set([letter, letter.toLowerCase(), letter.toUpperCase()])].filter((c) => [...c].length === 1);
    return cases.length > 1 || '*?['.includes(letter) ? `[${cases.join('')}]` : letter;
  });
  return `*${classes.join('')}*`;
}

/**
 * A quick first test on raw JSON, in which a letter that has two cases matches any. It spares the exact test, which is
 * slow, nearly every step.
 */
function roughly(text: string): string {
  const escaped = JSON.stringify(text).slice(1, -1);
  return `%${escaped.replace(/[^\p{ASCII}\P{Cased}]|%/gu, '_')}%`;
}

const SAID = `(json ->> 'thought') || char(10) || (json ->> 'summary') || char(10)
  || coalesce(json ->> '$.action.text', json ->> '$.action.answer', '')`;
const withStep = (test: string): string => `EXISTS (SELECT 1 FROM steps WHERE attempt = number AND ${test})`;

/** A bare `?` stands for the filter's value, and `?1` for the rough form of the text. */
const CONDITIONS: Readonly<Record<keyof AttemptFilter, string>> = {
  status: "(? = 'all' OR (rejection IS NULL) = (? = 'kept'))",
  reason: 'rejection = ?',
  kind: "trajectory ->> 'kind' = ?",
  action: withStep('action_type = ?'),
  rung: withStep("rung = ? AND action_type <> 'stop'"),
  cluster: withStep('cluster = ?'),
  text: `(trajectory ->> 'instruction' GLOB ? OR ${withStep(`json LIKE ?1 AND ${SAID} GLOB ?`)})`,
};

/** Searches and counts over a whole run log, which may still be growing. It reads no observation or picture. */
export class RunBrowser {
  constructor(private readonly db: LogDatabase) {}

  size(): { attempts: number; kept: number } {
    const [row] = this.#all<[number, number]>('SELECT count(*), count(rejection) FROM attempts');
    const [attempts, rejected] = required(row, 'row');
    return { attempts, kept: attempts - rejected };
  }

  /** The numbers of the attempts that match, in order. */
  find({ text, ...filter }: AttemptFilter): number[] {
    const values = Object.entries({ ...filter, text: text && inAnyCase(text) }).filter(([, value]) => value);
    const conditions = values.map(([name], i) =>
      CONDITIONS[name as keyof AttemptFilter].replace(/\?(?!1)/g, `?${i + 2}`),
    );
    // As one row: fetching thousands takes several times longer than finding them.
    const sql = `SELECT json_group_array(number) FROM
      (SELECT number FROM attempts WHERE ${['?1 NOT NULL', ...conditions].join(' AND ')} ORDER BY number)`;
    const [row] = this.#all<[string]>(sql, roughly(text ?? ''), ...values.map(([, value]) => String(value)));
    return JSON.parse(required(row, 'row')[0]) as number[];
  }

  rows(numbers: readonly number[]): AttemptRow[] {
    const sql = `SELECT json_object(
        'number', number, 'id', trajectory -> 'id', 'instruction', trajectory -> 'instruction', 'kind', trajectory -> 'kind',
        'steps', (SELECT count(*) FROM steps WHERE attempt = number), 'rejection', rejection, 'detail', json(detail)
      ) FROM attempts WHERE number IN (SELECT value FROM json_each(?)) ORDER BY number`;
    return this.#all<[string]>(sql, JSON.stringify(numbers)).map(([row]) => JSON.parse(row) as AttemptRow);
  }

  /** The kept trajectories among those with these ids: each one's id by the number of its attempt. */
  keptAmong(ids: readonly string[]): Map<number, string> {
    const sql = `SELECT number, trajectory ->> 'id' AS trajectory_id FROM attempts
      WHERE rejection IS NULL AND trajectory_id IN (SELECT value FROM json_each(?))`;
    return new Map(ids.length > 0 ? this.#all<[number, string]>(sql, JSON.stringify(ids)) : []);
  }

  stepCounts(): StepCounts {
    const groups = this.#all<[string, string, string | null, number]>(
      `SELECT action_type, rung, cluster, count(*) FROM steps
       WHERE attempt NOT IN (SELECT number FROM attempts WHERE rejection IS NOT NULL) GROUP BY 1, 2, 3`,
    );
    const countsBy = (keyOf: (group: (typeof groups)[number]) => string | null): Counts => {
      const counts = new Map<string, number>();
      for (const group of groups) {
        const key = keyOf(group);
        if (key !== null) counts.set(key, (counts.get(key) ?? 0) + group[3]);
      }
      return Object.fromEntries([...counts].sort(([, a], [, b]) => b - a));
    };
    return {
      actions: countsBy(([action]) => action),
      rungs: countsBy(([action, rung]) => (action === 'stop' ? null : rung)),
      clusters: countsBy(([, , cluster]) => cluster),
    };
  }

  /** How many trajectories were kept after so many attempts. */
  curve(): Point[] {
    const sql = `SELECT sum(count(*)) OVER so_far, sum(sum(rejection IS NULL)) OVER so_far FROM attempts
      GROUP BY CAST(number / ? AS INTEGER) WINDOW so_far AS (ORDER BY min(number))`;
    const stride = Math.max(1, Math.ceil(this.size().attempts / CURVE_POINTS));
    return [[0, 0] as const, ...this.#all<[number, number]>(sql, stride)].map(([x, y]) => ({ x, y }));
  }

  #all<Row>(sql: string, ...values: (string | number)[]): Row[] {
    return this.db.reading(() => this.db.all<Row>(sql, ...values));
  }
}
