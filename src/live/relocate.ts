import type { Screen } from '../screen/screen.js';
import { isElement, rewriteTree } from '../screen/tree.js';

/** Rewrites every mention of one origin as another: whole, percent-encoded or as a bare host. */
export function relocator(from: string, to: string): (text: string) => string {
  const [old, now] = [new URL(from), new URL(to)];
  const forms = new Map([
    [old.origin, now.origin],
    [encodeURIComponent(old.origin), encodeURIComponent(now.origin)],
  ]);
  // A host of one word, such as "wiki", is likelier meant as the word.
  if (/[.:]/.test(old.host)) forms.set(old.host, now.host);
  const spellings = [...forms.keys()].map((form) => form.replace(/\W/g, '\\$&')).join('|');
  const mention = new RegExp(`(?<![\\w.-])(?:${spellings})(?![\\w-]|\\.\\w|:\\d)`, 'g');
  return (text) => text.replace(mention, (form) => forms.get(form) ?? form);
}

/** The screen as the same site would show it at another origin. Ids stay. */
export function relocated(screen: Screen, relocate: (text: string) => string): Screen {
  const inValues = <T>(record: Readonly<Record<string, T>>): Record<string, T | string> =>
    Object.fromEntries(
      Object.entries(record).map(([key, value]) => [key, typeof value === 'string' ? relocate(value) : value]),
    );
  const root = rewriteTree(screen.root, (node) =>
    isElement(node) ? { ...node, attrs: inValues(node.attrs) } : { ...node, text: relocate(node.text) },
  );
  const view = { ...screen.view, fields: inValues(screen.view.fields) };
  return { ...screen, url: relocate(screen.url), title: relocate(screen.title), root, view };
}
