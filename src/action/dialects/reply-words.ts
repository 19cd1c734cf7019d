import { withinTag } from './chat-markup.js';
import type { Reply } from './dialect.js';

function afterLabel(label: string, reply: string): string | undefined {
  return new RegExp(`(?:^|\\n)[ \\t]*${label}: ?([^\\r\\n]*)`).exec(reply)?.[1];
}

/** What a whole reply says besides its action, in any dialect's labels or tags: the inverse of `assistantTurn`. */
export function wordsIn(reply: string): Partial<Pick<Reply, 'thought' | 'summary'>> {
  // Where the action is a tool call, the line labelled as the action describes it.
  const described = reply.includes('<tool_call>') ? afterLabel('Action', reply) : undefined;
  return {
    thought: afterLabel('Thought', reply) ?? withinTag('thinking', reply) ?? withinTag('think', reply),
    summary: afterLabel('Step Summary', reply) ?? withinTag('conclusion', reply) ?? described,
  };
}
