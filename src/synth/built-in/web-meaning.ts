import type { Move } from '../../sim/moves.js';
import { screenOf } from '../../sim/episode.js';
import { formOf, isActive } from '../../screen/controls.js';
import { isField } from '../../screen/fields.js';
import { rowOf, rowsIn } from '../../screen/rows.js';
import type { Screen } from '../../screen/screen.js';
import { shownNodes, shownTexts } from '../../screen/texts.js';
import { lineage, textOf, type ElementNode } from '../../screen/tree.js';
import { sameKind } from '../../world/equivalence.js';
import { says, wordsOf } from '../../base/words.js';
import { changedParameters, parentOf, relation } from './address.js';
import type { Term } from './goal.js';
import { isSayable, nameOf, piecesOf, splitCount } from './labels.js';
import { hasSameEntries, isOneOfChoices, rearrangement } from './listing.js';
import {
  announces,
  controlsByLabel,
  headlinesOf,
  isButton,
  isInFrame,
  isInNavigation,
  isMenuIcon,
  isObstacle,
  isParked,
  shownElements,
  viewTexts,
} from './page.js';
import { alternativesOf, endOf, placeOf, termsOf, type Meaning, type Route } from './route.js';
import { clickStep, readForm, readSearch, type Edit } from './steps.js';
import { EDITING, MENU, NEXT_PAGE, PAGING, RETREAT, SAVE, SIGN_IN, SORT, VIEW_MODE } from './vocabulary.js';

const WORDY = /[\p{L}\p{N}]/u;

/** A click, with everything that is needed to judge it. */
interface Click {
  readonly route: Route;
  readonly from: Screen;
  readonly to: Screen;
  readonly control: ElementNode;
  /** Without the count that it may start with. */
  readonly label: string;
  readonly isCounted: boolean;
}

/** Undefined for a move that no instruction would lead an agent to make here. */
export function webMeaning(route: Route, move: Move): Meaning | undefined {
  const [from, to] = [endOf(route), screenOf(move.episode)];
  if (move.actions[0]?.type === 'type') return move.write ? undefined : searchMeaning(route, move);
  const form = readForm(from, move.actions);
  if (!form) return undefined;
  if (form.edits.length > 0) return formMeaning(route, move, form.edits, form.button);
  const control = form.button;
  if (!control || !mayMeanSomething(route, control)) return undefined;
  const name = nameOf(from.root, control).text;
  const counted = announces(to, name) ? undefined : splitCount(name);
  const click = { route, from, to, control, label: counted?.noun ?? name, isCounted: counted !== undefined };
  if (isObstacle(to, name)) return undefined;
  if (!WORDY.test(name)) return move.write ? undefined : menuIconMeaning(click);
  if (PAGING.test(name)) return pagingMeaning(click);
  if (!isSayable(click.label) || isDetour(route, control, click.label, to.url !== from.url)) return undefined;
  if (move.write) return commandMeaning(click);
  if (to.url === from.url) return inPlaceMeaning(click);
  const term = narrowingTerm(route, to, click.label, route.menu?.label) ?? itemTerm(click) ?? sectionTerm(click);
  if (!term || !showsSomethingElse(placeOf(route), to) || (isActive(control) && term.role !== 'item')) return undefined;
  // A link is often repeated, and there is no need to scroll to one copy while another is in view.
  const copies = namesakes(from, name).filter(
    ({ attrs }) => attrs.href !== undefined && attrs.href === control.attrs.href,
  );
  const step = clickStep(from, control, term.role, click.label);
  return { steps: [{ ...step, aims: [...copies.map(({ id }) => id), ...step.aims] }], term };
}

function namesakes(screen: Screen, label: string): readonly ElementNode[] {
  return controlsByLabel(screen.root).get(splitCount(label)?.noun ?? label) ?? [];
}

function offers(screen: Screen, label: string, { attrs }: ElementNode): boolean {
  return namesakes(screen, label).some((other) => other.attrs.href === attrs.href);
}

/** The same control could have been used earlier. */
function isDetour(route: Route, control: ElementNode, label: string, leaves: boolean): boolean {
  const from = endOf(route);
  if (leaves) return alternativesOf(route).some((screen) => offers(screen, label, control));
  const isSiteWide =
    isInNavigation(from.root, control.id) && route.passed[0] && offers(route.passed[0], label, control);
  return (
    Boolean(isSiteWide) || route.passed.some((screen) => screen.url === from.url && offers(screen, label, control))
  );
}

