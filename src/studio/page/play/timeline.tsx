import type { VNode } from 'preact';
import type { PlayedStep } from '../../protocol.js';
import { Calls } from '../parts/calls.js';
import { Icon, keepInView, Tabs, Tag } from '../parts/controls.js';
import { sum } from '../../../base/collections.js';
import { counted, duration } from '../../words.js';
import { forked, movesOf, undone, type Session } from './session.js';

const RUNGS: Readonly<Record<string, string>> = {
  recall: 'This very transition was recorded, or has already happened in this episode.',
  rule: 'It follows by rule, as typing, toggles, scrolling and history do.',
  delta: 'It is a recorded screen of this kind, and is compared with that one.',
  imagine: 'Nothing was known, so the model imagined the screen.',
  absent: 'Refused: there is nothing there to act on.',
  inert: 'Refused: the recording shows that this does nothing.',
  unknown: 'Refused: nobody recorded where this leads.',
};

interface Props {
  readonly session: Session;
  readonly steps: readonly PlayedStep[];
  goTo(session: Session): void;
}

function StepFacts({ step: { rung, refusal, partial, delta, calls, milliseconds } }: { step: PlayedStep }): VNode {
  const linesThatAre = (side: 'added' | 'removed'): number => sum(delta.map((change) => change[side].length));
  return (
    <span class="facts">
      <Tag tone={rung}>{refusal ? `refuse: ${refusal}` : rung}</Tag>
      {partial && <Tag tone="partial" />}
      {delta.length > 0 && (
        <span>
          <ins>+{linesThatAre('added')}</ins> <del>−{linesThatAre('removed')}</del>
        </span>
      )}
      <span>{counted(sum(calls.map(({ tokens }) => tokens.input + tokens.output)), 'token')}</span>
      <span>{duration(milliseconds)}</span>
    </span>
  );
}

export function Timeline({ session, steps, goTo }: Props): VNode {
  const { branches, branch, at } = session;
  const names = Object.fromEntries(branches.map((_, i) => [i, i === 0 ? 'Main' : `Fork ${i}`]));
  const switchTo = (to: number): void => goTo({ branches, branch: to, at: branches[to]?.length ?? 0 });
  return (
    <>
      <header>
        <h2>Steps</h2>
        <button disabled={movesOf(session).length === 0} onClick={() => goTo(undone(session))}>
          <Icon name="undo-2" /> Undo
        </button>
        <button onClick={() => goTo(forked(session))}>
          <Icon name="git-branch" /> Fork
        </button>
      </header>
      {branches.length > 1 && <Tabs tabs={names} chosen={String(branch)} choose={(name) => switchTo(Number(name))} />}
      <ol class="timeline scrolls">
        {[undefined, ...steps].map((step, i) => (
          <li key={i} ref={i === at ? keepInView : undefined}>
            <button aria-current={i === at} onClick={() => goTo({ ...session, at: i })}>
              <span class="count">{i}</span>
              <strong class="clip">{step?.title ?? 'Start'}</strong>
              {step?.action && <code class="clip">{step.action}</code>}
              {step && <StepFacts step={step} />}
            </button>
          </li>
        ))}
        {steps.length === 0 && <li class="note">Click, type or scroll in the app. Tab reaches its controls too.</li>}
      </ol>
    </>
  );
}

export function StepDetails({ step }: { step: PlayedStep | undefined }): VNode | null {
  if (!step) return null;
  const { rung, refusal, partial, failure, delta, calls } = step;
  return (
    <section class="step-details" aria-label="Delta">
      <header>
        <h2>{rung === 'delta' ? 'Delta' : 'What changed'}</h2>
        <Tag tone={rung} />
      </header>
      <div class="scrolls">
        <p class="note">
          {RUNGS[refusal ?? rung]} {!refusal && delta.length === 0 && 'No text differs.'}{' '}
          {partial && 'The screen is known to be incomplete, so no trajectory would be kept.'} {failure}
        </p>
        <Calls calls={calls} />
        <div class="delta">
          {delta.flatMap(({ removed, added }, i) => [
            ...removed.map((text, n) => <del key={`-${i} ${n}`}>{text}</del>),
            ...added.map((text, n) => <ins key={`+${i} ${n}`}>{text}</ins>),
          ])}
        </div>
      </div>
    </section>
  );
}
