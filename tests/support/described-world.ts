import type { Action } from '../../src/action/action.js';
import type { ChatModel } from '../../src/model/model.js';
import { AssetStore } from '../../src/screen/assets.js';
import { labelledField } from '../../src/screen/controls.js';
import { isTextField } from '../../src/screen/fields.js';
import type { Platform, Screen } from '../../src/screen/screen.js';
import { ownText, shownNodes } from '../../src/screen/texts.js';
import { elementsOf, lineage } from '../../src/screen/tree.js';
import { describeWorld } from '../../src/sim/imagine/describe-world.js';
import type { Overview } from '../../src/sim/imagine/overview.js';
import type { WriterParts } from '../../src/sim/screen-writer.js';
import { NO_CHANGE } from '../../src/world/template/delta.js';
import type { World } from '../../src/world/world.js';

export interface Call {
  readonly stage: string;
  readonly prompt: string;
  readonly maxTokens: number;
}

/** Answers by stage, with the fields that matter. Undefined is a reply that was cut off. */
export type Replies = Readonly<Record<string, (prompt: string) => object | undefined>>;

const OVERVIEW: Overview = {
  ...{ outcome: 'page', next: 'Another screen.', path: '', sameTopic: true, facts: [] },
  ...{ write: false, remember: '', notice: '' },
};
const USUAL: Readonly<Record<string, object>> = { overview: OVERVIEW, delta: NO_CHANGE, draft: { draft: 'Notes.' } };

export function stagedWriter(replies: Replies): WriterParts & { calls: Call[] } {
  const calls: Call[] = [];
  const model: ChatModel = {
    name: 'scripted',
    seesImages: async () => false,
    say: () => Promise.reject(new Error('A simulator asks for JSON alone')),
    async ask({ stage, messages, schema, maxTokens }) {
      const prompt = [messages.at(-1)!.content].flat().join('');
      calls.push({ stage, prompt, maxTokens });
      const reply = replies[stage] ? replies[stage](prompt) : {};
      if (!reply) return { ok: false, reason: 'cut-off', detail: 'too long' };
      return { ok: true, value: schema.parse({ ...USUAL[stage], ...reply }) };
    },
  };
  return { model, calls, illustrate: async (screen) => screen };
}

const TEAS =
  'Assam Bancha Ceylon Darjeeling Genmaicha Hojicha Jasmine Keemun Lapsang Matcha Nilgiri Oolong Puerh Sencha';
const rows = (names: string[]): string =>
  `<ul>${names.map((name, i) => `<li><a href=/teas/${name.toLowerCase()}><i>leaf</i><b>${name}</b><small>Lot ${70 + i}</small><span class=price>$${10 + i}.50</span></a>`).join('')}</ul>`;

const PAGES: Readonly<Record<string, [string, string]>> = {
  '/': ['Teas', `<form action=/search><input type=search placeholder='Find a tea'></form>${rows(TEAS.split(' '))}`],
  '/basket': [
    'Basket',
    '<p>Total: $10</p><a href=/delivery>Delivery times</a><label><input type=checkbox>Gifts only</label>',
  ],
  '/account': [
    'Account',
    '<label>Offers by mail<input type=checkbox class=switch></label><label>Nickname<input></label>',
  ],
  '/search': ['Search', `<h2>Results for green</h2>${rows(['Bancha', 'Matcha', 'Sencha'])}`],
  '/teas/assam': [
    'Assam',
    '<h1>Assam</h1><p class=price>$10.50</p><p>Malty and strong.</p><button class=primary>Add to basket</button>',
  ],
};

function teaShop(platform: Platform, name: string): object {
  const page = (path: string, menu: string, personal = false): object => ({
    path,
    menu,
    personal,
    icon: 'leaf',
    purpose: `The page at ${path}.`,
  });
  return {
    ...{ name, slug: name.toLowerCase(), language: 'en', summary: 'Sells tea.', icon: 'leaf', colour: 'green' },
    ...{ theme: platform === 'web' ? 'market' : 'tonal', facts: 'Ines has Assam in her basket.' },
    ...{ searchHint: 'Search teas', query: 'green' },
    pages: [page('/', 'Teas'), page('/basket', 'Basket', true), page('/account', 'Account', true), page('/teas/*', '')],
  };
}

export function teaShopReplies(platform: Platform, names = ['Leafy']): Replies {
  return {
    plan: () => ({ apps: names.map((name) => teaShop(platform, name)) }),
    structure(prompt) {
      const [title, html] = PAGES[new URL(/^Address: (\S+)/m.exec(prompt)![1]!).pathname]!;
      return { title, html };
    },
  };
}

/** A described tea shop, or several of them, built by a scripted model. */
export function teaShopWorld(platform: Platform, names?: string[]): Promise<World> {
  const request = { platform, seed: 0, descriptions: ['a tea shop'], mostApps: 6, assets: new AssetStore() };
  return describeWorld(stagedWriter(teaShopReplies(platform, names)), request);
}

/** A click on the last thing that says this. */
export function tap(text: string): (screen: Screen) => Action {
  return ({ root }) => {
    const node = shownNodes(root).findLast((each) => ownText(each) === text);
    if (!node) throw new Error(`Nothing says ${text}`);
    const holder = lineage(root, node.id)[0]!;
    const target = 'data-view' in holder.attrs ? holder : (labelledField(root, holder) ?? node);
    return { type: 'click', target: { element: target.id } };
  };
}

/** Types in the last field. */
export function enter(text: string, submit: boolean): (screen: Screen) => Action {
  return ({ root }) => ({
    type: 'type',
    target: { element: elementsOf(root).findLast(isTextField)!.id },
    text,
    submit,
    clear: true,
  });
}
