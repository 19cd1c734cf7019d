import type { Endpoint } from './endpoint.js';
import type { EndpointError, FaultKind } from './faults.js';

const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [500, 8_000];
/** Failures in a row while nothing else is answered either: about 25 seconds, or five minutes once the server has worked. */
const OUTAGE = { unproven: 7, proven: 40 };
/** A page that is no completion, from a server that has never sent one, most likely means a wrong address. */
const GARBLED_WHILE_UNPROVEN = 4;
/** So many server errors for one request, with others answered in between, are no accident. */
const CRASHES_ON_ONE_REQUEST = 16;

const PASSING: readonly FaultKind[] = ['busy', 'garbled', 'dropped'];
/** These pass only at an address that is known to be right. */
const PASSING_ONCE_PROVEN: readonly FaultKind[] = ['unreachable', 'network'];

/** The failures of one request, and what to do after each. */
export class Retries {
  silences = 0;
  #failures = 0;
  #inOutage = 0;
  #crashes = 0;
  #answeredBefore: number;

  constructor(private readonly endpoint: Pick<Endpoint, 'answered'>) {
    this.#answeredBefore = endpoint.answered;
  }

  /** The milliseconds to wait before another try; or the request is one that the server will never take; or it is down. */
  after({ kind, advice }: EndpointError): number | 'declined' | 'fatal' {
    if (kind === 'declined') return kind;
    const { answered } = this.endpoint;
    const [isProven, othersGetThrough] = [answered > 0, answered > this.#answeredBefore];
    this.#answeredBefore = answered;
    this.#inOutage = othersGetThrough ? 1 : this.#inOutage + 1;
    // A context that the server does not admit to is guessed from token counts, which one broken reply can mimic.
    if (kind === 'context' && advice.status === undefined && this.#failures++ === 0) return 0;
    if (kind === 'silent') this.silences++;
    if (advice.status === 500 && othersGetThrough && ++this.#crashes === CRASHES_ON_ONE_REQUEST) return 'declined';

    const mayPass = advice.mayPass ?? (PASSING.includes(kind) || (isProven && PASSING_ONCE_PROVEN.includes(kind)));
    const patience = isProven ? OUTAGE.proven : kind === 'garbled' ? GARBLED_WHILE_UNPROVEN : OUTAGE.unproven;
    if (!mayPass || this.#inOutage >= patience) return 'fatal';
    const backoff = Math.min(FIRST_WAIT_MS * 2 ** this.#failures++, LONGEST_WAIT_MS);
    return advice.waitMs ?? backoff;
  }
}
