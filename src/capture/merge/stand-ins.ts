import { FACTS_ATTRIBUTE, stampOf } from '../../screen/android/facts.js';
import { redactScreen } from '../../screen/redact-screen.js';
import { Redactor } from '../../screen/redact.js';
import { screenId, type Screen, type ScreenId } from '../../screen/screen.js';
import { isElement, nodesOf, rewriteTree } from '../../screen/tree.js';
import type { Recording } from '../../world/recording.js';

/** The attributes of an Android view that hold words. */
const WORDED = ['aria-label', 'placeholder'];

function screensOf({ screens, writes }: Recording): [ScreenId, Screen][] {
  return [...screens, ...(writes?.screens ?? [])];
}

function wordsIn(recording: Recording): string {
  const nodes = [...new Set(screensOf(recording).map(([, { root }]) => root))].flatMap(nodesOf);
  const attributes = nodes
    .flatMap((node) => (isElement(node) ? Object.entries(node.attrs) : []))
    .flatMap(([name, value]) => (name === FACTS_ATTRIBUTE ? [] : value.replaceAll('%40', '@')));
  const rest = [
    recording.transitions.map(({ action }) => action),
    recording.tasks,
    screensOf(recording).map(([, { view }]) => view),
  ];
  return [
    nodes.map((node) => (isElement(node) ? '' : node.text)).join(''),
    ...new Set(attributes),
    JSON.stringify(rest),
  ].join(' ');
}

/** A stand-in's pixels are painted from the tree, so the tree is all that has to change. */
function redactViews(screen: Screen, redactor: Redactor): Screen {
  const root = rewriteTree(screen.root, (node) => {
    if (!isElement(node)) return node;
    const attrs = { ...node.attrs };
    const renamed = (words: string): string => {
      const changed = redactor.text(words);
      const facts = attrs[FACTS_ATTRIBUTE];
      if (facts && changed !== words)
        attrs[FACTS_ATTRIBUTE] = facts.replace(`"${stampOf(words)}"`, `"${stampOf(changed)}"`);
      return changed;
    };
    for (const [name, value] of Object.entries(node.attrs)) if (WORDED.includes(name)) attrs[name] = renamed(value);
    const children = node.children.map((child) => (isElement(child) ? child : { ...child, text: renamed(child.text) }));
    return { ...node, attrs, children };
  });
  return { ...screen, root };
}

/** A redactor that gives out none of the stand-ins which these recordings use. */
export function redactorAfter(recordings: readonly Recording[]): Redactor {
  const redactor = new Redactor();
  for (const recording of recordings) redactor.reserve(wordsIn(recording));
  return redactor;
}

/**
 * Every recording numbers its stand-ins from the start, so two of them give one address to different people, and nothing
 * is left by which to tell. This gives the later recordings, which share their stand-ins, some that are not yet in use.
 */
export function withOtherStandIns(later: readonly Recording[], earlier: readonly Recording[]): Recording[] {
  const redactor = redactorAfter(earlier);
  return later.map((recording) => {
    const changed = new Map(
      screensOf(recording).map(([id, screen]) => [
        id,
        (screen.platform === 'web' ? redactScreen : redactViews)(screen, redactor),
      ]),
    );
    const screensFor = (old: Recording['screens']): Recording['screens'] =>
      new Map([...old].map(([id, screen]) => changed.get(id) ?? screen).map((screen) => [screenId(screen), screen]));
    const renamed = <T>(data: T): T =>
      JSON.parse(JSON.stringify(data), (key, value: unknown) => {
        if (typeof value !== 'string' || key === 'source' || key === 'episode') return value;
        const screen = changed.get(value);
        return screen ? screenId(screen) : redactor.text(value);
      }) as T;
    const { starts, transitions, tasks, unexplored, foreign, writes } = recording;
    return {
      ...recording,
      ...renamed({ starts, transitions, tasks, unexplored, foreign }),
      screens: screensFor(recording.screens),
      writes: writes && { ...renamed(writes), screens: screensFor(writes.screens) },
    };
  });
}
