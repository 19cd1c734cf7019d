import { groupBy, memoize } from '../../base/collections.js';
import { controlOf, formOf } from '../../screen/controls.js';
import { chosenOption, fieldsIn, fieldText, inputType, isTextField } from '../../screen/fields.js';
import { listsOf, rowOf } from '../../screen/rows.js';
import type { Screen } from '../../screen/screen.js';
import { isHidden } from '../../screen/texts.js';
import { collapseSpace, isElement, lineage, textOf, type ElementNode } from '../../screen/tree.js';
import { sameWords, wordsOf } from '../../base/words.js';
import { relation } from './address.js';
import type { Fact } from './goal.js';
import { isNumber, isSayable, nameOf, piecesOf, readingOf, splitCount, tidy, type Piece } from './labels.js';
import { isButton, isInFrame, isInNavigation, shownElements } from './page.js';
import { ABSENT, FLEETING, SEARCH, SORT, UNIT } from './vocabulary.js';

const MAX_VALUE_WORDS = 8;
const MAX_LABEL_WORDS = 6;

function childrenOf(element: ElementNode): ElementNode[] {
  return element.children.filter(isElement).filter((child) => !isHidden(child));
}

/** An element's text, if it is all in one piece. */
function onlyPiece(element: ElementNode | undefined): Piece | undefined {
  const [piece, another] = element ? piecesOf(element) : [];
  return another ? undefined : piece;
}

function pair(form: Fact['form'], label: Piece | undefined, value: Piece | undefined, row?: Piece): Fact[] {
  if (!label || !value) return [];
  const nodes = [label.id, ...(row ? [row.id] : []), value.id];
  return [{ form, label: tidy(label.text), value: value.text, row: row && tidy(row.text), nodes }];
}

function definitions(list: ElementNode): Fact[] {
  const entries = childrenOf(list).flatMap((child) => (child.tag === 'div' ? childrenOf(child) : [child]));
  return entries.flatMap((entry, i) => {
    const hasOneValue = entry.tag === 'dt' && entries[i + 1]?.tag === 'dd' && entries[i + 2]?.tag !== 'dd';
    return hasOneValue ? pair('labelled', onlyPiece(entry), onlyPiece(entries[i + 1])) : [];
  });
}

function cells(table: ElementNode): Fact[] {
  const rows = childrenOf(table)
    .flatMap((child) => (child.tag === 'tr' ? [child] : childrenOf(child)))
    .map(childrenOf);
  if (rows.flat().some(({ attrs }) => Number(attrs.colspan ?? 1) > 1 || Number(attrs.rowspan ?? 1) > 1)) return [];
  const [head = [], ...body] = rows;
  if (!head.every(({ tag }) => tag === 'th')) {
    const pairs = rows.filter((row) => row.length === 2 && row[0]?.tag === 'th');
    return pairs.flatMap(([label, value]) => pair('labelled', onlyPiece(label), onlyPiece(value)));
  }
  return body.flatMap(([first, ...others]) => {
    const key = onlyPiece(first);
    return key ? others.flatMap((cell, i) => pair('labelled', onlyPiece(head[i + 1]), onlyPiece(cell), key)) : [];
  });
}

/** "Label:" and its value, as the whole text of an element. */
function colonPair(root: ElementNode, element: ElementNode): Fact[] {
  const [label, value, another] = piecesOf(element);
  if (!label || another || !/^\P{Ll}/u.test(label.text)) return [];
  const isQuoted = lineage(root, label.id).some(({ tag }) => /^(a|pre|code|h\d|label|button)$/.test(tag));
  if (isQuoted) return [];
  if (value) return /[:：]$/.test(label.text) ? pair('labelled', label, value) : [];
  // In one run of text, only a figure tells a value from the second half of a title.
  const [, name, rest] = /^([^:：]+)(?:: |：)(\p{Sc}?\d[^:：]*)$/u.exec(label.text) ?? [];
  return name && rest ? pair('labelled', { id: label.id, text: name }, { id: label.id, text: rest }) : [];
}

