import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Decision, Remark } from '../../../run/review.js';
import type { AttemptView, Catalog, Problem, RunEntry } from '../../protocol.js';
import { apiUrl, request } from '../api.js';
import { useShortcuts } from '../keys.js';
import { Calls } from '../parts/calls.js';
import { blurOnEscape, Icon, keepInView, Tabs, Tag } from '../parts/controls.js';
import { ObservationText } from '../parts/observation.js';
import { Fitted } from '../parts/pictures.js';
import { Banner, Empty } from '../parts/states.js';
import { change, indexIn, linkTo, type Route } from '../route.js';
import { RatingForm } from './rating-form.js';
import { Rewordable } from './rewordable.js';
import { StepPicture } from './step-picture.js';

interface Props extends Pick<Route, 'params'> {
  readonly run: RunEntry;
  readonly catalog: Catalog;
  readonly view: AttemptView;
  /** Another attempt has been asked for, and this one is still shown. */
  readonly isStale: boolean;
  onRemark(): void;
  next(): void;
}

/** Resolves to whether it was saved. */
export type Say = (remark: Remark) => Promise<boolean>;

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

function Filmstrip({ run, view, at }: Pick<Props, 'run' | 'view'> & { at: number }): VNode {
  return (
    <ol class="filmstrip" aria-label="Steps">
      {view.steps.map((step, i) => (
        <li key={i} ref={i === at ? keepInView : undefined}>
          <button aria-current={i === at} tabIndex={i === at ? 0 : -1} onClick={() => change({ step: i + 1 })}>
            <StepPicture {...{ run, step }} isSmall />
            <span class="facts">
              <span class="count">{i + 1}</span>
              <span class="clip">{step.action.type.replace('_', ' ')}</span>
              <span class="dot" data-tone={step.rung} title={step.rung} />
            </span>
          </button>
        </li>
      ))}
    </ol>
  );
}

function StepCalls({ view, at }: { view: AttemptView; at: number }): VNode {
  if (view.calls.length === 0) return <p class="note">No model was called for this trajectory.</p>;
  const [own, shared] = [at, null].map((position) => view.calls.filter(({ step }) => step === position));
  return (
    <>
      <h3 class="note">{own?.length ? 'For this step' : 'None for this step'}</h3>
      <Calls calls={own ?? []} />
      {shared?.length ? <h3 class="note">For the whole trajectory</h3> : null}
      <Calls calls={shared ?? []} />
    </>
  );
}

export function AttemptDetail({ run, catalog, params, view, isStale, onRemark, next }: Props): VNode {
  const { row, instruction, steps, decision } = view;
  const isKept = row.rejection === null;
  const at = Math.max(0, indexIn(params.step, steps.length, 1) - 1);
  const step = steps[at];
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
  const judge = catalog.models.judge && (() => post('run/judge', { attempts: [row.number] }));

  const tabs = { observation: 'Observation', calls: 'Model calls', ...(isKept && { quality: 'Quality' }) };
  const tab = Object.keys(tabs).find((each) => each === params.tab) ?? 'observation';
  const stepBy = (by: number): void => change({ step: Math.max(1, Math.min(steps.length, at + 1 + by)) });
  useShortcuts([
    { keys: ['ArrowLeft', 'ArrowRight'], does: 'Step', run: (which) => stepBy(which === 0 ? -1 : 1) },
    {
      keys: ['o', 'm', 'q'],
      does: 'Observation, calls, quality',
      run: (which) => change({ tab: Object.keys(tabs)[which] }),
    },
  ]);
  const world = catalog.worlds.find(({ id }) => id === run.settings.worldId);
  const rewording = (kind: 'thought' | 'summary') => (text: string | null) => say({ kind, step: at, text });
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
      {!step ? (
        <div class="scrolls">
          <Empty title="It has no steps">The teacher gave this attempt up before there was a walk to keep.</Empty>
          <Calls calls={view.calls} />
        </div>
      ) : (
        <>
          <Filmstrip {...{ run, view, at }} />
          <div class="step">
            <div class="stage">
              <Fitted size={step.viewport}>
                <StepPicture {...{ run, step }} />
              </Fitted>
              <div class="caption">
                <span class="muted mono clip">{step.url}</span>
                {!step.screenshot && <Tag tone="neutral">no screenshot: sketched from the text</Tag>}
                {world && step.cluster && (
                  <a href={linkTo('map', { world: world.path, cluster: step.cluster })}>{step.cluster}</a>
                )}
              </div>
            </div>
            <aside class="panel">
              <dl key={`${row.number} ${at}`} class="said">
                <dt>Thought</dt>
                <dd>
                  <Rewordable
                    label="thought"
                    shortcut="t"
                    worded={step.thought}
                    save={isKept ? rewording('thought') : undefined}
                  />
                </dd>
                <dt>Action</dt>
                <dd>
                  <code>{step.printed}</code> <Tag tone={step.rung} />
                </dd>
                <dt>Summary</dt>
                <dd>
                  <Rewordable
                    {...{ label: 'summary', shortcut: 's', worded: step.summary }}
                    save={isKept && step.action.type !== 'stop' ? rewording('summary') : undefined}
                  />
                </dd>
              </dl>
              <Tabs tabs={tabs} chosen={tab} choose={(chosen) => change({ tab: chosen })} />
              {tab === 'observation' ? (
                <ObservationText of={step.observation} marked={step.target?.ref} />
              ) : (
                <div class="scrolls">
                  {tab === 'calls' ? (
                    <StepCalls {...{ view, at }} />
                  ) : (
                    <RatingForm
                      key={`${row.number} ${reviewer}`}
                      {...{ view, reviewer, say }}
                      judge={judge || undefined}
                    />
                  )}
                </div>
              )}
            </aside>
          </div>
        </>
      )}
    </article>
  );
}
