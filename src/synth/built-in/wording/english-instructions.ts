import type { Random } from '../../../base/random.js';
import { capitalized } from '../../../base/words.js';
import type { Change, Fact, Goal, Term, Want } from '../goal.js';
import {
  VERB_FIRST,
  filterPhrase,
  isAdjective,
  isPluralNoun,
  located,
  placePhrase,
  quoted,
  sortPhrase,
} from './english-places.js';
import { splitAtSearch } from './phrasebook.js';

const continued = (sentence: string): string => sentence.replace(/^(?!I\b)\w/, (letter) => letter.toLowerCase());

/** An order as a sentence, which is now and then a request. */
function order(clause: string, random: Random): string {
  const plain = `${capitalized(clause)}.`;
  return random.pick([plain, plain, plain, plain, `Please ${clause}.`, `Can you ${clause}?`]);
}

/** A label as a common noun where it reads as one, else quoted. */
function attribute(label: string): string {
  const isCommon =
    /^[A-Z][a-z]+( [a-zA-Z][a-z]+){0,2}$/.test(label) && !/(\b(in|by|on|at|to|how)|ed|[^su]s)\b/i.test(label);
  return isCommon || /^number of [a-z ]+$/i.test(label) ? label.toLowerCase() : `${quoted(label)} value`;
}

function visitClause(terms: readonly Term[], random: Random): string {
  const [term, outer] = [terms.at(-1), terms.slice(0, -1)];
  const isBareName = term?.role === 'item' && outer.length === 0 && !term.among && random.next() < 0.5;
  const place = `${isBareName ? 'the page for ' : ''}${placePhrase(terms, random)}`;
  if (term?.role === 'section' && outer.at(-1)?.role === 'item' && VERB_FIRST.test(term.label)) {
    return `${random.pick(['use', 'choose'])} ${quoted(term.label)} ${random.pick(['on', 'for'])} ${placePhrase(outer, random)}`;
  }
  if (outer.length > 0 && random.next() < 0.5) {
    if (term?.role === 'sort')
      return `${random.pick(['sort', 'order'])} ${placePhrase(outer, random)} by ${sortPhrase(term)}`;
    if (term?.role === 'filter' && !isAdjective(term.label)) {
      const listing = placePhrase(outer, random);
      return random.pick([`filter ${listing} by`, `narrow ${listing} down to`]) + ` ${filterPhrase(term)}`;
    }
  }
  const verbs = ['show', 'show me', 'bring up', 'pull up'];
  const isListing = term?.role === 'filter' || term?.role === 'sort';
  return `${random.pick(isListing ? verbs : [...verbs, 'open', 'open', 'go to', 'take me to'])} ${place}`;
}

/** A singular in the question would give the answer away. */
function plural({ label, value }: Fact): string {
  if (value !== '1' || isAdjective(label) || /(s|ing)$/.test(label)) return label;
  return /[^aeiou]y$/.test(label) ? `${label.slice(0, -1)}ies` : `${label}${/(ch|sh|x)$/.test(label) ? 'es' : 's'}`;
}

function countQuestion(fact: Fact, terms: readonly Term[], random: Random): string {
  const label = plural(fact);
  const last = terms.at(-1);
  const place = placePhrase(terms, random);
  if (isAdjective(label) && last?.role === 'section' && isPluralNoun(last.label)) {
    const things = placePhrase([...terms, { role: 'filter', label }], random).replace(/^the /, '');
    return `what is the number of ${things}`;
  }
  if (!isPluralNoun(label)) return `what count is shown for ${quoted(label)}${located(place)}`;
  const things = label.toLowerCase();
  if (last?.role !== 'item') return `how many ${things} are there${located(place)}`;
  return random.pick([`how many ${things} does ${place} have`, `what is the number of ${things} for ${place}`]);
}

/** A direct question, without its capital and question mark. */
function question(fact: Fact, terms: readonly Term[], random: Random): string {
  const { form, label, row } = fact;
  const place = placePhrase(terms, random);
  const there = terms.at(-1)?.role === 'item' ? ` on the page for ${place}` : terms.length > 0 ? located(place) : '';
  const isTally = form === 'labelled' && !row && /^\d+$/.test(fact.value) && isPluralNoun(label);
  if (form === 'count' || isTally) return countQuestion(fact, terms, random);
  if (form === 'badge') return `what number is shown ${random.pick(['next to', 'beside'])} ${quoted(label)}${there}`;
  if (form === 'first') return random.pick([`what is listed first${there}`, `which entry is at the top of ${place}`]);
  if (form === 'subtitle')
    return `${random.pick(['what is shown under', 'what does it say under'])} ${quoted(label)}${there}`;
  if (form === 'field') {
    return random.pick([
      `what is ${quoted(label)} set to${there}`,
      `what is the current value of ${quoted(label)}${there}`,
    ]);
  }
  const subject = row ? `${quoted(row)}${there}` : place;
  if (!row && terms.at(-1)?.role !== 'item') return `what is the ${attribute(label)}${there}`;
  return random.pick([
    `what is the ${attribute(label)} of ${subject}`,
    `what ${attribute(label)} is ${random.pick(['listed', 'given', 'shown'])} for ${subject}`,
  ]);
}

