/** What takes a secret's place. It is the same for all, so that a page is the same screen in every session. */
export const REDACTED = 'redacted';

export interface Span {
  readonly start: number;
  readonly end: number;
}

const SECRET_NAME =
  /token|secret|passw(?:or)?d|passphrase|csrf|xsrf|sectok|nonce|credential|signature|authenticity|authori[sz]ation|(?:api|access|private|auth|session|sess|license)_?key|sess(?:ion)?_?id|(?:^|_)(?:session|sess|sid|ssid|auth|jwt|bearer|cookie|otp|pwd|pass|sig|hmac)$/;

/** For the name of a cookie, field, attribute, query parameter or JSON key. */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(
    name
      .replace(/(?<=[a-z])(?=[A-Z])|[^A-Za-z\d]+/g, '_')
      .replace(/_$/, '')
      .toLowerCase(),
  );
}

/** Long, unbroken, and not made of words alone. */
export function looksRandom(value: string, minLength = 16): boolean {
  if (value.length < minLength || !/^[\w+/=.~%|:-]+$/.test(value) || /^https?:|^\/|^\d{4}-\d\d-\d\d/.test(value)) {
    return false;
  }
  if (/^[a-z]*(?:[A-Z][a-z]+)+$/.test(value)) return false;
  const caseChanges = value.match(/[a-z][A-Z]/g)?.length ?? 0;
  return (/\d/.test(value) && /[A-Za-z]/.test(value)) || caseChanges >= value.length / 5;
}

/** Formats that say what they are. */
const KNOWN_TOKEN = new RegExp(
  [
    String.raw`\beyJ[\w-]{8,}\.[\w-]{2,}\.[\w-]*`,
    String.raw`\b(?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|[sr]k_(?:live|test)_|sk-|whsec_|npm_|hf_|shpat_|ya29\.)(?=[\w-]{0,40}[\dA-Z])[\w-]{16,}`,
    String.raw`\b(?:AKIA|ASIA)[A-Z\d]{16}\b|\bAIza[\w-]{35}`,
    String.raw`-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^-]{0,8000}(?:-----END [A-Z ]{0,20}PRIVATE KEY-----)?`,
    String.raw`(?<=\b[a-z][a-z+]{1,15}://)[^\s/@:]{0,128}:[^\s/@]{1,256}(?=@)`,
  ].join('|'),
  'g',
);
/** A name and a value, as in `API key: …`, `"csrfToken":"…"`, `?token=…` or `Bearer …`. */
const NAMED_VALUE =
  /(?<![\w-])(?=((?:(?:api|access|secret|private|session|license) )?[\w-]{3,40}|密码|密钥|令牌)(["']?\s{0,4}[:=：]\s{0,4}["']?| is | )([^\s"'&<>,;()[\]{}]{6,2048}))/gi;

function namedSecrets(text: string): Span[] {
  if (!/token|secret|pass|pwd|key|csrf|xsrf|sess|sid|auth|bearer|jwt|nonce|sectok|sig|密|令牌/i.test(text)) return [];
  return Array.from(text.matchAll(NAMED_VALUE)).flatMap((match) => {
    const [, name = '', joint = '', rest = ''] = match;
    const value = rest.replace(/\.+$/, '');
    const isPassword =
      /passw|pwd|密码/i.test(name) && joint !== ' ' && /[A-Za-z]/.test(value) && /[\d!@#$%^*]/.test(value);
    const isNamed = isSecretName(name) || /密|令/.test(name);
    if (!isPassword && !(isNamed && looksRandom(value, joint === ' ' ? 16 : 10))) return [];
    const start = match.index + name.length + joint.length;
    return [{ start, end: start + value.length }];
  });
}

const PREFIX_LENGTH = 6;
const WORDS = [/[\w-]+/g, /\S+/g];

/** Finds tokens by their format, by the name beside them, or because they were seen in a cookie or the like. */
export class Secrets {
  /** By their first characters, so that a search takes no longer as every page brings a new token. */
  readonly #known = new Map<string, Set<string>>();
  readonly fingerprints: Set<string>;

  /** `earlier` holds the fingerprints of those that another process knew. They are found only as whole words. */
  constructor(
    private readonly fingerprintOf: (value: string) => string,
    private readonly earlier: ReadonlySet<string> = new Set(),
  ) {
    this.fingerprints = new Set(earlier);
  }

  add(value: string): void {
    if (value.length < PREFIX_LENGTH) return;
    this.fingerprints.add(this.fingerprintOf(value));
    const prefix = value.slice(0, PREFIX_LENGTH);
    this.#known.set(prefix, (this.#known.get(prefix) ?? new Set<string>()).add(value));
  }

  find(text: string): Span[] {
    const spans = Array.from(text.matchAll(KNOWN_TOKEN), ({ index, 0: token }) => ({
      start: index,
      end: index + token.length,
    })).concat(namedSecrets(text));
    for (const { index, 0: word } of this.earlier.size > 0 ? WORDS.flatMap((it) => [...text.matchAll(it)]) : []) {
      const isSecret = word.length >= PREFIX_LENGTH && this.earlier.has(this.fingerprintOf(word));
      if (isSecret) spans.push({ start: index, end: index + word.length });
    }
    if (this.#known.size === 0) return spans;
    for (let start = 0; start + PREFIX_LENGTH <= text.length; start++) {
      for (const value of this.#known.get(text.slice(start, start + PREFIX_LENGTH)) ?? []) {
        if (text.startsWith(value, start)) spans.push({ start, end: start + value.length });
      }
    }
    return spans;
  }
}
