import { fail, type Failure } from '../action/dialects/dialect.js';
import { getOrAdd } from '../base/collections.js';
import { makeTask, type MadeTask } from '../reward/make-task.js';
import { TASKS_FILE, TASKS_VERSION } from '../reward/task-set.js';
import type { Format } from './format.js';
import type { PrintedEpisode } from './printed-episode.js';
import type { Source, SourceTrajectory } from './source.js';

const USAGE = `One task a line: \`{id, world, split, instruction, language, kind, start, url, seed, solution, milestones, check}\`. \`split\` is \`train\` or \`test\`, and the
test tasks are the validation trajectories of the other formats. \`solution\` is one way to do it. The check needs no model and accepts any path.

\`\`\`sh
diorama serve WORLD --tasks .
\`\`\``;

function madeOf(trajectory: SourceTrajectory, { origin, settings }: Source): MadeTask | Failure {
  const { id, instruction, language, kind = '', aim, effects = [] } = trajectory;
  if (origin === 'real') return fail('it was not made in a world');
  if (!aim) return fail('its run does not say what it was meant to achieve');
  if ('unchecked' in aim) return fail(aim.unchecked);
  if (settings.switches?.perturbLayout) return fail('its screens were perturbed');
  const isWritten = ({ rung }: SourceTrajectory['steps'][number], position: number): boolean => {
    const { learned, traced } = effects[aim.writes.indexOf(position)] ?? {};
    return rung === 'imagine' || (rung === 'delta' && (learned ?? traced) === undefined);
  };
  if (settings.models?.simulator !== undefined && trajectory.steps.some(isWritten)) {
    return fail('a model wrote some of its screens, which may not come out the same again');
  }
  const steps = trajectory.steps.map((step) => ({ ...step, screen: step.screen() }));
  return makeTask({ id, world: settings.worldId, instruction, language, kind, aim, effects, steps });
}

const made = new WeakMap<SourceTrajectory, MadeTask | Failure>();

function taskOf({ trajectory, source }: PrintedEpisode): MadeTask | Failure {
  return getOrAdd(made, trajectory, () => madeOf(trajectory, source));
}

export const tasksFormat: Format = {
  name: 'tasks',
  isTextOnly: true,
  obstacle(episode) {
    const result = taskOf(episode);
    return result.ok ? undefined : `no check can be made: ${result.reason}`;
  },
  files: [
    {
      name: TASKS_FILE,
      isWhole: true,
      usage: USAGE,
      rows(entry) {
        const result = taskOf(entry);
        const split = entry.split === 'train' ? 'train' : 'test';
        return result.ok ? [{ version: TASKS_VERSION, split, ...result.task }] : [];
      },
    },
  ],
};
