import type { VNode } from 'preact';
import type { RunCounts, RunEntry } from '../../protocol.js';
import { apiUrl, useLoad } from '../api.js';
import { Icon, SearchBox } from '../parts/controls.js';
import { change, type Params, type Route } from '../route.js';
import { counted, number } from '../../words.js';

const REVIEW_STATES = ['undecided', 'accepted', 'rejected', 'reworded', 'rated', 'judged'];

export function filterIn(params: Route['params']): Params {
  const { status = 'kept', reason, action, rung, cluster, kind, review, q: text } = params;
  return { status: reason ? 'rejected' : status, reason, action, rung, cluster, kind, review, text };
}

function refine(changes: Params): void {
  change({ ...changes, attempt: undefined, step: undefined });
}

function Choice(props: { label: string; name: string; among: readonly string[]; params: Route['params'] }): VNode {
  const { label, name, among, params } = props;
  const value = params[name] ?? '';
  return (
    <select
      aria-label={label}
      class={value && 'set'}
      value={value}
      onChange={({ currentTarget }) => refine({ [name]: currentTarget.value })}
    >
      <option value="">Any {label.toLowerCase()}</option>
      {[...new Set([...among, value])].filter(Boolean).map((option) => (
        <option key={option}>{option}</option>
      ))}
    </select>
  );
}

interface Props extends Pick<Route, 'params'> {
  readonly run: RunEntry;
  readonly count: number | undefined;
}

export function Filters({ run, params, count }: Props): VNode {
  const { kept, attempts } = run.progress;
  // The list is asked for first.
  const url = count === undefined ? undefined : apiUrl('run/counts', { run: run.path });
  const counts = useLoad<RunCounts>(url, { revision: attempts }).value;
  const chooseStatus = (value: string): void => {
    const reason = /^:(.*)/s.exec(value)?.[1];
    refine({ status: reason ? undefined : value, reason });
  };
  return (
    <div class="filters">
      <SearchBox label="Search instructions, thoughts and typed text" text={params.q} search={(q) => refine({ q })} />
      <select
        aria-label="Kept or rejected"
        value={params.reason ? `:${params.reason}` : (params.status ?? 'kept')}
        onChange={({ currentTarget }) => chooseStatus(currentTarget.value)}
      >
        <option value="kept">Kept ({number(kept)})</option>
        <option value="rejected">Rejected by the filters ({number(attempts - kept)})</option>
        <option value="all">Every attempt ({number(attempts)})</option>
        <optgroup label="Rejected because">
          {Object.entries(counts?.rejected ?? {}).map(([reason, times]) => (
            <option key={reason} value={`:${reason}`}>
              {reason} ({number(times)})
            </option>
          ))}
        </optgroup>
      </select>
      <div class="row">
        <Choice label="Action" name="action" among={Object.keys(counts?.actions ?? {})} params={params} />
        <Choice label="Rung" name="rung" among={Object.keys(counts?.rungs ?? {})} params={params} />
        <Choice label="Review" name="review" among={REVIEW_STATES} params={params} />
      </div>
      <div class="row">
        <span class="muted" role="status">
          {count === undefined ? '…' : counted(count, 'trajectory', 'trajectories')}
        </span>
        {['cluster', 'kind']
          .filter((name) => params[name])
          .map((name) => (
            <button key={name} class="chip" title="Remove this filter" onClick={() => refine({ [name]: undefined })}>
              {name}: {params[name]} <Icon name="x" />
            </button>
          ))}
      </div>
    </div>
  );
}
