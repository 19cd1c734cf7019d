import { memoize } from '../../base/collections.js';
import type { Point } from '../../screen/geometry.js';
import type { ViewState } from '../../screen/screen.js';
import { createPart, elementOf, type Part, type Scene, styleOf } from './part.js';

const RING = 'data-diorama-ring';
/** A layer's important declarations beat those of the page. */
const FOCUS_CSS = `@layer {
  :focus { caret-animation: manual !important }
  @supports not (caret-animation: manual) { :focus { caret-color: transparent !important } }
  [${RING}] { outline: auto 1px -webkit-focus-ring-color !important }
}`;

/** Each step puts back one thing that the last view changed. */
let undoSteps: (() => void)[] = [];

export function undoView(): void {
  for (const undo of undoSteps.reverse()) undo();
  undoSteps = [];
}

function assign<T, K extends keyof T>(target: T, key: K, value: T[K]): void {
  const before = target[key];
  target[key] = value;
  undoSteps.push(() => (target[key] = before));
}

function setToggle(input: HTMLInputElement, on: boolean): void {
  // Turning a radio button on turns another off.
  const scope = input.getRootNode() as ParentNode;
  const group = input.type === 'radio' ? scope.querySelectorAll<HTMLInputElement>('input[type=radio]:checked') : [];
  for (const other of group) undoSteps.push(() => (other.checked = true));
  assign(input, 'checked', on);
  assign(input, 'indeterminate', false);
}

function setAriaToggle(part: Part, on: boolean): void {
  const isButton = 'aria-pressed' in part.attrs;
  assign(elementOf(part), isButton ? 'ariaPressed' : 'ariaChecked', String(on));
  assign(part, 'attrs', { ...part.attrs, [isButton ? 'aria-pressed' : 'aria-checked']: String(on) });
}

function setField(scene: Scene, part: Part, value: string | number | boolean): void {
  const input = elementOf<HTMLInputElement>(part);
  if (typeof value === 'number') {
    const option = scene.byId.get(value)?.dom;
    const options = [...(elementOf<HTMLSelectElement>(part).options ?? [])];
    for (const each of options) if (each.selected) undoSteps.push(() => (each.selected = true));
    for (const each of options) if (each.selected !== (each === option)) assign(each, 'selected', each === option);
  } else if (typeof value === 'boolean') {
    if (part.tag === 'input') setToggle(input, value);
    else if (part.tag === 'details') assign(elementOf<HTMLDetailsElement>(part), 'open', value);
    else setAriaToggle(part, value);
  } else if (part.tag === 'input' || part.tag === 'textarea') {
    if (input.type !== 'file') assign(input, 'value', value);
  } else {
    const [nodes, parts] = [[...input.childNodes], part.children];
    const dom = input.ownerDocument.createTextNode(value);
    input.replaceChildren(dom);
    part.children = [createPart(part.id, '#text', dom, part, value)];
    undoSteps.push(() => {
      input.replaceChildren(...nodes);
      part.children = parts;
    });
  }
}

const addFocusSheet = memoize((scope: Document | ShadowRoot) => {
  const window = (scope.ownerDocument ?? scope).defaultView ?? globalThis;
  const sheet = new window.CSSStyleSheet();
  sheet.replaceSync(FOCUS_CSS);
  return scope.adoptedStyleSheets.push(sheet);
});

function focus(part: Part, selectsAll: boolean): void {
  const element = elementOf<HTMLInputElement>(part);
  const scope = element.getRootNode() as Document | ShadowRoot;
  addFocusSheet(scope);
  element.focus?.({ preventScroll: true, focusVisible: true } as FocusOptions);
  if (scope.activeElement !== element || part.tag === 'body') return;
  const selection = element.ownerDocument.getSelection();
  const hasCaret = element.matches(':read-write');
  if (hasCaret) selection?.modify('move', 'forward', 'documentboundary');
  if (hasCaret && selectsAll) element.ownerDocument.execCommand('selectAll');
  // Focus is in the text, so it has to be in the pixels even where the page hides it.
  const { outlineStyle, outlineWidth, boxShadow } = styleOf(part);
  const isMarked = (outlineStyle !== 'none' && outlineWidth !== '0px') || boxShadow !== 'none';
  element.toggleAttribute(RING, !hasCaret && !isMarked);
  undoSteps.push(() => {
    element.removeAttribute(RING);
    element.blur();
    selection?.removeAllRanges();
    if (hasCaret) element.scrollTo({ left: 0, top: 0, behavior: 'instant' });
    window.focus();
  });
}

/** The document's own offset is under the id of its root. */
export function scrollingElementOf(part: Part): Element {
  const element = elementOf(part);
  return part.tag === 'html' ? (element.ownerDocument.scrollingElement ?? element) : element;
}

function scroll(part: Part, { x, y }: Point): void {
  const target = part.tag === 'html' ? part.dom.ownerDocument?.defaultView : elementOf(part);
  target?.scrollTo?.({ left: x, top: y, behavior: 'instant' });
}

/** Jumps to where each animation ends; one that never ends is taken away. */
function endAnimations(scene: Scene): void {
  const running = scene.scopes
    .flatMap((scope) => scope.getAnimations())
    .filter(({ playState }) => playState === 'running');
  let hasEnded = false;
  for (const animation of running) {
    const end = animation.effect?.getComputedTiming().endTime;
    // One that follows scrolling has no time to run in.
    if (typeof end !== 'number') continue;
    if (Number.isFinite(end)) animation.finish();
    else animation.cancel();
    hasEnded = true;
  }
  // An inherited value that has jumped can start a transition further in.
  if (hasEnded) endAnimations(scene);
}

export function applyView(scene: Scene, view: ViewState): void {
  for (const scope of scene.scopes) (scope.activeElement as HTMLElement | null)?.blur();
  for (const [id, value] of Object.entries(view.fields)) {
    const part = scene.byId.get(Number(id));
    if (part) setField(scene, part, value);
  }
  endAnimations(scene);
  const focused = view.focus === null ? undefined : scene.byId.get(view.focus);
  if (focused && focused.tag !== '#text') {
    focus(focused, !!view.selected);
    endAnimations(scene);
  }
  scroll(scene.root, { x: 0, y: 0 });
  for (const [id, offset] of Object.entries(view.scroll)) {
    const part = scene.byId.get(Number(id));
    if (!part) continue;
    scroll(part, offset);
    undoSteps.push(() => scroll(part, { x: 0, y: 0 }));
  }
}
