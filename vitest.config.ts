import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** They replace a module, or a timer that a module keeps, so they cannot share modules with other files. */
const ISOLATED = ['src/api/build-resume.test.ts', 'src/model/patience.test.ts'];
const QUICK = { setupFiles: 'tests/support/seed-properties.ts', testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    globalSetup: 'tests/support/global-setup.mjs',
    // By default one of two cores would be left idle.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // Loading the modules again for each file would take longer than its tests.
    poolOptions: { forks: { isolate: false } },
    projects: [
      {
        test: {
          ...QUICK,
          name: 'quick',
          include: ['src/**/*.test.ts', 'tests/*.test.ts'],
          exclude: ISOLATED,
          unstubEnvs: true,
        },
      },
      { test: { ...QUICK, name: 'quick-isolated', include: ISOLATED, pool: 'threads' } },
      {
        test: { name: 'servers', include: ['tests/servers/*.test.ts'], testTimeout: 600_000, hookTimeout: 600_000 },
      },
    ],
  },
});
