import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { hashOf } from '../base/hash.js';
import { spendingOf, type Spending } from '../model/budget.js';
import type { CallEnd, CallJournal, CallRequest, Reply } from '../model/desk.js';
import { costOf, NO_TOKENS, type Prices } from '../model/meter.js';
import type { LogDatabase } from './log-database.js';

export function readText<T>(db: LogDatabase, hash: string): T {
  const [deflated] = db.one<[ArrayBuffer]>('SELECT deflated_json FROM texts WHERE hash = ?', hash);
  return JSON.parse(inflateRawSync(deflated).toString()) as T;
}

/** The model calls of a run. Each text is stored once, so a prompt's fixed part costs nothing. */
export class CallLog implements CallJournal {
  constructor(private readonly db: LogDatabase) {}

  replyTo(key: string): Reply | undefined {
    const sql = "SELECT reply FROM calls WHERE key = ? AND status IN ('answered', 'cached') LIMIT 1";
    return this.db.reading(() => this.db.all<[string]>(sql, key).map(([hash]) => readText<Reply>(this.db, hash))[0]);
  }

  began(request: CallRequest): number {
    return this.db.transaction(() => this.#insert(request));
  }

  ended(id: number, request: CallRequest, end: CallEnd): void {
    this.db.transaction(() => {
      if ('reply' in end) return this.#fill(id, request, end.status, end.reply);
      const sql = 'UPDATE calls SET status = ?, fault = ?, cost = ?, ms = ? - started_at WHERE id = ?';
      this.db.run(sql, end.status, end.fault, end.status === 'failed' ? 0 : null, Date.now(), id);
    });
  }

  /** An attempt that is taken up again asks for its own earlier replies, which is no news. */
  reused(request: CallRequest, reply: Reply): void {
    const sql = "SELECT 1 FROM calls WHERE key = ? AND job IS ? AND status IN ('answered', 'cached') LIMIT 1";
    if (this.db.all(sql, request.key, request.job ?? null).length > 0) return;
    this.db.transaction(() => this.#fill(this.#insert(request), request, 'cached', reply));
  }

  /** The most that the logged calls can have taken. Those that had no price then are given today's. */
  spent(pricesOf: (model: string) => Prices | undefined): Spending {
    const sql = `
      SELECT model, total(input_tokens), total(output_tokens), sum(cost) FROM calls
        WHERE status IN ('answered', 'discarded') GROUP BY model, cost IS NULL
      UNION ALL SELECT model, total(most_input_tokens), total(most_output_tokens), sum(most_cost) FROM calls
        WHERE status = 'lost' GROUP BY model, most_cost IS NULL`;
    const total = { cost: 0, tokens: 0 };
    for (const [model, input, output, logged] of this.db.all<[string, number, number, number | null]>(sql)) {
      const { cost, tokens } = spendingOf({ ...NO_TOKENS, input, output }, pricesOf(model));
      total.cost += logged ?? cost;
      total.tokens += tokens;
    }
    return total;
  }

  #insert({ job, step, stage, model, key, atMost, prices, messages }: CallRequest): number {
    const request = messages.map(({ role, text }) => [role, this.#store(text)]);
    return this.db.run(
      `INSERT INTO calls (job, step, stage, model, key, status, most_input_tokens, most_output_tokens, most_cost, started_at, request)
       VALUES (?, ?, ?, ?, ?, 'pending', ?, ?, ?, ?, ?)`,
      ...[job ?? null, step ?? null, stage, model, key, atMost.input, atMost.output, costOf(atMost, prices)],
      ...[Date.now(), JSON.stringify(request)],
    );
  }

  #fill(id: number, { prices }: CallRequest, status: string, reply: Reply): void {
    const { input, cachedInput, output } = reply.tokens;
    this.db.run(
      `UPDATE calls SET status = ?, input_tokens = ?, cached_input_tokens = ?, output_tokens = ?, cost = ?, reply = ?,
       ms = ? - started_at WHERE id = ?`,
      ...[status, input, cachedInput, output, status === 'cached' ? 0 : costOf(reply.tokens, prices)],
      ...[this.#store(reply), Date.now(), id],
    );
  }

  #store(value: string | Reply): string {
    const json = JSON.stringify(value);
    const hash = hashOf(json);
    if (!this.db.has('texts', hash)) this.db.run('INSERT INTO texts VALUES (?, ?)', hash, deflateRawSync(json));
    return hash;
  }
}
