/** Apart from the dialects themselves so that `--help` can list them without loading anything heavy. */
export const DIALECT_NAMES = [
  ...['webarena', 'androidworld', 'androidworld-m3a', 'ui-simulator', 'browsergym', 'compact'],
  ...['qwen2.5-vl', 'qwen3-vl', 'gui-owl', 'ui-tars-1.0', 'ui-tars-1.5', 'autoglm'],
] as const;
