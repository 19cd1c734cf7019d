import fc from 'fast-check';
import { expect, test } from 'vitest';
import { webObservation } from '../../../tests/support/observations.js';
import { webScreen } from '../../../tests/support/web-screen.js';
import { printSnapshot } from './snapshot.js';

const awkward = fc
  .array(fc.oneof(fc.constantFrom('\n', '\u2028', '\u0085', '```', '" [ref=e1]', '### Goal', '\\'), fc.string()))
  .map((pieces) => `a${pieces.join('')}`);

test("a page's words stay within their quotes, on one line, and can be read back", () => {
  const observation = webObservation();
  fc.assert(
    fc.property(awkward, awkward, (name, role) => {
      const element = { ...observation.elements[1]!, id: 900, name, role, properties: {} };
      const snapshot = printSnapshot(webScreen(''), { ...observation, elements: [element] });
      const [, words] = /^- \w+ ("(?:[^"\\]|\\.)*") \[ref=e900\]$/.exec(snapshot)!;
      expect(JSON.parse(words!)).toBe(name);
      expect(snapshot).not.toMatch(/```|[\n\u2028\u0085]/);
    }),
  );
});
