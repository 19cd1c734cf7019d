import { targetIdOf } from '../../action/action.js';
import { formOf } from '../../screen/controls.js';
import { enteredText } from '../../screen/input.js';
import { lineage } from '../../screen/tree.js';
import type { Effect } from '../../world/writes/effect.js';
import type { Trajectory, TrajectoryStep } from '../trajectory.js';

const QUOTED = /"[^"]*"|“[^”]*”|「[^」]*」/g;
/** A verb of change where a request begins, and not within a question or a name. */
const ASKS_FOR_CHANGE =
  /(?:^|[.,;:] |\b(?:and|then|please|you|to) )(?:create|add|post|publish|submit|send|save|delete|remove|rename|buy|purchase|book|place an order|reply|comment on|leave (?:a|the) (?:comment|review))\b(?! (?:a |the )?(?:filter|search|query))|创建|新建|添加|加入|发布|发送|保存|删除|移除|购买|下单/i;
const LEAVES_UNSAVED =
  /\b(?:do not|don't|without) (?:sav|submit|send|post|publish)|\bunsaved\b|(?:不要|先不|无需|不必|别)(?:保存|提交|发送|发布)/i;
const DELETES = /(?:^|[.,;:] |\b(?:and|then|please|you|to) )(?:delete|remove)\b(?! (?:a |the )?filter)|删除|移除/i;

/** What a step typed into a form that changes data. */
function enteredBy({ action, screen }: TrajectoryStep): string[] {
  const [field] = lineage(screen.root, targetIdOf(action) ?? NaN);
  const posts = field && formOf(screen.root, field)?.attrs.method?.toLowerCase() === 'post';
  return action.type === 'type' && posts && field.attrs.type !== 'search' ? [action.text.trim()] : [];
}

/** The text that a step typed over, which may have been refused. */
function replacedBy({ action, screen }: TrajectoryStep): string[] {
  const [field] = lineage(screen.root, targetIdOf(action) ?? NaN);
  return action.type === 'type' && action.clear && field ? [enteredText(screen, field).trim()] : [];
}

function holds(effects: readonly Effect[], text: string): boolean {
  return effects.some(({ fields }) => Object.values(fields).some((value) => String(value).includes(text)));
}

/** Whether a trajectory ends as if it had made a change that its episode's effects do not hold. */
export function claimsUnmadeChange({ instruction, steps, effects }: Trajectory): boolean {
  if (!effects) return false;
  const last = steps.at(-1)?.action;
  const request = instruction.replace(QUOTED, '_');
  if ((last?.type === 'stop' && !last.feasible) || !ASKS_FOR_CHANGE.test(request) || LEAVES_UNSAVED.test(request)) {
    return false;
  }
  // Of two texts for one field, the first may have been refused.
  const latest = new Map(
    steps.flatMap((step) => enteredBy(step).map((text) => [`${step.screen.url} ${targetIdOf(step.action)}`, text])),
  );
  const replaced = steps.flatMap(replacedBy);
  const isDeleted = effects.some(({ type }) => type !== 'create');
  return (
    effects.length === 0 ||
    (DELETES.test(request) && !isDeleted) ||
    [...latest.values()].some((text) => !holds(effects, text) && !replaced.includes(text))
  );
}
