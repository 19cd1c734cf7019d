import { Worker } from 'bullmq';
import { getOrAdd } from '../../base/collections.js';
import { isRefusal, Link, queueFault } from './link.js';
import { HEARTBEAT_MS, KEYS, QUEUE_NAME, SILENT_BEATS, type JobData } from './protocol.js';
import { Shift, type OpenBench, type WorkerLink } from './shift.js';

export interface Employment {
  readonly url: string;
  /** Attempts at a time. */
  readonly concurrency: number;
  readonly openBench: OpenBench;
  /** Ends the work, once the attempts that are under way have been handed in. */
  readonly signal: AbortSignal;
  onAttempt(): void;
  onNotice?(notice: string): void;
}

/** Takes jobs until the link breaks or the work is ended. Returns why the link broke. */
async function workOn(link: WorkerLink, { concurrency, openBench, signal, onAttempt }: Employment): Promise<unknown> {
  const shifts = new Map<string, { run: string; shift: Shift }>();
  const isCurrent = async (run: string, session: string): Promise<boolean> =>
    (await link.redis.hget(KEYS.run(run), 'session')) === session;
  const take = async ({ run, session, order }: JobData): Promise<void> => {
    if (!(await isCurrent(run, session))) return;
    const { shift } = getOrAdd(shifts, session, () => ({ run, shift: new Shift(link, { run, session }, openBench) }));
    if (await shift.work(order)) onAttempt();
  };
  const beat = async (): Promise<void> => {
    for (const [session, { run, shift }] of shifts) {
      if (await isCurrent(run, session)) await shift.sayAlive();
      else if (shifts.delete(session)) await shift.close();
    }
  };
  link.listen((session, message) => shifts.get(session)?.shift.hear(message));

  // BullMQ shares the link, so that it cannot call a job done whose outcome was lost with the link.
  const worker = new Worker<JobData>(QUEUE_NAME, ({ data }) => take(data).catch(link.break), {
    ...{ connection: link.redis, concurrency },
    ...{ lockDuration: SILENT_BEATS * HEARTBEAT_MS, stalledInterval: HEARTBEAT_MS },
    // A job is never given up, since the log cannot go on without it.
    maxStalledCount: Number.MAX_SAFE_INTEGER,
  });
  // A lock that was lost to a long pause means only that another worker repeats the job, from the logged replies.
  worker.on('error', (error) => /\block\b/i.test(error.message) || link.break(error));
  const heartbeat = setInterval(() => void beat().catch(link.break), HEARTBEAT_MS);
  const finish = (): void => void worker.pause().then(link.break, link.break);
  if (signal.aborted) finish();
  signal.addEventListener('abort', finish);

  const cause = await link.broken;
  signal.removeEventListener('abort', finish);
  clearInterval(heartbeat);
  await Promise.all([worker.close(true), ...[...shifts.values()].map(({ shift }) => shift.close())]);
  return cause;
}

/** Makes attempts for any run on the queue. It outlasts runs, and restarts of Redis. */
export async function workForQueue(employment: Employment): Promise<void> {
  const { url, signal, onNotice } = employment;
  let link: WorkerLink | undefined = await Link.open(url);
  while (link) {
    onNotice?.(`Taking work from ${new URL(url).host}.`);
    const cause = await workOn(link, employment);
    if (signal.aborted) return;
    if (isRefusal(cause)) throw queueFault(url, cause);
    onNotice?.(`${queueFault(url, cause).message} Trying again.`);
    link = await Link.reopen<never, never>(url, { signal }).catch(() => undefined);
  }
}
