import { mkdir, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import sharp, { type OverlayOptions } from 'sharp';

/** A view of a made-up app, with how it is drawn. Any other field goes into DroidBot's JSON as it is. */
export interface MadeView {
  readonly box: readonly [x: number, y: number, width: number, height: number];
  readonly kind?: string;
  readonly id?: string;
  readonly text?: string;
  /** What is drawn, where that is not the text. */
  readonly drawn?: string;
  readonly color?: string;
  readonly size?: number;
  readonly fill?: string;
  readonly children?: readonly MadeView[];
  readonly [field: string]: unknown;
}

export interface MadeState {
  readonly root: MadeView;
  /** `package/activity`. */
  readonly activity?: string;
  /** The state that shows, dimmed, behind this one's window. */
  readonly behind?: string;
}

export interface MadeEvent {
  readonly from: string;
  readonly to: string;
  /** The text or the id of the view that it is aimed at. */
  readonly on?: string;
  /** DroidBot's own fields. A tap by default. */
  readonly event?: Readonly<Record<string, unknown>>;
}

export interface MadeApp {
  readonly states: Readonly<Record<string, MadeState>>;
  readonly events: readonly MadeEvent[];
}

export const PACKAGE = 'org.example.pantry';
const DISPLAY = { width: 540, height: 960 };
export const LAUNCH = { event_type: 'intent', intent: `am start ${PACKAGE}/${PACKAGE}.Main` };
export const BACK = { event_type: 'key', name: 'BACK' };

/** A whole screen with a title bar. */
export function page(title: string, ...content: MadeView[]): MadeView {
  const heading = { box: [24, 16, 380, 48], kind: 'TextView', id: 'title', text: title, color: '#ffffff' } as const;
  const bar: MadeView = { box: [0, 0, 540, 80], id: 'bar', fill: '#1565c0', children: [heading] };
  return { box: [0, 0, 540, 960], fill: '#ffffff', children: [bar, ...content] };
}

/** Clickable rows 90 pixels high from y = 200, each with a coloured picture and a name. The last may be cut off. */
export function list(names: readonly string[], height = 720): MadeView {
  const colors = ['#e53935', '#43a047', '#fb8c00', '#8e24aa'];
  const rows = names.map((text, index): MadeView => {
    const y = 200 + 90 * index;
    const cut = (top: number, full: number): number => Math.min(full, 200 + height - top);
    const children: MadeView[] = [
      { box: [20, y + 15, 60, cut(y + 15, 60)], kind: 'ImageView', id: 'picture', fill: colors[index % 4] },
      { box: [100, y + 25, 400, cut(y + 25, 40)], kind: 'TextView', id: 'name', text },
    ];
    return { box: [0, y, 540, cut(y, 90)], kind: 'LinearLayout', id: 'row', clickable: true, children };
  });
  return { box: [0, 200, 540, height], kind: 'ListView', id: 'items', scrollable: true, children: rows };
}

export function label(id: string, text: string, y: number, more: Partial<MadeView> = {}): MadeView {
  return { box: [24, y, 490, 50], kind: 'TextView', id, text, ...more };
}

export function searchField(text?: string): MadeView {
  const field = { kind: 'EditText', editable: true, clickable: true, focusable: true };
  return label(
    'search',
    text ?? 'Search recipes',
    110,
    text ? { ...field, focused: true } : { ...field, color: '#9e9e9e' },
  );
}

export function setting(text: string, y: number, checked: boolean): MadeView {
  const toggle: MadeView = {
    box: [440, y + 20, 70, 40],
    kind: 'Switch',
    id: 'switch',
    checkable: true,
    checked,
    text: checked ? 'ON' : 'OFF',
    drawn: '',
  };
  const name = label('name', text, y + 15, { box: [24, y + 15, 400, 50] });
  return { box: [0, y, 540, 80], kind: 'LinearLayout', id: 'setting', clickable: true, children: [name, toggle] };
}

/** A recipe book: a list, a search, three detail screens and two settings. */
export function pantryApp(): MadeApp {
  const recipes = { 'Lentil soup': '35 minutes', 'Apple crumble': '50 minutes', 'Herb omelette': '10 minutes' };
  const names = Object.keys(recipes);
  const settingsButton = label('settings', 'Settings', 890, { kind: 'Button', clickable: true });
  const home = (field: MadeView, rows: string[]): MadeState => ({
    root: page('Pantry', field, list(rows, 630), settingsButton),
  });
  const settings = (metric: boolean): MadeState => ({
    activity: `${PACKAGE}/.Settings`,
    root: page('Settings', setting('Metric units', 100, metric), setting('Daily reminder', 180, true)),
  });
  const details = Object.entries(recipes).map(([name, time]): [string, MadeState] => [
    name,
    {
      activity: `${PACKAGE}/.Recipe`,
      root: page(name, label('caption', 'Cooking time', 120), label('time', time, 170)),
    },
  ]);
  const icon = label('icon', 'Pantry', 400, { clickable: true });
  return {
    states: {
      launcher: { activity: 'com.android.launcher3/.Launcher', root: page('Home', icon) },
      home: home(searchField(), names),
      ...Object.fromEntries(details),
      results: home(searchField('soup'), names.slice(0, 1)),
      imperial: settings(false),
      metric: settings(true),
    },
    events: [
      { from: 'launcher', to: 'launcher', event: { event_type: 'kill_app', stop_intent: `am force-stop ${PACKAGE}` } },
      { from: 'launcher', to: 'home', event: LAUNCH },
      ...names.flatMap((name) => [
        { from: 'home', to: name, on: name },
        { from: name, to: 'home', event: BACK },
      ]),
      { from: 'home', to: 'imperial', on: 'Settings' },
      { from: 'imperial', to: 'metric', on: 'Metric units' },
      { from: 'metric', to: 'home', event: BACK },
      { from: 'home', to: 'results', on: 'search', event: { event_type: 'set_text', text: 'soup' } },
      { from: 'results', to: 'Lentil soup', on: 'Lentil soup' },
    ],
  };
}

/** Writes `states/state_<n>.json`, `states/screen_<n>.png` and `events/event_<n>.json`, counting from 0. */
export async function writeDroidBotFolder(folder: string, { states, events }: MadeApp = pantryApp()): Promise<void> {
  for (const part of ['states', 'events']) await mkdir(join(folder, part), { recursive: true });
  const views = new Map<string, Record<string, unknown>[]>();
  for (const [index, [name, state]] of Object.entries(states).entries()) {
    const activity = state.activity ?? `${PACKAGE}/.Main`;
    views.set(name, savedViews(state.root, activity.split('/')[0]!));
    const saved = {
      tag: String(index),
      state_str: name,
      foreground_activity: activity,
      ...DISPLAY,
      views: views.get(name),
    };
    await writeFile(join(folder, 'states', `state_${index}.json`), JSON.stringify(saved));
    await writeFile(join(folder, 'states', `screen_${index}.png`), await screenshotOf(state, states));
  }
  for (const [index, { from, to, on, event }] of events.entries()) {
    const view = views
      .get(from)
      ?.findLast(({ text, resource_id }) => on && (text === on || String(resource_id).endsWith(`/${on}`)));
    const saved = {
      tag: String(index),
      start_state: from,
      stop_state: to,
      event: { event_type: 'touch', view, ...event },
    };
    await writeFile(join(folder, 'events', `event_${index}.json`), JSON.stringify(saved));
  }
}

function flatten(view: MadeView): MadeView[] {
  return [view, ...(view.children ?? []).flatMap(flatten)];
}

function savedViews(root: MadeView, packageName: string): Record<string, unknown>[] {
  const all = flatten(root);
  return all.map((view, index) => {
    const [x, y, width, height] = view.box;
    return {
      text: null,
      content_description: null,
      visible: true,
      enabled: true,
      ...view,
      temp_id: index,
      parent: all.findIndex(({ children }) => children?.includes(view)),
      children: (view.children ?? []).map((child) => all.indexOf(child)),
      class: `android.widget.${view.kind ?? 'FrameLayout'}`,
      resource_id: view.id ? `${packageName}:id/${view.id}` : null,
      package: packageName,
      bounds: [
        [x, y],
        [x + width, y + height],
      ],
    };
  });
}

function shape(width: number, height: number, content: string): Buffer {
  return Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${content}</svg>`);
}

async function layersOf({ box: [left, top, width, height], ...view }: MadeView): Promise<OverlayOptions[]> {
  if (view.visible === false || width <= 0 || height <= 0) return [];
  const layers: OverlayOptions[] = [];
  const draw = (content: string): number => layers.push({ input: shape(width, height, content), left, top });
  if (view.fill) draw(`<rect width="100%" height="100%" fill="${view.fill}"/>`);
  if (view.kind === 'Switch') {
    const [color, thumb] = view.checked ? ['#1565c0', 48] : ['#757575', 22];
    draw(
      `<rect x="12" y="12" width="46" height="16" rx="8" fill="#bdbdbd"/><circle cx="${thumb}" cy="20" r="13" fill="${color}"/>`,
    );
  }
  const words = (view.drawn ?? view.text) as string | undefined;
  if (words) {
    const fontfile = createRequire(import.meta.url).resolve(
      '@expo-google-fonts/roboto/400Regular/Roboto_400Regular.ttf',
    );
    const markup = `<span foreground="${view.color ?? '#212121'}">${words.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</span>`;
    const text = { text: markup, font: `Roboto ${view.size ?? 26}`, fontfile, rgba: true };
    const { data, info } = await sharp({ text }).png().toBuffer({ resolveWithObject: true });
    const shown = {
      left: 0,
      top: 0,
      width: Math.min(info.width, width - 2),
      height: Math.min(info.height, height - 10),
    };
    if (shown.height > 0)
      layers.push({ input: await sharp(data).extract(shown).toBuffer(), left: left + 2, top: top + 10 });
  }
  return layers;
}

async function screenshotOf({ root, behind }: MadeState, states: MadeApp['states']): Promise<Buffer> {
  const dimming: MadeView = { box: [0, 0, DISPLAY.width, DISPLAY.height], fill: '#00000099' };
  const views = [...(behind ? [...flatten(states[behind]!.root), dimming] : []), ...flatten(root)];
  const layers = (await Promise.all(views.map(layersOf))).flat();
  return sharp({ create: { ...DISPLAY, channels: 3, background: '#000000' } })
    .composite(layers)
    .png()
    .toBuffer();
}
