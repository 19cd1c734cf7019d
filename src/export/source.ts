import { fail, type Failure } from '../action/dialects/dialect.js';
import { getOrAdd } from '../base/collections.js';
import { DioramaError } from '../base/errors.js';
import { Renderer } from '../render/renderer.js';
import { isReworded, readReview, type Review, type TrajectoryReview } from '../run/review.js';
import type { RunReader } from '../run/run-reader.js';
import type { LoggedStep, LoggedTrajectory, RunModels, RunSettings } from '../run/run.js';
import { screenId, type Screen } from '../screen/screen.js';

export interface Screenshot {
  /** Equal for equal pictures. */
  readonly key: string;
  png(): Promise<Uint8Array>;
}

export interface SourceStep extends Omit<LoggedStep, 'screenshot' | 'screen'> {
  readonly screenshot: Screenshot | null;
  screen(): Screen;
}

export interface SourceTrajectory extends Pick<
  LoggedTrajectory,
  'id' | 'instruction' | 'language' | 'wording' | 'family' | 'aim' | 'effects'
> {
  readonly ok: true;
  readonly kind?: string;
  readonly steps: readonly SourceStep[];
  /** Set if a reviewer has spoken of it. The texts above are then as they were reworded. */
  readonly review?: { readonly accepted: boolean; readonly reworded: boolean; readonly originalInstruction: string };
}

/** Trajectories that are read one at a time. Close the renderer afterwards; it starts only on need. */
export interface Source {
  /** Whether the steps were taken in a simulation or in the app itself. */
  readonly origin: 'synthetic' | 'real';
  /** It is no run: nobody taught it, and its thoughts were added by the export. */
  readonly isRecording?: true;
  readonly settings: Pick<RunSettings, 'app' | 'worldId' | 'textOnly'> &
    Partial<Omit<RunSettings, 'models'>> & { readonly models?: Partial<RunModels> };
  /** What the teacher's filters turned away, by reason. */
  readonly rejected: Readonly<Record<string, number>>;
  readonly renderer: Renderer;
  readonly count: number;
  trajectory(position: number): Promise<SourceTrajectory | Failure>;
  /** Has a model word a trajectory. That costs money, so it waits until the trajectory is known to be needed. */
  readonly word?: (position: number) => Promise<void>;
  /** For each kind of screen, a few of them. */
  kinds(): ReadonlyMap<string, readonly (() => Screen)[]>;
}

export const EXAMPLES_OF_A_KIND = 8;

export function drawn(screen: Screen, renderer: Renderer): Screenshot {
  return { key: screenId(screen), png: () => renderer.screenshot(screen) };
}

function kindsIn(run: RunReader): Map<string, (() => Screen)[]> {
  const kinds = new Map<string, Map<string, () => Screen>>();
  for (const attempt of run.keptAttempts()) {
    for (const { cluster, screen, observation } of run.trajectory(attempt).steps) {
      if (cluster === undefined || screen === undefined) continue;
      const members = getOrAdd(kinds, cluster, () => new Map());
      // A web page that is merely scrolled or typed into is no further example.
      const key = observation.platform === 'web' ? observation.url : screen;
      if (members.size < EXAMPLES_OF_A_KIND) getOrAdd(members, key, () => () => run.screen(screen));
    }
  }
  return new Map([...kinds].map(([cluster, members]) => [cluster, [...members.values()]]));
}

/** A trajectory can be in several runs, and what is said of it in one holds for all. A rejection outweighs the rest. */
function reviewed(trajectory: SourceTrajectory, reviews: readonly Review[]): SourceTrajectory | Failure {
  const said = reviews.flatMap((review) => review.get(trajectory.id) ?? []);
  if (said.length === 0) return trajectory;
  if (said.some(({ decision }) => decision?.is === 'rejected')) return fail('a reviewer rejected it');
  const rewording = (textIn: (review: TrajectoryReview) => string | undefined): string | undefined =>
    said.map(textIn).find(Boolean);
  return {
    ...trajectory,
    instruction: rewording(({ instruction }) => instruction) ?? trajectory.instruction,
    steps: trajectory.steps.map((step, position) => ({
      ...step,
      thought: rewording(({ thought }) => thought.get(position)) ?? step.thought,
      summary: rewording(({ summary }) => summary.get(position)) ?? step.summary,
    })),
    review: {
      accepted: said.some(({ decision }) => decision),
      reworded: said.some(isReworded),
      originalInstruction: trajectory.instruction,
    },
  };
}

/** Runs that go into one dataset. */
export function runSources(runs: readonly RunReader[]): Source[] {
  const reviews = runs.map(({ dir }) => readReview(dir));
  return runs.map((run) => runSource(run, reviews));
}

/** The kept trajectories of a run, as its reviewers left them. */
export function runSource(run: RunReader, reviews = [readReview(run.dir)]): Source {
  const attempts = run.keptAttempts();
  let kinds: Map<string, (() => Screen)[]> | undefined;
  const screenOf = (id: string | undefined): Screen => {
    if (id !== undefined) return run.screen(id);
    throw new DioramaError('This run was written by an older Diorama, and lacks the screens that the export needs.', {
      remedy: 'Run `diorama synth` again.',
    });
  };
  return {
    origin: run.settings.live ? 'real' : 'synthetic',
    settings: run.settings,
    rejected: run.tally().rejected,
    renderer: new Renderer(run.assets),
    count: attempts.length,
    trajectory(position) {
      const { steps, ...header } = run.trajectory(attempts[position] ?? NaN);
      const read = steps.map(({ screenshot: key, screen, ...step }) => ({
        ...step,
        screenshot: key === null ? null : { key, png: () => Promise.resolve(run.screenshot(key)) },
        screen: () => screenOf(screen),
      }));
      return Promise.resolve(reviewed({ ok: true, ...header, steps: read }, reviews));
    },
    kinds: () => (kinds ??= kindsIn(run)),
  };
}