/** All that can be told of a click without knowing where it leads. Most of a page's controls fail here. */
function mayMeanSomething(route: Route, control: ElementNode): boolean {
  const { root } = endOf(route);
  const name = nameOf(root, control).text;
  if (lineage(root, control.id).some(isParked) || RETREAT.test(name) || VIEW_MODE.test(name)) return false;
  // The menu is the same on every page, so there is no call to go elsewhere before opening it.
  if (!WORDY.test(name)) return route.steps.length === 0;
  if (PAGING.test(name)) return true;
  const isAlwaysDetour = isDetour(route, control, name, true) && isDetour(route, control, name, false);
  const canBeSaid = isSayable(name) || splitCount(name) !== undefined;
  return canBeSaid && !isAlwaysDetour && !isAmbiguous(route, control, name);
}

/** Whether it is worth working out where a lone click leads. */
export function isWorthClicking(route: Route, control: ElementNode): boolean {
  return isField(control) || control.tag === 'label' || mayMeanSomething(route, control);
}

/** Another control here has the same label and may do something else, and nothing would tell the two apart. */
function isAmbiguous(route: Route, control: ElementNode, label: string): boolean {
  const from = endOf(route);
  const isOuter = (other: ElementNode): boolean =>
    route.passed.some((screen) => offers(screen, label, other)) ||
    (isInNavigation(from.root, other.id) && !isInNavigation(from.root, control.id));
  const isRival = (other: ElementNode): boolean =>
    control.attrs.href === undefined
      ? nameOf(from.root, other).id !== nameOf(from.root, control).id && other.attrs.href === undefined
      : other.attrs.href !== undefined && relation(other.attrs.href, control.attrs.href) !== 'same';
  return namesakes(from, label).some((other) => isRival(other) && !isOuter(other));
}

function showsSomethingElse(a: Screen, b: Screen): boolean {
  return shownTexts(a.root).join('\n') !== shownTexts(b.root).join('\n');
}

const isNarrowing = (term: Term | undefined): boolean => ['filter', 'sort', 'search'].includes(term?.role ?? '');

function searchMeaning(route: Route, move: Move): Meaning | undefined {
  const [from, to] = [endOf(route), screenOf(move.episode)];
  const search = readSearch(from, move.actions);
  if (!search || route.menu || termsOf(route).some(isNarrowing) || isObstacle(to, search.term.label)) return undefined;
  const query = search.term.label.toLowerCase();
  if (!shownTexts(to.root).some((text) => text.toLowerCase().includes(query))) return undefined;
  const purposeOf = ({ root }: Screen, field: ElementNode): string =>
    `${field.attrs.name} ${field.attrs.placeholder} ${formOf(root, field)?.attrs.action?.split('?')[0]}`;
  const wasOffered = route.passed.some((screen) =>
    shownElements(screen.root).some((e) => e.tag === 'input' && purposeOf(screen, e) === purposeOf(from, search.field)),
  );
  return wasOffered ? undefined : search;
}

function formMeaning(route: Route, move: Move, edits: readonly Edit[], button?: ElementNode): Meaning | undefined {
  const [from, to] = [endOf(route), screenOf(move.episode)];
  const changes = edits.map(({ change }) => change);
  const isWorded = changes.every(
    ({ label, value }) => isSayable(label) && (value === !!value || isSayable(`${value}`)),
  );
  if (!isWorded || changes.length > 2 || isObstacle(to, '')) return undefined;
  const steps = edits.flatMap((edit) => edit.steps);
  if (button) steps.push(clickStep(from, button, move.write ? 'save' : 'submit'));
  if (move.write) {
    const saves = !button || SAVE.test(nameOf(from.root, button).text);
    return saves ? { steps, want: { type: 'set', changes, saving: button ? 'saved' : 'instant' } } : undefined;
  }
  const [change, another] = changes;
  if (!change?.value || another || !showsSomethingElse(from, to)) return undefined;
  const [label, group] = change.value === true ? [change.label, route.menu?.label] : [change.value, change.label];
  const term = narrowingTerm(route, to, label, group);
  if (!term) return undefined;
  const picking = change.value === true ? 0 : 1;
  return { steps: steps.map((step, i) => (i === picking ? { ...step, purpose: term.role } : step)), term };
}

function commandMeaning({ route, from, control, label }: Click): Meaning | undefined {
  if (SAVE.test(label) || !termsOf(route).some(({ role }) => role === 'item')) return undefined;
  return { steps: [clickStep(from, control, 'command')], want: { type: 'command', label } };
}

/** Turning one page is what anybody would try. Jumping to the right one of many would be luck. */
function pagingMeaning({ route, from, to, control, label }: Click): Meaning | undefined {
  const isFirstTurn = ['section', 'filter'].includes(route.steps.at(-1)?.purpose ?? '');
  return NEXT_PAGE.test(label) && isFirstTurn && sameKind(from, to)
    ? { steps: [clickStep(from, control, 'paging')] }
    : undefined;
}

