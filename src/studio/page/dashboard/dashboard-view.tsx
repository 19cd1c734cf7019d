import type { ComponentChildren, VNode } from 'preact';
import type { Catalog, Dashboard, RunEntry, WorldEntry, WorldMap } from '../../protocol.js';
import { apiUrl, useLoad } from '../api.js';
import { RunState } from '../parts/run-state.js';
import { Banner, Loaded } from '../parts/states.js';
import { linkTo, type Params } from '../route.js';
import { sum } from '../../../base/collections.js';
import { counted, dollars, duration, number, percent } from '../../words.js';
import { Bars, Card, Figures, LineChart, Meter } from './charts.js';
import { Reports } from './reports.js';
import { ReviewCards } from './review-cards.js';

const EARLY_ENDS: Readonly<Record<string, string>> = {
  exhaustion: 'The world has no more distinct trajectories.',
  rejections: 'Too many attempts in a row were rejected.',
  cost: 'It reached its limit on cost.',
  tokens: 'It reached its limit on tokens.',
  signal: 'It was stopped.',
};

function Tile(props: { label: string; value: string; share?: number; children: ComponentChildren }): VNode {
  return (
    <section class="card tile" aria-label={props.label}>
      <h3>{props.label}</h3>
      <strong>{props.value}</strong>
      <span class="muted">{props.children}</span>
      {props.share !== undefined && <Meter share={props.share} />}
    </section>
  );
}

function Tiles({ run: { settings }, data }: { run: RunEntry; data: Dashboard }): VNode {
  const { kept, attempts, steps } = data;
  const [done, wanted] = settings.steps ? [steps, settings.steps] : [kept, settings.episodes];
  const stages = Object.values(data.usage);
  const cost = stages.some((stage) => stage.cost === null) ? null : sum(stages.map((stage) => stage.cost ?? 0));
  const visited = Object.keys(data.clusters).length;
  return (
    <div class="tiles">
      <Tile label="Progress" value={number(done)} share={done / wanted}>
        of {number(wanted)} {settings.steps ? 'steps' : 'trajectories'}
      </Tile>
      <Tile label="Yield" value={percent(kept, attempts)} share={kept / (attempts || 1)}>
        {number(kept)} kept of {counted(attempts, 'attempt')}
      </Tile>
      <Tile
        label="Coverage"
        value={settings.clusters ? percent(visited, settings.clusters) : '–'}
        share={visited / (settings.clusters ?? Infinity)}
      >
        {settings.clusters ? `${number(visited)} of ${counted(settings.clusters, 'cluster')}` : 'no clusters are known'}
      </Tile>
      <Tile label="Steps" value={number(steps)}>
        {(steps / (kept || 1)).toFixed(1)} in a trajectory
      </Tile>
      <Tile label="Cost" value={dollars(cost)}>
        {stages.length === 0
          ? 'no model was called'
          : cost === null
            ? 'it takes --price'
            : `${dollars(cost / (kept || 1))} a trajectory`}
      </Tile>
    </div>
  );
}

function CostByStage({ usage }: Pick<Dashboard, 'usage'>): VNode {
  if (Object.keys(usage).length === 0) return <p class="muted">No model was called, so this run cost nothing.</p>;
  const rows = Object.entries(usage).map(([stage, { calls, cacheHits, inputTokens, outputTokens, cost }]) => [
    stage,
    ...[calls, cacheHits, inputTokens, outputTokens].map(number),
    dollars(cost),
  ]);
  return <Figures headings={['Stage', 'Calls', 'Cached', 'Tokens in', 'Tokens out', 'Cost']} rows={rows} />;
}

function Unvisited({ world, visited }: { world: WorldEntry; visited: Dashboard['clusters'] }): VNode | null {
  const nodes = useLoad<WorldMap>(apiUrl('world/map', { world: world.path })).value?.nodes ?? [];
  const missed = nodes.filter(({ id }) => !(id in visited));
  if (missed.length === 0) return null;
  return (
    <p class="unvisited">
      <span class="muted">Never reached:</span>
      {missed.map(({ id }) => (
        <a key={id} href={linkTo('map', { world: world.path, cluster: id })}>
          {id}
        </a>
      ))}
    </p>
  );
}

function RunDashboard({ run, catalog }: { run: RunEntry; catalog: Catalog }): VNode {
  const { path, settings, progress } = run;
  const loading = useLoad<Dashboard>(apiUrl('run/dashboard', { run: path }), { revision: progress.updatedAt });
  const world = catalog.worlds.find(({ id }) => id === settings.worldId);
  const listed = (filter: Params): string => linkTo('trajectories', { run: path, ...filter });
  const facts = [
    ...[settings.app.platform, `${settings.models?.teacher ?? 'built-in'} teacher`, `seed ${settings.seed}`],
    ...[settings.textOnly && 'text only', duration(progress.updatedAt - progress.startedAt)],
  ];
  const why = progress.state === 'interrupted' ? 'It has stopped reporting.' : progress.reason;
  const remedy = progress.state === 'finished' ? '' : 'Give the same command again to resume it.';
  return (
    <>
      <div class="row">
        <h1>{settings.app.name}</h1>
        <RunState progress={progress} />
      </div>
      <p class="muted">{facts.filter(Boolean).join(' · ')}</p>
      {why && <Banner problem={{ message: EARLY_ENDS[why] ?? why, remedy }} />}
      <Loaded from={loading}>
        {(data) => (
          <>
            <Tiles {...{ run, data }} />
            <div class="cards">
              <Card title="Kept so far" note="it flattens as the world runs out of new tasks" span={2}>
                <LineChart
                  curves={{ title: 'Kept', xLabel: 'attempts', series: [{ name: 'kept', points: data.curve }] }}
                />
              </Card>
              <Card title="Rejection reasons" note={counted(data.attempts - data.kept, 'attempt')} span={2}>
                <Bars
                  counts={data.rejected}
                  none="Nothing was rejected."
                  link={(reason) => listed({ reason })}
                  tone={() => 'filtered'}
                />
              </Card>
              <Card title="Action mix" note="steps" span={1}>
                <Bars counts={data.actions} none="No steps yet." link={(action) => listed({ action })} />
              </Card>
              <Card title="Rungs" note="before the stop" span={1}>
                <Bars
                  counts={data.rungs}
                  none="No steps yet."
                  link={(rung) => listed({ rung })}
                  tone={(rung) => rung}
                />
              </Card>
              <Card title="Cost by stage" span={2}>
                <CostByStage usage={data.usage} />
              </Card>
              <Card title="Kinds of task" note="trajectories" span={2}>
                <Bars counts={data.kinds} none="None is kept yet." link={(kind) => listed({ kind })} />
              </Card>
              <Card title="Steps by cluster" span={2}>
                <Bars
                  counts={data.clusters}
                  none="No step is on a known kind of screen."
                  link={(cluster) => listed({ cluster })}
                />
                {world && <Unvisited world={world} visited={data.clusters} />}
              </Card>
            </div>
            <h2>Review</h2>
            <ReviewCards {...{ run, data }} judge={catalog.models.judge} reload={loading.reload} />
          </>
        )}
      </Loaded>
    </>
  );
}

export function DashboardView({ run, catalog }: { run: RunEntry | undefined; catalog: Catalog }): VNode {
  return (
    <div class="page">
      {run ? (
        <RunDashboard {...{ run, catalog }} />
      ) : (
        <p class="muted">
          There is no run in this folder yet. Start one with <code>diorama synth WORLD --out RUN</code> and watch it
          here.
        </p>
      )}
      <h2>Evaluations and Grow</h2>
      <Reports />
    </div>
  );
}
