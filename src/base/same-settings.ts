import { DioramaError } from './errors.js';

/** What decides a result, each under the name that a user knows it by, such as `--seed`. */
export type Pinned = Readonly<Record<string, unknown>>;

const LONGEST_VALUE = 80;

function inWords(value: unknown): string {
  if (value === undefined) return 'not given';
  return typeof value === 'boolean' ? (value ? 'on' : 'off') : JSON.stringify(value).slice(0, LONGEST_VALUE);
}

/** Each setting that differs, with both its values. `earlier` may have been through JSON. */
export function changesIn(earlier: Pinned, now: Pinned): string[] {
  return Object.keys({ ...earlier, ...now })
    .filter((name) => JSON.stringify(earlier[name]) !== JSON.stringify(now[name]))
    .map((name) => `${name} was ${inWords(earlier[name])} and is now ${inWords(now[name])}`);
}

/** Work goes on only with the settings that it was begun with. `what` is such as "The run in out/run". */
export function assertSameSettings(what: string, earlier: Pinned, now: Pinned): void {
  const changes = changesIn(earlier, now);
  if (changes.length === 0) return;
  throw new DioramaError(`${what} was begun with other settings: ${changes.join('; ')}.`, {
    remedy: 'Give the earlier ones to go on with it. To begin anew, choose another --out, or add --fresh.',
  });
}
