import { screenOf } from '../../sim/episode.js';
import type { Move } from '../../sim/moves.js';
import { controlOf, isActive } from '../../screen/controls.js';
import { fieldsIn, isToggle } from '../../screen/fields.js';
import { rowOf } from '../../screen/rows.js';
import type { Screen } from '../../screen/screen.js';

import type { ElementNode } from '../../screen/tree.js';
import { says } from '../../base/words.js';
import { factsOn } from './facts.js';
import type { Term } from './goal.js';
import { isSayable, nameOf, piecesOf, tidy } from './labels.js';
import { controlsByLabel, isObstacle, shownElements, viewTexts } from './page.js';
import { alternativesOf, endOf, type Meaning, type Route } from './route.js';
import { clickStep, elementAimedAt, readSearch } from './steps.js';
import { CONFIRM, IMPERATIVE, MENU, RETREAT, SKIP } from './vocabulary.js';

/** Undefined for a move that no instruction would lead an agent to make here. */
export function androidMeaning(route: Route, move: Move): Meaning | undefined {
  const [from, to] = [endOf(route), screenOf(move.episode)];
  const [action] = move.actions;
  const aimed = elementAimedAt(from, action);
  if (action?.type === 'scroll' && action.direction === 'down') {
    return { steps: [{ action, purpose: 'scroll', label: '', aims: aimed ? [aimed.id] : [] }] };
  }
  const search = readSearch(from, move.actions);
  if (search) return search;
  if (action?.type !== 'click' || move.actions.length > 1 || !aimed) return undefined;

  const control = controlOf(from.root, aimed.id) ?? aimed;
  const label = nameOf(from.root, control).text;
  const isSeen = shownElements(from.root).includes(control);
  if (!isSeen || !isSayable(label) || RETREAT.test(label) || isObstacle(to, label)) return undefined;
  if (MENU.test(label)) return menuMeaning(route, control, label);
  if (route.anchors.length === 0 && (SKIP.test(label) || CONFIRM.test(label))) {
    return { steps: [clickStep(from, control, 'gate')] };
  }
  if (hasRival(from, control, label)) return undefined;
  if (isChoice(route, to, label)) {
    const changes = [{ label: route.anchors.at(-1)?.term.label ?? '', value: label }];
    const steps = [clickStep(from, control, 'choose')];
    return { steps, want: { type: 'set', changes, saving: 'instant' }, absorbsTerm: true };
  }
  const wasOffered = alternativesOf(route).some(({ root }) => controlsByLabel(root).has(label));
  if (wasOffered || fieldsIn(control).some(isToggle) || isActive(control) || CONFIRM.test(label)) return undefined;
  if (IMPERATIVE.test(label) || route.menu?.row) {
    return { steps: [clickStep(from, control, 'command')], want: { type: 'command', label, row: route.menu?.row } };
  }
  const term = sectionTerm(route, to, label);
  return term && { steps: [clickStep(from, control, term.role)], term };
}

/** A look-alike in another row. A tile and a tab of one name are two ways to the same place. */
function hasRival({ root }: Screen, control: ElementNode, label: string): boolean {
  const named = nameOf(root, control).id;
  const isAlike = ({ attrs }: ElementNode): boolean =>
    attrs.id === control.attrs.id && attrs.class === control.attrs.class;
  return (controlsByLabel(root).get(label) ?? []).some((other) => isAlike(other) && nameOf(root, other).id !== named);
}

function menuMeaning(route: Route, control: ElementNode, label: string): Meaning | undefined {
  const from = endOf(route);
  if (route.menu) return undefined;
  const steps = [clickStep(from, control, 'menu')];
  if (!hasRival(from, control, label)) return { steps, menu: { label } };
  const row = rowOf(from.root, control.id)?.row;
  const title = tidy((row && piecesOf(row)[0]?.text) ?? '');
  return isSayable(title) ? { steps, menu: { label, row: title } } : undefined;
}

/** The setting that was opened last now shows this label as its value. */
function isChoice(route: Route, to: Screen, label: string): boolean {
  const setting = route.anchors.at(-1)?.term.label;
  const shows = (screen: Screen): boolean =>
    factsOn(screen).some((fact) => fact.label === setting && fact.value === label);
  return shows(to) && !route.passed.some(shows);
}

function sectionTerm(route: Route, to: Screen, label: string): Term | undefined {
  const before = new Set(viewTexts(endOf(route)));
  const texts = viewTexts(to);
  const isTab = controlsByLabel(to.root).get(label)?.some(isActive) ?? false;
  const isSetting = factsOn(endOf(route)).some((fact) => fact.label === label);
  const isConfirmed = route.menu !== undefined || isSetting || texts.some((text) => says(text, label));
  if (!isTab && !(isConfirmed && texts.some((text) => !before.has(text)))) return undefined;
  return { role: 'section', label, form: isTab ? 'tab' : 'panel' };
}
