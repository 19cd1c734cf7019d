import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { createInterface } from 'node:readline';
import { DioramaError } from '../base/errors.js';
import { trainerVariables } from './python.js';

/** One line from `python/diorama/training`. */
interface Told {
  readonly result?: unknown;
  readonly progress?: { readonly done: number; readonly total: number };
  readonly refusal?: { readonly message: string; readonly remedy: string };
}

const PREFIX = '@diorama ';
const KEPT_OUTPUT = 20_000;

/** A running Python process. It ends with this one. */
export class PythonJob {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #lines: AsyncIterator<string>;
  readonly #ending: Promise<string>;
  #output = '';

  constructor(python: string, args: readonly string[], variables: NodeJS.ProcessEnv = {}) {
    // In a group of its own, so that what a launcher has started ends with the launcher.
    const child = spawn(python, args, { env: { ...trainerVariables(), ...variables }, detached: true });
    const kill = (): void => this.#kill();
    process.once('exit', kill);
    this.#child = child;
    this.#lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.#output = (this.#output + text).slice(-KEPT_OUTPUT);
    });
    // A request to a process that has died is reported with the reason of its death.
    child.stdin.on('error', () => undefined);
    child.on('error', (error) => (this.#output = error.message));
    this.#ending = new Promise((resolve) => {
      child.on('close', (code, signal) => {
        process.off('exit', kill);
        resolve(signal ?? `exit code ${code}`);
      });
    });
  }

  send(request: object): void {
    this.#child.stdin.write(`${JSON.stringify(request)}\n`);
  }

  /** The next result. A refusal is thrown, and so is an end without one. */
  async result<Result>(onProgress?: (progress: NonNullable<Told['progress']>) => void): Promise<Result> {
    for (let line = await this.#lines.next(); !line.done; line = await this.#lines.next()) {
      if (!line.value.startsWith(PREFIX)) continue;
      const { result, progress, refusal } = JSON.parse(line.value.slice(PREFIX.length)) as Told;
      if (refusal) throw new DioramaError(refusal.message, { remedy: refusal.remedy });
      if (!progress) return result as Result;
      onProgress?.(progress);
    }
    const ending = await this.#ending;
    // A launcher's own report comes after the error that caused it.
    const said =
      /^(?:\[rank\d+\]: )?[\w.]*(?:Error|Exception): .*/m.exec(this.#output)?.[0] ?? this.#output.slice(-400);
    throw new DioramaError(`Python ended with ${ending}. ${said}`.trim(), {
      remedy:
        ending === 'SIGKILL'
          ? 'It most likely ran out of memory: use a smaller model or a shorter dialect.'
          : 'Check the model, and DIORAMA_PYTHON if you set it. Training goes on from its last save when you repeat the command.',
      cause: this.#output,
    });
  }

  /** Waits for the process to end by itself. */
  async ended(): Promise<void> {
    await this.#ending;
  }

  async stop(): Promise<void> {
    this.#kill();
    await this.#ending;
  }

  #kill(): void {
    const { pid, exitCode, signalCode } = this.#child;
    if (pid !== undefined && exitCode === null && signalCode === null) process.kill(-pid);
  }
}
