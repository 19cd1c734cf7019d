import { getOrAdd } from '../base/collections.js';
import { required } from '../base/errors.js';
import { digitsOf, passesLuhn, subscriberDigits, type ContactKind } from './redact-contacts.js';

const GIVEN_NAMES = ['robin', 'noor', 'kai', 'dana', 'emil', 'yuki', 'sasha', 'ines', 'tariq', 'lena', 'milo'];
const FAMILY_NAMES = [
  'hale',
  'okoro',
  'lind',
  'marsh',
  'tan',
  'reyes',
  'novak',
  'amin',
  'frost',
  'bauer',
  'silva',
  'wu',
];
const RESERVED_DOMAINS = ['example.net', 'example.org', 'example.com'];

function nthEmail(n: number): string {
  const round = Math.floor(n / (GIVEN_NAMES.length * FAMILY_NAMES.length));
  const name = `${GIVEN_NAMES[n % GIVEN_NAMES.length]}.${FAMILY_NAMES[n % FAMILY_NAMES.length]}`;
  return `${name}${round || ''}@${RESERVED_DOMAINS[n % RESERVED_DOMAINS.length]}`;
}

/** Ends in 555-0100 to 555-0199, the range kept for fiction, for as long as the length leaves room. */
function nthPhone(n: number, length: number): string {
  if (length < 9)
    return String(5550100 + n)
      .padStart(length, '2')
      .slice(-length);
  const area = Number((length === 11 ? '138' : '202').padEnd(length, '0').slice(0, length - 7));
  return `${area + Math.floor(n / 100)}55501${String(n % 100).padStart(2, '0')}`;
}

/** Keeps the first digit, which says no more than the card's logo does. */
function nthCard(n: number, original: string): string {
  const network = { '2': '22', '3': '37', '5': '51', '6': '62' }[original.charAt(0)] ?? '40';
  const body = network + String(101 + n).padStart(original.length - 3, '0');
  return required(Array.from('0123456789', (check) => body + check).find(passesLuhn), 'check digit');
}

/** Writes digits over the last ones of a number, keeping its prefix and punctuation. */
function overwriteDigits(number: string, digits: string): string {
  let place = digits.length - digitsOf(number).length;
  return number.replace(/\d/g, (kept) => digits[place++] ?? kept);
}

/** Which stand-ins were given out, by the fingerprints of what they stand for. */
export interface IssuedStandIns {
  readonly issued: Record<ContactKind, Map<string, string>>;
  readonly count: Record<ContactKind, number>;
}

/** Stand-ins are numbered by first appearance. They owe nothing to the value, so nothing can be worked back from them. */
export class StandIns {
  /** Values that stand for themselves. */
  readonly kept = new Set<string>();
  #reserved = '';

  constructor(
    private readonly fingerprintOf: (value: string) => string,
    readonly state: IssuedStandIns = {
      issued: { email: new Map(), phone: new Map(), card: new Map() },
      count: { email: 0, phone: 0, card: 0 },
    },
  ) {}

  for(kind: ContactKind, value: string): string {
    if (this.kept.has(value)) return value;
    if (kind === 'email') {
      const address = value.toLowerCase().replace(/ ?[[(]at[\])] ?|＠/, '@');
      return this.#issue(kind, address.replace(/ ?[[(]dot[\])] ?/g, '.'), nthEmail);
    }
    const digits = kind === 'card' ? digitsOf(value) : subscriberDigits(value);
    const nth = (n: number): string => (kind === 'card' ? nthCard(n, digits) : nthPhone(n, digits.length));
    return overwriteDigits(value, this.#issue(kind, digits, nth));
  }

  /** No stand-in that this text holds, however it is punctuated, is issued from now on. */
  reserve(text: string): void {
    this.#reserved += ` ${text.toLowerCase()} ${digitsOf(text)}`;
  }

  #issue(kind: ContactKind, key: string, nth: (n: number) => string): string {
    return getOrAdd(this.state.issued[kind], this.fingerprintOf(key), () => {
      for (;;) {
        // Even numbers only, so that a value that happens to equal its stand-in has a spare beside it.
        const n = 2 * this.state.count[kind]++;
        const standIn = nth(n) === key ? nth(n + 1) : nth(n);
        if (!this.#reserved.includes(standIn)) return standIn;
      }
    });
  }
}
