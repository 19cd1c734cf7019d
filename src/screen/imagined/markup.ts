import { parseHtml } from '../parse-html.js';
import { elementsOf, isBlank, isElement, type ElementNode, type TreeNode } from '../tree.js';
import { bodyOf, element, hasTag, text, type Attrs } from './nodes.js';

const words = (list: string): ReadonlySet<string> => new Set(list.split(' '));

const TAGS = words(
  'a article aside b br button dd div dl dt footer form h1 h2 h3 header i img input label li mark nav ol option p pre ' +
    'progress section select small span table tbody td textarea th thead tr ul',
);
const SYNONYMS = new Map(
  Object.entries({ strong: 'b', h4: 'h3', h5: 'h3', h6: 'h3', legend: 'h3', fieldset: 'div', time: 'small' }),
);
/** What these hold is not text for a reader. Any other unknown tag gives way to its children. */
const DROPPED = words('audio canvas embed iframe math noembed noframes object style svg template title video xmp');
const CLASSES = words(
  'active avatar cancel chips danger empty error fab grid hero mine price primary row stats success switch tabs chat',
);
const NEVER_IN_A_SENTENCE = ['button', 'img', 'input', 'label', 'progress', 'select', 'textarea'];
const INPUT_TYPES = words('checkbox email password radio search tel');
const PLAIN_ATTRIBUTES: Readonly<Record<string, readonly string[]>> = {
  a: ['title'],
  button: ['title', 'disabled'],
  input: ['placeholder', 'value', 'checked', 'name', 'title'],
  option: ['selected'],
  select: ['title'],
  textarea: ['placeholder', 'title'],
};
/** The parser allows far more, but every later walk is recursive too. */
const DEEPEST = 24;

/**
 * A model's HTML, reduced to the tags, attributes and classes that themes know. Nothing that is left can run, style or
 * load anything. Addresses are made absolute against `base`, and dropped if they have another scheme.
 */
export function readMarkup(html: string, base: string): TreeNode[] {
  const read = (node: TreeNode, depth: number): TreeNode[] => {
    if (!isElement(node)) return [text(node.text)];
    if (DROPPED.has(node.tag) || node.attrs.type === 'hidden') return [];
    if (node.tag === 'input' && /^(submit|button)$/.test(node.attrs.type ?? '')) {
      return [element('button', { class: 'primary' }, node.attrs.value)];
    }
    const tag = SYNONYMS.get(node.tag) ?? node.tag;
    const children = node.children.flatMap((child) => read(child, depth + 1));
    if (!TAGS.has(tag) || depth > DEEPEST) return children;
    // A paragraph that was left open has swallowed the controls that follow it.
    const after = tag === 'p' ? children.findIndex((child, i) => i > 0 && hasTag(child, ...NEVER_IN_A_SENTENCE)) : -1;
    const [inside, outside] = after < 0 ? [children, []] : [children.slice(0, after), children.slice(after)];
    return [element(tag, allowedAttributes(node, base), ...(tag === 'li' ? arrangedRow(inside) : inside)), ...outside];
  };
  return bodyOf(parseHtml(`<body>${html}`)).children.flatMap((node) => read(node, 0));
}

function allowedAttributes({ tag, attrs }: ElementNode, base: string): Attrs {
  const address = (written: string | undefined): string | undefined => {
    const url = written && !written.startsWith('#') ? URL.parse(written, base) : null;
    return url && /^(https?|app):$/.test(url.protocol) && !url.username ? url.href : undefined;
  };
  const classes = (attrs.class ?? '').split(/\s+/).filter((name) => CLASSES.has(name));
  const share = Number(attrs.value) / Number(attrs.max ?? 100);
  return {
    ...Object.fromEntries((PLAIN_ATTRIBUTES[tag] ?? []).map((name) => [name, attrs[name]])),
    class: classes.join(' ') || undefined,
    ...(tag === 'img' && { alt: attrs.alt ?? '' }),
    href: tag === 'a' && address(attrs.href),
    action: tag === 'form' && address(attrs.action),
    type: tag === 'input' && (INPUT_TYPES.has(attrs.type ?? '') ? attrs.type : 'text'),
    ...(tag === 'progress' && { value: String(Math.round(100 * Math.min(1, Math.max(0, share || 0)))), max: '100' }),
  };
}

export function hasClass(node: TreeNode, name: string): boolean {
  return isElement(node) && (node.attrs.class ?? '').split(' ').includes(name);
}

export function isSwitch(node: TreeNode): boolean {
  return isElement(node) && node.attrs.type === 'checkbox' && hasClass(node, 'switch');
}

/** Sorts the parts of a list's row into what leads, the lines in the middle and what trails, within its link if any. */
function arrangedRow(children: readonly TreeNode[]): TreeNode[] {
  const [first, ...others] = children.filter((child) => !isBlank(child));
  if (!first) return [];
  const isPlain = (node: TreeNode): boolean => !elementsOf(node).some((part) => hasTag(part, 'b', 'h3', 'p', 'small'));
  const hasOnlyButtons = others.every((node) => hasTag(node, 'button'));
  const isWrapper =
    isElement(first) && hasTag(first, 'a', 'label') && (hasOnlyButtons || first.children.some(isElement));
  if (!isWrapper && children.every(isPlain) && !hasTag(first, 'i', 'img', 'input')) {
    return [element('div', { class: 'item plain' }, ...children)];
  }
  const parts = (isWrapper ? first.children : [first, ...others]).filter((part) => !isBlank(part));
  const leads = (part: TreeNode): boolean => hasTag(part, 'i', 'img', 'input') && !isSwitch(part);
  const lead = parts.slice(
    0,
    Math.max(
      0,
      parts.findIndex((part) => !leads(part)),
    ),
  );
  const rest = parts.slice(lead.length);
  const trails = (part: TreeNode, i: number): boolean =>
    isSwitch(part) || (i > 0 && hasTag(part, 'span', 'mark', 'i', 'button', 'select'));
  const end = rest.filter(trails);
  const columns = [
    ...lead,
    element('div', { class: 'lines' }, ...rest.filter((part) => !end.includes(part))),
    end.length > 0 && element('div', { class: 'end' }, ...end),
  ];
  const [tag, attrs] = isWrapper ? [first.tag, first.attrs] : ['div', {}];
  const classes = `item ${attrs.class ?? ''}`.trim();
  return [element(tag, { ...attrs, class: classes }, ...columns), ...(isWrapper ? others : [])];
}
