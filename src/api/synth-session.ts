import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { dialectFor } from '../action/dialects/dialects.js';
import { contactSheet } from '../export/contact-sheet.js';
import { DEFAULT_CONCURRENCY } from '../model/models.js';
import { logAttempts } from '../run/log-attempts.js';
import type { Dispatcher } from '../run/queue/dispatcher.js';
import type { RunWriter } from '../run/run-writer.js';
import { attemptsOf } from '../synth/synthesize.js';
import { priceOfModel } from './model-options.js';
import { openDispatcher } from './synth-queue.js';
import { CONTACT_SHEET, nothingKept } from './synth-summary.js';
import { openWorkshop, type Job, type Workshop } from './synth-workshop.js';

const LIVE_TABS = 4;
/** An attempt also renders, and waits for calls that it shares, so it takes spare ones to keep an endpoint busy. */
const ATTEMPTS_PER_CALL = 2;
/** How long replies that are on their way are waited for at the end. */
const GRACE_MS = 10_000;

function attemptsAtOnce({ models, options }: Job): number | undefined {
  if (options.queue) return Infinity;
  if (options.realSite) return options.allowWrites ? 1 : LIVE_TABS;
  return models.teacher ? ATTEMPTS_PER_CALL * (options.modelConcurrency ?? DEFAULT_CONCURRENCY) : options.concurrency;
}

/** Near a limit, fewer attempts begin at once, so that those which do can finish. */
function affordable({ models: { desk, teacher } }: Job, made: number): number {
  if (!teacher || !desk.budget.isLimited) return Infinity;
  return made === 0 ? 1 : (desk.budget.headroom() * made) / 2;
}

async function makeAttempts(job: Job, writer: RunWriter, workshop: Workshop, dispatcher?: Dispatcher): Promise<void> {
  const { episodes, steps, signal, onProgress } = job.options;
  const held = writer.reader.tally();
  const total = steps ?? episodes;
  let done = steps ? held.steps : held.kept;
  const report = (): void => onProgress?.({ stage: 'Synthesizing', done: Math.min(done, total), total });
  const stop = new AbortController();
  const passOn = (): void => stop.abort(signal?.reason);
  const attempts = attemptsOf(workshop.teacher, {
    ...{ episodes, steps, concurrency: attemptsAtOnce(job), affordable: (made) => affordable(job, made) },
    ...{ perform: dispatcher?.perform, logged: writer.receipts(), signal: stop.signal },
  });
  signal?.throwIfAborted();
  signal?.addEventListener('abort', passOn);
  report();
  try {
    await logAttempts(attempts, writer, {
      ...workshop,
      onFailure: (error) => stop.abort(error),
      onLogged({ kept, trajectory }) {
        if (kept) done += steps ? trajectory.steps.length : 1;
        report();
      },
    });
  } finally {
    await job.models.desk.halt(new Error('The run ended before its reply came.'), GRACE_MS);
    signal?.removeEventListener('abort', passOn);
  }
}

/** Takes a run from wherever its log stands to its end. */
export async function carryOn(job: Job, writer: RunWriter): Promise<void> {
  const { world, models, options } = job;
  models.desk.keepIn(
    writer.calls,
    writer.calls.spent((model) => priceOfModel(options, model)),
  );
  const workshop = await openWorkshop(job);
  try {
    const dispatcher = options.queue ? await openDispatcher(options.queue, job, workshop.assets) : undefined;
    await makeAttempts(job, writer, workshop, dispatcher).finally(() => dispatcher?.close());
    const isEmpty = writer.reader.tally().kept === 0;
    if (isEmpty && !options.variation) throw nothingKept(job, writer.reader);
    if (isEmpty || options.textOnly) return;
    const sheet = await contactSheet(writer.reader, dialectFor(world.app.platform), workshop.assets);
    await writeFile(path.join(options.out, CONTACT_SHEET), await workshop.plain.screenshot(sheet));
  } finally {
    await workshop.close();
  }
}
