import { required } from '../../base/errors.js';
import type { OnProgress } from '../../base/progress.js';
import { runResetCommand } from '../../capture/writes/reset.js';
import type { Renderer } from '../../render/renderer.js';
import type { RunReader } from '../../run/run-reader.js';
import type { Screen } from '../../screen/screen.js';
import type { Effect } from '../../world/writes/effect.js';
import { savePicture } from '../pictures.js';
import { inTabs, type RealSite, type RealTab } from '../real-site.js';
import { findingsIn, type Finding } from './correct-world.js';
import { replay } from './replay.js';
import type { Replayed, Skip } from './report.js';

export interface ReplaySettings {
  readonly run: RunReader;
  /** Draws both the run's screens and the real ones. */
  readonly renderer: Renderer;
  /** Opens the site, behind a guard that lets writes through or not. */
  openSite(allowWrites: boolean): Promise<RealSite>;
  readonly tabs: number;
  readonly allowWrites?: boolean;
  readonly allowDeletes?: boolean;
  readonly resetCommand?: string;
  /** Receives pictures of the screens at which trajectories fail. */
  readonly dir?: string;
  /** Receives what the simulation got wrong about the site as it was before any write. */
  readonly onFinding?: (finding: Finding) => void;
  readonly onProgress?: OnProgress;
}

/** Writes are made in rising order of this, since each sort can take away what the one before it needs. */
export function turnOf(effects: readonly Effect[] = []): number {
  return Math.max(0, ...effects.map(({ type }) => ['create', 'update', 'delete'].indexOf(type)));
}

class RunReplayer {
  readonly rows = new Map<number, Replayed>();
  readonly #heldBack = new Set<number>();
  #isWritten = false;

  constructor(
    private readonly attempts: readonly number[],
    private readonly settings: ReplaySettings,
  ) {}

  /** Trajectories that only read go first and side by side, behind a guard that lets no write through. */
  async replayAll(): Promise<void> {
    const { run, tabs, allowWrites, allowDeletes, resetCommand } = this.settings;
    const headers = this.attempts.map((attempt) => ({ attempt, effects: run.trajectory(attempt).effects }));
    const reads = headers.filter(({ effects }) => !effects?.length);
    await this.#onSite(false, tabs, reads, (tab, { attempt }) => this.#replay(tab, attempt, true));

    // A run that was made on a real site does not say which trajectories write: the guard has just shown it.
    const writes = headers.filter(({ attempt, effects }) =>
      effects ? effects.length > 0 : this.#heldBack.has(attempt),
    );
    const deletes = writes.filter(({ effects }) => effects?.some(({ type }) => type === 'delete'));
    if (!allowWrites) return writes.forEach(({ attempt }) => this.#skip(attempt, 'changes data', '--allow-writes'));
    if (!allowDeletes) for (const { attempt } of deletes) this.#skip(attempt, 'deletes data', '--allow-deletes');
    const inOrder = writes
      .filter((write) => allowDeletes || !deletes.includes(write))
      .sort((a, b) => turnOf(a.effects) - turnOf(b.effects));
    await this.#onSite(true, 1, inOrder, async (tab, { attempt }) => {
      const { wrote } = await this.#replay(tab, attempt, false);
      if (wrote && resetCommand) await runResetCommand(resetCommand);
      else this.#isWritten ||= wrote;
    });
  }

  async #onSite<Item>(
    allowWrites: boolean,
    tabs: number,
    items: readonly Item[],
    work: (tab: RealTab, item: Item) => Promise<unknown>,
  ): Promise<void> {
    if (items.length === 0 && allowWrites) return;
    const site = await this.settings.openSite(allowWrites);
    try {
      await inTabs(site, tabs, items, work);
      if ([...this.rows.values()].some(({ outcome }) => outcome === 'failed')) await site.check();
    } finally {
      await site.close();
    }
  }

  async #replay(tab: RealTab, attempt: number, isReading: boolean): Promise<Replayed> {
    const { run, renderer, dir, onFinding } = this.settings;
    const { id, instruction, kind, steps: logged } = run.trajectory(attempt);
    const plan = logged.map((step) => ({ ...step, screen: run.screen(required(step.screen, 'logged screen')) }));
    const afterWrites = this.#isWritten;
    const { steps, sightings, fault, wrote } = await replay(instruction, plan, { tab, renderer, afterWrites });
    if (isReading && onFinding && fault?.cause !== 'signed out') findingsIn(sightings).forEach(onFinding);
    const { expected, result } = required(sightings.at(-1), 'real screen');
    if (result.triedToWrite) this.#heldBack.add(attempt);
    const pictures =
      fault && dir !== undefined
        ? { simulated: await this.#picture(dir, expected), real: await this.#picture(dir, result.screen) }
        : undefined;
    const outcome = fault ? 'failed' : 'passed';
    const doubt = afterWrites ? ' Earlier writes may be the reason: give --reset-command.' : '';
    const why = fault && { ...fault, detail: fault.detail + doubt };
    return this.#note(attempt, { id, instruction, kind, outcome, ...why, wrote, afterWrites, steps, pictures });
  }

  async #picture(dir: string, screen: Screen): Promise<string> {
    return savePicture(dir, await this.settings.renderer.screenshot(screen));
  }

  #skip(attempt: number, cause: Skip, option: string): void {
    const { id, instruction, kind } = this.settings.run.trajectory(attempt);
    const detail = `It is replayed only with ${option}, which is for a disposable copy.`;
    const untried = { wrote: false, afterWrites: false, steps: [] };
    this.#note(attempt, { id, instruction, kind, outcome: 'skipped', cause, detail, ...untried });
  }

  #note(attempt: number, row: Replayed): Replayed {
    this.rows.set(attempt, row);
    this.settings.onProgress?.({ stage: 'Replaying', done: this.rows.size, total: this.attempts.length });
    return row;
  }
}

/** One row for each of a run's attempts, in their order. */
export async function replayRun(attempts: readonly number[], settings: ReplaySettings): Promise<Replayed[]> {
  const replayer = new RunReplayer(attempts, settings);
  await replayer.replayAll();
  return attempts.map((attempt) => required(replayer.rows.get(attempt), 'replayed trajectory'));
}
