import { expect, it } from 'vitest';
import { click, libraryWorld, search } from '../../../tests/support/library-world.js';
import { STOP, trajectoryOf } from '../../../tests/support/runs.js';
import type { Action } from '../../action/action.js';
import { firstScreen } from '../../sim/navigation-rules.js';
import { aimOfWalk, type Circumstances } from './aim.js';

const screen = firstScreen(libraryWorld());

function aimOf(instruction: string, actions: Action[], known: Partial<Circumstances> = {}): object {
  const walk = trajectoryOf(instruction, actions);
  return aimOfWalk({ ...walk, steps: walk.steps.map((step) => ({ ...step, screen })) }, { seed: 4, ...known });
}

it('has an aim where the instruction names the end, or asks a question', () => {
  const stages = [{ at: 1, label: 'Books' }];
  expect(aimOf('Show the books', [click(screen, 'books'), STOP])).toMatchObject({ ending: 'place', stages, seed: 4 });
  expect(aimOf('Search for moss', [search(screen, 'moss'), STOP])).toMatchObject({ ending: 'place' });
  const typeAndSend = [search(screen, 'moss', false), click(screen, 'go'), STOP];
  expect(aimOf('Search for moss', typeAndSend)).toMatchObject({ ending: 'place', stages: [{ at: 2, label: 'moss' }] });
  const answer: Action = { type: 'stop', answer: '$8', feasible: true };
  expect(aimOf('What is cheapest?', [click(screen, 'books'), answer])).toMatchObject({ ending: 'stop' });
});

it.each<[string, string, string, Partial<Circumstances>]>([
  ['does not name', 'Find something to read', 'books', {}],
  ['open', 'Show the books', 'books', { isGeneral: true }],
  ['several parts', 'Show the books', 'books', { goals: ['One', 'Two'] }],
  ['does not have', 'Show the books', 'books', { isForeign: true }],
  ['no effect', 'Remind me', 'remind', {}],
])('has none otherwise: %s', (reason, instruction, id, known) => {
  expect(aimOf(instruction, [click(screen, id), STOP], known)).toEqual({ unchecked: expect.stringContaining(reason) });
});