/** A block that holds a bold caption and, in a block of its own, one value. */
function captioned(root: ElementNode, element: ElementNode): Fact[] {
  const [top, bottom, another] = childrenOf(element).filter((child) => piecesOf(child).length > 0);
  const [label, value] = [onlyPiece(top), onlyPiece(bottom)];
  if (!label || !value || another || piecesOf(element).length > 2 || !/^(div|p|ul)$/.test(bottom?.tag ?? '')) return [];
  const around = lineage(root, label.id);
  const isCaption = around.slice(0, 2).some(({ tag }) => /^(strong|b|h5|h6)$/.test(tag)) && /^\P{Ll}/u.test(label.text);
  const isEntry = around.some(({ tag, attrs }) => tag === 'li' || tag === 'tr' || 'href' in attrs);
  const isOnButton = lineage(root, value.id).some(({ tag }) => tag === 'button');
  return isCaption && !isEntry && !isOnButton && !ABSENT.test(value.text) ? pair('labelled', label, value) : [];
}

/** A row's two cells, or its one text on either side of a colon. */
function halvesOf(row: ElementNode): readonly Piece[] {
  const [first, second, third] = piecesOf(row);
  if (!first || third) return [];
  if (second) return childrenOf(row).filter((cell) => piecesOf(cell).length > 0).length === 2 ? [first, second] : [];
  const halves = first.text.split(/: |：\s*/);
  return halves.length === 2 ? halves.map((text) => ({ id: first.id, text })) : [];
}

/** A block of rows that each hold two texts, with nothing in the markup to say that they are label and value. */
function sheetOf(root: ElementNode, block: ElementNode): Fact[] {
  const facts = childrenOf(block).flatMap((row) => {
    const [label, value] = halvesOf(row);
    if (!label || !value || controlOf(root, label.id)) return [];
    const holder = controlOf(root, value.id);
    const isValue = !ABSENT.test(value.text) && (!holder || (holder.tag === 'a' && !isButton(holder)));
    return isValue && /^[\p{Lu}\p{Lo}]\D*$/u.test(label.text) ? pair('labelled', label, value) : [];
  });
  const table = facts.length > 1 && lineage(root, block.id).find(({ tag }) => tag === 'table');
  if (table && shownElements(table).some(({ tag }) => tag === 'th')) return [];
  const sheet = facts.map(({ label }) => label).join('\n');
  return facts.length > 1 ? facts.map((fact) => ({ ...fact, sheet })) : [];
}

/** "12 Commits" or "Issues 4". One in a link belongs to this page only if the link leads further into it. */
function count({ root, url, platform }: Screen, element: ElementNode): Fact[] {
  const pieces = piecesOf(element);
  const [first, second] = pieces;
  if (!first || pieces.length > 2 || platform === 'android') return [];
  const control = controlOf(root, first.id);
  const href = control?.attrs.href;
  const isOwn = href ? relation(href, url.split('?')[0] ?? '') !== 'elsewhere' : !control;
  const isBadge = second && href && element === control && isNumber(second.text) && isSayable(first.text);
  const found = isBadge
    ? { count: second.text, noun: first.text }
    : second && !isNumber(first.text)
      ? undefined
      : splitCount(readingOf(element));
  const isOfRow = rowOf(root, element.id) && !isInNavigation(root, element.id) && !href;
  if (!found || !isOwn || isOfRow || UNIT.test(found.noun) || (control && piecesOf(control).length > pieces.length)) {
    return [];
  }
  if (lineage(root, first.id).some(({ tag }) => tag === 'td' || tag === 'dd')) return [];
  // Zero is the answer that an agent would guess without looking.
  if (found.count === '0') return [];
  return [
    { form: isBadge ? 'badge' : 'count', label: found.noun, value: found.count, nodes: pieces.map(({ id }) => id) },
  ];
}

