import { says, type Script } from './scripted-server.js';

const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu));

/** Stands in for self-score's judge: progress is the share of the task's words on the screen after the step. */
export const overlapJudge: Script = ({ prompt }) => {
  const wanted = [...wordsOf(/^Task: (.*)/m.exec(prompt)?.[1] ?? '')];
  const shown = wordsOf(prompt.split('Screen after:').at(-1)!);
  const share = wanted.filter((word) => shown.has(word)).length / (wanted.length || 1);
  return says({ consistency: 10, progress: Math.round(10 * share) });
};
