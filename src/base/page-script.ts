import { readFileSync } from 'node:fs';

/** The bundle of `src/<folder>/page`, to run inside Chromium. The path holds from both `src` and `dist`. */
export function pageScript(folder: 'render' | 'live' | 'capture' | 'studio', extension: 'js' | 'css' = 'js'): string {
  return readFileSync(new URL(`../../dist/page/${folder}.${extension}`, import.meta.url), 'utf8');
}
