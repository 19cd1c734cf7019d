import { memoize } from '../../base/collections.js';
import { isAndroidView } from '../../screen/align-likeness.js';
import { controlOf, labelOf } from '../../screen/controls.js';
import { fieldsIn, isField, isTextField, isToggle } from '../../screen/fields.js';
import { ownText, shownNodes } from '../../screen/texts.js';
import { collapseSpace, indexTree, isElement, lineage, type ElementNode, type NodeId } from '../../screen/tree.js';
import { wordsOf } from '../../base/words.js';
import { FLEETING, UNIT, VAGUE } from './vocabulary.js';

const MAX_LENGTH = 70;
const MAX_WORDS = 16;
/** A group with more texts than this is a part of the page, and its first text is not a field's name. */
const MAX_GROUP_TEXTS = 5;
/** Hashes, addresses and paths, resource ids, class names, markup, and text that the app cut short. */
const JUNK =
  /\b(?=[a-f]*\d)[\da-f]{7,}\b|[a-z\d]{24}|:\/\/|^\/\S+\/\S+$|javascript:|:id\/|\S@\S|^\.\w+[A-Z]|(\w+\.){3}|[<>{}\ufffd]|\S(…|\.\.\.)\s*\S/i;

/** Some text, and the node that shows it. */
export interface Piece {
  readonly id: NodeId;
  readonly text: string;
}

/** Without icon glyphs, an access key, or the punctuation that only decorates a label. */
export function tidy(text: string): string {
  return collapseSpace(text.replace(/[\p{Co}\p{Cf}]| \[\w\]$/gu, ' ')).replace(
    /^[•·›»‹«←→*|\s]+|(\.\.\.|[…:：•·›»‹«←→▾▼*|\s])+$/g,
    '',
  );
}

/** Whether a person could say this to name something. */
export function isSayable(label: string): boolean {
  const fits = label.length <= MAX_LENGTH && wordsOf(label).length <= MAX_WORDS;
  const isWordy = /\p{L}.*[\p{L}\p{N}]|\p{N}.*\p{L}{2}|^\$\d/u.test(label);
  return fits && isWordy && !JUNK.test(label) && !VAGUE.test(label) && !FLEETING.test(label);
}

export function isNumber(text: string): boolean {
  return /^\d[\d,.]*[km万]?$/i.test(text);
}

/** "12 Commits" as its number and its noun. */
export function splitCount(text: string): { count: string; noun: string } | undefined {
  const [, count, noun] = /^(\d[\d,]*) (\p{L}+(?: \p{L}+)?)$/u.exec(text) ?? [];
  return count && noun && !noun.split(' ').some((word) => UNIT.test(word)) ? { count, noun } : undefined;
}

/** The texts shown under an element, leaving out descriptions of pictures. */
export const piecesOf: (element: ElementNode) => readonly Piece[] = memoize((element) =>
  shownNodes(element).flatMap((node) => {
    const text = isElement(node) ? '' : collapseSpace(node.text.replace(/\p{Co}/gu, ''));
    return text ? [{ id: node.id, text }] : [];
  }),
);

/** The text under an element as it reads, with no space where markup splits a word. */
export const readingOf: (element: ElementNode) => string = memoize((element) => {
  const texts = shownNodes(element).map((node) => (isElement(node) ? (isInline(node) ? '' : ' ') : node.text));
  return collapseSpace(texts.join('').replace(/\p{Co}/gu, ''));
});

function isInline({ tag }: ElementNode): boolean {
  return ['a', 'b', 'bdi', 'code', 'em', 'i', 'mark', 'small', 'span', 'strong', 'sub', 'sup'].includes(tag);
}

function androidName(root: ElementNode, control: ElementNode): Piece | undefined {
  const own = shownNodes(control).filter((node) => (controlOf(root, node.id) ?? control) === control);
  const pieces = [...own.filter((node) => !isElement(node)), ...own.filter(isElement)]
    .map((node) => ({ id: lineage(root, node.id)[0]?.id ?? node.id, text: tidy(ownText(node)) }))
    .filter(({ text }) => isSayable(text));
  return pieces.find(({ text }) => !/^\d/.test(text)) ?? pieces[0];
}

