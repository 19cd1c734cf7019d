import type { Failure } from '../action/dialects/dialect.js';
import type { Split } from './format.js';
import { assertShareIsMet, drawSteps, realStepsFor, repeatsOf, stepsIn, type Mix } from './mix.js';
import type { Source, SourceTrajectory } from './source.js';
import { chooseValidationOfMix, kinshipKeys } from './split.js';

/** Where a trajectory is and where it goes. Plans are all that an export holds in memory for the whole run. */
export interface Planned {
  readonly source: Source;
  readonly position: number;
  readonly id: string;
  readonly split: Split;
}

export interface PlanOptions {
  readonly validationShare: number;
  readonly mix: Mix | undefined;
  /** How many steps a trajectory will take up in the dataset. */
  measure(trajectory: SourceTrajectory, source: Source): Promise<number | Failure>;
  leaveOut(reason: string): void;
}

interface Candidate extends Omit<Planned, 'split'> {
  readonly origin: Source['origin'];
  readonly steps: number;
  readonly keys: readonly string[];
  readonly isTask: boolean;
  /** One that the dialect cannot express still has its say in the split. */
  readonly isFit: boolean;
}

async function candidatesIn(sources: readonly Source[], options: PlanOptions): Promise<Candidate[]> {
  const candidates = new Map<string, Candidate>();
  for (const source of sources) {
    for (let position = 0; position < source.count; position++) {
      const trajectory = await source.trajectory(position);
      if (!trajectory.ok) options.leaveOut(trajectory.reason);
      else if (candidates.has(trajectory.id)) options.leaveOut('an earlier run has the same trajectory');
      else {
        const [{ id }, steps] = [trajectory, await options.measure(trajectory, source)];
        const isFit = typeof steps === 'number';
        if (!isFit) options.leaveOut(steps.reason);
        candidates.set(id, {
          ...{ source, position, id, isFit, origin: source.origin, steps: isFit ? steps : 0 },
          keys: kinshipKeys(trajectory, source),
          isTask: trajectory.aim !== undefined && 'entities' in trajectory.aim,
        });
      }
    }
  }
  return [...candidates.values()];
}

/** Every synthetic trajectory is taken; in a mix, only as many real ones as the share calls for. */
export async function planDataset(sources: readonly Source[], options: PlanOptions): Promise<Planned[]> {
  const { mix, validationShare } = options;
  const candidates = await candidatesIn(sources, options);
  const ofOrigin = (wanted: string): Candidate[] =>
    candidates.filter(({ origin, isFit }) => isFit && origin === wanted);
  const [synthetic, real] = [ofOrigin('synthetic'), ofOrigin('real')];
  const wanted = mix ? realStepsFor(stepsIn(synthetic), mix) : Infinity;
  const drawn = drawSteps(real, wanted);
  const taken = new Set([...synthetic, ...drawn]);
  const own = candidates.filter(({ source }) => !source.isRecording);
  const mixed = drawn.filter(({ source }) => source.isRecording);
  const validation = chooseValidationOfMix(own, mixed, validationShare);
  const plan = candidates
    .filter((candidate) => taken.has(candidate))
    .map((candidate) => ({
      ...candidate,
      split: validation.has(candidate) ? ('validation' as const) : ('train' as const),
    }));
  if (!mix || synthetic.length === 0) return plan;

  const repeatable = mix.mayRepeat && drawn.length === real.length ? drawn.filter((each) => !validation.has(each)) : [];
  const repeats = repeatsOf(repeatable, wanted - stepsIn(drawn)).flatMap((round, i) =>
    round.map((candidate) => ({ ...candidate, id: `${candidate.id}-${i + 2}`, split: 'train' as const })),
  );
  assertShareIsMet(
    { synthetic: stepsIn(synthetic), real: stepsIn([...drawn, ...repeats]), available: stepsIn(real) },
    mix,
  );
  return [...plan, ...repeats];
}
