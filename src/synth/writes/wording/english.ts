import type { Random } from '../../../base/random.js';
import { capitalized } from '../../../base/words.js';
import type { Term } from '../../built-in/goal.js';
import { isSayable } from '../../built-in/labels.js';
import { located, placePhrase, quoted } from '../../built-in/wording/english-places.js';
import type { Deed, Entry, Sequel, WriteStep, WriteTask } from '../plan.js';
import type { WritePhrases } from './narrate.js';

const MAKES = /^(create|add|new|publish|post|submit|save|send) ((?:[a-z]+ )?[a-z]+)$/;
const SPEAKS = /^(?:comment|reply|post|send)$/;
const ACTS_ON =
  /^(star|watch|follow|pin|close|reopen|archive|delete|remove|like|bookmark|subscribe)(?: (?:this )?(?:[a-z]+|\w+ request))?$/;

const TYPING: readonly WriteStep['role'][] = ['type', 'replace', 'correct'];

const inSeries = (items: readonly string[]): string =>
  items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : (items[0] ?? '');
const fieldName = (label: string): string => (label ? `the ${quoted(label)} field` : 'the text box');
const isNoun = (label: string): boolean => /^[A-Z][a-z]+(?: [A-Za-z][a-z]+)?$/.test(label);
const nounFor = (label: string): string =>
  !label ? 'the text' : isNoun(label) ? `the ${label.toLowerCase()}` : quoted(label);

/** After "with". */
function having({ label, value, how }: Entry, style: number): string {
  if (how === 'switch') return `${quoted(label)} ${value ? 'on' : 'off'}`;
  const text = quoted(String(value));
  if (!label) return `the text ${text}`;
  const styles = [
    `${quoted(label)} set to ${text}`,
    `the ${label.toLowerCase()} ${text}`,
    `${text} as the ${label.toLowerCase()}`,
  ];
  return styles[isNoun(label) ? style : 0] ?? '';
}

function changing({ label, value, how }: Entry, random: Random): string {
  const [name, text] = [quoted(label), quoted(String(value))];
  if (how === 'replace')
    return random.pick([`change ${nounFor(label)} to ${text}`, `replace ${nounFor(label)} with ${text}`]);
  if (how === 'switch') return `${random.pick(['turn', 'switch'])} ${value ? 'on' : 'off'} ${name}`;
  if (how === 'append')
    return `${random.pick([`add ${text} to the end of`, `append ${text} to`])} ${label ? name : 'the text'}`;
  return label
    ? random.pick([
        `set ${name} to ${text}`,
        how === 'choose' ? `change ${name} to ${text}` : `enter ${text} under ${name}`,
      ])
    : `enter the text ${text}`;
}

/** `item` names what the page is about, and `there` the page itself, with its preposition. */
function deedClause(
  { type, command, entries, subject: name, isInRow, opener }: Deed,
  item: string | undefined,
  there: string,
  random: Random,
): string {
  const words = command.toLowerCase();
  const subject = isInRow ? quoted(name) : item;
  const where = isInRow || !item ? there : '';
  if (entries.length === 0) {
    const [, verb, rest] = /^(\w+) ((?:to|from) .+)/.exec(words) ?? [];
    if (verb && subject) return `${verb} ${subject} ${rest?.replace(/^(to|from) (?=\w+$)/, '$1 the ')}${where}`;
    const [, act] = ACTS_ON.exec(words) ?? [];
    if (act && subject) return `${act}${act === 'subscribe' ? ' to' : ''} ${subject}${where}`;
    return `use ${quoted(command)}${subject ? ` on ${subject}` : ''}${where}`;
  }
  const style = random.below(3);
  const details = inSeries(entries.map((entry) => having(entry, style)));
  const [only, another] = entries;
  if (type === 'create' && SPEAKS.test(words) && only && !another) {
    const text = quoted(String(only.value));
    const noun = words === 'comment' || words === 'reply' ? words : 'message';
    return `${random.pick(['post', 'leave', 'add'])} the ${noun} ${text}${item ? ` on ${item}` : there}`;
  }
  if (only?.how === 'rename' && !another) {
    const [old, text] = [`${subject ?? quoted(name)}${where}`, quoted(String(only.value))];
    const noun = isNoun(only.label) ? only.label.toLowerCase() : 'name';
    const changed = old === 'it' ? `its ${noun}` : `the ${noun} of ${old}`;
    return random.pick([`rename ${old} to ${text}`, `change ${changed} to ${text}`]);
  }
  const [, verb, noun] = (type === 'create' && (MAKES.exec(words) ?? MAKES.exec(opener?.toLowerCase() ?? ''))) || [];
  if (verb && noun && !/^to |only$|changes$/.test(noun)) {
    const article = random.pick(['a new', /^[aeio]/.test(noun) ? 'an' : 'a']);
    return `${verb === 'new' || verb === 'save' ? 'create' : verb} ${article} ${noun}${there} with ${details}`;
  }
  const form = opener ? `the form behind ${quoted(opener)}` : 'the form';
  if (type === 'create')
    return `fill in ${form}${there} with ${details}, and ${random.pick(['send', 'submit'])} it with ${quoted(command)}`;
  const saving = random.pick([
    words === 'save' ? ' and save' : `, then save with ${quoted(command)}`,
    ', then save',
    ', and save the change',
  ]);
  const changes = inSeries(entries.map((entry) => changing(entry, random)));
  if (subject && (isInRow || subject === 'it')) return `edit ${subject}${where}: ${changes}${saving}`;
  return `${there ? `${there.trim()}, ` : ''}${changes}${saving}`;
}