const webName = memoize((control: ElementNode): Piece => {
  const pieces = piecesOf(control);
  const [first, ...others] = pieces.filter(({ text }) => !isNumber(text) && /[\p{L}\p{N}]/u.test(text));
  if (!first) return { id: control.id, text: tidy(labelOf(control)) };
  // A badge's number changes with the data, and a card's later lines describe more than they name.
  const whole = tidy(readingOf(control));
  const isOneLine = others.length > 0 && !pieces.some(({ text }) => isNumber(text)) && whole.length <= MAX_LENGTH;
  const isFlat = shownNodes(control).every((node) => node === control || !isElement(node) || isInline(node));
  // Spans that are laid out as cells have no space between them, and would read as one word.
  const runsOn = others.some(({ text }) => /^[\p{Lu}\p{Sc}]/u.test(text) && whole.startsWith(first.text + text));
  return { id: first.id, text: isOneLine && isFlat && !runsOn ? whole : tidy(first.text) };
});

/** What a control is called, and which node says so. Not necessarily sayable. */
export function nameOf(root: ElementNode, control: ElementNode): Piece {
  if (isField(control)) return fieldName(root, control);
  return isAndroidView(control) ? (androidName(root, control) ?? { id: control.id, text: '' }) : webName(control);
}

const labelsByField = memoize((root: ElementNode) => {
  const labels = shownNodes(root).filter((node): node is ElementNode => isElement(node) && node.tag === 'label');
  return new Map(labels.map((label) => [label.attrs.for, label]));
});

/** The bare text before a field, or after a toggle. */
function neighbourOf(field: ElementNode, parent: ElementNode | undefined): Piece | undefined {
  const siblings = parent?.children.filter((node) => isElement(node) || node.text.trim()) ?? [];
  const next = siblings[siblings.indexOf(field) + (isToggle(field) ? 1 : -1)];
  if (!next || !isElement(next)) return next && { id: next.id, text: collapseSpace(next.text) };
  return next.tag === 'label' || next.tag === 'span' ? piecesOf(next)[0] : undefined;
}

function fieldName(root: ElementNode, field: ElementNode): Piece {
  const { attrs } = field;
  const label = attrs.id ? labelsByField(root).get(attrs.id) : undefined;
  const inside = indexTree(field).nodes;
  // Failing a label, the first text of the smallest group in which this is the only field.
  const groups = lineage(root, field.id).slice(1, isAndroidView(field) ? 4 : 3);
  const around = (label ? [label] : groups.filter((group) => fieldsIn(group).length === 1))
    .map((group) => piecesOf(group).filter(({ id }) => !inside.has(id)))
    .find((pieces) => pieces.length > 0);
  const isLoose = !label && !isAndroidView(field) && (around?.length ?? 0) > MAX_GROUP_TEXTS;
  const beside = isLoose ? neighbourOf(field, groups[0]) : around?.[0];
  const text = isAndroidView(field) && !isTextField(field) ? piecesOf(field)[0]?.text : undefined;
  // A single word on a switch is its state, in whatever language.
  const onItself = /Switch|Toggle/.test(attrs.class ?? '') && !text?.includes(' ') ? undefined : text;
  const hints = [attrs['aria-label'], attrs.placeholder];
  const texts = [onItself, label && beside?.text, ...(isTextField(field) ? hints : []), beside?.text, ...hints];
  // A styled checkbox is often hidden behind its label, which takes the click.
  const isLabelled = isToggle(field) && (label ?? groups.find(({ tag }) => tag === 'label'));
  return {
    id: (isLabelled && beside ? beside : field).id,
    text: texts.map((text) => tidy(text ?? '')).find(isSayable) ?? '',
  };
}
