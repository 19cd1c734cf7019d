import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { AttemptView, Catalog, RunEntry } from '../../protocol.js';
import { apiUrl, useLoad } from '../api.js';
import { useShortcuts } from '../keys.js';
import { Empty, Loaded } from '../parts/states.js';
import { change, linkTo, type Route } from '../route.js';
import { AttemptDetail } from './attempt-detail.js';
import { AttemptList } from './attempt-list.js';
import { filterIn, Filters } from './filters.js';

interface Props extends Pick<Route, 'params'> {
  readonly run: RunEntry;
  readonly catalog: Catalog;
}

export function TrajectoriesView({ run, catalog, params }: Props): VNode {
  // A remark does not renew the list, or a trajectory would leave it under the hand of its reviewer.
  const found = useLoad<number[]>(apiUrl('run/attempts', { run: run.path, ...filterIn(params) }), {
    revision: run.progress.attempts,
  });
  const numbers = found.value ?? [];
  const chosen = params.attempt === undefined ? numbers[0] : Number(params.attempt);
  const [remarks, setRemarks] = useState(0);
  const attempt = useLoad<AttemptView>(
    chosen === undefined ? undefined : apiUrl('run/attempt', { run: run.path, attempt: chosen }),
    { revision: remarks },
  );
  const moveBy = (steps: 1 | -1): void => {
    const from = chosen ?? -1;
    const next = steps > 0 ? numbers.find((number) => number > from) : numbers.findLast((number) => number < from);
    if (next !== undefined) change({ attempt: next, step: undefined });
  };
  useShortcuts([{ keys: ['j', 'k'], does: 'Next, previous', run: (which) => moveBy(which === 0 ? 1 : -1) }]);

  const nothing =
    run.progress.attempts === 0 ? (
      <Empty title="No attempts yet">They appear here as the run makes them.</Empty>
    ) : (
      <Empty title="No trajectory matches">
        <a href={linkTo('trajectories', { run: run.path, status: 'all' })}>Show every attempt</a>
      </Empty>
    );
  return (
    <div class="trajectories-view">
      <aside class="panel">
        <Filters {...{ run, params }} count={found.value?.length} />
        <AttemptList {...{ run, numbers, chosen, remarks }} />
      </aside>
      <Loaded from={found}>
        {() =>
          chosen === undefined ? (
            nothing
          ) : (
            <Loaded from={attempt}>
              {(view) => (
                <AttemptDetail
                  {...{ run, catalog, params, view }}
                  isStale={attempt.isStale}
                  onRemark={() => setRemarks((count) => count + 1)}
                  next={() => moveBy(1)}
                />
              )}
            </Loaded>
          )
        }
      </Loaded>
    </div>
  );
}
