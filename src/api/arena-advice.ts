import { targetIdOf, type Action } from '../action/action.js';
import type { Dialect } from '../action/dialects/dialect.js';
import { validReplies } from '../eval/agent/model-policy.js';
import { printSteps } from '../export/printed-episode.js';
import type { SourceStep } from '../export/source.js';
import { startOf, type Task } from '../reward/task.js';
import type { Observation, ObservedElement } from '../screen/observation.js';
import { controlOf } from '../screen/controls.js';
import type { Screen } from '../screen/screen.js';
import { screenOf } from '../sim/episode.js';
import type { Verdict } from '../sim/oracle.js';
import type { Play } from './arena-play.js';
import type { Client } from './arena-views.js';
import type { Arena } from './arena.js';
import { sceneOf } from './eval-agent-scene.js';

/** What the arena knows and an agent does not: where each control leads, and how a task is solved. */

export interface Advice extends Verdict {
  /** The element that stands for the control in the observation. The action is aimed at it. */
  readonly element: ObservedElement;
}

/** Android lists the texts in a row, and not the row that takes the tap. */
function standIn(screen: Screen, { elements }: Observation, action: Action): ObservedElement | undefined {
  const id = targetIdOf(action) ?? NaN;
  const control = controlOf(screen.root, id);
  const within = elements.filter((each) => each.point && controlOf(screen.root, each.id) === control);
  return within.find((each) => each.id === id) ?? within.find(({ name }) => name) ?? within[0];
}

/** The oracle's verdict on each control that the agent is shown. */
export async function adviceFor(arena: Arena, play: Play, client?: Client): Promise<Advice[]> {
  await arena.warmUp();
  const { observation } = await arena.view(play, { screenshot: false }, client);
  return (await arena.simulator.oracle(play.episode)).flatMap((verdict) => {
    const element = standIn(screenOf(play.episode), observation, verdict.action);
    return element ? [{ ...verdict, element, action: { ...verdict.action, target: { element: element.id } } }] : [];
  });
}

/** The text that begins the action. Where a dialect cannot type at a field, that is a click on it. */
export function printAdvice(
  { action, element }: Advice,
  dialect: Dialect,
  observation: Observation,
): string | undefined {
  const { aims, submits } = dialect.typing;
  const forms: Action[] =
    action.type !== 'type'
      ? [action]
      : aims
        ? [false, true].map((clear) => ({ ...action, clear, submit: action.submit && submits }))
        : [{ type: 'click', target: { element: element.id } }];
  return forms.map((form) => dialect.print(form, observation)).find((printed) => printed.ok)?.text;
}

/** Whole replies that each take a valid action: those that `eval agent --constrain` lets a model choose from. */
export async function choicesFor(arena: Arena, play: Play, client?: Client): Promise<string[]> {
  const { dialogue, screens, episode, last } = play;
  const { observation } = await arena.view(play, { screenshot: false }, client);
  const scene = sceneOf(dialogue, observation, (step) =>
    arena.simulator.renderer.screenshot(screens[step] ?? screenOf(episode)),
  );
  // Of the history, only the last action bears on what is valid.
  return validReplies({ ...scene, seed: '', history: last ? [{ observation, action: last.action }] : [] });
}

/** Whole replies that solve the task, as an export has them. Null if the dialect or the world cannot make a step. */
export async function solutionOf(arena: Arena, task: Task, dialect: Dialect): Promise<string[] | null> {
  const { simulator, world } = arena;
  const { language, solution } = task;
  await arena.warmUp();
  const steps: SourceStep[] = [];
  let episode = startOf(world, task);
  for (const { action, ...words } of solution) {
    const [screen, observation] = [screenOf(episode), await simulator.observe(episode)];
    const step = await simulator.step(episode, action);
    if (step.refusal || step.partial) return null;
    steps.push({ action, observation, ...words, rung: step.rung, screenshot: null, screen: () => screen });
    episode = step.episode;
  }
  const printed = await printSteps({ steps, language }, simulator.renderer, dialect);
  return printed.ok ? printed.steps.map((step) => dialect.assistantTurn(step)) : null;
}
