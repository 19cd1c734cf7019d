import type { VNode } from 'preact';
import type { Catalog, RunEntry, WorldEntry } from '../protocol.js';
import { Icon } from './parts/controls.js';
import { screenUrl, Thumbnail } from './parts/pictures.js';
import { RunState } from './parts/run-state.js';
import { Banner, Empty } from './parts/states.js';
import { linkTo } from './route.js';
import { counted, number, percent } from '../words.js';

function WorldCard({ world }: { world: WorldEntry }): VNode {
  const { path, app, start } = world;
  return (
    <article class="card world-card" data-platform={app.platform}>
      <a class="cover" href={linkTo('map', { world: path })} tabIndex={-1} aria-hidden="true">
        <Thumbnail src={screenUrl(world, start, 'small')} size={start.viewport} />
      </a>
      <h3>
        <Icon name={app.platform === 'web' ? 'globe' : 'smartphone'} /> <span class="clip">{app.name}</span>
      </h3>
      <p class="muted mono clip">{path}</p>
      <p class="muted">
        {counted(world.clusters, 'cluster')} · {counted(world.screens, 'screen')} ·{' '}
        {counted(world.transitions, 'transition')}
      </p>
      <div class="row">
        <a class="button" href={linkTo('map', { world: path })}>
          <Icon name="waypoints" /> Map
        </a>
        <a class="button" href={linkTo('play', { world: path })}>
          <Icon name="mouse-pointer-click" /> Play
        </a>
      </div>
    </article>
  );
}

function RunRow({ run: { path, settings, progress } }: { run: RunEntry }): VNode {
  return (
    <tr>
      <th scope="row">
        <a href={linkTo('trajectories', { run: path })}>{path}</a>
      </th>
      <td>{settings.app.name}</td>
      <td>{settings.models?.teacher ?? 'built-in'}</td>
      <td>
        <RunState progress={progress} />
      </td>
      <td class="figure">{number(progress.kept)}</td>
      <td class="figure">{percent(progress.kept, progress.attempts)}</td>
      <td class="figure">
        <a href={linkTo('dashboard', { run: path })}>Dashboard</a>
      </td>
    </tr>
  );
}

export function Overview({ catalog: { dir, worlds, runs, problems } }: { catalog: Catalog }): VNode {
  if (worlds.length + runs.length + problems.length === 0) {
    return (
      <Empty title="No worlds or runs here yet">
        Nothing was found in <code>{dir}</code>. Make both there with <code>diorama run URL --out NAME</code> and they
        will appear, or start the studio on another folder.
      </Empty>
    );
  }
  return (
    <div class="page">
      <h1>Overview</h1>
      <p class="muted mono">{dir}</p>
      {problems.map((problem) => (
        <Banner key={problem.message} problem={problem} />
      ))}
      {worlds.length > 0 && <h2>Worlds</h2>}
      <div class="world-cards">
        {worlds.map((world) => (
          <WorldCard key={world.path} world={world} />
        ))}
      </div>
      <h2>Runs</h2>
      {runs.length === 0 ? (
        <p class="muted">
          None yet. Make one with <code>diorama synth WORLD --out RUN</code>.
        </p>
      ) : (
        <div class="card">
          <table>
            <thead>
              <tr>
                <th>Run</th>
                <th>App</th>
                <th>Teacher</th>
                <th>State</th>
                <th class="figure">Kept</th>
                <th class="figure">Yield</th>
                <td />
              </tr>
            </thead>
            <tbody>
              {runs.map((run) => (
                <RunRow key={run.path} run={run} />
              ))}
            </tbody>
          </table>
        </div>
      )}
    </div>
  );
}
