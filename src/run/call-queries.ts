import type { Reply } from '../model/desk.js';
import type { ModelCall, Usage } from '../model/meter.js';
import { readText } from './call-log.js';
import type { LogDatabase } from './log-database.js';
import type { LoggedCall } from './run.js';

const REPLIED = "status IN ('answered', 'discarded', 'cached')";
const PAID = "FILTER (WHERE status != 'cached')";
const TOKENS = "json_object('input', input_tokens, 'cachedInput', cached_input_tokens, 'output', output_tokens)";

type StoredCall = Omit<LoggedCall, 'messages'> & { readonly messages: [role: string, hash: string][] };

function objects<T>(db: LogDatabase, fields: string, rest: string, ...values: number[]): T[] {
  return db
    .all<[string]>(`SELECT json_object(${fields}) FROM calls ${rest}`, ...values)
    .map(([json]) => JSON.parse(json) as T);
}

export function repliedCalls(db: LogDatabase): ModelCall[] {
  const fields = `'stage', stage, 'model', model, 'key', key, 'tokens', ${TOKENS}, 'cost', cost,
    'cacheHit', json(iif(status = 'cached', 'true', 'false'))`;
  return objects(db, fields, `WHERE ${REPLIED} ORDER BY id`);
}

export function callsOfAttempt(db: LogDatabase, attempt: number): LoggedCall[] {
  const fields = `'step', step, 'stage', stage, 'model', model, 'status', status, 'tokens', ${TOKENS}, 'cost', cost,
    'startedAt', started_at, 'ms', ms, 'messages', json(request), 'reply', reply, 'fault', fault`;
  return objects<StoredCall>(db, fields, 'WHERE attempt = ? ORDER BY id', attempt).map((call) => ({
    ...call,
    messages: call.messages.map(([role, hash]) => ({ role, text: readText<string>(db, hash) })),
    reply: call.reply && readText<Reply>(db, call.reply).content,
  }));
}

export function usageByStage(db: LogDatabase): Record<string, Usage> {
  const fields = `'stage', stage, 'calls', count(*) ${PAID}, 'cacheHits', sum(status = 'cached'),
    'inputTokens', total(input_tokens) ${PAID}, 'outputTokens', total(output_tokens) ${PAID},
    'cost', iif(count(cost) = count(*), total(cost), NULL)`;
  const stages = objects<Usage & { stage: string }>(db, fields, `WHERE ${REPLIED} GROUP BY stage ORDER BY stage`);
  return Object.fromEntries(stages.map(({ stage, ...usage }) => [stage, usage]));
}
