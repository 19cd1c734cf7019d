import type { Observation } from '../../screen/observation.js';
import type { Action, Target } from '../action.js';
import { oneLine, withinTag } from './chat-markup.js';
import {
  keyOf,
  parsing,
  printing,
  unfit,
  type Dialect,
  type PromptMessage,
  type Reply,
  type Situation,
} from './dialect.js';
import { Frame } from './frame.js';
import { plainObservation, plainTyping, strokeOf, swipeBetween, textArgument } from './pointing.js';
import { readCall } from './python-call.js';
import { spacedJson } from './qwen-calls.js';

const SYSTEM_PROMPT = `You operate an Android phone to carry out the user's task. Each turn shows a screenshot and names the app in front. Places run from [0,0] at the top left to [999,999] at the bottom right.

Reply as <think>your reasons</think><answer>one action</answer>. The actions are:
do(action="Tap", element=[x,y]) taps; "Double Tap" and "Long Press" take the same form.
do(action="Type", text="words") replaces what the focused field holds. The text has no escapes.
do(action="Swipe", start=[x,y], end=[x,y]) drags a finger.
do(action="Launch", app="name") opens an app.
do(action="Back") and do(action="Home") press the system buttons.
do(action="Wait", duration="2 seconds") lets the screen update.
finish(message="answer") ends the task. Leave it empty if nothing was asked.`;

const TAPS = { click: 'Tap', double_click: 'Double Tap', long_press: 'Long Press' } as const;
const PLAIN = { back: 'Back', home: 'Home', wait: 'Wait' } as const;
const OPENING = /finish\(message=|do\(action=/;

/** The client slices text out by its position, and looks for its markers even there. */
function raw(text: string): string {
  return OPENING.test(text) || /<\/?answer>/.test(text) ? unfit('the text would read as an action') : `"${text}"`;
}

function printAction(action: Action, observation: Observation, frame: Frame): string {
  const place = (target: Target): string => `[${frame.write(target, observation).join(',')}]`;
  switch (action.type) {
    case 'click':
    case 'double_click':
    case 'long_press':
      return `do(action="${TAPS[action.type]}", element=${place(action.target)})`;
    case 'type':
      if (action.submit) return unfit('it has no Enter key');
      if (!action.clear) return unfit('typing always clears the field');
      return `do(action="Type", text=${raw(plainTyping({ ...action, clear: false }))})`;
    case 'scroll':
    case 'swipe': {
      const [start, end] = strokeOf(action, observation).map((point) => place({ point }));
      return `do(action="Swipe", start=${start}, end=${end})`;
    }
    case 'open_app':
      if (!/^[^"\\\p{C}\p{Zl}\p{Zp}]+$/u.test(action.name)) return unfit("the app's name cannot be written");
      return `do(action="Launch", app=${raw(action.name)})`;
    case 'back':
    case 'home':
      return `do(action="${PLAIN[action.type]}")`;
    case 'wait':
      return 'do(action="Wait", duration="2 seconds")';
    case 'stop':
      return action.feasible ? `finish(message=${raw(action.answer)})` : unfit('it cannot say that it gives up');
    default:
      return unfit(action.type === 'press' ? 'it has no keys, not even Enter' : `it has no ${action.type} action`);
  }
}

function readAction(text: string, observation: Observation, frame: Frame): Action {
  const typed = /^do\(action="Type(?:_Name)?",\s*text=["'](.*)["']\)$/s.exec(text)?.[1];
  if (typed !== undefined) return { type: 'type', text: typed, submit: false, clear: true };
  const answer = /^finish\(message=["'](.*)["']\)$/s.exec(text)?.[1];
  if (answer !== undefined) return { type: 'stop', answer, feasible: true };
  const { name, args } = readCall(text);
  if (name === 'finish')
    return { type: 'stop', answer: textArgument(args.get('message') ?? '', 'message'), feasible: true };
  const verb = name === 'do' ? textArgument(args.get('action'), 'action') : unfit('expected do(…) or finish(…)');
  const place = (key: string): ReturnType<Frame['read']> => frame.read(args.get(key), observation);
  const [tap, plain] = [keyOf(TAPS, verb), keyOf(PLAIN, verb)];
  if (tap) return { type: tap, target: { point: place('element') } };
  if (plain) return { type: plain };
  if (verb === 'Swipe') return swipeBetween(place('start'), place('end'), observation);
  if (verb === 'Launch') return { type: 'open_app', name: textArgument(args.get('app'), 'app') };
  return verb === 'Note' ? { type: 'wait' } : unfit(`${JSON.stringify(verb.slice(0, 40))} cannot be performed here`);
}

function assistantTurn({ thought, action }: Reply): string {
  return `<think>${oneLine(thought)}</think><answer>${action}</answer>`;
}

/** The whole conversation, in which only the last screenshot is kept. */
function prompt({ instruction, observation, history, app, systemPrompt = SYSTEM_PROMPT }: Situation): PromptMessage[] {
  const told = ({ url }: Pick<Observation, 'url'>, step: number): string => {
    const [id] = url.split('/');
    const info = spacedJson({ current_app: app && app.id === id ? app.name : id });
    return `${step === 0 ? oneLine(instruction) : '** Screen Info **'}\n\n${info}`;
  };
  return [
    { role: 'system', content: [systemPrompt] },
    ...history.flatMap((turn, step): PromptMessage[] => [
      { role: 'user', content: [told(turn.observation, step)] },
      { role: 'assistant', content: [assistantTurn(turn)] },
    ]),
    { role: 'user', content: [{ screenshot: history.length }, told(observation, history.length)] },
  ];
}

export function autoGlm(maxPixels: number): Dialect {
  const frame = new Frame(28, maxPixels, () => 1000);
  return {
    name: 'autoglm',
    platforms: ['android'],
    frame,
    typing: { aims: false, submits: false },
    observationText: plainObservation,
    print: (action, observation) => printing(() => printAction(action, observation, frame)),
    parse: (text, observation) => parsing(text, (trimmed) => readAction(trimmed, observation, frame)),
    actionIn: (reply) => withinTag('answer', reply) ?? reply.slice(Math.max(reply.search(OPENING), 0)),
    prompt,
    assistantTurn,
  };
}
