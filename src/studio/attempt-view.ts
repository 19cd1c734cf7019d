import { targetOf } from '../action/action.js';
import type { TrajectoryReview } from '../run/review.js';
import type { LoggedStep } from '../run/run.js';
import { centerOf } from '../screen/geometry.js';
import { observationView, printedAction } from './agent-words.js';
import type { StepView } from './protocol.js';

function targetIn({ action, observation }: LoggedStep): StepView['target'] {
  const target = targetOf(action);
  if (!target || 'point' in target) return target;
  const element = observation.elements.find(({ id }) => id === target.element);
  if (!element) return undefined;
  const { name, ref, box, point } = element;
  return { name, ref, box, point: point ?? centerOf(box) };
}

/** The innermost elements alone, since those around them repeat their words. */
function sketchOf({ observation: { elements } }: LoggedStep): StepView['sketch'] {
  return elements
    .filter(({ point, name, depth }, i) => {
      const inner = elements[i + 1];
      return point && name && !(inner && inner.depth > depth && inner.name);
    })
    .map(({ name, box, role }) => ({ name, box, isText: /text(view)?$|heading/i.test(role) }));
}

export function stepView(step: LoggedStep, position: number, review: TrajectoryReview | undefined): StepView {
  const { observation, action, rung, cluster, screenshot, screen } = step;
  return {
    ...{ action, rung, cluster, screenshot, screen, url: observation.url, viewport: observation.viewport },
    thought: { original: step.thought, reworded: review?.thought.get(position) },
    summary: { original: step.summary, reworded: review?.summary.get(position) },
    printed: printedAction(action, observation) ?? JSON.stringify(action),
    observation: observationView(observation),
    sketch: screenshot || screen ? [] : sketchOf(step),
    target: targetIn(step),
  };
}
