import { memoize } from '../../base/collections.js';
import { inputType } from '../../screen/fields.js';
import { isHidden } from '../../screen/texts.js';
import { type ElementNode, isBlank, isElement, type TreeNode } from '../../screen/tree.js';

const NEVER_SHOWN = new Set(['link', 'meta', 'datalist', 'source', 'track']);
const HIDING_STYLE = /(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)/i;

/**
 * The tree without what its markup says is hidden, and without blank text. Ids are kept. `shownNodes` goes by the marks
 * made at capture alone, which a page that another tool saved does not have.
 */
export const shownTree: (root: ElementNode) => ElementNode = memoize((element) => {
  const isFolded = element.tag === 'details' && !('open' in element.attrs);
  const children = element.children.flatMap((child): TreeNode[] => {
    if (!isElement(child)) return isFolded || isBlank(child) ? [] : [child];
    return isOutOfSight(child) || (isFolded && child.tag !== 'summary') ? [] : [shownTree(child)];
  });
  return { ...element, children };
});

function isOutOfSight(element: ElementNode): boolean {
  const { tag, attrs } = element;
  return (
    NEVER_SHOWN.has(tag) ||
    isHidden(element) ||
    'hidden' in attrs ||
    HIDING_STYLE.test(attrs.style ?? '') ||
    inputType(element) === 'hidden' ||
    (tag === 'dialog' && !('open' in attrs)) ||
    ('popover' in attrs && !('data-diorama-popover' in attrs)) ||
    (tag === 'template' && !('shadowrootmode' in attrs))
  );
}
