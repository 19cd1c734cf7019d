import sharp from 'sharp';
import { getOrAdd } from '../base/collections.js';
import { hashOf } from '../base/hash.js';
import { assetUrl, type AssetStore } from '../screen/assets.js';
import type { Redactor } from '../screen/redact.js';
import { rewriteCss } from './css.js';
import type { Resource } from './resources.js';

/** Gets what an absolute address names, on behalf of one page. */
export interface Fetcher {
  readonly origin: string;
  get(url: string): Promise<Resource | undefined>;
}

const MAX_ASSET_BYTES = 32 << 20;
/** A small file can hold a huge picture, and the browser spends four bytes on each pixel. */
const MAX_PICTURE_PIXELS = 120_000_000;
const MAX_IMPORT_DEPTH = 8;
/** By first bytes, not by what the server claims: an address that fails often answers with a page full of secrets. */
const SIGNATURES: [RegExp, string][] = [
  [/^.PNG/s, 'image/png'],
  [/^\xff\xd8\xff/, 'image/jpeg'],
  [/^GIF8/, 'image/gif'],
  [/^RIFF....WEBP/s, 'image/webp'],
  [/^....ftypavi[fs]/s, 'image/avif'],
  [/^BM/, 'image/bmp'],
  [/^\0\0[^\0]\0[^\0]\0/, 'image/x-icon'],
  [/^wOF2/, 'font/woff2'],
  [/^wOFF/, 'font/woff'],
  [/^(?:\0[^\0]\0\0|true|OTTO|ttcf)/, 'font/ttf'],
];

function textOf({ bytes, mediaType }: Resource): string {
  const declared =
    /charset=["']?([\w-]+)/i.exec(mediaType) ?? /^@charset "([\w-]+)"/.exec(bytes.toString('latin1', 0, 40));
  try {
    return new TextDecoder(declared?.[1]).decode(bytes);
  } catch {
    return bytes.toString();
  }
}

/** False for what sharp cannot read, such as a font or an icon file. */
function isHuge(bytes: Buffer): Promise<boolean> {
  return sharp(bytes, { limitInputPixels: false })
    .metadata()
    .then(
      ({ width, height }) => width * height > MAX_PICTURE_PIXELS,
      () => false,
    );
}

function resolve(address: string, base: string): string {
  return address.startsWith('data:') || !URL.canParse(address, base || undefined)
    ? address
    : new URL(address, base || undefined).href;
}

/** Turns what a site sent into redacted assets that refer only to each other. Each is worked on once. */
export class AssetKeeper {
  readonly #store: AssetStore;
  readonly #redactor: Redactor;
  readonly #pictures = new WeakMap<Resource, Promise<string | null>>();
  readonly #linkedSheets = new WeakMap<Resource, Promise<string>>();
  readonly #writtenSheets = new Map<string, Promise<string>>();

  constructor(store: AssetStore, redactor: Redactor) {
    this.#store = store;
    this.#redactor = redactor;
  }

  /** The asset's address for a picture or a font, with the fragment that picks a part of a sprite. */
  async picture(url: string, fetcher: Fetcher): Promise<string | undefined> {
    const [, address = '', fragment = ''] = /^(.*?)(#[\w:.-]*)?$/s.exec(url) ?? [];
    const resource = await fetcher.get(address);
    const stored = resource && (await getOrAdd(this.#pictures, resource, () => this.#keepPicture(resource)));
    return stored ? stored + fragment : undefined;
  }

  /** For a sheet with `text`, `url` is only what its addresses are relative to. */
  async sheet(
    sheet: { url: string; text?: string },
    fetcher: Fetcher,
    importers: string[] = [],
  ): Promise<string | undefined> {
    const { url, text } = sheet;
    if (text !== undefined) {
      const key = hashOf(`${/url\(|@import|image-set/i.test(text) ? resolve('.', url) : ''} ${text}`);
      return getOrAdd(this.#writtenSheets, key, () => this.#keepSheet(text, url, fetcher, []));
    }
    if (importers.includes(url) || importers.length > MAX_IMPORT_DEPTH) return undefined;
    const resource = await fetcher.get(url.startsWith('data:') ? url : url.replace(/#.*/, ''));
    if (!resource || /html|json/.test(resource.mediaType)) return undefined;
    const keep = (): Promise<string> => this.#keepSheet(textOf(resource), resource.url, fetcher, [...importers, url]);
    // Sheets that import each other would wait on each other's entry.
    return importers.length > 0 ? keep() : getOrAdd(this.#linkedSheets, resource, keep);
  }

  css(css: string, base: string, fetcher: Fetcher, importers: string[] = []): Promise<string> {
    return rewriteCss(css, {
      origin: fetcher.origin,
      picture: (address) => this.picture(resolve(address, base), fetcher),
      sheet: (address) => this.sheet({ url: resolve(address, base) }, fetcher, importers),
      text: (text) => this.#redactor.text(text),
    });
  }

  async #keepSheet(css: string, base: string, fetcher: Fetcher, importers: string[]): Promise<string> {
    return this.#keep('text/css', Buffer.from(await this.css(css, base, fetcher, importers)));
  }

  async #keepPicture(resource: Resource): Promise<string | null> {
    const { bytes, mediaType } = resource;
    if (bytes.length > MAX_ASSET_BYTES) return null;
    if (mediaType.startsWith('image/svg'))
      return this.#keep('image/svg+xml', Buffer.from(this.#cleanSvg(textOf(resource))));
    const start = bytes.toString('latin1', 0, 16);
    const known = SIGNATURES.find(([signature]) => signature.test(start));
    return known && !(await isHuge(bytes)) ? this.#keep(known[1], bytes) : null;
  }

  /** Nothing runs in a picture, but its scripts and comments may hold secrets, and its text may be private. */
  #cleanSvg(svg: string): string {
    return svg
      .replace(/<\?xml[^>]*>\s*|<!--[^]*?-->|<script\b[^>]*\/>|<(script|metadata)\b[^]*?<\/\1\s*>/g, '')
      .replace(/\s(?:on[a-z]+|data-[\w-]+)\s*=\s*(?:"[^"]*"|'[^']*')/g, '')
      .replace(/(?<=href=["'])(?!#|data:)[^"']+|(?<=>)[^<]+|(?<=(?:label|title)=")[^"]+/g, (text) =>
        this.#redactor.text(text),
      );
  }

  #keep(mediaType: string, bytes: Buffer): string {
    return assetUrl(this.#store.put({ mediaType, bytes }));
  }
}
