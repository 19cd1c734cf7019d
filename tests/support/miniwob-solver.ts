import { says, type Script } from './scripted-server.js';

interface Line {
  readonly id: string | undefined;
  readonly role: string;
  readonly name: string;
  readonly rest: string;
}

type Move = readonly [target: Line | undefined, typed?: string];

function nextMove(goal: string, lines: readonly Line[]): Move {
  const find = (role: string, name?: string): Line | undefined =>
    lines.find((line) => line.role === role && (name === undefined || line.name.trim() === name));
  const quoted = /"(.*)"/.exec(goal)?.[1];
  const [list, field, submit] = [find('combobox'), find('textbox'), find('button', 'Submit')];
  if (goal.includes('the link')) return [find('StaticText', quoted)];
  if (goal.startsWith('Click')) return [find('button', quoted)];
  if (goal.startsWith('Enter')) return find('StaticText', quoted) ? [submit] : [field, quoted];
  const wanted = /^Select (.*?) (?:from the list )?and click/.exec(goal)![1]!;
  if (list)
    return [/expanded\W+True/.test(list.rest) ? find('option', wanted) : find('option', wanted) ? submit : list];
  const boxes = wanted.split(', ').map((name) => find('checkbox', name));
  return [boxes.find((box) => box?.rest.includes('false')) ?? submit];
}

/** A stand-in for a student in `webarena` or `browsergym`, which solves a few of MiniWoB's tasks from the prompt alone. */
export const miniWobSolver: Script = ({ prompt }) => {
  const lines = Array.from(prompt.matchAll(/^\t+(?:\[(\d+)\] )?(\w+) '(.*?)'(.*)$/gm), ([, id, role, name, rest]) => ({
    ...{ id, role: role!, name: name!, rest: rest! },
  }));
  const [target, typed] = nextMove(/Goal:\s(.*)/.exec(prompt)![1]!, lines);
  const id = target?.id;
  if (!prompt.includes('## AXTree')) {
    const action = !id ? 'scroll [down]' : typed ? `type [${id}] [${typed}] [0]` : `click [${id}]`;
    return says(`Thought: This is next.\nAction: ${action}\nStep Summary: Went on.`);
  }
  const list = target?.role === 'option' && lines.find(({ role }) => role === 'combobox');
  const aimed = list ? `select_option('${list.id}', '${target.name}')` : `click('${id}')`;
  const action = !id ? 'scroll(0, 200)' : typed ? `fill('${id}', '${typed}')` : aimed;
  return says(`<think>\nThis is next.\n</think>\n\n<action>\n${action}\n</action>`);
};
