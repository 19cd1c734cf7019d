import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isRightAnswer } from './answer.js';

const instruction = 'What is listed for "Paper Kites 2" under "Books and maps"? 《纸鸢》的价格是多少？';
const rivals = ['Attic', 'North wall', 'Books and maps', '阁楼'];
const passes = (answer: string, reply: string): boolean => isRightAnswer(reply, { instruction, answer, rivals });

it.each([
  ['Upper gallery', ' upper   GALLERY. '],
  ['Upper gallery', 'It is kept in the "Upper gallery".'],
  ['Upper gallery', 'Paper Kites 2 under Books and maps is listed as Upper gallery'],
  ['Wi-Fi', 'wifi'],
  ['Alder & Pine', 'Alder and Pine'],
  ['Salt and pepper', 'The answer is salt and pepper'],
  ['$1,234.50', '1234.5'],
  ['$1,234.50', 'It costs 1 234,50 dollars'],
  ['1.234,50 €', '€1234.50'],
  ['690 g', '690g'],
  ['690 g', '690'],
  ['690 g', '690 grams'],
  ['4 years', 'four years'],
  ['4 years', '4'],
  ['3', 'There are three open tickets.'],
  ['2', '2'],
  ['12', '一共有１２个'],
  ['地窖', '《纸鸢》在地窖。'],
  ['2024-01-05', '2024/1/5'],
  ['★', '★'],
])('takes %j given as %j', (answer, reply) => expect(passes(answer, reply)).toBe(true));

it.each([
  ['Upper gallery', ''],
  ['Upper gallery', 'gallery'],
  ['gallery', 'Upper gallery'],
  ['Cellar', 'Cellar, Loft'],
  ['Cellar', 'Cellar, On, Loft'],
  ['Cellar', 'Cellar or the loft'],
  ['Cellar', 'It is the Attic. It is the Cellar.'],
  ['Cellar', 'Cellar, Paper Kites 2'],
  ['Cellar', 'It is not the Cellar'],
  ['Cellar', "It isn't in the Cellar"],
  ['地窖', '阁楼、地窖'],
  ['Widget', 'Widget 7'],
  ['C', 'C++'],
  ['12', '1 2'],
  ['12', '120'],
  ['12', '1.2'],
  ['12', '-12'],
  ['12', '12k'],
  ['12', '11, 12, 13'],
  ['12', '12 2'],
  ['12', 'more than 12'],
  ['3', 'one two three'],
  ['2', 'Paper Kites 2'],
  ['1.2k', '1.2'],
  ['690 g', '690 kg'],
  ['4 years', '4 months'],
  ['$12.50', '€12.50'],
  ['v1.10', 'v1.1'],
  ['★', ''],
])('refuses %j given as %j', (answer, reply) => expect(passes(answer, reply)).toBe(false));

it('takes any text as itself, and one amount for another only if they are equal', () => {
  fc.assert(fc.property(fc.string({ unit: 'grapheme', minLength: 1 }), (text) => passes(text, text)));
  const cents = fc.nat(99_999_999);
  const price = (amount: number): string => (amount / 100).toLocaleString('en', { style: 'currency', currency: 'USD' });
  fc.assert(
    fc.property(cents, fc.nat(2), (amount, off) => passes(price(amount), `${(amount + off) / 100}`) === (off === 0)),
  );
});
