import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { required } from '../../../base/errors.js';
import type { Box } from '../../../screen/geometry.js';
import type { Control, MapNode, MemberView, WorldEntry, WorldMap } from '../../protocol.js';
import { apiUrl, useLoad } from '../api.js';
import { useShortcuts } from '../keys.js';
import { Icon, IconButton, keepInView, Tabs, Tag } from '../parts/controls.js';
import { Fitted, over, screenUrl, Thumbnail } from '../parts/pictures.js';
import { Loaded } from '../parts/states.js';
import { change, indexIn, linkTo, linkWith, type Route } from '../route.js';
import { counted } from '../../words.js';

const TABS = { template: 'Template', controls: 'Controls', transitions: 'Transitions' };
const MOST_SCROLLS = 100;

/** One row of the list under the picture, and what is marked on the picture for it. */
interface Item {
  readonly tone: string;
  readonly name?: string;
  readonly text: string;
  readonly note?: string;
  readonly leadsTo?: string;
  readonly boxes: readonly Box[];
}

export function supportOf({ support }: Control): string {
  return support === 'unknown' ? 'unexplored' : support;
}

function itemsIn({ parts, controls }: MemberView, tab: string): Item[] {
  if (tab === 'template')
    return parts.map(({ kind, key, value, boxes }) => ({ tone: kind, name: key, text: value, boxes }));
  if (tab !== 'controls') return [];
  return controls.map((control) => ({
    ...{ tone: supportOf(control), text: control.label, note: control.reason },
    ...{ leadsTo: control.leadsTo[0], boxes: [control.box] },
  }));
}

function ClusterLink({ id }: { id: string }): VNode {
  return <a href={linkWith({ cluster: id, member: undefined, scroll: undefined })}>{id}</a>;
}

function Transitions({ map, node }: { map: WorldMap; node: MapNode }): VNode {
  const titles = new Map(map.nodes.map(({ id, members }) => [id, members[0]?.title]));
  const rows = (['from', 'to'] as const).flatMap((end) =>
    map.edges
      .filter((edge) => edge[end] === node.id)
      .map(({ from, to, count }) => ({ leaves: end === 'from', other: end === 'from' ? to : from, count })),
  );
  if (rows.length === 0) return <p class="note">No recorded action joins it to another cluster.</p>;
  return (
    <ul class="items">
      {rows.map(({ leaves, other, count }) => (
        <li key={`${leaves} ${other}`}>
          <Tag tone={leaves ? 'leaving' : 'entering'}>{leaves ? 'to' : 'from'}</Tag>
          <ClusterLink id={other} />
          <span class="clip">{titles.get(other)}</span>
          <span class="muted">{count}×</span>
        </li>
      ))}
    </ul>
  );
}

function Items({ items, tab, point }: { items: readonly Item[]; tab: string; point(at?: number): void }): VNode {
  const tones = tab === 'template' ? ['slot', 'list'] : ['supported', 'inert', 'unexplored'];
  const countOf = (tone: string): number => items.filter((item) => item.tone === tone).length;
  return (
    <>
      <p class="note row">
        {tones.map((tone) => (
          <Tag key={tone} tone={tone}>
            {tab === 'template' ? counted(countOf(tone), tone) : `${countOf(tone)} ${tone}`}
          </Tag>
        ))}
        {tab === 'template' ? 'for a delta to rewrite' : 'in view'}
      </p>
      <ul class="items" onPointerLeave={() => point()}>
        {items.map(({ tone, name, text, note, leadsTo }, i) => (
          <li key={i} onPointerEnter={() => point(i)}>
            <Tag tone={tone}>{name}</Tag>
            <span class="clip" title={text}>
              {text}
            </span>
            {leadsTo ? <ClusterLink id={leadsTo} /> : <span class="muted">{note}</span>}
          </li>
        ))}
      </ul>
    </>
  );
}

interface Props extends Pick<Route, 'params'> {
  readonly world: WorldEntry;
  readonly map: WorldMap;
  readonly node: MapNode;
  close(): void;
}

export function ClusterPanel({ world, map, node, params, close }: Props): VNode {
  const { members } = node;
  const [at, scroll] = [indexIn(params.member, members.length - 1), indexIn(params.scroll, MOST_SCROLLS)];
  const member = required(members[at], 'member');
  const tab = Object.keys(TABS).find((name) => name === params.tab) ?? 'template';
  const loading = useLoad<MemberView>(apiUrl('world/member', { world: world.path, screen: member.id, scroll }));
  const view = loading.isStale || loading.problem ? undefined : loading.value;
  const items = view ? itemsIn(view, tab) : [];
  const [pointedAt, point] = useState<number>();
  const showMember = (next: number): void => change({ member: next || undefined, scroll: undefined });
  useShortcuts([
    {
      keys: ['[', ']'],
      does: 'Member',
      run: (which) => showMember((at + (which === 0 ? members.length - 1 : 1)) % members.length),
    },
    { keys: ['t', 'c'], does: 'Template, controls', run: (which) => change({ tab: Object.keys(TABS)[which] }) },
  ]);
  const shown = scroll > 0 && loading.value ? loading.value.screen : member;
  return (
    <aside
      class={member.viewport.width > member.viewport.height ? 'panel cluster-panel' : 'panel cluster-panel beside'}
      aria-label={`Cluster ${node.id}`}
    >
      <header>
        <h2>{node.id}</h2>
        <span class="muted">{counted(members.length, 'member')}</span>
        <a class="button" href={linkTo('play', { world: world.path, start: member.id })}>
          <Icon name="mouse-pointer-click" /> Play from here
        </a>
        <IconButton icon="x" label="Close" onClick={close} />
      </header>
      <div class="members" role="group" aria-label="Members">
        {members.map((each, i) => (
          <button
            key={each.id}
            ref={i === at ? keepInView : undefined}
            aria-label={each.title}
            title={each.title}
            aria-pressed={i === at}
            tabIndex={i === at ? 0 : -1}
            onClick={() => showMember(i)}
          >
            <Thumbnail src={screenUrl(world, each, 'small')} size={each.viewport} />
          </button>
        ))}
      </div>
      <Fitted size={shown.viewport}>
        <div class="shot">
          <img src={screenUrl(world, shown)} alt={member.title} />
          {items.flatMap(({ tone, boxes }, i) =>
            boxes.map((box, n) => (
              <span
                key={`${i} ${n}`}
                class={i === pointedAt ? 'region pointed' : 'region'}
                data-tone={tone}
                style={over(box, shown.viewport)}
              />
            )),
          )}
        </div>
      </Fitted>
      <div class="caption">
        <span class="muted mono clip">{member.url}</span>
        {(scroll > 0 || view?.goesOn) && (
          <>
            <IconButton
              icon="arrow-up"
              label="Scroll up"
              disabled={scroll === 0}
              onClick={() => change({ scroll: scroll - 1 })}
            />
            <IconButton
              icon="arrow-down"
              label="Scroll down"
              disabled={!view?.goesOn}
              onClick={() => change({ scroll: scroll + 1 })}
            />
          </>
        )}
      </div>
      <Tabs tabs={TABS} chosen={tab} choose={(name) => change({ tab: name })} />
      <div class="scrolls">
        {tab === 'transitions' ? (
          <Transitions {...{ map, node }} />
        ) : (
          <Loaded
            from={{ ...loading, value: view }}
            label="Reading the world, to work out the template and the controls"
          >
            {() => <Items {...{ items, tab, point }} />}
          </Loaded>
        )}
      </div>
    </aside>
  );
}
