import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { DioramaError, messageOf } from '../base/errors.js';
import { hashOf } from '../base/hash.js';
import { newAssetsIn, type AssetStore } from '../screen/assets.js';
import { decodeEntry, encodeEntry } from './journal-entry.js';

const SALT_FOLDER = 'diorama-salt-';

/** `known` are objects that an entry points at and does not hold. Give the same ones when it is recalled. */
interface Context {
  readonly assets?: AssetStore;
  readonly known?: readonly object[];
}

/**
 * The finished pieces of a recording that is under way, so that a repeated build skips them. Only what is already
 * redacted may go in. Its folder is made with the first entry.
 */
export class Journal {
  #salt: string | undefined;

  constructor(
    private readonly dir: string,
    /** Written before the first entry, under the key `heading`. */
    private readonly heading: unknown,
    private readonly signal?: AbortSignal,
  ) {}

  recall<T>(key: string, { assets, known = [] }: Context = {}): T | undefined {
    this.signal?.throwIfAborted();
    const json = this.#read(hashOf(key))?.toString();
    if (json === undefined) return undefined;
    const stored = {
      get: (hash: string) => {
        const mediaType = this.#read(`${hash}.type`)?.toString();
        const bytes = mediaType === undefined ? undefined : this.#read(`${hash}.asset`);
        return bytes && { mediaType: mediaType ?? '', bytes };
      },
    };
    for (const [, asset] of newAssetsIn(json, stored, (hash) => !assets || !!assets.get(hash))) assets?.put(asset);
    return decodeEntry<T>(json, known);
  }

  note(key: string, value: unknown, { assets, known = [] }: Context = {}): void {
    if (!existsSync(this.dir)) {
      mkdirSync(this.dir);
      this.note('heading', this.heading);
    }
    const json = encodeEntry(value, known);
    const found = new Set<string>();
    const isKept = (hash: string): boolean =>
      found.size === found.add(hash).size || existsSync(path.join(this.dir, `${hash}.type`));
    // A stylesheet goes in after its fonts, so that whatever is there is whole.
    for (const [hash, { mediaType, bytes }] of [...newAssetsIn(json, assets, isKept)].reverse()) {
      this.#write(`${hash}.asset`, bytes, 0);
      this.#write(`${hash}.type`, mediaType);
    }
    this.#write(hashOf(key), json);
  }

  /**
   * The secret that fingerprints of private values are made with. It is kept apart, where only this user can read it,
   * so that a journal which is passed on gives nothing away. A journal whose salt is gone is discarded.
   */
  salt(): string {
    const file = this.#saltFile();
    if (file && existsSync(file)) return readFileSync(file, 'utf8');
    if (file) this.discard();
    return (this.#salt ??= randomBytes(32).toString('hex'));
  }

  /** Call it before noting a fingerprint. */
  keepSalt(): void {
    if (this.#saltFile()) return;
    const folder = mkdtempSync(path.join(tmpdir(), SALT_FOLDER));
    writeFileSync(path.join(folder, 'salt'), this.salt());
    this.note('salt', path.basename(folder).slice(SALT_FOLDER.length));
  }

  discard(): void {
    try {
      const file = this.#saltFile();
      if (file) rmSync(path.dirname(file), { recursive: true, force: true });
    } finally {
      rmSync(this.dir, { recursive: true, force: true });
    }
  }

  #saltFile(): string | undefined {
    const json = this.#read(hashOf('salt'))?.toString();
    return json && path.join(tmpdir(), SALT_FOLDER + path.basename(decodeEntry<string>(json, [])), 'salt');
  }

  #read(name: string): Buffer | undefined {
    const file = path.join(this.dir, name);
    try {
      return existsSync(file) ? gunzipSync(readFileSync(file)) : undefined;
    } catch (cause) {
      throw new DioramaError(`The unfinished recording's file ${file} is damaged: ${messageOf(cause)}.`, {
        remedy: 'Add --fresh to begin anew.',
        cause,
      });
    }
  }

  #write(name: string, content: string | Uint8Array, level = 1): void {
    const draft = path.join(this.dir, 'draft');
    writeFileSync(draft, gzipSync(content, { level }));
    renameSync(draft, path.join(this.dir, name));
  }
}
