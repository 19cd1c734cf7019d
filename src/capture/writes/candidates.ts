import { groupBy } from '../../base/collections.js';
import { dangerOf } from '../../live/danger.js';
import { formOf, isDisabled, isSubmitter, labelOf } from '../../screen/controls.js';
import { fieldText, inputType, isField, isTextField } from '../../screen/fields.js';
import { screenId, type Screen } from '../../screen/screen.js';
import { elementsOf, lineage, type ElementNode } from '../../screen/tree.js';
import { addressOf, linkAddress, partsOf } from '../../world/index/address.js';
import { pathOf } from '../../world/index/target-key.js';
import { indexOf } from '../../world/index/transition-index.js';
import type { World } from '../../world/world.js';
import { servedEntry, shownElementsOf, subjectOf, writeKey } from '../../world/writes/form.js';
import { COMMITS } from '../../world/writes/traced.js';
import { partThatDiffers } from '../../world/writes/trial.js';
import { hasSearchBox, postsForm } from '../crawl/forms.js';
import type { Route } from '../crawl/trial.js';
import { fieldsToFill, textsToFill } from './filling.js';
import { kinship } from './watch.js';

/** A button that may change data, and how to get to it. */
export interface Candidate {
  readonly screen: Screen;
  readonly sender: ElementNode;
  /** Its form's address. For an item whose form was not recorded, `screen` is another item's. */
  readonly page: string;
  readonly route: Route;
  readonly deletes: boolean;
  /** The key of the field with its item's name, if changing that is what is tried. */
  readonly renames?: string;
}

/** The reasons for which reading leaves a control alone, and writing may not. */
const AWAITS_WRITING =
  /^(?:would change data|deletes|sends a form that|its request was blocked: .*(?:change data|deletes))/;
/** Credentials, the account itself, and whatever makes the server call another. */
const OUT_OF_BOUNDS =
  /passw|token|secret|\bkeys?\b|ssh|gpg|two.?factor|2fa|totp|webauthn|passkey|openid|oauth|security|sessions?\b|sign.?(?:in|up)|log.?in|regist|transfer|webhook|\bhooks?\b|migrat|mirror|(?:delete|close|deactivate)\W+(?:\w+\W+)?(?:account|profile|user)|account\W+(?:delete|email)|primary|密码|密钥|令牌|注销/i;
/** A form's lesser buttons. */
const SIDE_BUTTON = /\b(?:cancel|preview|draft|reset|back|discard)\b|取消|预览|草稿/i;
const PLAIN_VERB =
  /^(?:add|create|new|post|publish|comment|reply|send|submit|save|update|close|delete|remove)\b|\p{sc=Han}/iu;
const MOST_STEPS = 3;
/** In the order in which they are tried, since a later one may change what the earlier ones look at. */
const TURNS = ['create', 'press', 'edit', 'switch', 'rename', 'delete'] as const;
type Turn = (typeof TURNS)[number];
/** Of the writes that are tried. A form gives tasks without end, and a button only a few. */
const SHARES: Readonly<Record<Turn, number>> = { create: 3, press: 0.5, edit: 1, switch: 0.3, rename: 1, delete: 0.5 };

/** From an address, through the changes in place that revealed the screen. */
function routeTo(world: World, screen: Screen, depth = 0): Route | undefined {
  const index = indexOf(world);
  if (index.pageAt(addressOf(screen.url)?.page ?? '') === screen) return { url: screen.url, steps: [] };
  const way = index.examples.find(({ to, outcome }) => to === screen && outcome !== 'nothing');
  const from = way && depth < MOST_STEPS ? world.screens.get(way.transition.from) : undefined;
  const route = from && routeTo(world, from, depth + 1);
  return way && from && route && { ...route, steps: [...route.steps, { from, action: way.transition.action }] };
}