/** Only the first such icon of a page, since a later one belongs to a row and cannot be told from the others. */
function menuIconMeaning({ from, to, control }: Click): Meaning | undefined {
  const isFirst = controlsByLabel(from.root).get(nameOf(from.root, control).text)?.find(isMenuIcon) === control;
  const revealed = [...controlsByLabel(to.root).keys()].filter((label) => !controlsByLabel(from.root).has(label));
  const opens = isFirst && to.url === from.url && revealed.length > 1;
  const aims = shownNodes(control).map(({ id }) => id);
  return opens ? { steps: [{ ...clickStep(from, control, 'menu', ''), aims }], menu: { label: 'menu' } } : undefined;
}

function inPlaceMeaning({ route, from, to, control, label }: Click): Meaning | undefined {
  const isChoice = control.attrs.role !== 'tab' && isOneOfChoices(from, control, to);
  const narrowing = isChoice ? narrowingTerm(route, to, label, undefined) : undefined;
  if (narrowing) return { steps: [clickStep(from, control, narrowing.role, label)], term: narrowing };
  const before = new Set(viewTexts(from));
  const revealed = viewTexts(to).filter((text) => !before.has(text));
  const { role, 'aria-haspopup': popup = 'false' } = control.attrs;
  const choices = revealed.filter((text) => controlsByLabel(to.root).has(text));
  const hasPopup = !['false', 'dialog'].includes(popup) || role === 'menu' || role === 'combobox' || MENU.test(label);
  const isInList = rowOf(from.root, control.id) && !isInNavigation(from.root, control.id);
  const isMenu = hasPopup || (role !== 'tab' && !isInList && choices.length > 1 && choices.length === revealed.length);
  // On a list of results, whatever unfolds holds ways to narrow it down.
  if (isMenu || (revealed.length > 0 && isNarrowing(termsOf(route).at(-1)) && !isInList)) {
    const isTooDeep = route.steps.at(-2)?.purpose === 'menu' && route.menu;
    return isTooDeep ? undefined : { steps: [clickStep(from, control, 'menu')], menu: { label } };
  }
  const isPanel = role === 'tab' || control.tag === 'summary' || revealed.filter(isSayable).length > 1;
  if (revealed.length === 0 || !isPanel || SIGN_IN.test(label) || isNarrowing(termsOf(route).at(-1))) return undefined;
  const term: Term = { role: 'section', label, form: role === 'tab' ? 'tab' : 'panel' };
  return { steps: [clickStep(from, control, 'section', label)], term };
}

/** The same listing as before, under one more condition. */
function narrowingTerm(route: Route, to: Screen, label: string, menu: string | undefined): Term | undefined {
  const listing = placeOf(route);
  const refinesSearch = route.menu !== undefined && termsOf(route).at(-1)?.role === 'search';
  // A number is more often a page's size than a condition.
  const inPlace = to.url === listing.url && !/^\d/.test(label) ? rearrangement(listing, to) : undefined;
  const isNarrower = refinesSearch || inPlace !== undefined || relation(to.url, listing.url) === 'narrower';
  const isSameListing = isNarrower && to.title === listing.title;
  if (!isSameListing || route.steps.at(-1)?.purpose === 'paging' || !sameKind(listing, to)) return undefined;
  // A way of showing one thing, such as a split view, leaves the entries as they were.
  if (hasSameEntries(listing, to)) return undefined;
  const parameters = changedParameters(to.url, listing.url);
  const changesOnly = (names: RegExp): boolean => !inPlace && parameters.every((name) => names.test(name));
  if (changesOnly(/^(tab|view|section)$/i)) return undefined;
  const isSort = inPlace === 'sort' || SORT.test(`${menu} ${label}`) || changesOnly(/sort|order/i);
  // A menu that is labelled with its current choice has another label afterwards, and names no property.
  const isProperty = menu !== undefined && !MENU.test(menu) && !says(label, menu) && namesakes(to, menu).length > 0;
  const group = isProperty ? menu : undefined;
  return isSort ? { role: 'sort', label } : { role: 'filter', label, group };
}

/** Part of the app's own furniture, as opposed to a link to one of the things that it holds. */
function isSignpost({ route, from, to, control, label, isCounted }: Click): boolean {
  const isInMenuToo = namesakes(from, label).some(
    ({ id, attrs }) => attrs.href === control.attrs.href && isInNavigation(from.root, id),
  );
  // A script's menu is seldom marked as one, but it stays when the page changes.
  const stays = control.attrs.href === undefined && piecesOf(control).length === 1 && offers(to, label, control);
  return isCounted || isButton(control) || isInMenuToo || stays || MENU.test(route.menu?.label ?? '');
}