function sequelClauses({ sequels, deed }: WriteTask, random: Random): string[] {
  const isOurs = (label: string): boolean => deed.entries[0]?.value === label;
  return sequels.map((sequel: Sequel, i) => {
    if (sequel.type === 'see') return random.pick(['check that it is listed', 'make sure that it shows there']);
    if (sequel.type === 'do') {
      const { subject } = sequel.deed;
      const before = sequels[i - 1];
      const isJustNamed = before
        ? before.type !== 'do' && before.label === subject
        : isOurs(subject) || subject === deed.subject;
      if (isOurs(subject) && sequel.deed.isInRow) {
        return `find it in the list and ${deedClause({ ...sequel.deed, isInRow: false }, 'it', '', random)}`;
      }
      return deedClause(sequel.deed, isJustNamed ? 'it' : isSayable(subject) ? quoted(subject) : undefined, '', random);
    }
    if (sequel.type === 'go') return `${random.pick(['go to', 'switch to'])} ${quoted(sequel.label)}`;
    return isOurs(sequel.label) ? random.pick(['find it and open it', 'open it']) : `open ${quoted(sequel.label)}`;
  });
}

function instruction(task: WriteTask, terms: readonly Term[], random: Random): string {
  const place = placePhrase(terms, random);
  const isHere = task.terms.length === 0;
  const there = terms.length > 0 ? located(place) : isHere && task.deed.type !== 'create' ? ' on this page' : '';
  const item = terms.at(-1)?.role === 'item' ? place : isHere ? quoted(task.deed.subject) : undefined;
  // "New issue" on one issue's page makes nothing in that issue.
  const isFromItem =
    terms.at(-1)?.role === 'item' &&
    task.deed.type === 'create' &&
    (!!task.deed.opener || terms.length < task.terms.length);
  const clause = isFromItem
    ? `open ${place}, and from there ${deedClause(task.deed, undefined, '', random)}`
    : deedClause(task.deed, item, there, random);
  const order = random.pick([capitalized(clause), capitalized(clause), `Please ${clause}`, `I need you to ${clause}`]);
  const first = /^(?:in|on) /.test(clause) ? capitalized(clause) : order;
  const probing = [
    'Before you fill the form in, send it empty once to see what it asks for.',
    'First try sending the form empty, then put right what it complains of.',
  ];
  const { correction } = task.deed;
  const [refused, instead] = [nounFor(correction?.label ?? ''), quoted(String(correction?.value))];
  const fallbacks = [
    `If ${refused} is not accepted, use ${instead} instead.`,
    `Should it refuse ${refused}, make that ${instead}.`,
  ];
  const after = inSeries(sequelClauses(task, random));
  return [
    `${first}.`,
    ...(task.deed.probes ? [random.pick(probing)] : []),
    ...(correction ? [random.pick(fallbacks)] : []),
    ...(after ? [`${random.pick(['Then', 'After that,', 'Once that is done,'])} ${after}.`] : []),
  ].join(' ');
}

