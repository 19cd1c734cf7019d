import { hashOf } from '../base/hash.js';

/** A stylesheet, font or picture. */
export interface Asset {
  readonly mediaType: string;
  readonly bytes: Uint8Array;
}

export interface AssetSource {
  get(hash: string): Asset | undefined;
}

const ASSET_PATH = '/_asset/';

/** How markup and stylesheets refer to an asset. It is the only address that the renderer serves. */
export function assetUrl(hash: string): string {
  return ASSET_PATH + hash;
}

/** The hashes of all the assets that an attribute, a stylesheet or a serialised tree refers to. */
export function assetsIn(text: string): string[] {
  return Array.from(text.matchAll(/(?<=\/_asset\/)[0-9a-f]{32}/g), ([hash]) => hash);
}

/** The assets that a text refers to, and those that these do, leaving out each that `isKnown` by then. */
export function* newAssetsIn(
  text: string,
  source: AssetSource | undefined,
  isKnown: (hash: string) => boolean,
): Generator<[string, Asset]> {
  for (const hash of new Set(assetsIn(text))) {
    const asset = !isKnown(hash) && source?.get(hash);
    if (!asset) continue;
    yield [hash, asset];
    if (/css|svg/.test(asset.mediaType)) yield* newAssetsIn(new TextDecoder().decode(asset.bytes), source, isKnown);
  }
}

/** Holds each asset once, in memory, on top of an optional read-only source. */
export class AssetStore implements AssetSource {
  readonly #assets = new Map<string, Asset>();
  readonly #beneath: AssetSource | undefined;

  constructor(beneath?: AssetSource) {
    this.#beneath = beneath;
  }

  /** Returns the asset's hash. */
  put(asset: Asset): string {
    const hash = hashOf(asset.bytes);
    this.#assets.set(hash, asset);
    return hash;
  }

  get(hash: string): Asset | undefined {
    return this.#assets.get(hash) ?? this.#beneath?.get(hash);
  }
}
