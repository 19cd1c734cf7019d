import { readFileSync } from 'node:fs';
import path from 'node:path';
import { build } from '../src/api/build.js';
import type { AgentOptions } from '../src/api/eval-agent-options.js';
import { evalAgent } from '../src/api/eval-agent.js';
import { exportRuns } from '../src/api/export.js';
import { synth } from '../src/api/synth.js';
import { train } from '../src/api/train.js';
import type { OnProgress } from '../src/base/progress.js';
import { ProgressBars } from '../src/cli/progress-bars.js';
import type { LiveEpisode } from '../src/eval/agent/live.js';
import { PRESETS } from '../src/learn/presets.js';
import { readRows } from '../src/learn/rows.js';
import { readTaskSet } from '../src/reward/task-set.js';
import { isWorldFolder } from '../src/world/store.js';
import { startGitea } from '../tests/support/sites/gitea.js';
import type { Figure } from './figure.js';
import { resultsOf } from './worlds.js';

const [EPISODES, HELD_OUT, LEAST_TASKS, MAX_STEPS] = [300, 0.2, 50, 10];
const DIALECT = 'compact';

async function assertUnseen(tasks: string, files: readonly string[]): Promise<void> {
  const tests = readTaskSet(tasks).tasks.filter(({ split }) => split === 'test');
  if (tests.length < LEAST_TASKS) throw new Error(`The site gave ${tests.length} test tasks, not ${LEAST_TASKS}`);
  for await (const { episode, prompt } of readRows(files)) {
    const seen = tests.find(
      ({ id, instruction }) => id === episode || String(prompt[1]!.content).startsWith(`${instruction}\n`),
    );
    if (seen) throw new Error(`The test task ${seen.id} is among the training rows`);
  }
}

function solvedIn(report: string): string[] {
  const lines = readFileSync(path.join(report, 'episodes.jsonl'), 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line) as LiveEpisode).flatMap(({ id, score }) => (score?.success ? id : []));
}

async function closeLoop(url: string, dir: string, onProgress: OnProgress): Promise<Figure[]> {
  const [world, run, dataset, tasks, student] = ['world', 'run', 'dataset', 'tasks', 'student'].map((name) =>
    path.join(dir, name),
  ) as [string, string, string, string, string];
  if (!isWorldFolder(world)) await build(url, { out: world, onProgress });
  await synth(world, { out: run, episodes: EPISODES, textOnly: true, onProgress });
  const split = { validationShare: HELD_OUT, onProgress };
  const { leftOut } = await exportRuns(run, { out: dataset, format: ['trl'], dialect: DIALECT, ...split });
  // Apart from the rows, so that a task which the dialect cannot show is still tested.
  await exportRuns(run, { out: tasks, format: ['tasks'], ...split });
  await assertUnseen(tasks, [path.join(dataset, 'trl-text.jsonl')]);

  const test = async (name: string, agent: AgentOptions): Promise<Figure> => {
    const out = path.join(dir, `eval-${name}`);
    const { success } = await evalAgent(world, { ...agent, tasks, url, dialect: DIALECT, maxSteps: MAX_STEPS, out });
    const { value, low, high, n } = success!;
    const interval = [low, high].map((share) => Math.round(100 * share)).join(' to ');
    return { name: `${name}: success on ${n} tasks (95% interval ${interval})`, value: 100 * value, unit: '%' };
  };
  const testBaselines = async (): Promise<Figure[]> => [
    await test('word-overlap', { baseline: 'word-overlap' }),
    await test('random', { baseline: 'random' }),
    await test('untrained', { model: `hf:${PRESETS.small.model}`, constrain: true }),
  ];
  // One core trains while the other tests the baselines.
  process.env.OMP_NUM_THREADS ??= '1';
  const training = train(dataset, { out: student, preset: 'small', validate: false, onProgress });
  const [{ rows }, ofStudent, ofBaselines] = await Promise.all([
    training,
    training.then(() => test('student', { model: student })),
    testBaselines(),
  ]);
  const successes = [ofStudent, ...ofBaselines];
  const [trained, ...baselines] = successes.map(({ value }) => value);
  const [byStudent, byOverlap] = ['student', 'word-overlap'].map((name) => solvedIn(path.join(dir, `eval-${name}`)));
  const alone = (these: string[], those: string[]): number => these.filter((id) => !those.includes(id)).length;
  return [
    { name: 'rows trained on', value: rows, unit: '' },
    {
      name: `trajectories of ${EPISODES} that the dialect cannot show`,
      value: Object.values(leftOut).reduce((a, b) => a + b, 0),
      unit: '',
    },
    ...successes,
    {
      name: 'tasks that the student solves and word overlap does not, beside the reverse',
      value: alone(byStudent!, byOverlap!),
      unit: '',
      baseline: alone(byOverlap!, byStudent!),
    },
    {
      name: 'the student over the best of the three',
      value: trained! / Math.max(...baselines),
      unit: '×',
      target: '2',
    },
  ];
}

/** Records a site, trains a student on its simulation, and tests it on the site. Run again, it resumes. */
export async function benchLoop(given: string | undefined): Promise<Figure[]> {
  const start = performance.now();
  const site = given === undefined ? await startGitea() : { url: given, stop: async () => undefined };
  const dir = resultsOf(given === undefined ? 'loop' : `loop-${new URL(given).host.replace(':', '-')}`);
  const bars = new ProgressBars();
  try {
    const figures = await closeLoop(site.url, dir, (progress) => bars.show(progress));
    return [...figures, { name: 'all of it', value: (performance.now() - start) / 60_000, unit: 'min' }];
  } finally {
    bars.stop();
    await site.stop();
  }
}