function situation(previous: WriteStep | undefined, random: Random): string {
  const name = quoted(previous?.label ?? '');
  const field = capitalized(fieldName(previous?.label ?? ''));
  const after: Record<WriteStep['role'], string[]> = {
    reveal: [`I have used ${name}.`, ''],
    type: [`${field} is filled in.`, ''],
    replace: [`${field} has its new text.`, ''],
    correct: [`${field} is put right.`],
    switch: [`${name} is now ${previous?.value ? 'on' : 'off'}.`],
    list: ['The list of choices is open.'],
    choose: [`${name} is selected.`],
    probe: [
      'The form came back with an error, because it was empty.',
      'The empty form was refused, and an error shows.',
    ],
    send: [`I have used ${name}.`, ''],
    confirm: ['That is confirmed.'],
    go: [`I'm in ${name} now.`],
    open: [`${name} is open.`],
  };
  return previous ? random.pick(after[previous.role]) : '';
}

export const ENGLISH: WritePhrases = {
  instruction,
  act({ role, label, value }, previous, touch, random) {
    const touched = { click: 'Clicked', tap: 'Tapped', 'long-press': 'Long-pressed' }[touch];
    const control = value === undefined ? quoted(label) : `${quoted(label)} in the row of ${quoted(String(value))}`;
    const [name, text] = [quoted(label), quoted(String(value))];
    const will = random.pick(["I'll", 'Let me', 'I will']);
    const field = fieldName(label);
    const words: Record<WriteStep['role'], [thoughts: string[], summary: string]> = {
      type: [
        [
          `The task gives ${text} for ${field}. ${will} type it there.`,
          `${will} type ${text} into ${field}, as the task says.`,
          `${capitalized(field)} needs ${text}, so I'll enter that.`,
        ],
        `Typed ${text} into ${field}.`,
      ],
      reveal: [
        [
          `The way to do this is through ${control}. ${will} ${touch} it.`,
          `I can see ${control}, which is what I need. ${will} ${touch} it.`,
        ],
        `${touched} ${control}.`,
      ],
      replace: [
        [
          `${capitalized(field)} still holds its old text, and the task wants ${text}. ${will} type that in its place.`,
          `What is in ${field} has to become ${text}. ${will} type it over the old text.`,
        ],
        `Replaced the text in ${field} with ${text}.`,
      ],
      correct: [
        [
          `The form came back with an error, and for that case the task gives ${text}. ${will} type it into ${field} instead.`,
        ],
        `Replaced the refused text in ${field} with ${text}.`,
      ],
      switch: [
        [`The task wants ${name} ${value ? 'on' : 'off'}, and it is not. ${will} click it.`],
        `Turned ${value ? 'on' : 'off'} ${name}.`,
      ],
      list: [[`To pick ${text}, I have to open ${name}. ${will} click it.`], `Opened the ${name} list.`],
      choose: [[`The task asks for ${name}. ${will} click it.`], `Chose ${name}.`],
      probe: [
        [`The task says to send the form empty first. ${will} click ${name}.`],
        `Clicked ${name} with the form empty.`,
      ],
      send: [
        previous && [...TYPING, 'switch', 'choose'].includes(previous.role)
          ? [
              `Nothing else has to be entered. ${will} ${touch} ${name}.`,
              `That is all that the task gives, so I'll ${touch} ${name}.`,
            ]
          : [
              `${control} does what the task asks for, and it is in view. ${will} ${touch} it.`,
              `I can see ${control}. ${will} ${touch} it.`,
            ],
        `${touched} ${control}.`,
      ],
      confirm: [[`The app asks me to confirm. ${will} ${touch} ${name}.`], `Confirmed with ${name}.`],
      go: [[`Next the task sends me to ${name}. ${will} click it.`], `Opened ${name}.`],
      open: [[`Next I have to open ${name}, which is shown here. ${will} ${touch} it.`], `Opened ${name}.`],
    };
    const [thoughts, summary] = words[role];
    return { thought: `${situation(previous, random)} ${random.pick(thoughts)}`.trim(), summary };
  },
  scroll({ role, label }, direction, random) {
    const isButton = ['reveal', 'send', 'probe', 'confirm'].includes(role);
    const sought = TYPING.includes(role) ? fieldName(label) : isButton ? 'the button that I need' : quoted(label);
    const thought = random.pick([
      `I can't see ${sought} yet, so I'll scroll ${direction}.`,
      `${capitalized(sought)} is out of view. Let me scroll ${direction}.`,
    ]);
    return { thought, summary: `Scrolled ${direction}.` };
  },
  stop({ sequels }, random) {
    const last = sequels.at(-1);
    const state =
      !last || last.type === 'do'
        ? ['The change has gone through.', 'The app has accepted that.']
        : [`${quoted(last.label)} is ${last.type === 'see' ? 'listed here' : 'open'}.`];
    return `${random.pick(state)} ${random.pick(['The task is complete.', "That was all, so I'll stop.", 'I am done.'])}`;
  },
};
