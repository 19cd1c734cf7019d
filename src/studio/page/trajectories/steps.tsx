import type { VNode } from 'preact';
import { required } from '../../../base/errors.js';
import type { Remark } from '../../../run/review.js';
import type { AttemptView, Catalog, RunEntry } from '../../protocol.js';
import { useShortcuts } from '../keys.js';
import { Calls } from '../parts/calls.js';
import { keepInView, Tabs, Tag } from '../parts/controls.js';
import { ObservationText } from '../parts/observation.js';
import { Fitted } from '../parts/pictures.js';
import { change, indexIn, linkTo, type Route } from '../route.js';
import { RatingForm } from './rating-form.js';
import { Rewordable } from './rewordable.js';
import { StepPicture } from './step-picture.js';

/** Resolves to whether it was saved. */
export type Say = (remark: Remark) => Promise<boolean>;

interface Props extends Pick<Route, 'params'> {
  readonly run: RunEntry;
  readonly catalog: Catalog;
  readonly view: AttemptView;
  readonly reviewer: string;
  readonly say: Say;
  readonly judge?: () => Promise<boolean>;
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
              <span class="clip">
                {step.action.type.replace('_', ' ')} <b>{step.target?.name}</b>
              </span>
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

/** The filmstrip, and the chosen step at full size with all that is known of it. */
export function Steps({ run, catalog, params, view, reviewer, say, judge }: Props): VNode {
  const { row, steps } = view;
  const isKept = row.rejection === null;
  const at = Math.max(0, indexIn(params.step, steps.length, 1) - 1);
  const step = required(steps[at], 'step');
  const tabs = { observation: 'Observation', calls: 'Model calls', ...(isKept && { quality: 'Quality' }) };
  const tab = Object.keys(tabs).find((each) => each === params.tab) ?? 'observation';
  const stepBy = (by: number): void => change({ step: Math.max(1, Math.min(steps.length, at + 1 + by)) });
  useShortcuts([
    { keys: ['ArrowLeft', 'ArrowRight'], does: 'Step', run: (which) => stepBy(which === 0 ? -1 : 1) },
    { keys: ['o', 'm', 'q'], does: 'Tabs', run: (which) => change({ tab: Object.keys(tabs)[which] }) },
  ]);
  const world = catalog.worlds.find(({ id }) => id === run.settings.worldId);
  const words = (kind: 'thought' | 'summary'): VNode => {
    // Exports give every stop the same summary.
    const isFixed = !isKept || (kind === 'summary' && step.action.type === 'stop');
    const save = isFixed ? undefined : (text: string | null) => say({ kind, step: at, text });
    return <Rewordable label={kind} shortcut={kind.charAt(0)} worded={step[kind]} save={save} />;
  };
  return (
    <div class={step.viewport.width > step.viewport.height ? 'steps' : 'steps beside'}>
      <Filmstrip {...{ run, view, at }} />
      <div class="stage">
        <Fitted size={step.viewport}>
          <StepPicture {...{ run, step }} />
        </Fitted>
        <div class="caption">
          <span class="muted mono clip" title={step.url}>
            {step.url}
          </span>
          {!step.screenshot && (
            <Tag tone="neutral">{step.screen ? 'text only: not in the data' : 'sketched from the text'}</Tag>
          )}
          {world && step.cluster && (
            <a href={linkTo('map', { world: world.path, cluster: step.cluster })}>{step.cluster}</a>
          )}
        </div>
      </div>
      <aside class="panel">
        <dl key={`${row.number} ${at}`} class="said">
          <dt>Thought</dt>
          <dd>{words('thought')}</dd>
          <dt>Action</dt>
          <dd>
            <code>{step.printed}</code> <Tag tone={step.rung} />
          </dd>
          <dt>Summary</dt>
          <dd>{words('summary')}</dd>
        </dl>
        <Tabs tabs={tabs} chosen={tab} choose={(chosen) => change({ tab: chosen })} />
        {tab === 'observation' && <ObservationText of={step.observation} marked={step.target?.ref} />}
        {tab === 'calls' && (
          <div class="scrolls">
            <StepCalls {...{ view, at }} />
          </div>
        )}
        {tab === 'quality' && <RatingForm key={`${row.number} ${reviewer}`} {...{ view, reviewer, say, judge }} />}
      </aside>
    </div>
  );
}