function fieldContent(screen: Screen, field: ElementNode): Fact[] {
  const label = nameOf(screen.root, field).text;
  const option = field.tag === 'select' ? chosenOption(screen, field) : undefined;
  const isReadable = inputType(field) !== 'password' && field.tag === 'input' && isTextField(field);
  const value = collapseSpace(option ? textOf(option) : isReadable ? fieldText(screen, field) : '');
  const isSetting = formOf(screen.root, field)?.attrs.method?.toLowerCase() === 'post';
  return isSetting && !SEARCH.test(label) && !SORT.test(label)
    ? [{ form: 'field', label, value, nodes: [field.id] }]
    : [];
}

/** An Android row that holds a title, one more text and no switch. */
function subtitle(root: ElementNode, group: ElementNode): Fact[] {
  const [title, below, another] = childrenOf(group);
  const row = controlOf(root, group.id);
  if (another || !row || piecesOf(row).length !== 2 || fieldsIn(row).length > 0) return [];
  return pair('subtitle', onlyPiece(title), onlyPiece(below)).filter(({ value }) => !isNumber(value));
}

function isAskable({ label, row, value }: Fact): boolean {
  const isPlain =
    isNumber(value) || isSayable(value) || /^\p{Sc}?\d[\d.,/-]* ?[\p{L}%\p{Sc}]{0,3}$|^[A-Z]\d+$/u.test(value);
  const isBrief = wordsOf(value).length <= MAX_VALUE_WORDS && wordsOf(label).length <= MAX_LABEL_WORDS;
  const isSentence = /[.!?。！？…]$/.test(value);
  const isNamed = isSayable(label) && (row === undefined || isSayable(row));
  return isPlain && isBrief && isNamed && !isSentence && !FLEETING.test(value) && !sameWords(label, value);
}

/** What a screen states unambiguously: a label that goes with two values gives no fact. */
export const factsOn: (screen: Screen) => readonly Fact[] = memoize((screen) => {
  const { root } = screen;
  const found = shownElements(root).flatMap((element) => {
    if (element.tag === 'dl') return definitions(element);
    if (element.tag === 'table') return cells(element);
    if (element.tag === 'input' || element.tag === 'select') return fieldContent(screen, element);
    const stacked = screen.platform === 'android' ? subtitle(root, element) : captioned(root, element);
    return [...colonPair(root, element), ...count(screen, element), ...stacked];
  });
  const laidOut = screen.platform === 'web' ? shownElements(root).flatMap((block) => sheetOf(root, block)) : [];
  return [...groupBy([...found, ...laidOut], ({ label, row }) => `${label}\n${row}`.toLowerCase()).values()].flatMap(
    ([fact, ...same]) => {
      const isSound = fact && isAskable(fact) && same.every(({ value }) => value === fact.value);
      return isSound && !fact.nodes.some((id) => isInFrame(root, id)) ? [fact] : [];
    },
  );
});

/** The title of the top row of a listing, if the page has one list of links and each row has one clear title. */
export function firstEntryOf({ root }: Screen): Fact | undefined {
  const titleOf = (row: ElementNode): Piece | undefined => {
    const links = shownElements(row).filter(({ tag, id }) => tag === 'a' && !isInNavigation(root, id));
    const [first, ...others] = links.map((link) => nameOf(root, link)).filter(({ text }) => text);
    const leadsRow = first && piecesOf(row)[0]?.id === first.id && isSayable(first.text);
    return leadsRow && others.every(({ text }) => text.length < first.text.length) ? first : undefined;
  };
  const shown = new Set(shownElements(root));
  const [titles, rival] = listsOf(root)
    .filter(({ list, rows }) => shown.has(list) && rows.length > 1 && rows.every((row) => piecesOf(row).length > 1))
    .map(({ rows }) => rows.map(titleOf))
    .filter((found) => found.filter(Boolean).length > 1);
  const title = rival ? undefined : titles?.[0];
  return title && { form: 'first', label: '', value: title.text, nodes: [title.id] };
}
