import { inputType } from '../../screen/fields.js';
import { elementsOf, textOf, type ElementNode } from '../../screen/tree.js';

/** What sort of value a text field wants. */
export type FieldKind =
  | 'email'
  | 'url'
  | 'phone'
  | 'date'
  | 'colour'
  | 'number'
  | 'version'
  | 'person'
  | 'given name'
  | 'family name'
  | 'street'
  | 'postcode'
  | 'town'
  | 'handle'
  | 'title'
  | 'prose';

const BY_TYPE: Readonly<Record<string, FieldKind>> = {
  email: 'email',
  url: 'url',
  tel: 'phone',
  date: 'date',
  color: 'colour',
  number: 'number',
};

/** The first that matches wins. A bare "name" may end up in an address, so it gets a value that is safe there. */
const BY_WORDS: readonly (readonly [FieldKind, RegExp])[] = [
  ['email', /e-?mail|邮箱/],
  ['url', /\b(url|website|homepage)\b|网址|网站/],
  ['phone', /phone|mobile|\btel\b|电话|手机/],
  ['colour', /colou?r|颜色/],
  ['date', /\b(date|deadline)\b|日期/],
  ['number', /\b(quantity|qty|amount|price|age|count)\b|数量|价格/],
  ['version', /\b(version|tag name)\b|版本/],
  ['given name', /(first|given) ?name/],
  ['family name', /(last|family|sur) ?name/],
  ['person', /(full|display|real|your) ?name|\b(author|recipient|contact)\b|姓名|收货人/],
  ['postcode', /\b(zip|post(al)? ?code)\b|邮编/],
  ['street', /\b(street|address)\b|地址/],
  ['town', /\b(city|town|location)\b|城市|所在地/],
  ['prose', /\b(description|desc|summary|comment|message|notes?|reason|bio(graphy)?|about)\b|描述|简介|备注|摘要/],
  ['title', /\b(title|subject|headline)\b|标题|主题/],
  ['handle', /\b(name|slug|handle|key|code|id)\b|名称/],
];

/** All that a page calls a field, in lower case: its label, then its name and hints. */
export function namesOf(root: ElementNode, field: ElementNode): string[] {
  const { id, name, autocomplete, placeholder, 'aria-label': spoken } = field.attrs;
  const label = elementsOf(root).find(
    (element) => element.tag === 'label' && ((!!id && element.attrs.for === id) || element.children.includes(field)),
  );
  return [label && textOf({ ...label, children: label.children.filter((child) => child !== field) }), spoken, name]
    .concat(autocomplete, id?.replace(/.*:id\//, ''), placeholder)
    .flatMap((text) => (text ? text.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ').toLowerCase() : []));
}

export function kindOfField(root: ElementNode, field: ElementNode): FieldKind {
  if (field.tag === 'textarea') return 'prose';
  const byWords = namesOf(root, field).flatMap((name) => BY_WORDS.find(([, words]) => words.test(name))?.[0] ?? []);
  return BY_TYPE[inputType(field) ?? ''] ?? byWords[0] ?? 'title';
}

/** What the user signs in with. */
export function isIdentity(root: ElementNode, field: ElementNode): boolean {
  return /user ?name|\blogin\b|account|e-?mail|phone|mobile|用户名|账号|邮箱|手机/.test(namesOf(root, field).join(' '));
}

/** Whether a field holds what a thing is called. */
export function isName(root: ElementNode, field: ElementNode): boolean {
  const saysSo = namesOf(root, field).some((name) =>
    /^(?:\w+\W)?(?:title|subject|headline|name)\W*$|标题|名称/.test(name),
  );
  return saysSo && ['title', 'handle'].includes(kindOfField(root, field)) && !isIdentity(root, field);
}

/** Words that no wiki or Markdown would take for markup, a link or a mention, and that no app would trim. */
const PLAIN_WORDS = /^(?!.*(?: {2}|--|\.\.|\w\.\w|\dx\d))\p{L}[\p{L}\p{N} ,.?!，。、？！-]*(?<! )$/u;
const SHAPES: Partial<Record<FieldKind, RegExp>> = {
  email: /^[a-z\d]+(?:\.[a-z\d]+)*@[a-z\d]+(?:[.-][a-z\d]+)*\.[a-z]{2,}$/,
  url: /^https:\/\/[a-z\d]+(?:[.-][a-z\d]+)+(?:\/[a-z\d-]+)*$/,
  phone: /^\d{3}-\d{3}-\d{4}$/,
  date: /^20\d\d-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])$/,
  colour: /^#[\da-f]{6}$/,
  number: /^[1-9]\d?$/,
  version: /^v\d+(?:\.\d+){1,2}$/,
  postcode: /^\d{5}$/,
  street: /^[\p{L}\p{N}]+(?: [\p{L}\p{N}]+)*$/u,
  handle: /^(?=.{5,36}$)[a-z][a-z\d]*(?:-[a-z\d]+)*$/,
};
const LONGEST = { prose: 200, other: 70 };

/** Whether a value is of the sort that was seen to be accepted, and shown back as it was typed. */
export function fitsKind(kind: FieldKind, value: string): boolean {
  return (
    value.length <= (kind === 'prose' ? LONGEST.prose : LONGEST.other) && (SHAPES[kind] ?? PLAIN_WORDS).test(value)
  );
}

const MERE_WORDS = /^\p{L}+(?: \p{L}+)+$/u;
const CLEARLY_WRONG: Partial<Record<FieldKind, RegExp>> = {
  email: /^[\p{L} ]+$/u,
  ...{ url: MERE_WORDS, version: MERE_WORDS, colour: MERE_WORDS, phone: MERE_WORDS, postcode: MERE_WORDS },
  handle: /^\p{L}+(?: \p{L}+)+!$/u,
};

/** Whether a value is wrong in the way that `wrongValue` is. */
export function isClearlyWrong(kind: FieldKind, value: string): boolean {
  return CLEARLY_WRONG[kind]?.test(value) ?? false;
}

/** Made of a few words, if a field of this kind is likely to refuse them. */
export function wrongValue(kind: FieldKind, words: string): string | undefined {
  return [words, `${words}!`].find((value) => isClearlyWrong(kind, value));
}
