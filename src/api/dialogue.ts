import { targetOf, type Action } from '../action/action.js';
import { escapeChatMarkup, oneLine } from '../action/dialects/chat-markup.js';
import type { Dialect, Parsed, PromptMessage, Reply, Situation, Turn } from '../action/dialects/dialect.js';
import { wordsIn } from '../action/dialects/reply-words.js';
import { elementAt } from '../action/dialects/webarena.js';
import { answerSummary } from '../export/printed-episode.js';
import { isChinese, stepWords } from '../export/step-words.js';
import type { Observation } from '../screen/observation.js';

/** What an agent has been asked and has said. It is immutable, and needs no world. */
export interface Dialogue extends Pick<Situation, 'app' | 'systemPrompt'> {
  readonly dialect: Dialect;
  /** With none there is no prompt, so no turns are kept. */
  readonly instruction: string | null;
  /** Of the words that stand in for a thought or a summary that a reply lacks. */
  readonly language: string;
  readonly turns: readonly Turn[];
  /** Given in an earlier turn, in a dialect that answers first and ends afterwards. */
  readonly answer?: string;
}

export interface Heard {
  readonly dialogue: Dialogue;
  readonly parsed: Parsed;
  /** The action is a stop that only answers. Take no step: a later stop will carry the answer. */
  readonly endsNextTurn: boolean;
}

/** As much as the history keeps of what is no action. */
const OPENING = /^.{0,200}/su;
const NO_ACTION = { en: 'Gave no valid action.', zh: '没有给出有效的操作。' };

/** The students' own `stop [answer]` is read in AndroidWorld's dialect too, and ends at once. */
function onlyAnswers(action: Action, text: string, dialect: Dialect, observation: Observation): boolean {
  if (action.type !== 'stop' || text.startsWith('stop')) return false;
  const printed = dialect.print(action, observation);
  return printed.ok && printed.closing !== undefined;
}

function plainWords({ parsed, endsNextTurn, dialogue }: Heard, observation: Observation): Omit<Reply, 'action'> {
  const { language } = dialogue;
  if (!parsed.ok) return { thought: '', summary: NO_ACTION[isChinese(language) ? 'zh' : 'en'] };
  const target = targetOf(parsed.action);
  const struck = target && elementAt(target, observation);
  const action = struck ? { ...parsed.action, target: { element: struck.id } } : parsed.action;
  const words = stepWords({ action, observation }, language);
  return endsNextTurn && action.type === 'stop' ? { ...words, summary: answerSummary(action.answer, language) } : words;
}

function turnOf(heard: Heard, reply: string, text: string, observation: Observation): Turn {
  const [said, plain] = [wordsIn(reply), plainWords(heard, observation)];
  return {
    thought: said.thought ?? plain.thought,
    summary: said.summary ?? plain.summary,
    action: heard.parsed.ok ? escapeChatMarkup(text) : oneLine(OPENING.exec(text)?.[0] ?? ''),
    observation: { url: observation.url },
  };
}

/** Reads a bare action or a whole reply, and adds it to the history whether or not it parses. */
export function hear(before: Dialogue, reply: string, observation: Observation): Heard {
  const { dialect, instruction, turns, answer } = before;
  const text = dialect.actionIn(reply).trim();
  const given = dialect.parse(text, observation);
  const endsNextTurn = given.ok && onlyAnswers(given.action, text, dialect, observation);
  const stop = given.ok && given.action.type === 'stop' ? given.action : undefined;
  const heard: Heard = {
    dialogue: endsNextTurn ? { ...before, answer: stop?.answer } : before,
    parsed: answer && stop?.feasible && !stop.answer ? { ok: true, action: { ...stop, answer } } : given,
    endsNextTurn,
  };
  if (instruction === null) return heard;
  return { ...heard, dialogue: { ...heard.dialogue, turns: [...turns, turnOf(heard, reply, text, observation)] } };
}

/** What an export would train on at this step. */
export function promptOf(dialogue: Dialogue, observation: Observation): PromptMessage[] {
  const { dialect, instruction, turns: history, app, systemPrompt } = dialogue;
  return dialect.prompt({ instruction: instruction ?? '', observation, history, app, systemPrompt });
}
