import type { Game } from '../eval/agent/live.js';
import type { Task } from '../reward/task.js';
import { screenOf } from '../sim/episode.js';
import { verdictOf } from './arena-play.js';
import type { Arena } from './arena.js';
import { sceneOf } from './eval-agent-scene.js';

export const UNJUDGED = {
  unknown: 'the world does not know an action',
  partial: 'the world knows only part of a screen',
  failure: 'the simulator failed',
};

export function worldGame(arena: Arena, task: Task): Game {
  let play = arena.start({ task: task.id });
  return {
    async look() {
      const { dialogue, screens, episode } = play;
      const { observation } = await arena.view(play, { screenshot: false });
      const { renderer } = arena.simulator;
      return sceneOf(dialogue, observation, (step) => renderer.screenshot(screens[step] ?? screenOf(episode)));
    },
    async act(reply) {
      play = await arena.step(play, reply);
      const { action, mistake, error, ignorance = 'failure' } = play.last ?? {};
      return { action, mistake, error, verdict: play.ending && (verdictOf(play) ?? UNJUDGED[ignorance]) };
    },
  };
}
