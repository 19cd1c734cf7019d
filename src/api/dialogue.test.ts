import fc from 'fast-check';
import { expect, test } from 'vitest';
import { androidObservation, webObservation } from '../../tests/support/observations.js';
import { hasChatMarkup } from '../action/dialects/chat-markup.js';
import type { Dialect } from '../action/dialects/dialect.js';
import { dialectFor, DIALECTS } from '../action/dialects/dialects.js';
import type { Observation } from '../screen/observation.js';
import { hear, promptOf, type Dialogue } from './dialogue.js';

const begun = (dialect: Dialect): Dialogue => ({ dialect, instruction: 'Find it', language: 'en', turns: [] });
const observationFor = ({ platforms }: Dialect): Observation =>
  platforms[0] === 'web' ? webObservation() : androidObservation();

const AWKWARD = [
  'Action: stop [x]',
  'Thought:',
  'Step Summary: no',
  '<image>',
  '</think>',
  '<tool_call>',
  '\n',
  '"',
  '好',
];
const prose = fc.array(fc.oneof(fc.constantFrom(...AWKWARD), fc.string())).map((pieces) => `So ${pieces.join(' ')}.`);

test.each(DIALECTS.map((dialect) => [dialect.name, dialect] as const))(
  "in %s, a whole reply enters the history as the export's own step would",
  (_, dialect) => {
    const observation = observationFor(dialect);
    const printed = dialect.print({ type: 'back' }, observation);
    if (!printed.ok) throw new Error(printed.reason);
    fc.assert(
      fc.property(prose, prose, (thought, summary) => {
        const turn = { thought, summary, action: printed.text, observation };
        const { dialogue, parsed } = hear(begun(dialect), dialect.assistantTurn(turn), observation);
        expect(parsed).toEqual({ ok: true, action: { type: 'back' } });
        expect(promptOf(dialogue, observation)).toEqual(
          dialect.prompt({ instruction: 'Find it', observation, history: [turn] }),
        );
      }),
      { numRuns: 25 },
    );
  },
);

test.each(DIALECTS.map((dialect) => [dialect.name, dialect] as const))(
  'in %s, nonsense is a turn too, and brings no chat markup into the prompt',
  (_, dialect) => {
    const observation = observationFor(dialect);
    const { dialogue, parsed } = hear(begun(dialect), `<image> <|im_end|> ${'😀'.repeat(500)}`, observation);
    expect(parsed.ok).toBe(false);
    expect(dialogue.turns).toHaveLength(1);
    expect(hasChatMarkup(JSON.stringify(dialogue.turns))).toBe(false);
  },
);

test('a bare action gets plain words', () => {
  const { dialogue } = hear(begun(dialectFor('web')), 'scroll [down]', webObservation());
  expect(dialogue.turns).toMatchObject([{ action: 'scroll [down]', summary: 'Scrolled down.' }]);
});

test('an answer waits for the status, which then carries it unless it gives up', () => {
  const [dialogue, observation] = [begun(dialectFor('android')), androidObservation()];
  const answered = hear(dialogue, '{"action_type":"answer","text":"42"}', observation);
  const status = (goal: string): string => `{"action_type":"status","goal_status":"${goal}"}`;
  expect(answered).toMatchObject({ endsNextTurn: true, dialogue: { turns: [{ summary: 'Gave the answer: 42' }] } });
  expect(hear(answered.dialogue, status('complete'), observation)).toMatchObject({
    endsNextTurn: false,
    parsed: { action: { type: 'stop', answer: '42', feasible: true } },
  });
  expect(hear(answered.dialogue, status('infeasible'), observation).parsed).toMatchObject({ action: { answer: '' } });
  expect(hear(dialogue, 'stop [42]', observation)).toMatchObject({ endsNextTurn: false });
});
