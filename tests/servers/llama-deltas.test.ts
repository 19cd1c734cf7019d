import { expect, it, onTestFinished } from 'vitest';
import { tryDeltas } from '../../bench/small-model.js';
import { openModels } from '../../src/model/models.js';
import { libraryWorld } from '../support/library-world.js';
import { startLlama } from '../support/llama.js';

it('gets valid screens from the smallest model, by its schema alone', async () => {
  const { model, baseUrl, stop } = await startLlama();
  const models = openModels({ model, baseUrl, vision: false });
  onTestFinished(async () => void (await Promise.all([models.close(), stop()])));
  expect(await tryDeltas(libraryWorld(), models, 2)).toEqual([null, null]);
});
