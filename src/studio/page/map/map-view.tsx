import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { MapNode, WorldEntry, WorldMap } from '../../protocol.js';
import { apiUrl, useLoad } from '../api.js';
import { useShortcuts } from '../keys.js';
import { SearchBox } from '../parts/controls.js';
import { Loaded } from '../parts/states.js';
import { change, type Route } from '../route.js';
import { counted, number } from '../../words.js';
import { Canvas } from './canvas.js';
import { ClusterPanel } from './cluster-panel.js';

interface Props extends Pick<Route, 'params'> {
  readonly world: WorldEntry;
}

function matching(nodes: readonly MapNode[], text: string): MapNode[] {
  const words = text.toLowerCase().split(/\s+/);
  return nodes.filter(({ id, members }) => {
    const said = [id, ...members.flatMap(({ title, url }) => [title, url])].join(' ').toLowerCase();
    return words.every((word) => said.includes(word));
  });
}

function MapOf({ world, map, params }: Props & { map: WorldMap }): VNode {
  useLoad(apiUrl('world/warm', { world: world.path }), { body: {} });
  const found = useMemo(() => (params.q ? matching(map.nodes, params.q) : undefined), [map, params.q]);
  const chosen = map.nodes.find(({ id }) => id === params.cluster);
  const choose = (node?: MapNode): void => change({ cluster: node?.id, member: undefined, scroll: undefined });
  useShortcuts([
    {
      keys: ['j', 'k'],
      does: 'Next, previous cluster',
      run(which) {
        const nodes = found ?? map.nodes;
        const at = chosen ? nodes.indexOf(chosen) : -1;
        choose(nodes.at(which === 0 ? (at + 1) % nodes.length : Math.max(at, 0) - 1));
      },
    },
    { keys: ['Escape'], does: 'Close', run: () => choose() },
  ]);
  return (
    <div class="map-view">
      <div class="map">
        <Canvas {...{ world, map, found }} chosen={chosen?.id} />
        <div class="floating finder">
          <SearchBox label="Search titles and addresses" text={params.q} search={(q) => change({ q })} />
          <span class="muted" role="status">
            {found && `${number(found.length)} of `}
            {counted(map.nodes.length, 'cluster')}
          </span>
        </div>
        <ul class="floating legend">
          <li class="spine">Shortest way from the start</li>
          <li class="leaving">Leads to</li>
          <li class="entering">Reached from</li>
        </ul>
      </div>
      {chosen && <ClusterPanel {...{ world, map, params }} node={chosen} close={() => choose()} />}
    </div>
  );
}

export function MapView({ world, params }: Props): VNode {
  const loading = useLoad<WorldMap>(apiUrl('world/map', { world: world.path }));
  return <Loaded from={loading}>{(map) => <MapOf {...{ world, map, params }} />}</Loaded>;
}
