import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Decision } from '../../../run/review.js';
import type { AttemptView, Catalog, Problem, RunEntry } from '../../protocol.js';
import { apiUrl, request } from '../api.js';
import { useShortcuts } from '../keys.js';
import { Calls } from '../parts/calls.js';
import { blurOnEscape, Icon, Tag } from '../parts/controls.js';
import { Banner, Empty } from '../parts/states.js';
import type { Route } from '../route.js';
import { Rewordable } from './rewordable.js';
import { Steps, type Say } from './steps.js';

interface Props extends Pick<Route, 'params'> {
  readonly run: RunEntry;
  readonly catalog: Catalog;
  readonly view: AttemptView;
  /** Another attempt has been asked for, and this one is still shown. */
  readonly isStale: boolean;
  onRemark(): void;
  next(): void;
}

function Decisions({ view, say, next }: Pick<Props, 'view' | 'next'> & { say: Say }): VNode {
  const decide = async (decision: Decision | null): Promise<void> => {
    const from = location.hash;
    if ((await say({ kind: 'decision', decision })) && decision && location.hash === from) next();
  };
  useShortcuts([
    { keys: ['a'], does: 'Accept', run: () => void decide('accepted') },
    { keys: ['r'], does: 'Reject', run: () => void decide('rejected') },
    { keys: ['u'], does: 'Undecide', run: () => void decide(null) },
  ]);
  const button = (decision: Decision, icon: string, label: string): VNode => {
    const isMade = view.decision?.is === decision;
    return (
      <button data-tone={decision} aria-pressed={isMade} onClick={() => decide(isMade ? null : decision)}>
        <Icon name={icon} /> {label}
      </button>
    );
  };
  return (
    <div class="row decisions">
      {button('accepted', 'check', 'Accept')}
      {button('rejected', 'x', 'Reject')}
    </div>
  );
}

export function AttemptDetail({ run, catalog, params, view, isStale, onRemark, next }: Props): VNode {
  const { row, instruction, steps, decision } = view;
  const isKept = row.rejection === null;
  const [name, setName] = useState(() => localStorage.getItem('reviewer') ?? '');
  const reviewer = name.trim() || catalog.user;
  const [problem, setProblem] = useState<Problem>();
  const post = async (path: string, body: object): Promise<boolean> => {
    if (isStale) return false;
    const failure = await request(apiUrl(path, { run: run.path }), body).then(
      () => undefined,
      (reason: Problem) => reason,
    );
    setProblem(failure);
    onRemark();
    return !failure;
  };
  const say: Say = (remark) => post('run/remark', { attempt: row.number, id: row.id, reviewer, remark });
  const judge = catalog.models.judge ? () => post('run/judge', { attempts: [row.number] }) : undefined;

  const rename = (to: string): void => {
    localStorage.setItem('reviewer', to);
    setName(to);
  };

  return (
    <article class="attempt" lang={view.language} aria-busy={isStale}>
      {problem && <Banner problem={problem} />}
      <header>
        <h1>
          <Rewordable
            key={row.number}
            {...{ label: 'instruction', shortcut: 'e', worded: instruction ?? { original: `Attempt ${row.number}` } }}
            save={isKept ? (text) => say({ kind: 'instruction', text }) : undefined}
          />
        </h1>
        {isKept && <Decisions {...{ view, say, next }} />}
        <p class="facts">
          <span>#{row.number}</span>
          {row.kind && <Tag tone="neutral">{row.kind}</Tag>}
          {view.wording && <span>{view.wording}-worded</span>}
          {decision && <Tag tone={decision.is}>{`${decision.is} by ${decision.by}`}</Tag>}
          {row.rejection !== null && <Tag tone="filtered">{`rejected by the filters: ${row.rejection}`}</Tag>}
          {row.detail && <span>{row.detail}</span>}
        </p>
        {isKept && (
          <label class="facts">
            Reviewer
            <input
              placeholder={catalog.user}
              value={name}
              maxLength={60}
              onKeyDown={blurOnEscape}
              onInput={({ currentTarget }) => rename(currentTarget.value)}
            />
          </label>
        )}
      </header>
      {steps.length > 0 ? (
        <Steps {...{ run, catalog, params, view, reviewer, say, judge }} />
      ) : (
        <div class="scrolls">
          <Calls calls={view.calls} />
          <Empty title="It has no steps">The teacher gave this attempt up before there was a walk to keep.</Empty>
        </div>
      )}
    </article>
  );
}
