import { expect, it } from 'vitest';
import { siteWorld } from '../../tests/support/small-worlds.js';
import { nodeId } from '../../tests/support/web-screen.js';
import { advance } from './advance.js';
import { screenOf, startEpisode } from './episode.js';

/** Where the search that was recorded on the home page leads from another page, if that is known. */
function searchedElsewhere(results: string): string | undefined {
  const form = '<form><input id="q" name="q" aria-label="Search"></form>';
  const world = siteWorld({
    '/': ['Teams', `<a href="/users">Users</a>${form}`],
    '/users': ['Users', `<h1>Users</h1><table><tr><td>Ada</td></tr></table>${form}`],
    [results]: ['Results', '<p>The owls</p>'],
  });
  const users = [...world.screens.values()].find(({ title }) => title === 'Users')!;
  const target = { element: nodeId(users, 'q') };
  const step = advance(world, startEpisode(users, 0), {
    type: 'type',
    target,
    text: 'owl',
    submit: true,
    clear: false,
  });
  return 'rung' in step ? screenOf(step.episode).title : undefined;
}

it('recalls a form with no action from another page only if it did not search its own', () => {
  expect([searchedElsewhere('/search?q=owl'), searchedElsewhere('/?q=owl')]).toEqual(['Results', undefined]);
});
