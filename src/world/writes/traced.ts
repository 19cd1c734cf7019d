import { labelOf } from '../../screen/controls.js';
import { fieldsIn, isTextField } from '../../screen/fields.js';
import { enteredText } from '../../screen/input.js';
import { shownTexts, shownTextSet } from '../../screen/texts.js';
import type { Example } from '../index/example.js';

export const COMMITS =
  /^(?:save|add|create|post|send|submit|done|ok|confirm|update)\b|^(?:保存|添加|创建|发布|发送|提交|完成|确定)/i;
export const CREATES =
  /^(?:add|create|new|post|publish|send|submit|comment|reply|place|book)\b|添加|创建|新建|发布|发送|提交/i;
export const DELETES = /^(?:delete|remove|discard)\b|^(?:删除|移除)/i;
export const SEARCHES = /search|query|find|filter|搜索|查找/i;

/**
 * An Android trace shows no requests, so a write is known by its traces: what was in a field shows as plain text after
 * a tap on a button such as Save, or a tap on Delete takes something off a screen that stays.
 */
export function isWrite({ transition, gesture: { verb, screen, control }, to }: Example): boolean {
  if (transition.write) return true;
  if (screen.platform !== 'android' || verb !== 'click' || !control) return false;
  const label = labelOf(control);
  if (DELETES.test(label)) {
    const [before, after] = [shownTextSet(screen.root), shownTextSet(to.root)];
    return (
      fieldsIn(screen.root).every((field) => !isTextField(field)) &&
      after.size < before.size &&
      [...after].every((text) => before.has(text))
    );
  }
  if (!COMMITS.test(label)) return false;
  const inFields = new Set(fieldsIn(to.root).flatMap(shownTexts));
  return fieldsIn(screen.root)
    .filter((field) => isTextField(field) && !SEARCHES.test(`${field.attrs.id} ${field.attrs.placeholder}`))
    .map((field) => enteredText(screen, field).trim())
    .some((text) => /\p{L}/u.test(text) && shownTextSet(to.root).has(text) && !inFields.has(text));
}
