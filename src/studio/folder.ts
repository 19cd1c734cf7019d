import { readFileSync, statSync } from 'node:fs';
import { userInfo } from 'node:os';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import { DioramaError, messageOf } from '../base/errors.js';
import type { Models } from '../model/models.js';
import { Renderer } from '../render/renderer.js';
import { LOG_FILE } from '../run/schema.js';
import { MANIFEST, openWorld } from '../world/store.js';
import { OpenRun } from './open-run.js';
import { OpenWorld } from './open-world.js';
import type { Catalog, Problem, ReportView, WorldEntry } from './protocol.js';
import { shownReport, type ShownReport } from './reports.js';
import { MOST_FOLDERS, REPORT_FILE, scan, type Found } from './scan.js';
import { StepCalls } from './step-calls.js';
import { worldEntry } from './world-map.js';

/** Each may have browsers running. */
const WORLDS_OPEN = 4;
const RUNS_OPEN = 64;
const SUMMARIES_KEPT = 1000;

export class NotFound extends DioramaError {}

export function problemOf(error: unknown): Problem {
  const remedy =
    error instanceof DioramaError ? error.remedy : 'If its files are whole, please report this as a fault.';
  return { message: messageOf(error), remedy };
}

/** Changes when a file is written. */
function versionOf(file: string): string {
  const { ino, mtimeMs, size } = statSync(file);
  return `${file} ${ino} ${mtimeMs} ${size}`;
}

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under a user id that has no name.
    return 'reviewer';
  }
}

/** The worlds, runs and reports under one folder, as they are at the moment. */
export class Folder {
  #found: Found;
  readonly #calls = new StepCalls();
  readonly #closing: Promise<void>[] = [];
  readonly #worlds = new LRUCache<string, OpenWorld, string>({
    max: WORLDS_OPEN,
    memoMethod: (_key, _stale, { context }) =>
      new OpenWorld(openWorld(context, { lazily: true }), this.models, this.#calls, this.imagine),
    dispose: (world) => void this.#closing.push(world.close()),
  });
  readonly #runs = new LRUCache<string, OpenRun, string>({
    max: RUNS_OPEN,
    memoMethod: (_key, _stale, { context }) => new OpenRun(context, () => this.#shownReports()),
    dispose: (run) => run.close(),
  });
  /** Assets are named by their content, so one browser serves all runs. It starts on first need. */
  readonly runRenderer = new Renderer(
    { get: (hash) => [...this.#runs.values()].map(({ reader }) => reader.assets.get(hash)).find(Boolean) },
    { concurrency: 1 },
  );
  readonly #entries = new LRUCache<string, WorldEntry, string>({
    max: SUMMARIES_KEPT,
    memoMethod: (_key, _stale, { context }) =>
      worldEntry(context, openWorld(path.join(this.dir, context), { lazily: true })),
  });
  readonly #reports = new LRUCache<string, ShownReport, string>({
    max: SUMMARIES_KEPT,
    memoMethod: (_key, _stale, { context }) =>
      shownReport(context, readFileSync(path.join(this.dir, context, REPORT_FILE), 'utf8')),
  });

  constructor(
    readonly dir: string,
    readonly models: Models,
    private readonly imagine: boolean | undefined,
  ) {
    this.#found = scan(dir);
    models.desk.keepIn(this.#calls, { cost: 0, tokens: 0 });
  }

  get found(): Found {
    return this.#found;
  }

  /** What cannot be opened is listed as a problem, and hides nothing else. */
  catalog(): Catalog {
    const { worlds, runs, isComplete } = (this.#found = scan(this.dir));
    const problems: Problem[] = [];
    const each = <T>(names: readonly string[], read: (name: string) => T): T[] =>
      names.flatMap((name) => {
        try {
          return [read(name)];
        } catch (error) {
          const { message, remedy } = problemOf(error);
          problems.push({ message: error instanceof DioramaError ? message : `${name}: ${message}.`, remedy });
          return [];
        }
      });
    if (!isComplete) {
      const remedy = 'Start the studio on a folder nearer to your worlds and runs.';
      problems.push({ message: `Only the first ${MOST_FOLDERS} folders were searched.`, remedy });
    }
    return {
      ...{ dir: this.dir, user: userName(), problems },
      models: { simulator: this.models.simulator?.name, judge: this.models.judge?.name },
      worlds: each(worlds, (name) => this.#entries.memo(this.#versionIn(name, MANIFEST), { context: name })),
      runs: each(runs, (name) => ({ path: name, ...this.run(name).summary() })),
    };
  }

  world(name: string | undefined): OpenWorld {
    const dir = this.#locate('worlds', name);
    return this.#worlds.memo(versionOf(path.join(dir, MANIFEST)), { context: dir });
  }

  run(name: string | undefined): OpenRun {
    const dir = this.#locate('runs', name);
    // A log changes as it grows, and is another run only when it is another file.
    return this.#runs.memo(`${dir} ${statSync(path.join(dir, LOG_FILE)).ino}`, { context: dir });
  }

  reports(): ReportView[] {
    return this.#shownReports().flatMap(({ views }) => views);
  }

  async close(): Promise<void> {
    this.#worlds.clear();
    await Promise.all([...this.#closing, this.runRenderer.close()]);
    this.#runs.clear();
  }

  #shownReports(): ShownReport[] {
    return this.#found.reports
      .filter((name) => statSync(path.join(this.dir, name, REPORT_FILE), { throwIfNoEntry: false }))
      .map((name) => this.#reports.memo(this.#versionIn(name, REPORT_FILE), { context: name }));
  }

  #versionIn(name: string, file: string): string {
    return versionOf(path.join(this.dir, name, file));
  }

  #locate(kind: 'worlds' | 'runs', name = ''): string {
    if (!this.#found[kind].includes(name)) this.#found = scan(this.dir);
    if (this.#found[kind].includes(name)) return path.join(this.dir, name);
    throw new NotFound(`"${name}" is not among the ${kind} in ${this.dir}.`, {
      remedy: 'It may have been moved. The overview lists what is there.',
    });
  }
}
