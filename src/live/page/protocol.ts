import type { ViewState } from '../../screen/screen.js';
import type { NodeId, TextNode } from '../../screen/tree.js';

/** The names under which the page script and the process reach each other. */
export const PAGE_API = '__diorama';
export const SOCKET_BINDING = '__dioramaSocket';
/** Added to the address of a worker's script, so that the guard knows to put the page script before it. */
export const WORKER_MARK = '#diorama-worker';

/** An element as the page has it: not redacted, and with pictures and stylesheets still named by address. */
export interface RawElement {
  readonly id: NodeId;
  tag: string;
  readonly attrs: Record<string, string>;
  readonly children: (RawElement | TextNode)[];
  /** The attributes whose value is a picture's address. */
  pictures?: string[];
  /** Written after the picture in `srcset`. */
  pictureWidth?: number;
  /** A stylesheet's address, and its text unless it can be had from that address. */
  sheet?: { readonly url: string; readonly text?: string };
  /** A canvas's pixels, and what was written on it. */
  drawing?: { readonly url: string; readonly words: string };
}

export interface RawSnapshot {
  readonly url: string;
  readonly baseUrl: string;
  readonly title: string;
  readonly contentType: string;
  readonly quirks: boolean;
  /** Ids started afresh: this is another document, or another route of a single-page app. */
  readonly isNewPage: boolean;
  readonly isNewDocument: boolean;
  readonly root: RawElement;
  readonly view: ViewState;
  /** Names and values, some of which may be secrets: from web storage, and from hidden fields and meta tags. */
  readonly storage: [string, string][];
  readonly stored: [string, string][];
  readonly passwords: string[];
}

export interface Calm {
  /** The page is empty, or shows a sign that it is loading. */
  readonly looksBusy: boolean;
}
