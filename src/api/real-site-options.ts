import { z } from 'zod';
import { DioramaError } from '../base/errors.js';
import { flag, flagOf, text } from './options.js';
import { recognizeSource } from './source.js';

/** How an evaluation reaches the real site, and what it may do there. */
export interface RealSiteOptions {
  /** A page of the site as it runs now, which may be at another origin than it was recorded at. */
  readonly url?: string;
  /** A Playwright storage state. */
  readonly auth?: string;
  /** For a disposable copy only. */
  readonly allowWrites?: boolean;
  readonly allowDeletes?: boolean;
  /** Patterns for requests that only read, though they are not GETs. */
  readonly allowRequest?: readonly string[];
  /** A shell command that restores the copy. It is run after each episode that wrote to it. */
  readonly resetCommand?: string;
}

export const realSiteShape = {
  url: text("the site's address").optional(),
  auth: text('the path of a storage state').optional(),
  ...{ allowWrites: flag, allowDeletes: flag },
  allowRequest: z.array(text('a pattern')).optional(),
  resetCommand: text('a shell command').optional(),
};

/** The site's full address, if one was given. An option that would do nothing is refused. */
export function realSiteUrl(options: RealSiteOptions): string | undefined {
  const refuse = (names: readonly (keyof RealSiteOptions)[], needed: keyof RealSiteOptions): void => {
    const idle = options[needed] ? undefined : names.find((name) => options[name]);
    if (idle) {
      throw new DioramaError(`${flagOf(idle)} does nothing without ${flagOf(needed)}.`, {
        remedy: 'Give both, or neither.',
      });
    }
  };
  refuse(['auth', 'allowWrites', 'allowRequest'], 'url');
  refuse(['allowDeletes', 'resetCommand'], 'allowWrites');
  if (options.url === undefined) return undefined;
  const source = recognizeSource([options.url]);
  if (source.kind === 'site') return source.urls[0];
  throw new DioramaError(`--url ${options.url} is a folder.`, { remedy: "Give the site's http(s) address." });
}
