import { DioramaError } from '../../base/errors.js';
import type { Platform } from '../../screen/screen.js';
import { androidWorld, androidWorldM3a } from './androidworld.js';
import { autoGlm } from './autoglm.js';
import { browserGym } from './browsergym.js';
import { compact } from './compact.js';
import type { Dialect } from './dialect.js';
import { CLIENT_MAX_PIXELS } from './frame.js';
import { qwenDialects } from './qwen.js';
import { UI_SIMULATOR_DIALECTS } from './ui-simulator.js';
import { uiTarsDialects } from './ui-tars.js';
import { webArena } from './webarena.js';

function dialectsWithin(maxPixels: number): Dialect[] {
  return [
    ...[webArena, androidWorld, androidWorldM3a, ...UI_SIMULATOR_DIALECTS, browserGym, compact],
    ...[...qwenDialects(maxPixels), ...uiTarsDialects(maxPixels), autoGlm(maxPixels)],
  ];
}

export const DIALECTS: readonly Dialect[] = dialectsWithin(CLIENT_MAX_PIXELS);

/** Whether the dialect of that name points at a screenshot. No platform's default does. */
export function namesPlaces(name: string | undefined): boolean {
  return DIALECTS.some((dialect) => dialect.name === name && dialect.frame);
}

/** The dialect of that name, or else the platform's default. `maxPixels` limits the screenshots that it is shown. */
export function dialectFor(platform: Platform, name?: string, maxPixels?: number): Dialect {
  if (name === undefined) return platform === 'web' ? webArena : androidWorld;
  const all = maxPixels === undefined ? DIALECTS : dialectsWithin(maxPixels);
  const fitting = all.filter(({ platforms }) => platforms.includes(platform));
  const dialect = fitting.find((candidate) => candidate.name === name);
  if (dialect) return dialect;
  throw new DioramaError(`There is no dialect named "${name}" for ${platform} apps.`, {
    remedy: `Choose from: ${fitting.map((candidate) => candidate.name).join(', ')}.`,
  });
}
