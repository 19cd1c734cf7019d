import { DioramaError } from '../../base/errors.js';
import type { LiveResult, LiveTab } from '../../live/site.js';
import type { Screen } from '../../screen/screen.js';
import { consentAnswer } from './consent.js';
import { looksSignedOut } from './sign-in.js';
import { isEmptyShell, whyNotAPage } from './verdict.js';

/** The origins of the URLs, with the https and www twins that a site may send its visitors on to. */
export function originsOf(urls: readonly string[]): string[] {
  const origins = urls.flatMap((address) => {
    const url = URL.parse(address);
    if (!url || !/^https?:$/.test(url.protocol)) {
      throw new DioramaError(`${address} is not a web address.`, {
        remedy: 'Give a URL that begins with http:// or https://.',
      });
    }
    const isNamed = /\.[a-z][^.]*$/i.test(url.hostname);
    const twin = url.host.startsWith('www.') ? url.host.slice('www.'.length) : `www.${url.host}`;
    return (isNamed ? [url.host, twin] : [url.host]).flatMap((host) => [`${url.protocol}//${host}`, `https://${host}`]);
  });
  return [...new Set(origins)];
}

/** Some of what was recorded by then may show the site as a stranger sees it. */
export class SignInLost extends DioramaError {}

function refuseSignedOut(url: string, result: LiveResult, authFile: string, isFirst: boolean): void {
  // A sign-in page on another origin is never shown: the way there is refused.
  const wasSentAway = /outside|origin/.test(result.failure ?? '');
  if (result.status !== 401 && !wasSentAway && (result.failure || !looksSignedOut(result.screen))) return;
  const message = isFirst
    ? `${url} asks to sign in, so the session in ${authFile} has expired or is for another site.`
    : `The sign-in was lost along the way: ${url} now asks to sign in.`;
  throw new (isFirst ? DioramaError : SignInLost)(message, {
    remedy:
      'Sign in again, save the storage state, and start at a page behind the sign-in. ' +
      'If the app renews its token with a POST, admit that request with --allow-request.',
  });
}

/** Loads a start page, or throws if a recording that begins there would be worthless. */
export async function loadStart(
  tab: LiveTab,
  url: string,
  authFile: string | undefined,
  isFirst: boolean,
): Promise<Screen> {
  const result = await tab.load(url);
  if (authFile !== undefined) refuseSignedOut(url, result, authFile, isFirst);
  const blocked = [...new Set([...result.blocked, ...result.background])];
  const problem = whyNotAPage(result);
  if (!result.failure && (result.status ?? 0) < 400 && isEmptyShell(result.screen)) {
    throw new DioramaError(
      `${url} shows an empty shell.${blocked.length > 0 ? ` Blocked: ${blocked.slice(0, 5).join('; ')}.` : ''}`,
      {
        remedy:
          blocked.length > 0
            ? 'If one of these requests only reads, admit it with --allow-request PATTERN.'
            : 'Check that the page shows its content in a browser. If it needs a sign-in, give --auth FILE.',
      },
    );
  }
  if (problem) {
    throw new DioramaError(
      isFirst ? `Cannot start at ${url}: it ${problem}.` : `${url} stopped working along the way: it ${problem}.`,
      {
        remedy:
          'Check that the site is running and that the URL opens a page in a browser. If it needs a sign-in, give --auth FILE.',
      },
    );
  }
  return result.screen;
}

/** Loads a start page for the first time, and answers its cookie banner so that it shows on no screen. */
export async function enter(tab: LiveTab, url: string, authFile: string | undefined): Promise<Screen> {
  const screen = await loadStart(tab, url, authFile, true);
  const answer = consentAnswer(screen);
  if (!answer) return screen;
  await tab.performForGood({ type: 'click', target: { element: answer.id } });
  return loadStart(tab, url, authFile, true);
}
