/** Apart from the matchers so that `--help` can list them without loading anything heavy. */
export const MATCHER_NAMES = ['strict', 'aitw', 'gui-odyssey', 'ui-s1'] as const;

export type MatcherName = (typeof MATCHER_NAMES)[number];
