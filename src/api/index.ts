export { Arena, type Opening, type View, type Wants } from './arena.js';
export { adviceFor, choicesFor, solutionOf, type Advice } from './arena-advice.js';
export type { ArenaOptions } from './arena-options.js';
export { isTruncated, rewardOf, verdictOf, type Play } from './arena-play.js';
export { groupRewards, type Group } from './arena-rewards.js';
export {
  openBrowserGymAgent,
  type BrowserGymAgent,
  type BrowserGymOptions,
  type BrowserGymStep,
} from './browsergym.js';
export { build, type WorldSummary } from './build.js';
export { exportRuns, type ExportSummary } from './export.js';
export type { BuildOptions } from './build-options.js';
export { evalAgent, type AgentSummary } from './eval-agent.js';
export type { AgentOptions } from './eval-agent-options.js';
export type { Policy, View as PolicyView } from '../eval/agent/policy.js';
export { evalData, type DataOptions, type DataSummary } from './eval-data.js';
export { evalFidelity, type FidelityOptions, type FidelitySummary } from './eval-fidelity.js';
export { evalIgnorance, type IgnoranceOptions, type IgnoranceSummary } from './eval-ignorance.js';
export { evalReplay, type ReplayOptions, type ReplaySummary } from './eval-replay.js';
export { evalStates, type StatesReport } from '../eval/states.js';
export type { ExportOptions } from './export-options.js';
export { grow, type GrowSummary } from './grow.js';
export type { GrowOptions } from './grow-options.js';
export type { ModelOptions } from './model-options.js';
export type { SynthOptions } from './synth-options.js';
export { run, type RunOptions, type RunSummary } from './run.js';
export { openSimulation, type Simulation, type SimulationOptions } from './simulation.js';
export { estimateSynth, type SynthEstimate } from './synth-estimate.js';
export { synth, type SynthSummary } from './synth.js';
export { worker, type WorkerOptions, type WorkerSummary } from './worker.js';
export { teacherForcingLoss, train, type LossOptions, type TrainSummary } from './train.js';
export type { TrainOptions } from './train-options.js';

export type { Action, Direction, Target } from '../action/action.js';
export type { Dialect, Parsed, Printed, PromptMessage, Reply, Situation, Turn } from '../action/dialects/dialect.js';
export { dialectFor } from '../action/dialects/dialects.js';
export type { Env, Refusal, Rung, StepResult } from '../action/env.js';
export { DioramaError } from '../base/errors.js';
export type { OnProgress, Progress } from '../base/progress.js';
export { readTaskSet, type TaskSet } from '../reward/task-set.js';
export type { Task } from '../reward/task.js';
export type { Score } from '../reward/progress.js';
export type { Observation, ObservedElement } from '../screen/observation.js';
export { printObservation } from '../screen/observe.js';
export type { App } from '../world/recording.js';
export type { Screen } from '../screen/screen.js';
export type { SimulatedEnv } from '../sim/env.js';
export type { Verdict } from '../sim/oracle.js';
export { sameKind, sameState } from '../world/equivalence.js';
