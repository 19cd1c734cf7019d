import { countBy, maxBy, memoize } from '../../base/collections.js';
import { createRandom } from '../../base/random.js';
import { isSubmitter, labelOf } from '../../screen/controls.js';
import { ANDROID_THEMES } from '../../screen/imagined/android-themes.js';
import type { Content, Look } from '../../screen/imagined/look.js';
import { IMAGINED } from '../../screen/imagined/marks.js';
import { bodyOf, element, numbered } from '../../screen/imagined/nodes.js';
import { guestStyle, webContent } from '../../screen/imagined/web-page.js';
import { AT_REST, type Screen } from '../../screen/screen.js';
import { shownNodes, shownTexts, shownTextSet } from '../../screen/texts.js';
import { elementsOf, isBlank, isElement, rewriteTree, type ElementNode, type TreeNode } from '../../screen/tree.js';
import { isMain } from '../../world/cluster/names.js';
import { withAttrs } from '../../world/template/builder.js';
import type { World } from '../../world/world.js';
import { firstScreen } from '../navigation-rules.js';

const DARK_BELOW = 96;
/** The part of a page that holds this share of its own texts is its content. */
const CONTENT_SHARE = 0.75;

/** The theme for the imagined screens of a recorded app. It is dark if the app is. */
export const recordedLook: (world: World) => Look = memoize((world) => {
  const { root, viewport } = firstScreen(world);
  const isDark = Number(bodyOf(root).attrs['data-paint-tone']) < DARK_BELOW;
  const fitting = Object.entries(ANDROID_THEMES).filter(([, theme]) => !!theme.isDark === isDark);
  const theme = world.app.platform === 'web' ? 'airy' : createRandom(world.app.id, 'theme').pick(fitting)[0];
  return { ...world.app, viewport, theme, colour: 'blue', icon: 'globe', menu: [] };
});

interface SiteFrame {
  readonly holder: ElementNode;
  /** The children of `holder` that imagined content replaces. */
  readonly content: readonly TreeNode[];
  readonly buttonClass: string | undefined;
}

const frameOf = memoize((world: World): SiteFrame => {
  const { root } = firstScreen(world);
  const kinds = world.clusters.flatMap(({ members }) => world.screens.get(members[0] ?? '')?.root ?? []);
  const buttons = kinds
    .flatMap((page) => shownNodes(page).filter(isElement))
    .filter((node) => node.tag === 'form')
    .flatMap(
      (form) =>
        elementsOf(form).find((part) => isSubmitter(part) && shownTexts(part).length > 0 && labelOf(part)) ?? [],
    );
  const buttonClass = maxBy(
    countBy(buttons, ({ attrs }) => attrs.class),
    ([, count]) => count,
  )?.[0];
  const main = shownNodes(root).filter(isElement).find(isMain);
  if (main) return { holder: unwrapped(main), content: unwrapped(main).children, buttonClass };

  const isShared = (text: string): boolean =>
    kinds.filter((page) => page !== root && shownTextSet(page).has(text)).length * 2 >= kinds.length;
  const ownTexts = (node: ElementNode): number => shownTexts(node).filter((text) => !isShared(text)).length;
  const narrowed = (holder: ElementNode): ElementNode => {
    const inner = holder.children.filter(isElement).find((child) => ownTexts(child) > CONTENT_SHARE * ownTexts(root));
    return inner && /^(div|section|article|td|tr|tbody|table)$/.test(inner.tag) ? narrowed(inner) : holder;
  };
  const holder = narrowed(bodyOf(root));
  const isContent = (child: TreeNode): boolean => isElement(child) && 2 * ownTexts(child) > shownTexts(child).length;
  const content = holder.children.slice(
    holder.children.findIndex(isContent),
    holder.children.findLastIndex(isContent) + 1,
  );
  return { holder, content, buttonClass };
});

/** A lone wrapper holds the margins that keep the content clear of a sidebar. */
function unwrapped(holder: ElementNode): ElementNode {
  const [only, another] = holder.children.filter((child) => !isBlank(child));
  return only && isElement(only) && only.tag === 'div' && !another ? unwrapped(only) : holder;
}

/** Imagined content between the header and footer of a recorded site's first page, which is about no item. */
export function pageOfSite(world: World, look: Look, content: Content): Screen {
  const first = firstScreen(world);
  const { holder, content: replaced, buttonClass } = frameOf(world);
  const imagined = element('div', { class: 'ui-content' }, guestStyle(look), ...webContent(content, buttonClass));
  const isStyle = (node: TreeNode): boolean => isElement(node) && /^(link|style)$/.test(node.tag);
  const root = rewriteTree(first.root, (node) => {
    if (!isElement(node)) return node;
    if (node.tag === 'title') return { ...node, children: element('title', {}, content.title).children };
    if (node.id !== holder.id) return unselected(node);
    const start = replaced[0] ? holder.children.indexOf(replaced[0]) : holder.children.length;
    return {
      ...node,
      children: node.children.toSpliced(start, replaced.length, ...replaced.filter(isStyle), imagined),
    };
  });
  const marked = numbered(withAttrs(root, { [IMAGINED]: '' }));
  return { ...first, url: content.address, title: content.title, root: marked, view: AT_REST };
}

/** The menu's link to the first page is not where the user is now. */
function unselected(node: ElementNode): ElementNode {
  const classes = node.attrs.class?.split(/\s+/) ?? [];
  const kept = classes.filter((name) => !/^(is-)?(active|current|selected)$/.test(name));
  const isMarked = /^(a|li)$/.test(node.tag) && ('aria-current' in node.attrs || kept.length < classes.length);
  return isMarked ? withAttrs(node, { 'aria-current': undefined, class: kept.join(' ') || undefined }) : node;
}
