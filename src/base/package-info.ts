import { createRequire } from 'node:module';

export function packageInfo(): { readonly version: string; readonly description: string } {
  return createRequire(import.meta.url)('../../package.json') as ReturnType<typeof packageInfo>;
}
