import { targetIdOf, type Action } from '../../action/action.js';
import type { LiveResult, LiveTab } from '../../live/site.js';
import { alignTrees } from '../../screen/align.js';
import { isControl, isSubmitter, labelledField, labelOf } from '../../screen/controls.js';
import { isTextField, isToggle, optionsOf } from '../../screen/fields.js';
import type { Screen } from '../../screen/screen.js';
import { shownTexts, shownTextSet } from '../../screen/texts.js';
import { elementsOf, lineage, textOf, type ElementNode } from '../../screen/tree.js';
import { pathOf } from '../../world/index/target-key.js';
import type { Entries } from '../../world/writes/evidence.js';
import { fieldsSentBy, isAddedTo, shownElementsOf, subjectOf, writeKey } from '../../world/writes/form.js';
import { looksSignedOut } from '../crawl/sign-in.js';
import type { Step } from '../crawl/trial.js';
import { aimAt } from '../crawl/visit.js';
import type { Candidate } from './candidates.js';

export interface SeenPress {
  readonly from: Screen;
  readonly control: ElementNode;
  readonly result: LiveResult;
}

export interface Sent {
  readonly opened: Screen;
  readonly entries: Entries;
  readonly presses: readonly [SeenPress, ...SeenPress[]];
  /** `idle`: nothing was sent and no error shows, as when the browser holds a form back. */
  readonly outcome: 'accepted' | 'refused' | 'idle' | 'broken';
}

const CONFIRMS =
  /^(?:yes|ok|confirm|continue|submit|save|send|publish|post|place|delete|remove)\b|^(?:确[定认]|是|提交|保存|发布|删除)/i;
const ERROR_MARK = /(?:^|[\s_-])(?:errors?|invalid|danger|negative|errorlist)(?:$|[\s_-])/i;
const MOST_PRESSES = 3;

const click = ({ id }: ElementNode): Action => ({ type: 'click', target: { element: id } });

/** A recorded step on another item's page, or on one that writes have changed, if only one control there is like its own. */
function aimAlike({ root }: Screen, { from, action }: Step): Action | undefined {
  const [recorded] = lineage(from.root, targetIdOf(action) ?? NaN);
  const [alike, another] = shownElementsOf(root).filter(
    (it) => recorded && pathOf(root, it.id) === pathOf(from.root, recorded.id) && labelOf(it) === labelOf(recorded),
  );
  return alike && !another && action.type === 'click' ? click(alike) : undefined;
}

/** Goes to a candidate without leaving the session, in which a cart or a draft may live. */
async function reach(tab: LiveTab, { screen, sender, route }: Candidate): Promise<[Screen, ElementNode] | undefined> {
  let result = await tab.perform({ type: 'goto', url: route.url });
  for (const step of route.steps) {
    const action = aimAt(result.screen, step) ?? aimAlike(result.screen, step);
    if (!action) return undefined;
    result = await tab.perform(action);
  }
  const live = result.screen;
  const [key, { name }] = [writeKey(screen.root, sender), subjectOf(screen, sender)];
  const twins = shownElementsOf(live.root).filter((it) => it.tag === sender.tag && writeKey(live.root, it) === key);
  const twin = twins.find((it) => subjectOf(live, it).scope === live.root || subjectOf(live, it).name === name);
  return twin && !result.failure ? [live, twin] : undefined;
}

function actionsToEnter(screen: Screen, field: ElementNode, entry: string | boolean): Action[] {
  if (typeof entry === 'boolean') return [click(field)];
  if (!isTextField(field))
    return optionsOf(field)
      .filter((option) => textOf(option) === entry)
      .slice(0, 1)
      .map(click);
  return [
    { type: 'type', target: { element: field.id }, text: entry, submit: false, clear: !isAddedTo(screen, field) },
  ];
}

