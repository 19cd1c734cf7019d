import { hashOf } from '../base/hash.js';
import { digitsOf, findContacts, type ContactKind } from './redact-contacts.js';
import { isSecretName, looksRandom, REDACTED, Secrets, type Span } from './redact-secrets.js';
import { spansAcross } from './redact-pieces.js';
import { StandIns, type IssuedStandIns } from './redact-stand-ins.js';

interface Replacement extends Span {
  readonly text: string;
}

/** Names that are a secret's only when the value looks like one: `?code=US` and `?state=open` are not. */
const AMBIGUOUS_PARAMETER = /^(?:key|code|state|ticket|access|invite|reset|verify)$/i;
const PHONE_PARAMETER = /^(?:tel|phone|mobile)/i;

/** A place in a list. Without it, every page of the list would have one address. */
const CURSOR_PARAMETER = /page|next|cursor|continu/i;
const TOKEN_IN_PATH =
  /(?<=\/(?:tokens?|reset|reset[-_]?password|password[-_]?reset|invit\w+|verify|confirm|activate|magic-link)\/)(?=[\w-]{0,40}\d)\w[\w-]{19,}/gi;

function isSecretParameter(name: string, value: string): boolean {
  if (!isSecretName(name)) return AMBIGUOUS_PARAMETER.test(name) && looksRandom(value);
  if (/passw|pwd|secret/i.test(name)) return value !== '';
  return !CURSOR_PARAMETER.test(name) && !/^(?:[A-Za-z]{0,7}|\d{1,4})$/.test(value);
}

function decoded(component: string): string {
  try {
    return decodeURIComponent(component);
  } catch {
    return component;
  }
}

/** What another process needs to give the same stand-ins. It holds no original value, only salted hashes. */
export interface RedactorMemory {
  readonly standIns: IssuedStandIns;
  readonly secrets: ReadonlySet<string>;
  /** The redacted forms of the addresses that were changed. */
  readonly urls: ReadonlySet<string>;
}

/**
 * Takes out secrets, and gives e-mail addresses, phone and card numbers consistent stand-ins.
 * What stands for what is held in memory only. Use one for a whole recording, and pass each text through it once.
 */
export class Redactor {
  readonly #standIns: StandIns;
  readonly #secrets: Secrets;
  readonly #earlierUrls: ReadonlySet<string>;
  readonly #originalContacts = new Map<string, string>();
  readonly #originalUrls = new Map<string, string>();

  constructor(salt = '', earlier?: RedactorMemory) {
    const fingerprintOf = (value: string): string => hashOf(salt + value);
    this.#standIns = new StandIns(fingerprintOf, earlier?.standIns);
    this.#secrets = new Secrets(fingerprintOf, earlier?.secrets);
    this.#earlierUrls = earlier?.urls ?? new Set();
  }

