import { says, type Script, type ScriptedRequest } from './scripted-server.js';

/** An action by its verb, the label of its target, and any other fields of the reply. */
export type Move = readonly [action: string, label?: string, rest?: Readonly<Record<string, unknown>>];

export interface Lesson {
  /** For each goal, the moves in order. One that is taken back gives way to the next. */
  readonly plays: Readonly<Record<string, readonly Move[]>>;
  /** Changes to the wrapper's reply. */
  readonly wrap?: (prompt: string) => object;
}

const USAGE = { prompt_tokens: 1000, completion_tokens: 100 };

export function stageOf({ prompt }: ScriptedRequest): 'propose' | 'act' | 'wrap' | 'other' {
  if (prompt.startsWith('You think up')) return 'propose';
  return prompt.startsWith('You demonstrate') ? 'act' : prompt.startsWith('You turn a recording') ? 'wrap' : 'other';
}

function act({ plays }: Lesson, prompt: string): object {
  const goal = /(?:Reached|Present goal): "(.*)"/.exec(prompt)?.[1] ?? '';
  // A step's summary is the number of its move, so the prompt alone says where the play has got to.
  const last = Number(/"move (\d+)"\n/.exec(prompt)?.[1] ?? -1);
  const slips = /taken back:\n([^]*)\nPossible now/.exec(prompt)?.[1]?.split('\n').length ?? 0;
  const at = last + 1 + slips;
  const [action, label, rest] = plays[goal]?.[at] ?? ['give_up'];
  const element = Number(new RegExp(String.raw`\[(\d+)\] [^\n]*"${label}"`).exec(prompt)?.[1] ?? 99_999);
  const words = { next: '', thought: 'A private thought.', text: '', summary: `move ${at}` };
  return { done: action === 'stop', action, element, ...words, ...rest };
}

function wrap(lesson: Lesson, prompt: string): object {
  const actions = [...prompt.matchAll(/^Step \d+: (.*)$/gm)].map(([, action]) => action);
  return {
    ...{ picked: '', instruction: `Please ${actions.join(', ')}`, kind: 'navigate', verdict: 'sound', why: '' },
    steps: actions.map((action) => ({ thought: `I will ${action}.`, summary: 'Did it.' })),
    ...{ question: '', answer: '', ...lesson.wrap?.(prompt) },
  };
}

/** A teacher that proposes the lesson's goals and plays them. It answers from each request alone. */
export function scriptedTeacher(lesson: Lesson, otherwise: Script = () => says('No.', { usage: USAGE })): Script {
  return (request, index) => {
    const { prompt } = request;
    const stage = stageOf(request);
    if (stage === 'other') return otherwise(request, index);
    const wanted = Number(/Write (\d+) in all/.exec(prompt)?.[1]);
    const tasks = Object.keys(lesson.plays).map((task) => ({ task, specific: [], general: [] }));
    const reply =
      stage === 'propose' ? { tasks: tasks.slice(0, wanted) } : (stage === 'act' ? act : wrap)(lesson, prompt);
    return says(reply, { usage: USAGE });
  };
}
