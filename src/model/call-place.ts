import { AsyncLocalStorage } from 'node:async_hooks';

/** What a model call is made for. The simulator makes calls too, and need not be told. */
export interface CallPlace {
  /** Lower numbers are served first. A call without one is shared, and goes before all. */
  readonly job?: number;
  /** The position of the step that is being chosen or taken. */
  readonly step?: number;
}

const places = new AsyncLocalStorage<CallPlace>();

export function callPlace(): CallPlace {
  return places.getStore() ?? {};
}

export function withCallPlace<T>(place: CallPlace, work: () => T): T {
  return places.run(place, work);
}
