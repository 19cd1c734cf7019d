import type { VNode } from 'preact';
import { useCallback, useLayoutEffect, useState } from 'preact/hooks';
import type { Catalog, RunEntry, WorldEntry } from '../protocol.js';
import { apiUrl, useLoad } from './api.js';
import { DashboardView } from './dashboard/dashboard-view.js';
import { KeyBar } from './key-bar.js';
import { ShortcutList, type Shortcut } from './keys.js';
import { MapView } from './map/map-view.js';
import { Overview } from './overview.js';
import { Banner, Empty, Failure, Spinner } from './parts/states.js';
import { PlayView } from './play/play-view.js';
import { change, linkTo, useRoute, type Route } from './route.js';
import { TopBar, VIEWS } from './top-bar.js';
import { TrajectoriesView } from './trajectories/trajectories-view.js';

const CATALOG_EVERY_MS = 2000;

interface Chosen {
  readonly world?: WorldEntry;
  readonly run?: RunEntry;
}

/** What the address names, with the world that a run was made in or a run of that world, or else the first of each. */
function chosenIn({ worlds, runs }: Catalog, { params }: Route): Chosen {
  const namedRun = runs.find(({ path }) => path === params.run);
  const namedWorld = worlds.find(({ path }) => path === params.world);
  const ofRun = worlds.find(({ id }) => id === namedRun?.settings.worldId);
  const world = params.world ? namedWorld : (ofRun ?? worlds[0]);
  const run = params.run ? namedRun : (runs.find(({ settings }) => settings.worldId === world?.id) ?? runs[0]);
  return { world, run };
}

function Missing({ what, named }: { what: 'world' | 'run' | 'view'; named?: string }): VNode {
  const command = what === 'world' ? 'diorama build URL --out world' : 'diorama synth WORLD --out run';
  return named === undefined ? (
    <Empty title={`There is no ${what} in this folder yet`}>
      Make one with <code>{command}</code>, and it will appear here.
    </Empty>
  ) : (
    <Empty title={`There is no ${what} named “${named}”`}>
      The link may be for another folder. <a href={linkTo('')}>See what this one holds.</a>
    </Empty>
  );
}

function View({ catalog, route, world, run }: { catalog: Catalog; route: Route } & Chosen): VNode {
  const { view, params } = route;
  if (view === '') return <Overview catalog={catalog} />;
  if (view === 'map' || view === 'play') {
    if (!world) return <Missing what="world" named={params.world} />;
    const Shown = view === 'map' ? MapView : PlayView;
    return <Shown key={world.id} {...{ world, catalog, params }} />;
  }
  if (view === 'dashboard' && (run || !params.run)) return <DashboardView key={run?.path} {...{ run, catalog }} />;
  if (view !== 'trajectories' && view !== 'dashboard') return <Missing what="view" named={view} />;
  if (!run) return <Missing what="run" named={params.run} />;
  return <TrajectoriesView key={run.path} {...{ run, catalog, params }} />;
}

export function App(): VNode {
  const route = useRoute();
  const { value: catalog, problem, reload } = useLoad<Catalog>(apiUrl('catalog'), { every: CATALOG_EVERY_MS });
  const [shortcuts, setShortcuts] = useState<readonly Shortcut[]>([]);
  const listShortcuts = useCallback((added: readonly Shortcut[]) => {
    setShortcuts((all) => [...all, ...added]);
    return () => setShortcuts((all) => all.filter((shortcut) => !added.includes(shortcut)));
  }, []);

  const chosen = catalog ? chosenIn(catalog, route) : {};
  const view = VIEWS.find(({ name }) => name === route.view);
  const subject = view?.of && chosen[view.of];
  useLayoutEffect(() => {
    document.title = [view?.label, subject?.path, 'Diorama'].filter(Boolean).join(' · ');
    // A link must mean the same when the folder has gained another world or run.
    if (view?.of && subject && !route.params[view.of]) change({ [view.of]: subject.path });
  }, [route, subject?.path]);

  return (
    <ShortcutList.Provider value={listShortcuts}>
      <TopBar {...{ catalog, route, ...chosen }} />
      {catalog && problem && <Banner problem={problem} />}
      <main key={route.view}>
        {catalog ? (
          <View {...{ catalog, route, ...chosen }} />
        ) : problem ? (
          <Failure problem={problem} retry={reload} />
        ) : (
          <Spinner />
        )}
      </main>
      <KeyBar shortcuts={shortcuts} />
    </ShortcutList.Provider>
  );
}
