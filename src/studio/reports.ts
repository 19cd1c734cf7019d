import path from 'node:path';
import type { DataReport, RunReport } from '../api/eval-data.js';
import type { FidelityReport } from '../api/eval-fidelity.js';
import type { Estimate } from '../eval/agent/estimate.js';
import type { AgentReport } from '../eval/agent/report.js';
import type { Verdict } from '../eval/data/quality.js';
import { LABELS } from '../eval/fidelity/report.js';
import type { ReplayReport } from '../eval/replay/report.js';
import type { GrowReport } from '../learn/grow/report.js';
import type { Rating } from '../run/review.js';
import { percent, spaced } from './words.js';
import type { Curves, Measure, ReportView } from './protocol.js';

const VERSION = 1;
const FAILURES_SHOWN = 5;

type View = Omit<ReportView, 'path'>;

export interface ShownReport {
  readonly views: readonly ReportView[];
  /** A judge's ratings, by the trajectory's id and then by the judge's name. */
  readonly verdicts: ReadonlyMap<string, ReadonlyMap<string, Rating>>;
}

export function judgeName(model: string): string {
  return `judge: ${model}`;
}

export function ratingOf({ faults, ...scores }: Verdict): Required<Rating> {
  return { scores, faults };
}

const share = (name: string, part: number, whole: number): Measure => ({
  ...{ name, text: `${part} of ${whole}` },
  share: whole > 0 ? part / whole : 0,
});

function estimates(named: Readonly<Record<string, Estimate | null>>): Measure[] {
  return Object.entries(named).flatMap(([name, it]) =>
    it ? { name, share: it.value, text: `${percent(it.value)} (${percent(it.low)} to ${percent(it.high)})` } : [],
  );
}

function agentView(report: AgentReport): View {
  const title = `Agent: ${report.agent}${report.constrained ? ', constrained' : ''}`;
  const { success, progress } = report;
  const intervals = `in the ${report.dialect} dialect, with 95% intervals.`;
  if (report.mode === 'offline') {
    const { typeMatch, actionMatch, steps, episodes } = report;
    const measures = estimates({
      'Action match': actionMatch,
      'Type match': typeMatch,
      Progress: progress,
      Success: success,
    });
    return { title, note: `Offline, on ${steps} steps of ${episodes} trajectories, ${intervals}`, measures };
  }
  const { falseCompletion, sideEffects, byKind, judged, tasks } = report;
  const kinds = Object.fromEntries(Object.entries(byKind).map(([kind, it]) => [`Success: ${kind}`, it]));
  return {
    title,
    note: `${report.mode === 'site' ? 'On the real site' : 'In the world'}, on ${judged} judged of ${tasks} tasks, ${intervals}`,
    measures: estimates({
      Success: success,
      Progress: progress,
      'False completion': falseCompletion,
      'Side effects': sideEffects,
      ...kinds,
    }),
  };
}

function replayView({ app, url, passed, identical, total, causes, failures }: ReplayReport): View {
  return {
    title: `Replay: ${app}`,
    note: `Simulated trajectories, run again on ${url}.`,
    measures: [
      share('Passed', passed, total),
      share('With no difference on any screen', identical, total),
      ...Object.entries(causes).map(([cause, count]) => share(spaced(cause), count, total)),
    ],
    findings: failures.slice(0, FAILURES_SHOWN).map((it) => `${it.instruction} Step ${it.step}: ${it.detail}`),
  };
}

function fidelityView({ app, transitions, scores, rungs, partial }: FidelityReport): View {
  const scored = Object.entries(LABELS).flatMap(([metric, name]) => {
    const value = scores[metric as keyof typeof LABELS];
    const scale = ['textF1', 'boxOverlap', 'ssim'].includes(metric) ? 1 : 100;
    return value === null ? [] : { name, text: value.toFixed(2), share: value / scale };
  });
  const steps = Object.entries({ ...rungs, partial }).map(([rung, count]) => share(spaced(rung), count, transitions));
  return {
    title: `Fidelity: ${app}`,
    note: 'Predicted screens against recorded ones.',
    measures: [...scored, ...steps],
  };
}

function dataView({ dir, trajectories, length, coverage, diversity, quality }: RunReport): View {
  const judged = Object.entries(quality?.scores ?? {}).map(([name, score]) =>
    name === 'irrelevantSteps'
      ? { name: spaced(name), text: score.toFixed(2) }
      : { name: spaced(name), text: percent(score), share: score },
  );
  return {
    title: `Data: ${path.basename(dir)}`,
    note: `${trajectories} trajectories${quality ? `, of which ${quality.judged} were model-judged by ${quality.judge}` : ''}.`,
    measures: [
      ...(coverage ? [share('Clusters covered', coverage.visited, coverage.of)] : []),
      { name: 'Diversity, in PCA dimensions', text: `${diversity.dimensions} in ${diversity.sample} instructions` },
      { name: 'Actions before the stop', text: length.mean.toFixed(2) },
      ...judged,
    ],
  };
}

function growView(report: GrowReport): View {
  const curvesOf = (title: string, measure: 'loss' | 'actionMatch'): Curves => ({
    ...{ title, xLabel: 'trajectories trained on' },
    series: Object.entries({ Grow: report.rounds, 'Plain scaling': report.plain })
      .map(([name, all]) => ({
        name,
        points: all.flatMap(({ trajectories: x, [measure]: y }) => (typeof y === 'number' ? { x, y } : [])),
      }))
      .filter(({ points }) => points.length > 0),
  });
  const curves = [curvesOf('Test loss', 'loss'), curvesOf('Action match', 'actionMatch')];
  const note = `Rounds so far: ${report.rounds.length}.`;
  return { title: 'Grow', note, measures: [], curves: curves.filter(({ series }) => series.length > 0) };
}

type Report = AgentReport | ReplayReport | FidelityReport | DataReport | GrowReport;

function viewsOf(report: Report): View[] {
  switch (report.kind) {
    case 'agent':
      return [agentView(report)];
    case 'replay':
      return [replayView(report)];
    case 'fidelity':
      return [fidelityView(report)];
    case 'data':
      return report.runs.map(dataView);
    case 'grow':
      return [growView(report)];
    default:
      // Other tools write files of this name too.
      return [];
  }
}

function verdictsIn(report: Report): ShownReport['verdicts'] {
  const qualities = report.kind === 'data' ? report.runs.flatMap(({ quality }) => quality ?? []) : [];
  return new Map(
    qualities.flatMap(({ judge, verdicts }) =>
      Object.entries(verdicts).map(([id, verdict]) => [id, new Map([[judgeName(judge), ratingOf(verdict)]])] as const),
    ),
  );
}

/** Takes the text of the `report.json` in a folder. One that cannot be read is shown as such. */
export function shownReport(folder: string, json: string): ShownReport {
  try {
    const report = JSON.parse(json) as Report;
    const views = viewsOf(report).map((view) => ({ path: folder, ...view }));
    if (views.length === 0 || report.version === VERSION) return { views, verdicts: verdictsIn(report) };
  } catch {
    // As below.
  }
  const note = 'Its report.json is damaged, or of another version of Diorama. Run the command that wrote it again.';
  return { views: [{ path: folder, title: 'Unreadable report', note, measures: [] }], verdicts: new Map() };
}
