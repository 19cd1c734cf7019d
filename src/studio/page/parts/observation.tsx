import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ObservationView } from '../../protocol.js';
import { keepInView } from './controls.js';

/** The indent, and the number by which a line of either platform's observation names its element. */
const HEAD = /^(\t*)(\[(\d+)\]|UI element (\d+):)?/;

/** What an agent reads, with the line of one element marked. */
export function ObservationText({ of: { text, brief }, marked }: { of: ObservationView; marked?: number }): VNode {
  const [isExact, setExact] = useState(false);
  return (
    <>
      <pre class="observation" tabIndex={0} aria-label="Text observation">
        {(isExact ? text : (brief ?? text)).split('\n').map((line, i) => {
          const [head = '', indent = '', ref, web, android] = HEAD.exec(line) ?? [];
          const isMarked = marked !== undefined && Number(web ?? android) === marked;
          return (
            <div
              key={i}
              class={isMarked ? 'marked' : undefined}
              ref={isMarked ? keepInView : undefined}
              style={{ '--depth': indent.length }}
            >
              <span class="ref">{ref}</span>
              {line.slice(head.length) || '\n'}
            </div>
          );
        })}
      </pre>
      {brief !== undefined && (
        <button class="plain exact" aria-pressed={isExact} onClick={() => setExact(!isExact)}>
          {isExact ? 'Show it in brief' : 'This is in brief. Show the agent’s exact text'}
        </button>
      )}
    </>
  );
}
