import path from 'node:path';
import { expect, test } from 'vitest';
import { libraryRecording } from '../../tests/support/library-world.js';
import { scratchFolder } from '../../tests/support/scratch-folder.js';
import { saveWorld } from '../world/store.js';
import { buildWorld } from '../world/world.js';
import { evalIgnorance } from './eval-ignorance.js';

test('counts the held-out steps that would truncate', async () => {
  const [dir, whole] = [scratchFolder(), libraryRecording()];
  const only = (...steps: number[]): ReturnType<typeof buildWorld> =>
    buildWorld({ ...whole, transitions: steps.map((step) => whole.transitions[step]!) });
  saveWorld(only(0, 4, 5), dir);
  await expect(evalIgnorance(dir)).rejects.toThrow('no held-out episodes');
  // A link that the world knows, a menu that it never saw open, and a book whose page it has only others like.
  saveWorld(only(0, 1, 6), path.join(dir, 'holdout'));
  const heldOut = { steps: 3, unknown: 1, partial: 1, blamed: 0, episodes: 3, cutShort: 2 };
  expect(await evalIgnorance(dir)).toEqual({ heldOut });
});
