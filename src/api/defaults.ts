/** Apart from the options' schemas so that `--help` can show them without loading anything heavy. */
export const DEFAULTS = {
  episodes: 100,
  seed: 0,
  workerConcurrency: 8,
  formats: ['episodes', 'trl'],
  validationShare: 0.1,
  syntheticShare: 0.3,
  port: 8000,
  studioPort: 4747,
  capacity: 2000,
  idleTimeout: 1800,
  maxSteps: 30,
} as const;

/** Small enough that a first try ends within a minute on two cores. */
export const SAMPLE_DEFAULTS = { maxScreens: 60, episodes: 40 } as const;

export const ON_UNKNOWN = ['truncate', 'noop', 'imagine'] as const;

export const GROW = { episodes: 100, rounds: 3, variants: 4, replay: 0.5, testShare: 0.15 } as const;