  memory(): RedactorMemory {
    const urls = new Set([...this.#earlierUrls, ...this.#originalUrls.keys()]);
    return { standIns: this.#standIns.state, secrets: this.#secrets.fingerprints, urls };
  }

  /** Whether only the earlier redactor could restore this address. */
  hasForgotten(url: string): boolean {
    return this.#earlierUrls.has(url) && !this.#originalUrls.has(url);
  }

  /** From now on this value is taken out wherever it appears. */
  addSecret(value: string): void {
    for (const form of new Set([value, decoded(value), encodeURIComponent(Buffer.from(value).toString())])) {
      this.#secrets.add(form);
    }
  }

  /** For a text that another redactor made: its stand-ins are not given to anyone else. */
  reserve(text: string): void {
    this.#standIns.reserve(text);
  }

  text(text: string): string {
    return this.pieces([text]).join('');
  }

  /**
   * For texts that are read as one. A stand-in goes where the value began, and takes as much of each piece as it did.
   * The caption is what stands before them, such as the "Phone" of a table's row.
   */
  pieces(pieces: readonly string[], caption = ''): string[] {
    const whole = pieces.join('');
    const replacements = this.#replacementsIn(pieces, caption);
    let next = 0;
    let end = 0;
    return pieces.map((piece) => {
      let position = end;
      let result = '';
      end += piece.length;
      for (let found = replacements[next]; found && found.start < end; found = replacements[++next]) {
        const from = Math.max(position, found.start) - found.start;
        result += whole.slice(position, Math.max(position, found.start));
        if (found.end > end) return result + found.text.slice(from, end - found.start);
        result += found.text.slice(from);
        position = found.end;
      }
      return result + whole.slice(position, end);
    });
  }

  /** For a text that is known to be a number of this kind, however it is written. */
  number(kind: 'phone' | 'card', text: string): string {
    const length = digitsOf(text).length;
    return length >= (kind === 'phone' ? 5 : 12) && length <= 19 ? this.#standIn(kind, text) : this.text(text);
  }

  /** Keeps a URL's structure and its ids. It may be relative. */
  url(url: string): string {
    const redacted = url
      .replace(/^([a-z][a-z\d+.-]*:\/\/)[^/?#]*@/i, '$1')
      .replace(TOKEN_IN_PATH, REDACTED)
      .replace(
        /^[a-z][a-z\d+.-]*:\/\/[^/?#]*|^(tel:|sms:|callto:|fax:)([^?;]*)|(?<=[?&;#])([^=?&;#/]+)=((?<=;[^=]{1,40}=)[^?&;#]*|[^&;#]*)|[^/?&;#]+/gi,
        (part, scheme?: string, number?: string, name?: string, value?: string, at?: number) => {
          if (scheme) return scheme + this.#component(number ?? '', (text) => this.number('phone', text));
          if (name) return `${name}=${this.#parameter(decoded(name), value ?? '')}`;
          return at === 0 && part.includes('://') ? part : this.#component(part, (text) => this.#inPath(text));
        },
      );
    if (redacted !== url) this.#originalUrls.set(redacted, url);
    return redacted;
  }

  /** What a URL or a text from a redacted screen stood for, to be sent back to the app that it came from. */
  restore(text: string): string {
    let restored = text;
    for (const { start, end } of findContacts(text)) {
      const standIn = text.slice(start, end);
      restored = restored.replace(standIn, () => this.#originalContacts.get(standIn) ?? standIn);
    }
    return this.#originalUrls.get(text) ?? restored;
  }

  /** Like `restore`, for what is about to be typed. Contact details that were made up for it will show as typed. */
  typed(text: string): string {
    for (const { start, end } of findContacts(text)) {
      const contact = text.slice(start, end);
      if (!this.#originalContacts.has(contact)) this.#standIns.kept.add(contact);
    }
    return this.restore(text);
  }

  #parameter(name: string, value: string): string {
    const plain = decoded(value);
    if (isSecretParameter(name, plain)) return REDACTED;
    if (PHONE_PARAMETER.test(name)) return this.#component(value, (text) => this.number('phone', text));
    if (/^(?:https?:\/)?\//.test(plain)) return this.#component(value, (text) => this.url(text));
    const spaced = value.includes('@') ? value : value.replaceAll('+', '%20');
    const redacted = this.#component(spaced, (text) => (/id$/i.test(name) ? this.#inPath(text) : this.text(text)));
    return redacted === spaced ? value : redacted;
  }

  /** Bare digits in an address are an id. */
  #inPath(text: string): string {
    return /^\d+$/.test(text) && this.#secrets.find(text).length === 0 ? text : this.text(text);
  }

  #component(component: string, redact: (text: string) => string): string {
    const plain = decoded(component);
    const redacted = redact(plain);
    if (redacted === plain) return component;
    if (plain === component) return redacted;
    const encoded = encodeURIComponent(redacted).replace(/^mailto%3A/, 'mailto:');
    return component.includes('@') ? encoded.replaceAll('%40', '@') : encoded;
  }

  #standIn(kind: ContactKind, value: string): string {
    const standIn = this.#standIns.for(kind, value);
    this.#originalContacts.set(standIn, value);
    return standIn;
  }

  /** In order and apart. Of two that overlap, the earlier wins, then the longer. */
  #replacementsIn(pieces: readonly string[], caption: string): Replacement[] {
    const text = pieces.join('');
    if (text.length < 6) return [];
    const encoded = /%(?:25)?(?:40|2B)/i.test(text) ? Array.from(text.matchAll(/[^\s"'<>]+/g)) : [];
    const candidates = [
      ...encoded
        .filter(([word]) => /%(?:25)?(?:40|2B)/i.test(word) && decoded(word) !== word)
        .map(({ index, 0: word }) => ({ start: index, end: index + word.length, replace: () => this.url(word) })),
      ...spansAcross(pieces, (it) => this.#secrets.find(it)).map((span) => ({ ...span, replace: () => REDACTED })),
      ...spansAcross(pieces, (it, isWhole) => findContacts(it, isWhole ? caption : '')).map(({ kind, start, end }) => ({
        start,
        end,
        replace: () => this.#standIn(kind, text.slice(start, end)),
      })),
    ].sort((a, b) => a.start - b.start || b.end - a.end);
    const replacements: Replacement[] = [];
    for (const { start, end, replace } of candidates) {
      if (start >= (replacements.at(-1)?.end ?? 0)) replacements.push({ start, end, text: replace() });
    }
    return replacements;
  }
}