/** It only accompanies the link that matches the query, or was there before the search in the very same company. */
function isBesideResults({ route, from, control, label }: Click): boolean {
  const query = termsOf(route)
    .find(({ role }) => role === 'search')
    ?.label.toLowerCase();
  if (query === undefined) return false;
  const matches = (text: string): boolean => text.toLowerCase().includes(query);
  const row = lineage(from.root, control.id).find(({ tag }) => tag === 'tr') ?? rowOf(from.root, control.id)?.row;
  if (row && !matches(label) && shownElements(row).some((e) => e.tag === 'a' && matches(textOf(e)))) return true;
  const companyOf = ({ root }: Screen, link: ElementNode): string => textOf(rowOf(root, link.id)?.list ?? link);
  return route.passed.some((screen) =>
    namesakes(screen, label).some((other) => companyOf(screen, other) === companyOf(from, control)),
  );
}

/** A step up from where the route has been, or another address for a page that it has left behind. */
function isReturn({ route, from, to }: Click): boolean {
  if (route.anchors.some(({ screen }) => relation(screen.url, to.url) === 'below')) return true;
  const textsOf = (screen: Screen): string => headlinesOf(screen).join('\n');
  return (
    textsOf(from) !== textsOf(to) &&
    route.passed.some((screen) => textsOf(screen) === textsOf(to) && sameKind(screen, to))
  );
}

/** A link in the content whose page is headed by the link's own words. */
function itemTerm(click: Click): Term | undefined {
  const { route, from, to, control, label } = click;
  const isNamed = announces(to, label) || (/\d/.test(label) && wordsOf(label).every((word) => says(to.url, word)));
  if (isSignpost(click) || !isNamed || isBesideResults(click)) return undefined;
  const isEditor = !EDITING.test(label) && headlinesOf(to).some((headline) => EDITING.test(headline));
  if (isEditor || isReturn(click)) return undefined;
  const owner = route.anchors.findLast(({ term }) => term.role === 'item');
  if (owner && relation(to.url, owner.screen.url) !== 'below') {
    const isLinkedFromOwner = route.anchors.length === 1;
    if (!isLinkedFromOwner || relation(to.url, owner.screen.url) !== 'elsewhere') return undefined;
  }
  const listing = route.anchors.findLast(({ term }) => !isNarrowing(term))?.screen ?? route.origin;
  const isBelow = relation(to.url, listing.url.split('?')[0] ?? '') === 'below';
  const list = rowOf(from.root, control.id)?.list;
  const tie = isBelow ? 'below' : list && rowsIn(list).length > 2 ? 'listed' : 'linked';
  const leadsUp = ({ attrs }: ElementNode): boolean =>
    !!attrs.href && relation(attrs.href, parentOf(to.url)) === 'same';
  const isNumbered = /\/\d+([?#]|$)/.test(to.url);
  const among = isNumbered
    ? [...controlsByLabel(to.root)].find(([, controls]) => controls.some(leadsUp))?.[0]
    : undefined;
  return { role: 'item', label, tie, among };
}

function sectionTerm(click: Click): Term | undefined {
  const { route, from, to, control, label } = click;
  if (isNarrowing(termsOf(route).at(-1)) || route.steps.at(-1)?.purpose === 'paging') return undefined;
  const owner = route.anchors.findLast(({ term }) => term.role === 'item');
  const standing = relation(to.url, (owner?.screen ?? placeOf(route)).url);
  if (isReturn(click)) return undefined;
  // A choice that only reloads the page is some option of it, and no place.
  const isRetitled = to.title !== from.title || (announces(to, label) && !announces(from, label));
  const isSamePage = !isRetitled && sameKind(placeOf(route), to);
  if (isSamePage && (route.menu || (standing === 'narrower' && hasSameEntries(from, to)))) return undefined;
  const subject = owner ?? route.anchors.at(-1);
  const isAboutOwner = subject !== undefined && (standing === 'below' || announces(to, subject.term.label));
  if (owner && (standing === 'same' || (!isAboutOwner && standing !== 'narrower'))) return undefined;
  // A tool that every page has, such as a site map, carries the page's address along without being about it.
  const wasOffered = route.passed.some((screen) => namesakes(screen, label).length > 0);
  if (wasOffered && standing !== 'below' && (isInFrame(from.root, control.id) || !isAboutOwner)) return undefined;
  const isConfirmed =
    announces(to, label) || namesakes(to, label).some(isActive) || wordsOf(label).some((word) => says(to.url, word));
  const isNavigation = control.attrs.href !== undefined && isInNavigation(from.root, control.id);
  return isNavigation || (isConfirmed && isSignpost(click)) ? { role: 'section', label, form: 'page' } : undefined;
}
