import type { Random } from '../../base/random.js';
import { formOf, isDisabled, isSubmitter } from '../../screen/controls.js';
import { inputType, isChecked, isTextField, optionsOf, chosenOption } from '../../screen/fields.js';
import type { Screen } from '../../screen/screen.js';
import { textOf, type ElementNode } from '../../screen/tree.js';
import { meetsMarkup } from '../../world/writes/constraints.js';
import type { Entries } from '../../world/writes/evidence.js';
import { isIdentity, kindOfField, namesOf, wrongValue } from '../../world/writes/field-kind.js';
import { entryOf, fieldsSentBy, isAddedTo, shownElementsOf, subjectOf } from '../../world/writes/form.js';
import { valueFor } from '../../world/writes/values.js';
import type { GivenValues } from './given-values.js';

/** What the user sees the app in. */
const APPEARANCE = /lang|locale|theme|语言|主题/;
/** Boxes that only narrow down a list of choices. */
const HELPER_FIELD = /search|filter/;
/** Beyond those that are required. Each one is a step of every task that is made from the form. */
const OPTIONAL_TEXTS = 2;
const MOST_SWITCHES = 8;

/** None for a button that works while its form's other button waits for input, as "Close" does beside "Comment". */
export function fieldsToFill(root: ElementNode, sender: ElementNode): Map<string, ElementNode> {
  const buttons = shownElementsOf(formOf(root, sender) ?? sender).filter(isSubmitter);
  const isAside = !isDisabled(root, sender) && buttons.some((button) => isDisabled(root, button));
  return isAside ? new Map() : fieldsSentBy(root, sender);
}

/** The text fields that may be given a value. An item's name is changed by itself, and is not among them. */
export function textsToFill(screen: Screen, sender: ElementNode): [string, ElementNode][] {
  const [{ root }, { nameKey }] = [screen, subjectOf(screen, sender)];
  return [...fieldsToFill(root, sender)].filter(([key, field]) => {
    if (!isTextField(field) || key === nameKey) return false;
    if (entryOf(screen, field) === '')
      return !HELPER_FIELD.test(`${namesOf(root, field).join(' ')} ${field.attrs.class}`);
    // A short name that is already set is likely to be part of addresses, or the user's own.
    return !isIdentity(root, field) && ['prose', 'title', 'person', 'town'].includes(kindOfField(root, field));
  });
}

/** Decides what goes into forms. No two values that it makes up are equal, so each can be traced. */
export class Filler {
  readonly #used = new Set<string>();

  constructor(
    private readonly language: string,
    private readonly given: GivenValues,
    private readonly random: Random,
  ) {}

  /** New values for a form's main text fields or, if it has none, for its switches and lists. `keys`: only these texts. */
  valid(screen: Screen, sender: ElementNode, round: number, keys?: readonly string[]): Entries {
    const again = [...fieldsToFill(screen.root, sender)].filter(
      ([key, field]) => keys?.includes(key) && isTextField(field),
    );
    const texts = keys ? again : this.#textFields(screen, sender);
    const entries = texts.map(([key, field]) => [key, this.#text(screen, field, round)] as const);
    const hasOnlySwitches = ![...fieldsToFill(screen.root, sender).values()].some(isTextField);
    const others = [...fieldsToFill(screen.root, sender)]
      .filter(([, field]) => !isTextField(field) && (hasOnlySwitches || 'required' in field.attrs))
      .filter(([, field]) => !namesOf(screen.root, field).some((name) => APPEARANCE.test(name)))
      .slice(0, MOST_SWITCHES)
      .map(([key, field]) => [key, hasOnlySwitches ? changed(screen, field) : supplied(screen, field)] as const);
    return Object.fromEntries([...entries, ...others].flatMap(([key, to]) => (to === undefined ? [] : [[key, to]])));
  }

  /** Like `valid`, but for one field. Undefined if no field has a clearly wrong value that a browser would send. */
  invalid(screen: Screen, sender: ElementNode): Entries | undefined {
    const [wrong] = this.#textFields(screen, sender).flatMap(([key, field]) => {
      const value = entryOf(screen, field) === '' && wrongValue(kindOfField(screen.root, field), 'not quite right');
      return value && meetsMarkup(field, value) ? [{ [key]: value }] : [];
    });
    return wrong && { ...this.valid(screen, sender, 0), ...wrong };
  }

  givenKeys({ root }: Screen, sender: ElementNode): string[] {
    return [...fieldsSentBy(root, sender)].flatMap(([key, field]) => (this.#givenFor(root, field) ? [key] : []));
  }

  #textFields(screen: Screen, sender: ElementNode): [string, ElementNode][] {
    const { root } = screen;
    const fields = textsToFill(screen, sender);
    const isNeeded = ([, field]: [string, ElementNode]): boolean =>
      ('required' in field.attrs && entryOf(screen, field) === '') || this.#givenFor(root, field) !== undefined;
    const isItemForm = subjectOf(screen, sender).nameKey !== undefined;
    const [leading] = [...fieldsToFill(root, sender).values()].filter(isTextField);
    const edits = !!leading && entryOf(screen, leading) !== '';
    // A form for editing has its texts replaced, while one that starts blank keeps its defaults.
    const drawbacks = ([, field]: [string, ElementNode]): number =>
      4 * Number(!field.attrs.name) +
      2 * Number(isItemForm && kindOfField(root, field) !== 'prose') +
      Number(edits === (entryOf(screen, field) === '') && !isAddedTo(screen, field));
    const room = Math.max(1, isItemForm ? 0 : OPTIONAL_TEXTS - fields.filter(isNeeded).length);
    const optional = fields.filter((field) => !isNeeded(field));
    const chosen = optional.toSorted((a, b) => drawbacks(a) - drawbacks(b)).slice(0, room);
    return fields.filter((field) => isNeeded(field) || chosen.includes(field));
  }

  #givenFor(root: ElementNode, field: ElementNode): readonly string[] | undefined {
    return namesOf(root, field)
      .map((name) => this.given.get(name.replace(/[\s:*]+$/, '')))
      .find(Boolean);
  }

  #text(screen: Screen, field: ElementNode, round: number): string | undefined {
    const given = this.#givenFor(screen.root, field);
    if (given) return given[round % given.length];
    const isNew = (value: string): boolean => !this.#used.has(value) && !textOf(screen.root).includes(value);
    const kind = kindOfField(screen.root, field);
    const values = Array.from({ length: 6 }, () => valueFor({ field, kind }, this.language, this.random, isNew) ?? []);
    // An early letter and then a late one tell a list in alphabetical order from one in order of time.
    const value = values
      .flat()
      .sort()
      .at(round === 0 ? 0 : -1);
    if (value) this.#used.add(value);
    return value;
  }
}

function changed(screen: Screen, field: ElementNode): string | boolean | undefined {
  if (field.tag !== 'select') return inputType(field) === 'radio' ? undefined : !isChecked(screen, field);
  const options = optionsOf(field).filter(({ attrs }) => !('disabled' in attrs) && attrs.value !== '');
  const next = options[(options.findIndex((option) => option === chosenOption(screen, field)) + 1) % options.length];
  return next && textOf(next);
}

/** For a required box or list, if it is not set yet. */
function supplied(screen: Screen, field: ElementNode): string | boolean | undefined {
  if (field.tag !== 'select') return isChecked(screen, field) || inputType(field) === 'radio' ? undefined : true;
  return chosenOption(screen, field)?.attrs.value === '' ? changed(screen, field) : undefined;
}
