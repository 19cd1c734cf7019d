import { memoize } from '../base/collections.js';
import { hashOf } from '../base/hash.js';
import type { Point, Size } from './geometry.js';
import type { ElementNode, NodeId } from './tree.js';

export type Platform = 'web' | 'android';

/** What changes without the document changing. */
export interface ViewState {
  /** Offsets of scrolled elements. The document's own is under the root's id. */
  readonly scroll: Readonly<Record<NodeId, Point>>;
  readonly focus: NodeId | null;
  /** Overrides the markup: a field's text, a select's chosen `<option>` id, or whether a toggle is on. */
  readonly fields: Readonly<Record<NodeId, string | NodeId | boolean>>;
  /** The `<select>` whose list is showing. */
  readonly openSelect: NodeId | null;
  /** All that the focused field holds is selected. */
  readonly selected?: true;
}

export const AT_REST: ViewState = { scroll: {}, focus: null, fields: {}, openSelect: null };

/** An immutable, script-free document and how it is being viewed. */
export interface Screen {
  readonly platform: Platform;
  /** The address on the web; `package/activity` on Android. */
  readonly url: string;
  readonly title: string;
  readonly viewport: Size;
  /** Set on a web page recorded as a phone: it honours `<meta name="viewport">` and touch media queries. */
  readonly phone?: boolean;
  /** Set on a web page that has no doctype. */
  readonly quirks?: boolean;
  /** The `<html>` element. Stylesheets, fonts and pictures are referred to by `assetUrl`. */
  readonly root: ElementNode;
  readonly view: ViewState;
}

/** A screen's content hash. */
export type ScreenId = string;

export const treeHash: (root: ElementNode) => string = memoize((root) => hashOf(JSON.stringify(root)));

export const screenId: (screen: Screen) => ScreenId = memoize(
  ({ platform, url, title, viewport, phone, quirks, root, view }) =>
    hashOf(
      JSON.stringify([
        [platform, url, title, viewport.width, viewport.height, phone ?? false, quirks ?? false],
        [treeHash(root), view.scroll, view.focus, view.fields, view.openSelect, ...(view.selected ? [true] : [])],
      ]),
    ),
);

/** Placing the focus, even where it was, ends a selection. */
export function withView(screen: Screen, change: Partial<ViewState>): Screen {
  const { selected, ...unselected } = screen.view;
  return { ...screen, view: { ...(selected && 'focus' in change ? unselected : screen.view), ...change } };
}
