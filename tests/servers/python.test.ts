import { expect, it } from 'vitest';
import { unitTestsOnLibrary } from '../support/python-checks.js';
import { scratchFolder } from '../support/scratch-folder.js';

it("is driven by OpenEnv's client, passes Gymnasium's checker, and trains with TRL's GRPOTrainer", async () => {
  const modules = ['test_clients', 'test_gymnasium', 'test_trl'];
  const { code, stderr } = await unitTestsOnLibrary('clients', modules, scratchFolder());
  expect(code, stderr).toBe(0);
  expect(stderr).toMatch(/Ran \d\d tests/);
});