function isOutOfBounds({ root, url }: Screen, sender: ElementNode): boolean {
  const form = isSubmitter(sender) ? formOf(root, sender) : undefined;
  const address = sender.attrs.formaction ?? sender.attrs.href ?? form?.attrs.action ?? url;
  const path = address.replace(/^\w+:\/\/[^/]+/, '');
  if (OUT_OF_BOUNDS.test(`${labelOf(sender)} ${path}`) || SIDE_BUTTON.test(labelOf(sender))) return true;
  if (!form) return false;
  const isUpload =
    shownElementsOf(form).some((it) => inputType(it) === 'file') && !shownElementsOf(form).some(isTextField);
  return isUpload || hasSearchBox(root, form) || elementsOf(form).some((field) => inputType(field) === 'password');
}

function sendersOn(world: World, screen: Screen): ElementNode[] {
  const { root } = screen;
  const id = screenId(screen);
  const leftAlone = world.unexplored
    .filter((control) => control.screen === id && AWAITS_WRITING.test(control.reason))
    .flatMap(({ element }) => lineage(root, element).slice(0, 1));
  // A button may be disabled until its form is filled, and then reading never noticed it.
  const canBeUsed = (button: ElementNode): boolean => !isDisabled(root, button) || fieldsToFill(root, button).size > 0;
  // A form that a script sends has no method.
  const isScripted = (button: ElementNode): boolean =>
    !formOf(root, button)?.attrs.method && COMMITS.test(labelOf(button)) && fieldsToFill(root, button).size > 0;
  const posting = shownElementsOf(root).filter(
    (it) => isSubmitter(it) && (postsForm(root, it) || isScripted(it)) && canBeUsed(it),
  );
  const senders = [...new Set([...posting, ...leftAlone])];
  return senders.filter((sender) => !isField(sender) && labelOf(sender) !== '' && !isOutOfBounds(screen, sender));
}

function turnOf({ screen, sender, deletes, renames }: Candidate): Turn {
  const fields = [...fieldsToFill(screen.root, sender).values()];
  const [first] = fields.filter(isTextField);
  if (deletes || renames) return deletes ? 'delete' : 'rename';
  if (first) return servedEntry(screen, first) === '' ? 'create' : 'edit';
  return fields.length > 0 ? 'switch' : 'press';
}

export function editsItem(candidate: Candidate): boolean {
  return subjectOf(candidate.screen, candidate.sender).nameKey !== undefined && !candidate.deletes;
}

/** A form that edits an item is tried for its name, unless addresses hold that, and apart from it for another text. */
function usesOf(candidate: Candidate): Candidate[] {
  const { screen, sender, page, deletes } = candidate;
  const [leading] = [...fieldsToFill(screen.root, sender).values()].filter(isTextField);
  if (deletes || !leading) return [candidate];
  // A script filled it in, for an item that nothing else on the screen names.
  if (fieldText(screen, leading) !== servedEntry(screen, leading)) return [];
  const { name, nameKey } = subjectOf(screen, sender);
  const bare = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const isInAddress = partsOf(page).values.some((part) => bare(unescape(part)).includes(bare(name)));
  return [
    ...(textsToFill(screen, sender).length > 0 ? [candidate] : []),
    ...(nameKey === undefined || isInAddress ? [] : [{ ...candidate, renames: nameKey }]),
  ];
}

/** The same form for another item, found by its link in a list that links to this one's. */
function unrecordedSibling(world: World, first: Candidate): Candidate[] {
  if (first.route.url !== first.screen.url) return [];
  for (const screen of world.screens.values()) {
    const links = shownElementsOf(screen.root).filter(({ tag }) => tag === 'a');
    const own = links.find(({ attrs }) => attrs.href === first.screen.url);
    const peers = own ? links.filter(({ id }) => pathOf(screen.root, id) === pathOf(screen.root, own.id)) : [];
    for (const peer of peers) {
      const { url = '', page = first.page } = linkAddress(screen, peer) ?? {};
      const part = partsOf(first.page).values[partThatDiffers(first.page, page) ?? NaN];
      const isOfSameKind = own && part !== undefined && (/\d/.test(part) || labelOf(peer) === labelOf(own));
      if (isOfSameKind) return [{ ...first, page, route: { ...first.route, url } }];
    }
  }
  return [];
}

