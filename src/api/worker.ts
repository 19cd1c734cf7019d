import { DEFAULTS } from './defaults.js';
import { checkOptions, common, stoppable, wholeNumber, type CommonOptions, type Stoppable } from './options.js';
import { queueAddress } from './synth-options.js';

export interface WorkerOptions extends Pick<CommonOptions, 'onProgress'>, Stoppable {
  /** The address of Redis or Valkey, such as `redis://10.0.0.5:6379`. */
  readonly queue: string;
  /** Attempts at a time. */
  readonly concurrency?: number;
}

export interface WorkerSummary {
  readonly attempts: number;
}

const schema = common
  .omit({ out: true })
  .extend({ ...stoppable, queue: queueAddress, concurrency: wholeNumber(1, 512) });

/** Makes attempts for every `synth` that uses the same queue, with this machine's key, until `signal` is aborted. */
export async function worker(options: WorkerOptions): Promise<WorkerSummary> {
  checkOptions(schema, options);
  const { queue: url, concurrency = DEFAULTS.workerConcurrency, signal = new AbortController().signal } = options;
  const [{ workForQueue }, { openBench }] = await Promise.all([
    import('../run/queue/worker.js'),
    import('./synth-queue.js'),
  ]);
  let attempts = 0;
  await workForQueue({ url, concurrency, signal, openBench, onAttempt: () => attempts++, onNotice: options.onNotice });
  return { attempts };
}
