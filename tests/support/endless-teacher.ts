import { createRandom } from '../../src/base/random.js';
import { BOOKS } from './library-world.js';
import type { Script } from './scripted-server.js';
import { scriptedTeacher, stageOf, type Move } from './scripted-teacher.js';

const GOAL = /note \d+-\d+/;

/** One in twelve gives up. The others type their goal on one of three pages, so that no two are alike. */
function playOf(goal: string): Move[] {
  const random = createRandom(goal);
  if (random.below(12) === 0) return [['give_up']];
  const way: Move[] = [
    ['click', 'Books'],
    ['click', random.pick(BOOKS.slice(0, 3)).title],
  ];
  return [...way.slice(0, random.below(3)), ['type', 'Search', { text: goal }], ['stop']];
}

/** A teacher for the library world that never runs out of tasks, with walks of three to five calls and some follow-ups. */
export const endlessTeacher: Script = (request, index) => {
  const goal = GOAL.exec(request.prompt)?.[0] ?? '';
  const proposed = Array.from({ length: 8 }, (_, i) => `note ${String(request.body.seed)}-${i}`);
  const goals = stageOf(request) === 'propose' ? proposed : [goal];
  const isOnBookPage = request.prompt.includes('Step 4:');
  return scriptedTeacher({
    plays: Object.fromEntries(goals.map((it) => [it, playOf(it)])),
    wrap: () => (isOnBookPage ? { question: `Type ${goal}. What is the button called?`, answer: 'Reserve' } : {}),
  })(request, index);
};
