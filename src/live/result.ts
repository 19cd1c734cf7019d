import { isDeepStrictEqual } from 'node:util';
import type { Action } from '../action/action.js';
import type { Redactor } from '../screen/redact.js';
import { treeHash, type Screen } from '../screen/screen.js';
import type { Capture } from './capture.js';
import type { Permissions } from './request-policy.js';
import type { Habits, Sent, Traffic } from './traffic.js';

export interface LiveResult {
  /** Redacted and settled. */
  readonly screen: Screen;
  /** Of the document, if one was fetched. */
  readonly status?: number;
  /** To another document, or another route of a single-page app. Ids start afresh. */
  readonly navigated: boolean;
  /** A document was loaded, which a change of route does without. */
  readonly newDocument: boolean;
  /** The screen is a popup's, and this tab now acts on the popup. */
  readonly newTab: boolean;
  /** Why, for each request of the action that was not sent. If there are any, the screen is not the action's true result. */
  readonly blocked: string[];
  /** The same for telemetry, and for what the page sent by itself. */
  readonly background: string[];
  readonly wrote: boolean;
  /** The action would have changed data, and was held back. */
  readonly triedToWrite: boolean;
  /** Why the screen shows no result: the action could not be done, or led to something that is not a page of the site. */
  readonly failure?: string;
}

interface Step extends Pick<Traffic, 'sent' | 'status' | 'failed'> {
  /** None for a load. */
  readonly action: Action | undefined;
  readonly before: Screen | undefined;
  readonly taken: Capture;
  readonly failure: string | undefined;
  readonly newTab: boolean;
}

function showsNothing({ action, before, taken: { screen, isNewPage } }: Step): boolean {
  if (action?.type !== 'click' || !before || isNewPage) return false;
  return treeHash(before.root) === treeHash(screen.root) && isDeepStrictEqual(before.view.fields, screen.view.fields);
}

function failureOf({ sent, failed, failure, taken }: Step, origins: readonly string[]): string | undefined {
  const stopped = sent.find(({ isNavigation, refusal, isWrite }) => isNavigation && refusal && !isWrite);
  if (stopped) return `it ${stopped.refusal}`;
  if (failure) return failure;
  if (failed[0]) return `${failed[0].summary} failed (${failed[0].error})`;
  if (!taken.contentType.includes('html')) return `it is not a web page (${taken.contentType})`;
  const isInside = origins.some((origin) => taken.screen.url.startsWith(`${origin}/`));
  return isInside ? undefined : 'it leaves the recorded origins';
}

/** Sorts what happened during a step into the action's doing and the page's own. */
export function resultOf(
  step: Step,
  site: { redactor: Redactor; habits: Habits; permissions: Permissions },
): LiveResult {
  const { sent, status, newTab, taken } = step;
  // A request for suggestions races the page that Enter asks for, which came without it.
  const isOvertaken = step.action?.type === 'type' && taken.isNewDocument;
  const isRoutine = ({ isUnprompted, isTelemetry, isBeacon, habit, refusal }: Sent): boolean =>
    isUnprompted ||
    isTelemetry ||
    (isBeacon && taken.isNewPage) ||
    (isOvertaken && refusal !== undefined) ||
    site.habits.unprompted.has(habit);
  // When nothing shows for a click, even what looks like telemetry may have been the point of it.
  const isOwn = (it: Sent): boolean => it.isNavigation || !isRoutine(it) || (!it.isUnprompted && showsNothing(step));
  const reasons = (requests: readonly Sent[]): string[] => [
    ...new Set(
      requests.flatMap(({ summary, refusal }) => (refusal ? site.redactor.text(`${summary} ${refusal}`) : [])),
    ),
  ];
  const failure = failureOf(step, site.permissions.origins);
  return {
    screen: taken.screen,
    ...(status !== undefined && { status }),
    navigated: taken.isNewPage,
    newDocument: taken.isNewDocument,
    newTab,
    blocked: reasons(sent.filter(isOwn)),
    background: reasons(sent.filter((it) => !isOwn(it))),
    wrote: sent.some((it) => it.isWrite && !it.refusal && (it.isNavigation || !isRoutine(it))),
    triedToWrite: sent.some((it) => it.isWrite && !!it.refusal && (it.isNavigation || !isRoutine(it))),
    ...(failure !== undefined && { failure: site.redactor.text(failure) }),
  };
}