function lookUp(fact: Fact, terms: readonly Term[], search: string | undefined, random: Random): string {
  const asked = question(fact, terms, random);
  const thing = /^what is (the .*)/.exec(asked)?.[1];
  const clause = thing && `${random.pick(['tell me', 'find', 'look up', 'report'])} ${thing}`;
  if (clause && random.next() < 0.5) return order(search ? `${search} and ${clause}` : clause, random);
  return `${search ? `${capitalized(search)}. ` : ''}${capitalized(asked)}?`;
}

function changeClause({ label, value }: Change, random: Random): string {
  const name = quoted(label);
  const [on, off] = /^(en|dis)able/i.test(label) ? [[], []] : [['enable'], ['disable']];
  if (value === true) return `${random.pick(['turn on', 'switch on', ...on])} ${name}`;
  if (value === false) return `${random.pick(['turn off', 'switch off', ...off])} ${name}`;
  return `${random.pick(['set', 'change', 'switch'])} ${name} to ${quoted(value)}`;
}

function deedClause(want: Want & { type: 'set' | 'command' }, terms: readonly Term[], random: Random): string {
  const place = placePhrase(terms, random);
  const there = terms.length > 0 ? located(place) : '';
  if (want.type === 'set') {
    const endings = {
      instant: [''],
      saved: [' and save', ', then save the change', ' and save it'],
      draft: [', but do not save yet', ' without saving', ', and leave the form unsaved'],
    };
    const changes = want.changes.map((change) => changeClause(change, random)).join(' and ');
    return `${changes}${there}${random.pick(endings[want.saving])}`;
  }
  const subject = want.row ? `${quoted(want.row)}${there}` : terms.at(-1)?.role === 'item' ? place : undefined;
  const [, verb, rest] = /^(\w+) ((?:to|from|for) .+)/.exec(want.label.toLowerCase()) ?? [];
  if (verb && subject) return `${verb} ${subject} ${rest}`;
  return `use ${quoted(want.label)}${subject ? ` ${random.pick(['on', 'for'])} ${subject}` : there}`;
}

function searchClause(
  { label: query, over }: Term & { role: 'search' },
  scope: readonly Term[],
  random: Random,
): string {
  const isScope = over === scope.at(-1)?.label.toLowerCase();
  if (over && !isScope)
    return `search ${over} for ${quoted(query)}${scope.length > 0 ? located(placePhrase(scope, random)) : ''}`;
  if (scope.length === 0)
    return `${random.pick(['search for', 'run a search for', 'use the search to look for'])} ${quoted(query)}`;
  const place = placePhrase(scope, random);
  return random.pick([`search ${place} for ${quoted(query)}`, `search for ${quoted(query)}${located(place)}`]);
}

function request(all: readonly Term[], want: Want, random: Random): string {
  const { search: searched, terms } = splitAtSearch(all, want);
  const search = searched && searchClause(searched.term, searched.scope, random);
  if (want.type === 'read') return lookUp(want.fact, terms, search, random);
  if (want.type === 'skip') return order(`skip ${want.title ? `the ${quoted(want.title)}` : 'this'} screen`, random);
  if (search && terms.length === 0) return order(search, random);
  const clause = want.type === 'visit' ? visitClause(terms, random) : deedClause(want, terms, random);
  if (search) return order(`${search}${random.pick([' and', ', then'])} ${clause}`, random);
  if (want.type !== 'visit' || VERB_FIRST.test(terms.at(-1)?.label ?? '') || random.next() < 0.8)
    return order(clause, random);
  return `${random.pick(['I want to see', "I'd like to look at", 'I need'])} ${placePhrase(terms, random)}.`;
}

/** A look at one thing, and then a task about another. */
function tour(first: string, terms: readonly Term[], want: Want, random: Random): string {
  const look = `${random.pick(['Take a look at', 'Have a look at', 'Look at', 'Check out'])} ${first}`;
  if (want.type !== 'visit' || terms.at(-1)?.role !== 'item') {
    return `${look} first. ${random.pick(['Then', 'After that'])}, ${continued(request(terms, want, random))}`;
  }
  const second = placePhrase(terms, random);
  return random.pick([
    `${look}, then open ${second}.`,
    `I want to see two pages: first ${first}, then ${second}.`,
    `Show me ${first}, and after that ${second}.`,
  ]);
}

export function englishInstruction({ terms, want, prelude }: Goal, random: Random): string {
  if (prelude) return tour(placePhrase(prelude.terms, random), terms, want, random);
  const [entrance, ...rest] = terms;
  // At the end of a long description, the section to start from would only be in the way.
  if (entrance?.role !== 'section' || rest[0]?.role !== 'item' || rest.length < 2) return request(terms, want, random);
  const [name, sentence] = [quoted(entrance.label), request(rest, want, random)];

  return random.pick([
    sentence.endsWith('?') ? `Go to ${name}. ${sentence}` : `Starting from ${name}, ${continued(sentence)}`,
    `${sentence} ${random.pick(['You can get there through', 'Look under'])} ${name}.`,
    `${sentence} Start from ${name}.`,
  ]);
}
