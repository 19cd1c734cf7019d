import type { ViewFlag } from '../android/view.js';
import { collapseSpace, elementsOf, isBlank, isElement, textOf, type ElementNode, type TreeNode } from '../tree.js';
import { icon } from './icons.js';
import { hasClass, isSwitch } from './markup.js';
import { element, hasTag, type Attrs } from './nodes.js';

const PACKAGES: Readonly<Record<string, string>> = {
  RecyclerView: 'androidx.recyclerview.widget',
  CardView: 'androidx.cardview.widget',
  ViewGroup: 'android.view',
};
const WORD_TAGS = ['b', 'br', 'small', 'span'];
/** The resource name of a view, by its tag or class. */
const NAMES: Readonly<Record<string, string>> = {
  ...{ h1: 'headline', h2: 'section_title', h3: 'label', b: 'title', small: 'summary', p: 'body', span: 'value' },
  ...{ mark: 'badge', dt: 'key', dd: 'value', ul: 'list', ol: 'list', item: 'item', price: 'price', fab: 'fab' },
};
const TAPPABLE: readonly ViewFlag[] = ['clickable', 'focusable'];

export interface ViewParts {
  /** What themes select it by. */
  readonly ui: string;
  readonly name?: string;
  readonly flags?: readonly (ViewFlag | false)[];
  readonly attrs?: Attrs;
}

/** Makes views as a lifted screen has them, for one app. */
export class Views {
  constructor(private readonly app: string) {}

  view(type: string, parts: ViewParts, ...children: readonly (TreeNode | string | false | undefined)[]): ElementNode {
    const flags = (parts.flags ?? []).flatMap((flag) => (flag ? [[`data-${flag}`, ''] as const] : []));
    const attrs = {
      'data-view': '',
      class: `${PACKAGES[type] ?? 'android.widget'}.${type}`,
      id: parts.name && `${this.app}:id/${parts.name}`,
      'data-package': this.app,
      'data-ui': parts.ui,
      ...Object.fromEntries(flags),
      ...parts.attrs,
    };
    return element('div', attrs, ...children);
  }

  iconButton(name: string, label: string, ui: string, attrs: Attrs = {}): ElementNode {
    return this.view('ImageButton', { ui, flags: TAPPABLE, attrs: { 'aria-label': label, ...attrs } }, icon(name));
  }

  /** The views for markup that `readMarkup` gave. `action` is where the form around it leads. */
  of(nodes: readonly TreeNode[], action?: string): ElementNode[] {
    return nodes
      .filter((node) => !isBlank(node) && !hasTag(node, 'br'))
      .map((node) =>
        isElement(node)
          ? this.#element(node, node.attrs.action ?? action)
          : this.view('TextView', { ui: 'text', name: 'text' }, collapseSpace(node.text)),
      );
  }