/** The most promising first: a form's main button, in plain words, and not one more that reads like an earlier one. */
function kindsAmong(candidates: readonly Candidate[]): Candidate[][] {
  const kinds = [...groupBy(candidates, ({ screen, sender }) => writeKey(screen.root, sender)).values()].map(
    distinctItems,
  );
  const firsts = kinds.flatMap((items) => items.slice(0, 1));
  const drawbacks = firsts.map(({ screen: { root }, sender, deletes }, i) => {
    const [label, form] = [labelOf(sender), formOf(root, sender)];
    const rivals = firsts.filter((it) => form && it.sender !== sender && formOf(it.screen.root, it.sender) === form);
    return [
      !PLAIN_VERB.test(label),
      rivals.some((rival) => /primary/.test(rival.sender.attrs.class ?? '')),
      firsts.slice(0, i).some((earlier) => labelOf(earlier.sender) === label && fieldsToFill(root, sender).size === 0),
      deletes && (label.includes(' ') || fieldsToFill(root, sender).size > 0),
    ].filter(Boolean).length;
  });
  return kinds.toSorted((a, b) => (drawbacks[kinds.indexOf(a)] ?? 0) - (drawbacks[kinds.indexOf(b)] ?? 0));
}

/** Each kind of write, with the items that it can be tried on. At most `most` kinds, in the order to try them in. */
export function candidatesIn(world: World, allowDeletes: boolean, most: number): Candidate[][] {
  const all = [...world.screens.values()].flatMap((screen) => {
    const senders = sendersOn(world, screen);
    const route = senders.length > 0 ? routeTo(world, screen) : undefined;
    const page = addressOf(screen.url)?.page ?? screen.url;
    return senders.flatMap((sender) => {
      const url = sender.attrs.href ?? sender.attrs.formaction ?? formOf(screen.root, sender)?.attrs.action;
      const danger = dangerOf({ label: labelOf(sender), url });
      const isAllowed = danger === null || (danger === 'delete' && allowDeletes);
      return route && isAllowed ? usesOf({ screen, sender, page, route, deletes: danger === 'delete' }) : [];
    });
  });
  return [...groupBy(all, turnOf)]
    .flatMap(([turn, ofTurn]) =>
      kindsAmong(ofTurn).map((items, i) => ({ items, place: TURNS.indexOf(turn), wait: i / SHARES[turn] })),
    )
    .sort((a, b) => a.wait - b.wait || a.place - b.place)
    .slice(0, most)
    .sort((a, b) => a.place - b.place)
    .map(({ items }) =>
      items[0] && !items[1] && editsItem(items[0]) ? [...items, ...unrecordedSibling(world, items[0])] : items,
    );
}

/** The first item, then the others by how near to it they lie. */
function distinctItems(candidates: readonly Candidate[]): Candidate[] {
  const byItem = groupBy(candidates, ({ screen, sender }) => {
    const { page, name } = subjectOf(screen, sender);
    return `${page} ${name}`;
  });
  const [first, ...others] = [...byItem.values()].flatMap((same) => same.slice(0, 1));
  const nearness = ({ screen }: Candidate): number => kinship(first?.screen.url ?? '', screen.url);
  // A name from early in the alphabet tells a list in that order from one that grows at its end.
  const nameOf = ({ screen, sender }: Candidate): string => subjectOf(screen, sender).name;
  const isSibling = ({ screen: { url } }: Candidate): boolean =>
    url === first?.screen.url || partThatDiffers(first?.screen.url ?? url, url) !== undefined;
  return first
    ? [
        first,
        ...others
          .filter(isSibling)
          .sort((a, b) => nearness(b) - nearness(a) || nameOf(a).localeCompare(nameOf(b), 'en')),
      ]
    : [];
}
