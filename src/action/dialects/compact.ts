import type { Observation } from '../../screen/observation.js';
import { oneLine } from './chat-markup.js';
import { printCompact, readCompact } from './compact-actions.js';
import { nameOf, readable, shortened, titleOf, type Labelled } from './compact-labels.js';
import { shortlistOf, type Shortlist } from './compact-shortlist.js';
import { parsing, printing, type Dialect, type Situation } from './dialect.js';

/** About a hundred tokens a step, for students that are trained and run on a processor. */

const SYSTEM_PROMPT = 'Next action?';
const MOST_TITLE = 32;
const MOST_HISTORY = 8;

function entry(each: Labelled): string {
  const { checked, is_checked: isChecked } = each.element.properties;
  return String(checked ?? isChecked) === 'true' ? `${nameOf(each)} on` : nameOf(each);
}

const line = (heading: string, items: readonly string[]): string[] =>
  items.length > 0 ? [`${heading}: ${items.join(' ')}`] : [];

function screenLines(
  observation: Observation,
  { controls, fields, texts, first }: Shortlist,
  done: readonly string[] = [],
): string[] {
  // As a browser colours visited links: a very small model cannot work that out from the history.
  const isVisited = (each: Labelled): boolean => done.includes(`click ${nameOf(each)}`);
  const title = oneLine(shortened(titleOf(observation), MOST_TITLE));
  return [
    ...line('Page', title ? [title] : []),
    ...line('First', first ? [entry(first)] : []),
    ...line('Text', texts.map(entry)),
    ...line('Fields', fields.map(entry)),
    ...line('Visited', controls.filter(isVisited).map(entry)),
    ...line('Controls', controls.filter((each) => !isVisited(each)).map(entry)),
  ];
}

function observationText(observation: Observation): string {
  const shown = readable(observation);
  const all = (kind: Labelled['kind']): Labelled[] => shown.filter((each) => each.kind === kind);
  const whole = { controls: all('control'), fields: all('field'), texts: all('text'), first: undefined };
  return screenLines(observation, whole).join('\n');
}

function userTurn({ instruction, observation, history }: Situation): string {
  const done = history.slice(-MOST_HISTORY).map(({ action }) => oneLine(action));
  const screen = screenLines(observation, shortlistOf(instruction, observation), done);
  return [oneLine(instruction), ...line('Done', done), ...screen].join('\n');
}

export const compact: Dialect = {
  name: 'compact',
  platforms: ['web', 'android'],
  typing: { aims: true, submits: true },
  observationText,
  shortlist(instruction, observation) {
    const { controls, fields, texts, first } = shortlistOf(instruction, observation);
    const listed = new Set([...controls, ...fields, ...texts, first]);
    return readable(observation).flatMap((each) => (listed.has(each) ? { ...each.element, name: each.label } : []));
  },
  print: (action, observation) => printing(() => printCompact(action, observation)),
  parse: (text, observation) => parsing(text, (trimmed) => readCompact(trimmed, observation)),
  actionIn: (reply) => reply.trim().split('\n', 1)[0] ?? '',
  prompt: (situation) => [
    { role: 'system', content: [situation.systemPrompt ?? SYSTEM_PROMPT] },
    { role: 'user', content: [{ screenshot: situation.history.length }, userTurn(situation)] },
  ],
  assistantTurn: ({ action }) => action,
};
