import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Action } from '../../../action/action.js';
import type { Catalog, Control, Move, PlayState, Problem, WorldEntry } from '../../protocol.js';
import { apiUrl, request, useLoad } from '../api.js';
import { useShortcuts } from '../keys.js';
import { Icon } from '../parts/controls.js';
import { ObservationText } from '../parts/observation.js';
import { Banner, Failure, Spinner } from '../parts/states.js';
import { change, indexIn, linkTo, linkWith, navigate, type Route } from '../route.js';
import { counted } from '../../words.js';
import { ActionBar } from './action-bar.js';
import { Device } from './device.js';
import { forked, moved, movesOf, paramsOf, sessionIn, undone, type Session } from './session.js';
import { StepDetails, Timeline } from './timeline.js';

interface Props extends Pick<Route, 'params'> {
  readonly world: WorldEntry;
  readonly catalog: Catalog;
}

export function PlayView({ world, catalog, params }: Props): VNode {
  const session = sessionIn(params);
  const seed = indexIn(params.seed, Number.MAX_SAFE_INTEGER);
  const bodyFor = (of: Session): object => ({ seed, start: params.start, moves: movesOf(of), at: of.at });
  const stateUrl = apiUrl('play/state', { world: world.path });
  const { value: state, isStale, problem, reload } = useLoad<PlayState>(stateUrl, { body: bodyFor(session) });
  const untaken = state && !isStale ? movesOf(session).length - state.steps.length : 0;
  const controls = useLoad<Control[]>(isStale || problem ? undefined : apiUrl('play/controls', { world: world.path }), {
    body: bodyFor(session),
    revision: untaken,
  });
  const [isBusy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<Problem>();
  const [showsControls, setShowsControls] = useState(false);

  const [hasJustActed, setJustActed] = useState(false);

  const goTo = (next: Session, byActing = false): void => {
    setRefusal(undefined);
    setJustActed(byActing);
    change(paramsOf(next));
  };
  /** A move enters the address only once it has been taken. */
  const take = async (next: Session): Promise<boolean> => {
    if (isBusy || isStale) return false;
    const from = location.hash;
    setBusy(true);
    try {
      await request(stateUrl, { ...bodyFor(next), maySpend: true });
      if (location.hash === from) goTo(next, true);
      reload();
      return true;
    } catch (failure) {
      setRefusal(failure as Problem);
      return false;
    } finally {
      setBusy(false);
    }
  };
  const act = (move: Move): Promise<boolean> => take(moved(session, move));
  const scroll = (which: number): Action => ({ type: 'scroll', direction: which === 0 ? 'up' : 'down' });
  const stepBy = (steps: number): void =>
    goTo({ ...session, at: Math.max(0, Math.min(movesOf(session).length, session.at + steps)) });
  useShortcuts([
    { keys: ['ArrowUp', 'ArrowDown'], does: 'Scroll', run: (which) => void act(scroll(which)) },
    { keys: ['b'], does: 'Back', run: () => void act({ type: 'back' }) },
    { keys: ['u'], does: 'Undo', run: () => goTo(undone(session)) },
    { keys: ['f'], does: 'Fork', run: () => goTo(forked(session)) },
    { keys: ['ArrowLeft', 'ArrowRight'], does: 'Step', run: (which) => stepBy(which === 0 ? -1 : 1) },
    { keys: ['c'], does: 'Controls', run: () => setShowsControls(!showsControls) },
  ]);

  if (problem) return <Failure problem={problem} retry={reload} />;
  if (!state) return <Spinner label="Starting the simulator" />;
  const { simulator } = catalog.models;
  const replay = { message: `This link has ${counted(untaken, 'more step')}.`, remedy: `They may call ${simulator}.` };
  return (
    <div class="play-view" data-platform={world.app.platform}>
      <aside class="panel">
        <Timeline {...{ session, goTo }} steps={state.steps} />
        <footer>
          <label>
            Seed
            <input
              type="number"
              min={0}
              value={seed}
              onChange={({ currentTarget }) => navigate(linkWith({ seed: currentTarget.value }), 'push')}
            />
          </label>
          <a class="button" href={linkTo('play', { world: world.path, seed: params.seed })}>
            <Icon name="rotate-ccw" /> Restart
          </a>
          <p class="muted">
            {simulator ? `${simulator} writes the deltas.` : 'No model. Start with --model to have deltas written.'}
          </p>
        </footer>
      </aside>
      <section class="stage" aria-busy={isBusy || isStale}>
        {refusal && <Banner problem={refusal} />}
        {untaken > 0 && (
          <Banner problem={replay}>
            <button onClick={() => void take(session)}>Take them</button>
          </Banner>
        )}
        <Device
          {...{ world, state, act, showsControls, hasJustActed }}
          controls={isStale || controls.isStale ? [] : (controls.value ?? [])}
        />
        <ActionBar {...{ world, state, act, showsControls, setShowsControls }} />
      </section>
      <aside class="panel">
        <header>
          <h2>Observation</h2>
          <span class="muted">{state.dialect}</span>
          {state.cluster && <a href={linkTo('map', { world: world.path, cluster: state.cluster })}>{state.cluster}</a>}
        </header>
        <ObservationText of={state.observation} />
        <StepDetails step={state.steps[session.at - 1]} />
      </aside>
    </div>
  );
}
