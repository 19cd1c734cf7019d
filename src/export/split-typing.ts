import { replacesText, targetIdOf, type Action } from '../action/action.js';
import { fail, type Dialect, type Failure } from '../action/dialects/dialect.js';
import type { Renderer } from '../render/renderer.js';
import { enteredText, isSelectable } from '../screen/input.js';
import { isTextField } from '../screen/fields.js';
import { observe } from '../screen/observe.js';
import { withView, type Screen } from '../screen/screen.js';
import type { Wording } from '../synth/built-in/wording/phrasebook.js';
import { gestureOf } from '../world/index/gesture.js';
import { drawn, type SourceStep } from './source.js';
import { isChinese, stepWords } from './step-words.js';

type Typing = Extract<Action, { type: 'type' }>;

const SPEAKS_OF_TYPING = /\b(typ(e|ing)|replac(e|ing)|enter|press|submit|fill|input|write)|输入(?!框)|回车|提交|填/i;
const SELECT_ALL = { type: 'press', keys: 'ctrl+a' } as const;
const ERASE = { type: 'press', keys: 'Backspace' } as const;
const WORDS = {
  en: {
    focused: 'The field has the focus. ',
    selecting: {
      thought: "Its old text has to go, so I'll press the keys that select it all.",
      summary: 'Selected the old text.',
    },
    selected: 'The old text is selected. ',
    erasing: { thought: "Now I'll press Backspace to erase it.", summary: 'Erased the old text.' },
    emptied: 'The field is empty. ',
    typed: 'The text is in the field. ',
  },
  zh: {
    focused: '输入框已获得焦点。',
    selecting: { thought: '原有的文字要换掉，先按下全选键。', summary: '已全选原有的文字。' },
    selected: '原有的文字已经选中。',
    erasing: { thought: '现在按下退格键把它删掉。', summary: '已删掉原有的文字。' },
    emptied: '输入框已经清空。',
    typed: '文字已经填好。',
  },
};

/** The teacher's reasons, without the sentences that announce what now takes several steps. */
function reasonsIn(thought: string, language: string): string {
  const sentences = Array.from(
    new Intl.Segmenter('en', { granularity: 'sentence' }).segment(thought),
    (s) => s.segment,
  );
  const end = sentences.findIndex((sentence) => SPEAKS_OF_TYPING.test(sentence));
  return end < 0 || !/^(en|zh)/.test(language) ? '' : sentences.slice(0, end).join('');
}

async function movedTo(step: SourceStep, screen: Screen, renderer: Renderer): Promise<SourceStep> {
  const observation = observe(screen, await renderer.layout(screen), step.observation.tabs);
  return { ...step, observation, screen: () => screen, screenshot: step.screenshot && drawn(screen, renderer) };
}

/**
 * One step of typing as the dialect takes it: focusing the field, emptying it, typing and pressing Enter, as far as those
 * are separate there. The screens in between follow by the simulator's own rules for fields, and are drawn anew.
 */
export async function splitTyping(
  step: SourceStep & { readonly action: Typing },
  dialect: Dialect,
  language: string,
  renderer: Renderer,
): Promise<SourceStep[] | Failure> {
  const { text, submit } = step.action;
  const { aims, submits } = dialect.typing;
  const screen = step.screen();
  const { control: field, screen: typed } = gestureOf(screen, { ...step.action, submit: false });
  if (!field || !isTextField(field)) return fail('what is typed into is no text field');
  const target = { element: targetIdOf(step.action) ?? field.id };
  const clear = replacesText(step.action, screen);
  const typing: Typing = { type: 'type', ...(aims && { target }), text, submit: submit && submits, clear };
  const [isEmpty, isPrintable] = [enteredText(screen, field) === '', dialect.print(typing, step.observation).ok];
  const mustEmpty = clear && !isEmpty && !isPrintable && isSelectable(screen, field);
  const isFocused = screen.view.focus === field.id && (clear || !screen.view.selected);
  const words = WORDS[isChinese(language) ? 'zh' : 'en'];

  const parts: SourceStep[] = [];
  let [at, lead]: [SourceStep, string] = [step, reasonsIn(step.thought, language)];
  const take = (action: Action, { thought, summary }: Wording = stepWords({ ...at, action }, language)): void => {
    parts.push({ ...at, action, thought: lead + thought, summary, rung: 'rule' });
  };
  const arrive = async (next: Screen, state: string): Promise<void> => {
    [at, lead] = [await movedTo(step, next, renderer), state];
  };
  if ((mustEmpty || !aims) && !isFocused) {
    const click = { type: 'click', target } as const;
    take(click, stepWords({ ...at, action: click }, language, text));
    await arrive(withView(screen, { focus: field.id, openSelect: null }), words.focused);
  }
  if (mustEmpty) {
    take(SELECT_ALL, words.selecting);
    await arrive(gestureOf(at.screen(), SELECT_ALL).screen, words.selected);
  }
  // Typing that aims clicks first, which would end the selection.
  if (mustEmpty && (aims || text === '')) {
    take(ERASE, words.erasing);
    await arrive(gestureOf(at.screen(), ERASE).screen, words.emptied);
  }
  // In an empty field, clearing makes no difference.
  const action = mustEmpty || (isEmpty && !isPrintable) ? { ...typing, clear: !clear } : typing;
  if (parts.length === 0 && typing.submit === submit) return [{ ...step, action }];
  if (text !== '' || !mustEmpty || typing.submit) take(action);
  if (typing.submit !== submit) {
    await arrive(typed, words.typed);
    take({ type: 'press', keys: 'Enter' });
  }
  return parts.map((part, i) => (i === parts.length - 1 ? { ...part, summary: step.summary, rung: step.rung } : part));
}