  #element(node: ElementNode, action: string | undefined): ElementNode {
    const { tag, attrs, children } = node;
    const roles = [tag, ...(attrs.class?.split(' ') ?? []).filter((name) => name !== 'active')];
    const parts = { ui: roles.join(' '), name: roles.map((role) => NAMES[role]).findLast(Boolean) };
    if (tag === 'i') return this.view('ImageView', { ui: 'i', name: 'icon' }, icon(textOf(node)));
    if (tag === 'img') {
      const picture = { 'aria-label': attrs.alt, 'data-paint-picture': '' };
      return this.view('ImageView', { ...parts, name: 'image', attrs: picture });
    }
    if (tag === 'progress') {
      const bar = { 'aria-label': `${attrs.value}%`, style: `--share:${attrs.value}%` };
      return this.view('ProgressBar', { ...parts, name: 'progress', attrs: bar });
    }
    if (tag === 'input' || tag === 'textarea') return this.#field(node, action);
    if (tag === 'select') return this.#choices(node);
    if (tag === 'label') return this.#labelled(node, parts, action);
    if (tag === 'a' || tag === 'button') return this.#control(node, parts, action);
    if (tag === 'li' && children.length === 1 && !attrs.class) {
      const [row] = this.of(children, action);
      if (row) return { ...row, attrs: { ...row.attrs, 'data-ui': `li ${row.attrs['data-ui']}` } };
    }
    const isLayout = tag === 'div' && !hasClass(node, 'plain');
    if (!isLayout && isSentence(node)) return this.view('TextView', parts, wordsOf(node));
    const type = hasTag(node, 'ul', 'ol') ? 'RecyclerView' : hasTag(node, 'section', 'article') && 'CardView';
    return this.view(type || 'LinearLayout', parts, ...this.of(children, action));
  }

  #control(node: ElementNode, parts: ViewParts, action: string | undefined): ElementNode {
    const { attrs, children } = node;
    const flags = [...TAPPABLE, hasClass(node, 'active') && 'selected', 'disabled' in attrs && 'disabled'] as const;
    const own = { ...parts, flags, attrs: { href: attrs.href, 'aria-label': attrs.title } };
    const drawn = children.find((child) => hasTag(child, 'i'));
    const rest = { ...node, children: children.filter((child) => child !== drawn) };
    const [words, drawing] = [wordsOf(rest), drawn && icon(textOf(drawn))];
    if (drawn && (!words || hasClass(node, 'fab'))) {
      const label = attrs.title ?? (words || textOf(drawn).replaceAll('-', ' '));
      const named = { ...own, ui: `${parts.ui} icon`, attrs: { ...own.attrs, 'aria-label': label } };
      return this.view('ImageButton', named, drawing);
    }
    if (hasClass(node, 'item') || (node.tag === 'a' && !isSentence(rest))) {
      return this.view('LinearLayout', own, ...this.of(children, action));
    }
    return this.view(node.tag === 'button' || hasClass(node, 'primary') ? 'Button' : 'TextView', own, words, drawing);
  }

  #field(field: ElementNode, action: string | undefined, caption?: string): ElementNode {
    const { type, placeholder, title, value = textOf(field) } = field.attrs;
    const state = 'checked' in field.attrs && 'checked';
    if (type === 'checkbox' || type === 'radio') {
      const kind = isSwitch(field) ? 'Switch' : type === 'radio' ? 'RadioButton' : 'CheckBox';
      const flags = [...TAPPABLE, 'checkable', state] as const;
      return this.view(kind, { ui: kind.toLowerCase(), flags, attrs: { 'aria-label': title } }, caption);
    }
    const isSearch = type === 'search';
    const flags = [...TAPPABLE, 'long-clickable', 'editable', type === 'password' && 'password'] as const;
    const attrs = { placeholder: placeholder ?? caption ?? title, href: isSearch && action };
    const parts = { ui: `field ${isSearch ? 'search' : field.tag}`, name: isSearch ? 'search' : 'input', flags, attrs };
    return this.view('EditText', parts, value, isSearch && icon('search'));
  }

  /** All the options show at once, so that choosing needs no second screen. */
  #choices(select: ElementNode): ElementNode {
    const options = elementsOf(select).filter((option) => hasTag(option, 'option'));
    const chosen = options.find(({ attrs }) => 'selected' in attrs) ?? options[0];
    const choices = options.map((option) => {
      const flags = [...TAPPABLE, 'checkable', option === chosen && 'checked'] as const;
      return this.view('RadioButton', { ui: 'choice', flags }, textOf(option));
    });
    return this.view('RadioGroup', { ui: 'chips' }, ...choices);
  }

  #labelled(label: ElementNode, parts: ViewParts, action: string | undefined): ElementNode {
    const field = elementsOf(label).find((part) => hasTag(part, 'input', 'textarea'));
    const rest = { ...label, children: label.children.filter((child) => child !== field) };
    const isToggle = /^(checkbox|radio)$/.test(field?.attrs.type ?? '');
    if (field && !isToggle) {
      const views = [...this.of(rest.children), this.#field(field, action, wordsOf(rest))];
      return this.view('LinearLayout', parts, ...(label.children.includes(field) ? views : views.slice(0, -1)));
    }
    if (!field) return this.view('LinearLayout', parts, ...this.of(label.children, action));
    if (!isSwitch(field) && isSentence(rest)) return this.#field(field, action, wordsOf(rest));
    // As in Android's own settings, the row takes the tap and passes it on.
    const passive = (view: ElementNode): ElementNode => {
      const attrs = Object.entries(view.attrs).filter(([name]) => name !== 'data-clickable');
      const children = view.children.map((child) => (isElement(child) ? passive(child) : child));
      return { ...view, attrs: 'data-checkable' in view.attrs ? Object.fromEntries(attrs) : view.attrs, children };
    };
    const columns = hasClass(label, 'item')
      ? label.children
      : [element('div', { class: 'lines' }, ...rest.children), field];
    const ui = hasClass(label, 'item') ? 'item' : 'item setting';
    return this.view('LinearLayout', { ui, name: 'item', flags: TAPPABLE }, ...this.of(columns).map(passive));
  }
}

/** Text with at most some emphasis in it, as opposed to a title over a second line. */
function isSentence({ children }: ElementNode): boolean {
  const parts = children.filter((child) => !isBlank(child));
  const isWords = parts.every((part) => !isElement(part) || (hasTag(part, ...WORD_TAGS) && isSentence(part)));
  const isOneRun = parts.length === 1 || (parts.some((part) => !isElement(part)) && !hasTag(parts.at(-1), 'small'));
  return isWords && (isOneRun || parts.length === 0);
}

function wordsOf(node: ElementNode): string {
  const raw = (part: TreeNode): string =>
    !isElement(part) ? part.text : part.tag === 'br' ? ' ' : part.children.map(raw).join('');
  return node.tag === 'pre' ? raw(node) : collapseSpace(raw(node));
}
