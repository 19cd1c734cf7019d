import type { VNode } from 'preact';
import type { LoggedCall } from '../../../run/run.js';
import { dollars, duration, number } from '../../words.js';
import { Tag } from './controls.js';

/** A picture that a model drew is its reply in base64. */
const LONGEST_SHOWN = 50_000;

function factsOf({ status, tokens, cost, ms }: LoggedCall): string {
  const paid = status === 'cached' ? [] : [ms !== null && duration(ms), cost !== null && dollars(cost)];
  const facts = [
    `${number(tokens.input)} in`,
    `${number(tokens.output)} out`,
    ...paid,
    status !== 'answered' && status,
  ];
  return facts.filter(Boolean).join(' · ');
}

/** Model calls, each of which opens to show what was asked and answered. */
export function Calls({ calls }: { calls: readonly LoggedCall[] }): VNode {
  return (
    <div class="calls">
      {calls.map((call, i) => (
        <details key={i}>
          <summary>
            <Tag tone={call.fault ? 'rejected' : 'neutral'}>{call.stage}</Tag> <span class="clip">{call.model}</span>
            <span class="muted">{factsOf(call)}</span>
          </summary>
          {[...call.messages, { role: 'reply', text: call.reply }, { role: 'fault', text: call.fault }].map(
            ({ role, text }, n) =>
              text !== null && (
                <section key={n}>
                  <h4>{role}</h4>
                  <pre tabIndex={0}>{text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text}</pre>
                </section>
              ),
          )}
        </details>
      ))}
    </div>
  );
}
