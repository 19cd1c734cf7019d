import type { Page } from 'playwright-core';
import type { Size } from '../screen/geometry.js';
import type { Redactor } from '../screen/redact.js';
import { redactScreen } from '../screen/redact-screen.js';
import type { Screen } from '../screen/screen.js';
import type { AssetKeeper, Fetcher } from './asset-keeper.js';
import { ask, UnusablePageError } from './ask.js';
import { NOWHERE } from './css.js';
import type { RawElement, RawSnapshot } from './page/protocol.js';
import type { Resources } from './resources.js';
import { learnStored } from './sign-in.js';

/** What all the tabs of a site share to make screens. */
export interface Darkroom {
  readonly redactor: Redactor;
  readonly resources: Resources;
  readonly keeper: AssetKeeper;
  readonly viewport: Size;
  readonly phone: boolean;
}

export interface Capture extends Pick<RawSnapshot, 'isNewPage' | 'isNewDocument' | 'contentType'> {
  readonly screen: Screen;
}

/** Replaces, in place, every address of a picture or a stylesheet by that of its asset. */
async function storeAssets(snapshot: RawSnapshot, fetcher: Fetcher, { keeper, redactor }: Darkroom): Promise<void> {
  const store = async ({ attrs, pictures = [], pictureWidth, sheet, drawing }: RawElement): Promise<void> => {
    if (attrs.style) attrs.style = await keeper.css(attrs.style, snapshot.baseUrl, fetcher);
    if (sheet) attrs.href = (await keeper.sheet(sheet, fetcher)) ?? NOWHERE;
    for (const name of pictures) {
      const stored = await keeper.picture(attrs[name] ?? '', fetcher);
      attrs[name] = stored ? stored + (pictureWidth ? ` ${pictureWidth}w` : '') : NOWHERE;
    }
    // Words on a canvas cannot be replaced, so one that shows anything private is left blank.
    const drawn =
      drawing && redactor.text(drawing.words) === drawing.words && (await keeper.picture(drawing.url, fetcher));
    if (drawn) {
      attrs.style = `${attrs.style ?? ''};background-image:url(${drawn});background-size:100% 100%;background-origin:content-box;background-repeat:no-repeat`;
    }
  };
  const work: Promise<void>[] = [];
  const visit = (element: RawElement): void => {
    if (element.attrs.style || element.pictures || element.sheet || element.drawing) work.push(store(element));
    for (const child of element.children) if ('tag' in child) visit(child);
  };
  visit(snapshot.root);
  await Promise.all(work);
}

/** The page as it is now, redacted and with its assets stored. */
export async function capture(page: Page, darkroom: Darkroom, hovering: boolean): Promise<Capture> {
  const { redactor, resources, viewport, phone } = darkroom;
  const [json, cookies] = await Promise.all([
    ask(page, 'snapshot', { hovering, hoverRules: resources.hoverRules }),
    page.context().cookies(),
  ]);
  if (typeof json !== 'string') throw new UnusablePageError(`the page ${json.excess}`);
  const snapshot = JSON.parse(json) as RawSnapshot;
  for (const { name, value } of cookies) learnStored(redactor, name, value, true);
  for (const [name, value] of snapshot.storage) learnStored(redactor, name, value, !/id$/i.test(name));
  for (const [name, value] of snapshot.stored) learnStored(redactor, name, value);
  // A password that is a plain word would take that word out of every page.
  for (const password of snapshot.passwords) if (!/^[A-Za-z][a-z]{0,11}$/.test(password)) redactor.addSecret(password);
  const { origin } = new URL(snapshot.url);
  const get: Fetcher['get'] = async (url) => {
    const address = url.startsWith('blob:') ? await ask(page, 'blob', url) : url;
    return address ? resources.get(address, page.request, `${origin}/`) : undefined;
  };
  await storeAssets(snapshot, { origin, get }, darkroom);
  const { url, title, quirks, root, view, isNewPage, isNewDocument, contentType } = snapshot;
  const screen: Screen = {
    platform: 'web',
    url,
    title,
    viewport,
    ...(phone && { phone }),
    ...(quirks && { quirks }),
    root,
    view,
  };
  return { screen: redactScreen(screen, redactor), isNewPage, isNewDocument, contentType };
}
