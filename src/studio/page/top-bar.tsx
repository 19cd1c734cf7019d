import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Catalog, RunEntry, WorldEntry } from '../protocol.js';
import { useShortcuts } from './keys.js';
import { Icon, IconButton } from './parts/controls.js';
import { linkTo, navigate, type Route } from './route.js';

interface ViewSpec {
  readonly name: string;
  readonly label: string;
  readonly icon: string;
  /** What it shows one of. */
  readonly of?: 'world' | 'run';
}

export const VIEWS: readonly ViewSpec[] = [
  { name: '', label: 'Overview', icon: 'layout-grid' },
  { name: 'map', label: 'Map', icon: 'waypoints', of: 'world' },
  { name: 'play', label: 'Play', icon: 'mouse-pointer-click', of: 'world' },
  { name: 'trajectories', label: 'Trajectories', icon: 'film', of: 'run' },
  { name: 'dashboard', label: 'Dashboard', icon: 'chart-line', of: 'run' },
];

/** The system's choice holds until the user makes one. */
function useTheme(): [isDark: boolean, flip: () => void] {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const [chosen, setChosen] = useState(() => localStorage.getItem('theme'));
  const theme = chosen ?? system;
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
    dispatchEvent(new Event('themechange'));
  }, [theme]);
  const flip = (): void => {
    const other = theme === 'dark' ? 'light' : 'dark';
    localStorage.setItem('theme', other);
    setChosen(other);
  };
  return [theme === 'dark', flip];
}

interface Props {
  readonly catalog?: Catalog;
  readonly route: Route;
  readonly world?: WorldEntry;
  readonly run?: RunEntry;
}

export function TopBar({ catalog, route, ...chosen }: Props): VNode {
  const [isDark, flipTheme] = useTheme();
  const links = VIEWS.map(({ name, of }) => linkTo(name, of && { [of]: chosen[of]?.path }));
  useShortcuts([
    {
      keys: VIEWS.map(({ label }) => label.charAt(0)),
      does: 'Switch view',
      run: (which) => navigate(links[which] ?? '', 'push'),
    },
    { keys: ['L'], does: 'Light or dark', run: flipTheme },
  ]);
  const of = VIEWS.find(({ name }) => name === route.view)?.of;
  const worlds = catalog?.worlds.map(({ path, app }) => ({ path, app })) ?? [];
  const runs = catalog?.runs.map(({ path, settings }) => ({ path, app: settings.app })) ?? [];
  return (
    <header class="top-bar">
      <a class="brand" href={linkTo('')}>
        <Icon name="box" /> Diorama
      </a>
      <nav aria-label="Views">
        {VIEWS.map(({ name, label, icon }, i) => (
          <a key={name} href={links[i]} aria-current={name === route.view ? 'page' : undefined}>
            <Icon name={icon} /> {label}
          </a>
        ))}
      </nav>
      {of && chosen[of] && (
        <select
          aria-label={of === 'world' ? 'World' : 'Run'}
          value={chosen[of].path}
          onChange={({ currentTarget }) => navigate(linkTo(route.view, { [of]: currentTarget.value }), 'push')}
        >
          {(of === 'world' ? worlds : runs).map(({ path, app }) => (
            <option key={path} value={path}>
              {app.name} · {path}
            </option>
          ))}
        </select>
      )}
      <IconButton icon={isDark ? 'sun' : 'moon'} label={isDark ? 'Light theme' : 'Dark theme'} onClick={flipTheme} />
    </header>
  );
}
