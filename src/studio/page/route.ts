import { useLayoutEffect, useState } from 'preact/hooks';

/** All that says what is shown lives in the address, as `#/view?name=value`, so that a link brings it back. */
export interface Route {
  readonly view: string;
  readonly params: Readonly<Record<string, string | undefined>>;
}

export type Params = Readonly<Record<string, string | number | undefined>>;

function currentRoute(): Route {
  const [, view = '', query = ''] = /^#\/([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { view, params: Object.fromEntries(new URLSearchParams(query)) };
}

export function queryOf(params: Params): string {
  const given = Object.entries(params).filter(([, value]) => value !== undefined && value !== '');
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return query && `?${query}`;
}

export function linkTo(view: string, params: Params = {}): string {
  return `#/${view}${queryOf(params)}`;
}

/** A link to the present view with some parameters changed. */
export function linkWith(changes: Params): string {
  const { view, params } = currentRoute();
  return linkTo(view, { ...params, ...changes });
}

/** Small moves replace the entry in the history, so that Back leaves the view. */
export function navigate(link: string, how: 'push' | 'replace' = 'replace'): void {
  history[`${how}State`](null, '', link);
  dispatchEvent(new HashChangeEvent('hashchange'));
}

export function change(changes: Params): void {
  navigate(linkWith(changes));
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useLayoutEffect(() => {
    const update = (): void => setRoute(currentRoute());
    addEventListener('hashchange', update);
    return () => removeEventListener('hashchange', update);
  }, []);
  return route;
}

/** A whole number from the address, held between 0 and `most`. */
export function indexIn(text: string | undefined, most: number, otherwise = 0): number {
  return Math.max(0, Math.min(most, /^\d+$/.test(text ?? '') ? Number(text) : otherwise));
}