function showsNewError(from: Screen, { root }: Screen): boolean {
  return shownElementsOf(root).some((element) => {
    const { class: classes = '', role, 'aria-invalid': invalid } = element.attrs;
    const isMarked =
      (ERROR_MARK.test(classes) && !isControl(element)) || (role === 'alert' && !/success/.test(classes));
    return invalid === 'true' || (isMarked && shownTexts(element).some((text) => !shownTextSet(from.root).has(text)));
  });
}

/** The button of a dialog that has just opened, or of a page that shows the values and asks for nothing more. */
function confirmationOn({ from, result }: SeenPress, entries: Entries): ElementNode | undefined {
  const { root } = result.screen;
  const counterparts = alignTrees(root, from.root);
  const oldLabels = new Map(
    shownElementsOf(from.root)
      .filter(isControl)
      .map((it) => [it.id, labelOf(it)]),
  );
  const wasShown = (button: ElementNode): boolean =>
    oldLabels.get(counterparts.get(button.id) ?? NaN) === labelOf(button);
  const texts = Object.values(entries).filter((entry) => typeof entry === 'string');
  const isPreview = result.navigated && texts.length > 0 && texts.every((text) => textOf(root).includes(text));
  return shownElementsOf(root).find((button) => {
    if (!isControl(button) || !CONFIRMS.test(labelOf(button)) || wasShown(button)) {
      return false;
    }
    if (!result.wrote && !result.navigated) return true;
    const asksNothing = isSubmitter(button) && fieldsSentBy(root, button).size === 0;
    return isPreview && asksNothing && !/delete|remove|删除/i.test(labelOf(button));
  });
}

function outcomeOf(presses: readonly SeenPress[], { from, result }: SeenPress): Sent['outcome'] {
  const { status = 200, screen } = result;
  const isLost = looksSignedOut(screen) && !looksSignedOut(from);
  if (result.blocked.length > 0 || result.newTab || status >= 500 || isLost) return 'broken';
  const keepsForm = elementsOf(screen.root).some(isTextField);
  if (keepsForm && showsNewError(from, screen)) return 'refused';
  if (result.failure || status >= 400) return 'broken';
  return presses.some((press) => press.result.wrote) ? 'accepted' : 'idle';
}

/** Fills a candidate's form and sends it, through any confirmation. Undefined if that could not be done. */
export async function submit(
  tab: LiveTab,
  candidate: Candidate,
  fill: (screen: Screen, sender: ElementNode) => Entries | undefined,
): Promise<Sent | undefined> {
  const [opened, sender] = (await reach(tab, candidate)) ?? [];
  const wanted = opened && sender && fill(opened, sender);
  if (!opened || !sender || !wanted) return undefined;
  const entries: Record<string, string | boolean> = {};
  let screen = opened;
  for (const [key, field] of fieldsSentBy(opened.root, sender)) {
    const entry = wanted[key];
    if (entry === undefined) continue;
    for (const action of actionsToEnter(opened, field, entry)) {
      let result = await tab.perform(action);
      // A styled checkbox is often invisible itself, and used through its label.
      const label =
        result.failure &&
        isToggle(field) &&
        shownElementsOf(screen.root).find((it) => labelledField(screen.root, it)?.id === field.id);
      if (label) result = await tab.perform(click(label));
      if (result.navigated) return undefined;
      if (!result.failure) entries[key] = entry;
      screen = result.screen;
    }
  }
  const press = async (from: Screen, control: ElementNode): Promise<SeenPress> => ({
    ...{ from, control },
    result: await tab.perform(click(control)),
  });
  const [button] = lineage(screen.root, sender.id);
  if (!button || Object.keys(entries).length < Math.min(1, Object.keys(wanted).length)) return undefined;
  let last = await press(screen, button);
  const presses: [SeenPress, ...SeenPress[]] = [last];
  while (presses.length < MOST_PRESSES && ['accepted', 'idle'].includes(outcomeOf(presses, last))) {
    const confirmation = confirmationOn(last, entries);
    if (!confirmation) break;
    presses.push((last = await press(last.result.screen, confirmation)));
  }
  return { opened, entries, presses, outcome: outcomeOf(presses, last) };
}
